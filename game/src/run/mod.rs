//! A run with its files: where it starts from, its recordings, its checkpoint and its saves.

mod log;
mod recording;
mod replay;

use std::io::Write;
use std::path::{Path, PathBuf};

use log::Log;
use recording::Recording;
pub use replay::{ReplaySummary, open_replay};
use voxcade_sim::{Cue, Fault, Input, RULES_VERSION, Save, World, autopilot};
use web_time::{Duration, Instant};

use crate::campaign;
use crate::failure::Failure;
use crate::notices::{notice_about, or_notice};
use crate::packs::Packs;
use crate::platform::files::{self, Tail};
use crate::platform::now;
use crate::store::saves::{self, Claim};
use crate::store::{copies, replays};

pub struct Run {
    pub world: World,
    pub checkpoint: Option<World>,
    pub autopilot: bool,
    /// A developer's run sets no score, is not saved by itself, and keeps only its latest recording.
    pub is_dev: bool,
    pub has_finished_campaign: bool,
    /// What each system took in the last tick of a developer's run.
    pub timings: Vec<(&'static str, Duration)>,
    /// Of a developer's run.
    pub log: Log,
    /// The save in the data folder that this run may replace.
    pub claim: Option<Claim>,
    /// Whether nothing has happened since that was written or read.
    is_saved: bool,
    auto_recording: AutoRecording,
    /// From `--save` and `--record`.
    named_save: Option<PathBuf>,
    named_recording: Option<Recording>,
}

/// The run's recording in the data folder.
enum AutoRecording {
    Off,
    /// It starts with the next tick.
    Due,
    Open(Recording),
}

impl Run {
    pub fn new(world: World) -> Self {
        Self {
            world,
            checkpoint: None,
            autopilot: false,
            is_dev: false,
            has_finished_campaign: false,
            timings: Vec::new(),
            log: Log::default(),
            claim: None,
            is_saved: false,
            auto_recording: AutoRecording::Off,
            named_save: None,
            named_recording: None,
        }
    }

    /// The run that the save in `bytes` holds. `path` names it in messages.
    pub fn resume(path: &Path, bytes: &[u8], packs: &Packs) -> Result<Self, Failure> {
        let save = Save::read(bytes).map_err(|error| Failure::in_file(path, error))?;
        if save.header.rules < RULES_VERSION {
            notice_about(path, "it was saved under earlier rules, and goes on under the present ones");
        }
        let content = packs.load_for(&save.header, path)?;
        let (world, checkpoint) = save.resume(&content).map_err(|error| Failure::in_file(path, error))?;
        let claim = Claim::by_content(&content.game.title, bytes);
        Ok(Self { checkpoint, is_saved: claim.is_some(), claim, ..Self::new(world) })
    }

    /// Names files for the run: a save for when it stops, and a recording from now on.
    #[cfg(not(target_family = "wasm"))]
    pub fn write_to(&mut self, save: Option<PathBuf>, record: Option<PathBuf>) -> Result<(), Failure> {
        if save.is_some() || record.is_some() {
            copies::keep(self.world.content(), true);
        }
        if let Some(path) = record {
            self.named_recording = Some(Recording::start(&self.world, |bytes| Tail::create(&path, bytes))?);
        }
        self.named_save = save;
        Ok(())
    }

    /// Records the run in the data folder from its next tick.
    pub fn start_auto_recording(&mut self) {
        self.auto_recording = AutoRecording::Due;
    }

    /// Leaves no recording in the data folder, until the run goes on with another world.
    #[cfg(edit)]
    pub fn stop_auto_recording(&mut self) {
        self.auto_recording = AutoRecording::Off;
    }

    /// Whether a person plays it in earnest, so that its scores count and it is saved.
    pub fn is_played(&self) -> bool {
        !self.autopilot && !self.is_dev && self.world.progress.has_player
    }

    /// Whether the player would lose something if it were given up.
    pub fn has_progress(&self) -> bool {
        self.is_played()
            && !self.has_finished_campaign
            && campaign::has_progress(&self.world, self.checkpoint.is_some())
    }

    /// Runs one tick with the player's input, or the autopilot's. Returns the input that it used.
    pub fn step(&mut self, input: Input) -> Result<Input, Failure> {
        if matches!(self.auto_recording, AutoRecording::Due) {
            self.auto_recording =
                or_notice(self.open_auto_recording()).map_or(AutoRecording::Off, AutoRecording::Open);
        }
        let input = if self.autopilot { autopilot(&self.world) } else { input };
        self.is_saved = false;
        let stepped = if self.is_dev { self.step_timed(input) } else { self.world.step(input) };
        print_script_output(&self.world);
        if let Err(fault) = stepped {
            // The world stopped halfway through a tick, so it must not replace a good save.
            self.named_save = None;
            for recording in self.named_recording.take().into_iter().chain(self.take_auto_recording()) {
                recording.cut();
            }
            return Err(fault.into());
        }
        if self.is_dev {
            self.log.add(input, &self.world);
        }
        if self.is_at_checkpoint() {
            self.checkpoint = Some(self.world.clone());
        }
        // A full disk ends a recording that nobody asked for, but not the game.
        if let AutoRecording::Open(recording) = &mut self.auto_recording
            && or_notice(recording.add(input, &self.world)).is_none()
        {
            self.auto_recording = AutoRecording::Off;
        }
        if let Some(recording) = &mut self.named_recording {
            recording.add(input, &self.world)?;
        }
        Ok(input)
    }

    fn step_timed(&mut self, input: Input) -> Result<(), Fault> {
        let mut start = Instant::now();
        self.timings.clear();
        self.world.step_watched(input, &mut |system| {
            self.timings.push((system, start.elapsed()));
            start = Instant::now();
        })
    }

    /// Whether the last tick passed a checkpoint.
    pub fn is_at_checkpoint(&self) -> bool {
        self.world.cues().iter().any(|cue| matches!(cue, Cue::Checkpoint))
    }

    fn open_auto_recording(&self) -> Result<Recording, Failure> {
        if self.is_dev {
            // Its packs change with every edit, so they are copied only when it is over.
            return Recording::start(&self.world, |bytes| {
                files::remove(&replays::dev_path())?;
                files::write_new(&replays::dev_path(), bytes)?;
                Tail::open(&replays::dev_path())
            });
        }
        let create = |bytes: &[u8]| Tail::open(&replays::create(&self.world.progress.level, now(), bytes)?);
        let recording = Recording::start(&self.world, create)?;
        copies::keep(self.world.content(), false);
        Ok(recording)
    }

    fn take_auto_recording(&mut self) -> Option<Recording> {
        match std::mem::replace(&mut self.auto_recording, AutoRecording::Off) {
            AutoRecording::Open(recording) => Some(recording),
            _ => None,
        }
    }

    /// Goes on with another world. A recording holds one unbroken run, so a new one starts.
    pub fn switch_to(&mut self, world: World, checkpoint: Option<World>) -> Result<(), Failure> {
        let ended = self.end_recordings();
        self.world = world;
        self.checkpoint = checkpoint;
        self.log.inputs.clear();
        self.is_saved = false;
        self.start_auto_recording();
        ended
    }

    fn save_bytes(&self) -> Vec<u8> {
        Save::write(&self.world, self.checkpoint.as_ref(), now())
    }

    /// Writes the run to where the title screen finds it, or takes it from there once it is over.
    pub fn autosave(&mut self) -> Result<(), Failure> {
        if !self.is_played() {
            return Ok(());
        }
        if !self.has_progress() {
            return self.claim.take().map_or(Ok(()), Claim::delete);
        }
        // A window that was only left open must not write its old state beside another's progress.
        if self.is_saved && self.claim.as_ref().is_some_and(Claim::has_file) {
            return Ok(());
        }
        let content = self.world.content();
        let kind = campaign::save_kind(&self.world);
        let claim = saves::write(&content.game.title, kind, self.claim.as_ref(), &self.save_bytes())?;
        if !matches!(self.auto_recording, AutoRecording::Open(_)) {
            copies::keep(content, false);
        }
        self.claim = Some(claim);
        self.is_saved = true;
        Ok(())
    }

    /// Ends the recordings, and writes the save that was asked for.
    pub fn finish(&mut self) -> Result<(), Failure> {
        let saved = match &self.named_save {
            Some(path) => files::write(path, &self.save_bytes()),
            None => Ok(()),
        };
        if self.is_dev {
            copies::keep(self.world.content(), false);
        }
        self.end_recordings().and(saved)
    }

    pub fn end_recordings(&mut self) -> Result<(), Failure> {
        if let Some(recording) = self.take_auto_recording()
            && let Some(tail) = or_notice(recording.finish(&self.world))
            && !self.is_dev
        {
            or_notice(tail.sync());
        }
        match self.named_recording.take() {
            Some(recording) => recording.finish(&self.world)?.sync(),
            None => Ok(()),
        }
    }
}

fn print_script_output(world: &World) {
    for cue in world.cues() {
        if let Cue::Print(line) = cue {
            writeln!(std::io::stderr(), "{}", voxcade_files::printable(&line.replace('\t', " "))).ok();
        }
    }
}
