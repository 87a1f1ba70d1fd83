//! Fills a shell.

mod votes;

use glam::IVec3;
use voxcade_voxel::Swatch;

use crate::placed::Placed;
use crate::run::{self, Run};
use crate::triangle::CellBox;
use votes::INSIDE;

/// In place of the votes of a cell that is known to be empty.
const OUTSIDE: u8 = 0;
/// In place of the votes of a cell of the shell.
const SHELL: u8 = u8::MAX;

/// The shell with all that is inside it, in the same order.
pub fn fill(shell: &[Run], surfaces: &[Placed], cells: CellBox) -> Vec<Run> {
    let Some(first) = shell.first() else { return Vec::new() };
    let mut votes = votes::count(surfaces, cells);
    for run in shell {
        votes[cells.index(start_of(run))..][..run.length.into()].fill(SHELL);
    }
    clear_doubts(&mut votes, cells.size());

    let mut runs = Vec::new();
    let mut rest = shell;
    let mut last_swatch = first.swatch;
    let mut rows = votes.chunks_exact(cells.size().x as usize);
    for z in cells.min.z..=cells.max.z {
        for (y, row) in (cells.min.y..=cells.max.y).zip(&mut rows) {
            let in_row = rest.iter().take_while(|run| run.start[1..] == [y as u16, z as u16]).count();
            let walls = rest.split_off(..in_row).unwrap_or_default();
            fill_row(row, IVec3::new(cells.min.x, y, z), walls, last_swatch, &mut runs);
            last_swatch = walls.first().map_or(last_swatch, |wall| wall.swatch);
        }
    }
    runs
}

fn start_of(run: &Run) -> IVec3 {
    run.start.map(i32::from).into()
}

fn is_doubtful(votes: u8) -> bool {
    votes != OUTSIDE && votes < INSIDE
}

/// A cell with too few votes is empty if such cells lead from it to the open. The others are bubbles that
/// several holes happened to line up with.
fn clear_doubts(votes: &mut [u8], size: IVec3) {
    let size = size.to_array().map(|side| side as usize);
    let strides = [1, size[0], size[0] * size[1]];
    // None stands for a neighbour beyond the box.
    let neighbours = |index: usize| {
        [0, 1, 2].into_iter().flat_map(move |axis| {
            let place = index / strides[axis] % size[axis];
            let below = (place > 0).then(|| index - strides[axis]);
            let above = (place + 1 < size[axis]).then(|| index + strides[axis]);
            [below, above]
        })
    };
    let mut pending = std::collections::VecDeque::new();
    for start in 0..votes.len() {
        let is_open = |neighbour: Option<usize>| neighbour.is_none_or(|index| votes[index] == OUTSIDE);
        if !is_doubtful(votes[start]) || !neighbours(start).any(is_open) {
            continue;
        }
        votes[start] = OUTSIDE;
        pending.push_back(start);
        while let Some(index) = pending.pop_front() {
            for neighbour in neighbours(index).flatten() {
                if is_doubtful(votes[neighbour]) {
                    votes[neighbour] = OUTSIDE;
                    pending.push_back(neighbour);
                }
            }
        }
    }
}

/// An inner voxel looks like the nearer wall of its row. `fallback` is for a row that has none.
fn fill_row(row: &[u8], start: IVec3, walls: &[Run], fallback: Swatch, runs: &mut Vec<Run>) {
    let fill = |runs: &mut Vec<Run>, from: i32, to: i32, swatch: Swatch| {
        let mut x = from;
        let stretch = &row[(from - start.x) as usize..(to - start.x) as usize];
        for alike in stretch.chunk_by(|a, b| (*a == OUTSIDE) == (*b == OUTSIDE)) {
            if alike[0] != OUTSIDE {
                run::push(runs, Run::new(start.with_x(x), alike.len() as i32, swatch));
            }
            x += alike.len() as i32;
        }
    };
    let mut x = start.x;
    let mut behind = None;
    for wall in walls {
        let wall_x = i32::from(wall.start[0]);
        let middle = (x + wall_x) / 2;
        fill(runs, x, middle, behind.unwrap_or(wall.swatch));
        fill(runs, middle, wall_x, wall.swatch);
        run::push(runs, *wall);
        x = wall_x + i32::from(wall.length);
        behind = Some(wall.swatch);
    }
    fill(runs, x, start.x + row.len() as i32, behind.unwrap_or(fallback));
}
