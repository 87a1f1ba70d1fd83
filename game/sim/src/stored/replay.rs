//! Recording a run, and reading the recording.

use voxcade_defs::Field;

use super::chunks::{self, Chunk, END, INPUTS, REPLAY, SNAPSHOT, WIDE_INPUTS};
use super::error::{StoredError, damaged};
use super::header::{Header, read_file, start_file};
use super::inputs::{Layout, take};
use super::values::{pack_value, unpack_value};
use crate::input::Input;
use crate::progress::Progress;
use crate::time::TICK_RATE;
use crate::world::World;

/// Ticks in a chunk of inputs, which is the most that a crash can lose.
const INPUT_TICKS: usize = TICK_RATE as usize;
/// Ticks between snapshots.
const SNAPSHOT_TICKS: u32 = 10 * TICK_RATE;

/// One recorded tick.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub input: Input,
    /// The state hash after it, in the bits of `mask`: 16 for most ticks, and all for the last of a chunk.
    pub hash: u64,
    pub mask: u64,
}

pub(super) struct PackedSnapshot {
    /// How many steps come before it.
    pub position: usize,
    pub packed: Vec<u8>,
}

impl PackedSnapshot {
    fn progress(&self) -> Option<Progress> {
        Progress::from_value(&unpack_value(&self.packed).ok()?["progress"]).ok()
    }
}

/// Writes a replay as a run goes on. What it has written so far is always a replay that plays.
pub struct Recorder {
    unsent: Vec<u8>,
    steps: Vec<Step>,
    ticks: u32,
}

impl Recorder {
    /// Starts from `world` as it is, at any tick.
    pub fn new(world: &World, date: u64) -> Self {
        let mut recorder = Self { unsent: start_file(&REPLAY, world, date), steps: Vec::new(), ticks: 0 };
        recorder.add_snapshot(world);
        recorder
    }

    /// Adds the tick that `input` has just made of `world`.
    pub fn record(&mut self, input: Input, world: &World) {
        self.steps.push(Step { input, hash: world.state_hash(), mask: u64::MAX });
        self.ticks += 1;
        if self.ticks.is_multiple_of(SNAPSHOT_TICKS) {
            self.add_snapshot(world);
        } else if self.steps.len() == INPUT_TICKS {
            self.add_inputs();
        }
    }

    /// The bytes to append to the file since this was last called.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.unsent)
    }

    /// The last bytes to append when the run has broken down: the ticks so far, and no end.
    pub fn cut(mut self) -> Vec<u8> {
        self.add_inputs();
        self.unsent
    }

    /// The last bytes to append.
    pub fn finish(mut self, world: &World) -> Vec<u8> {
        if !self.ticks.is_multiple_of(SNAPSHOT_TICKS) {
            self.add_snapshot(world);
        }
        chunks::write(&mut self.unsent, END, &[]);
        self.unsent
    }

    fn add_snapshot(&mut self, world: &World) {
        self.add_inputs();
        chunks::write(&mut self.unsent, SNAPSHOT, &pack_value(&world.snapshot()));
    }

    fn add_inputs(&mut self) {
        let Some(last) = self.steps.last() else { return };
        let mut body = last.hash.to_le_bytes().to_vec();
        let layout = Layout::of(self.steps.iter().map(|step| step.input));
        layout.write_head(&mut body);
        for run in self.steps.chunk_by(|a, b| a.input == b.input) {
            body.push(run.len() as u8);
            layout.write(run[0].input, &mut body);
            body.extend(run.iter().flat_map(|step| (step.hash as u16).to_le_bytes()));
        }
        chunks::write(&mut self.unsent, layout.chunk_kind(), &body);
        self.steps.clear();
    }
}

/// A replay file that has been read and checked.
pub struct Replay {
    /// What it is of.
    pub header: Header,
    /// Whether it has its end, which one that a crash cut off does not.
    pub is_whole: bool,
    pub(super) steps: Vec<Step>,
    /// The first is at position 0.
    pub(super) snapshots: Vec<PackedSnapshot>,
}

impl Replay {
    /// Whether a file starts as a replay does. Its first eight bytes are enough.
    pub fn recognizes(file: &[u8]) -> bool {
        file.starts_with(REPLAY.magic)
    }

    /// Reads a replay file, as far as it goes.
    pub fn read(file: &[u8]) -> Result<Self, StoredError> {
        let (header, chunks) = read_file(&REPLAY, file)?;
        let mut replay = Self { header, is_whole: false, steps: Vec::new(), snapshots: Vec::new() };
        for Chunk { kind, body } in chunks {
            match kind {
                SNAPSHOT => replay
                    .snapshots
                    .push(PackedSnapshot { position: replay.steps.len(), packed: body.to_vec() }),
                INPUTS | WIDE_INPUTS => replay
                    .add_inputs(kind, body)
                    .ok_or_else(|| damaged("its inputs do not fill their chunk"))?,
                END => replay.is_whole = true,
                _ => {}
            }
        }
        if replay.snapshots.first().is_some_and(|first| first.position == 0) {
            Ok(replay)
        } else {
            Err(StoredError::Truncated)
        }
    }

    /// How the run stood when the recording began.
    pub fn first_progress(&self) -> Option<Progress> {
        self.snapshots.first()?.progress()
    }

    /// How the run stood at its last snapshot.
    pub fn last_progress(&self) -> Option<Progress> {
        self.snapshots.last()?.progress()
    }

    /// The input of each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.steps.iter().map(|step| step.input)
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> usize {
        self.steps.len()
    }

    fn add_inputs(&mut self, kind: u8, body: &[u8]) -> Option<()> {
        let (last_hash, mut runs) = body.split_first_chunk()?;
        let layout = Layout::read_head(kind, &mut runs)?;
        while !runs.is_empty() {
            let [count] = take(&mut runs)?;
            let input = layout.read(&mut runs)?;
            let (hashes, rest) = runs.split_at_checked(2 * usize::from(count))?;
            self.steps.extend(hashes.as_chunks().0.iter().map(|&hash| Step {
                input,
                hash: u16::from_le_bytes(hash).into(),
                mask: u16::MAX.into(),
            }));
            runs = rest;
        }
        let last = self.steps.last_mut()?;
        last.hash = u64::from_le_bytes(*last_hash);
        last.mask = u64::MAX;
        Some(())
    }
}
