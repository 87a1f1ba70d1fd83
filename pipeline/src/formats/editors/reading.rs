//! What a reader has used of the limits so far, and what it has to say.

use foldhash::HashSet;
use voxcade_voxel::{Cell, Swatch};

use super::fault::{ModelFault, Result};
use crate::formats::true_color::{MAX_PARTS, MAX_RUNS, MAX_VOXELS, TooLarge, Voxels};

/// The most bytes that are unpacked from one file. It bounds the time, as few of them are kept.
const MAX_UNPACKED: u64 = 1 << 30;
/// The deepest that a file's groups may nest.
const MAX_DEPTH: usize = voxcade_voxel::vox::MAX_DEPTH - 1;
/// The painter keeps voxels in blocks of this side, so a few long rods can take more memory than a solid.
const BLOCK_SIDE: i32 = 16;
const MAX_BLOCKS: usize = 1 << 17;
/// The most runs that are kept of a file which may yet turn out to be damaged or too large.
const RUNS_ON_TRUST: usize = 1 << 19;

#[derive(Default)]
pub struct Reading {
    /// Each thing that is wrong with the file, and was left out.
    pub warnings: Vec<String>,
    /// Each thing that is right in the file, and that a scene cannot hold.
    pub notes: Vec<String>,
    /// Whether an earlier reading has got to the end of the file.
    is_known_good: bool,
    voxels: u64,
    runs: usize,
    parts: usize,
    unpacked: u64,
    blocks: usize,
    blocks_of_shape: HashSet<Cell>,
}

impl Reading {
    /// Runs a reader. On a large file it first only counts, so that a refusal takes little memory.
    pub fn run<T>(read: impl Fn(&mut Self) -> Result<T>) -> Result<(T, Self)> {
        let mut first = Self::default();
        let result = read(&mut first)?;
        if first.keeps_voxels() {
            return Ok((result, first));
        }
        let mut second = Self { is_known_good: true, ..Self::default() };
        Ok((read(&mut second)?, second))
    }

    fn keeps_voxels(&self) -> bool {
        self.is_known_good || self.runs <= RUNS_ON_TRUST
    }

    /// Adds a note, unless it has been made already.
    pub fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|earlier| earlier == note) {
            self.notes.push(note.to_owned());
        }
    }

    /// Counts a part or a group that has `depth` groups above it.
    pub fn count_part(&mut self, depth: usize) -> Result<()> {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            Err(TooLarge::Parts.into())
        } else if depth >= MAX_DEPTH {
            Err(TooLarge::Depth.into())
        } else {
            Ok(())
        }
    }

    /// Counts bytes that are about to be unpacked, or work that takes as long.
    pub fn count_unpacked(&mut self, bytes: u64) -> Result<()> {
        self.unpacked = self.unpacked.saturating_add(bytes);
        if self.unpacked > MAX_UNPACKED {
            return Err(ModelFault::UnpacksTooLarge { limit: MAX_UNPACKED });
        }
        Ok(())
    }

    /// Counts voxels that are about to be pushed.
    pub fn count_voxels(&mut self, count: u64) -> Result<()> {
        self.voxels += count;
        if self.voxels > MAX_VOXELS { Err(TooLarge::Voxels.into()) } else { Ok(()) }
    }

    /// What the rows of the next part are pushed to.
    pub fn begin_shape(&mut self) -> Voxels {
        self.blocks_of_shape = HashSet::default();
        Voxels::default()
    }

    /// Adds a row to `voxels`, if the file is then still within the limits.
    pub fn push_row(
        &mut self,
        voxels: &mut Voxels,
        start: Cell,
        axis: usize,
        length: u16,
        swatch: Swatch,
    ) -> Result<()> {
        self.runs += 1;
        if self.runs > MAX_RUNS {
            return Err(TooLarge::Runs.into());
        }
        let mut block = start.map(|value| value.div_euclid(BLOCK_SIDE));
        while block[axis] * BLOCK_SIDE < start[axis] + i32::from(length) {
            self.blocks += usize::from(self.blocks_of_shape.insert(block));
            block[axis] += 1;
        }
        if self.blocks > MAX_BLOCKS {
            return Err(ModelFault::TooSpread { limit: MAX_BLOCKS, side: BLOCK_SIDE });
        }
        if self.keeps_voxels() {
            voxels.push_row(start, axis, length, swatch);
        }
        Ok(())
    }
}
