//! The quality of the `optimal` and `watertight` meshes.

use std::collections::{HashMap, HashSet};

use voxcade_voxel::{Face, Grid, Mesh, MeshMode, Mesher, Model, Palette};

use crate::corpus;
use crate::measure::{cpu_time, show};
use crate::random::Random;

const SIDE: u32 = 6;
const BOARDS: usize = 5000;

pub fn optimal() {
    let mut random = Random(1);
    let mut mesher = Mesher::default();
    let mut equal = 0;
    for _ in 0..BOARDS {
        let mut grid = Grid::new([SIDE as usize, SIDE as usize, 1]);
        let odds = random.within(4..14);
        grid.cells_mut().fill_with(|| match random.within(0..odds) {
            0 => 0,
            1 => 2,
            _ => 1,
        });
        let board =
            |color| grid.cells().iter().rev().fold(0, |board, &cell| board << 1 | u64::from(cell == color));
        let fewest: usize =
            [1, 2].map(|color| fewest_rectangles(board(color), &mut HashMap::new())).iter().sum();
        mesher.load_grid(&grid, &Palette::default());
        let quads = mesher.mesh(MeshMode::Optimal, false).quads;
        let on_top = quads.iter().filter(|quad| quad.direction() == Face::PosZ).count();
        if on_top == fewest {
            equal += 1;
        }
    }
    println!("  equal to brute force on {equal} of {BOARDS} boards of {SIDE}×{SIDE}");
    let models = corpus::models();
    for occlusion in [false, true] {
        let meshes = against_greedy(&models, MeshMode::Optimal, occlusion);
        println!("    {} quads", meshes.iter().map(|mesh| mesh.quads.len()).sum::<usize>());
    }
}

pub fn watertight() {
    let models = corpus::models();
    for occlusion in [false, true] {
        let meshes = against_greedy(&models, MeshMode::Watertight, occlusion);
        println!("    {} T-junctions", meshes.iter().map(t_junctions).sum::<usize>());
    }
}

fn against_greedy(models: &[(Model, Palette)], mode: MeshMode, occlusion: bool) -> Vec<Mesh> {
    let mut mesher = Mesher::default();
    let mut mesh_all = |mode| -> Vec<Mesh> {
        let mesh = |(model, palette): &(Model, Palette)| {
            mesher.load_voxels(corpus::size(model), &model.voxels, palette);
            mesher.mesh(mode, occlusion)
        };
        models.iter().map(mesh).collect()
    };
    let greedy = mesh_all(MeshMode::Greedy);
    let mut meshes = Vec::new();
    let seconds = cpu_time(|| meshes = mesh_all(mode));
    let triangles = |mesh: &Mesh| mesh.view().triangle_count() as f64;
    let [ours, theirs] = [&meshes, &greedy].map(|meshes| meshes.iter().map(triangles).sum::<f64>());
    let worst = meshes.iter().zip(&greedy).map(|(a, b)| triangles(a) / triangles(b)).fold(0.0, f64::max);
    show(
        if occlusion { "the corpus, with occlusion" } else { "the corpus" },
        seconds,
        format!("{ours} triangles, {:.3}× greedy's; at worst {worst:.2}× in one model", ours / theirs),
    );
    meshes
}

/// The fewest rectangles that cover the set bits of a board, by trying every way.
fn fewest_rectangles(board: u64, known: &mut HashMap<u64, usize>) -> usize {
    if board == 0 {
        return 0;
    }
    if let Some(&count) = known.get(&board) {
        return count;
    }
    let first = board.trailing_zeros();
    let mut best = usize::MAX;
    for width in 1..=SIDE - first % SIDE {
        for height in 1..=SIDE - first / SIDE {
            let rectangle: u64 = (0..height).map(|row| ((1 << width) - 1) << (first + SIDE * row)).sum();
            if board & rectangle == rectangle {
                best = best.min(1 + fewest_rectangles(board & !rectangle, known));
            }
        }
    }
    known.insert(board, best);
    best
}

/// How often a vertex lies within a triangle's edge.
fn t_junctions(mesh: &Mesh) -> usize {
    let point = |index: u32| mesh.vertices[index as usize].position.map(i32::from);
    let points: HashSet<_> = (0..mesh.vertices.len() as u32).map(point).collect();
    let edges = mesh.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let splits = |[from, to]: [[i32; 3]; 2]| {
        let steps = (0..3).fold(0, |steps, axis| divisor(steps, (to[axis] - from[axis]).abs()));
        let between = |step: i32| [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) / steps * step);
        (1..steps).filter(|&step| points.contains(&between(step))).count()
    };
    edges.map(|edge| splits(edge.map(point))).sum()
}

fn divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { divisor(b, a % b) }
}
