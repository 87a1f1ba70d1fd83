//! A run with its files: where it starts from, its recordings, its checkpoint and its save.

use std::io::Write;
use std::path::{Path, PathBuf};

use voxcade_sim::{Cue, Input, Playback, RULES_VERSION, Recorder, Replay, Save, World, autopilot};
use web_time::{Duration, Instant};

use crate::Failure;
use crate::notices::{notice_about, or_notice};
use crate::packs::Packs;
use crate::store::files::{self, Tail};
use crate::store::{copies, now, replays};

pub struct Run {
    pub world: World,
    pub checkpoint: Option<World>,
    pub autopilot: bool,
    /// Whether it is a developer's, which sets no score, is never frozen and keeps only its latest recording.
    pub is_rehearsal: bool,
    /// Whether it has finished the campaign.
    pub is_over: bool,
    /// What each system took in the last tick of a rehearsal.
    pub timings: Vec<(&'static str, Duration)>,
    /// The save and the recording that were asked for by name.
    pub save: Option<PathBuf>,
    pub recording: Option<Recording>,
    pub archive: Archive,
}

/// The run's recording in the data folder.
pub enum Archive {
    Off,
    /// It starts with the next tick.
    Due,
    Open(Recording),
}

/// A replay file that grows as the run goes on, so that a crash loses at most a second.
pub struct Recording {
    recorder: Recorder,
    tail: Tail,
}

impl Recording {
    /// `create` makes the file from its first bytes.
    fn start(world: &World, create: impl FnOnce(&[u8]) -> Result<Tail, Failure>) -> Result<Self, Failure> {
        let mut recorder = Recorder::new(world, now());
        Ok(Self { tail: create(&recorder.take())?, recorder })
    }

    fn add(&mut self, input: Input, world: &World) -> Result<(), Failure> {
        self.recorder.record(input, world);
        self.tail.append(&self.recorder.take())
    }

    fn finish(mut self, world: &World) -> Result<Tail, Failure> {
        self.tail.append(&self.recorder.finish(world)).map(|()| self.tail)
    }
}

impl Run {
    pub fn new(world: World, checkpoint: Option<World>) -> Self {
        let (save, recording, timings) = Default::default();
        Self {
            world,
            checkpoint,
            autopilot: false,
            is_rehearsal: false,
            is_over: false,
            timings,
            save,
            recording,
            archive: Archive::Off,
        }
    }

    /// The run that a save holds.
    pub fn resume(path: &Path, packs: &Packs) -> Result<Self, Failure> {
        let save = Save::read(&files::read(path)?).map_err(|error| Failure::in_file(path, error))?;
        if save.header.rules < RULES_VERSION {
            notice_about(path, "it was saved under earlier rules, and goes on under the present ones");
        }
        let resumed = save.resume(&packs.load_for(&save.header, path)?);
        resumed
            .map(|(world, checkpoint)| Self::new(world, checkpoint))
            .map_err(|error| Failure::in_file(path, error))
    }

    /// Names files for the run: a save for when it stops, and a recording from now on.
    #[cfg(not(target_family = "wasm"))]
    pub fn write_to(&mut self, save: Option<PathBuf>, record: Option<PathBuf>) -> Result<(), Failure> {
        if save.is_some() || record.is_some() {
            copies::keep(self.world.content(), true);
        }
        let start = |path: PathBuf| Recording::start(&self.world, |bytes| Tail::create(&path, bytes));
        (self.save, self.recording) = (save, record.map(start).transpose()?);
        Ok(())
    }

    /// Whether its scores count, and quitting freezes it.
    pub fn is_played(&self) -> bool {
        !self.autopilot && !self.is_rehearsal && self.world.progress.has_player
    }

    /// Runs one tick with the player's input, or the autopilot's. Returns the input that it used.
    pub fn step(&mut self, input: Input) -> Result<Input, Failure> {
        if matches!(self.archive, Archive::Due) {
            self.archive = or_notice(self.open_archive()).map_or(Archive::Off, Archive::Open);
        }
        let input = if self.autopilot { autopilot(&self.world) } else { input };
        let stepped = if self.is_rehearsal {
            let mut clock = Instant::now();
            self.timings.clear();
            self.world.step_watched(input, &mut |system| {
                self.timings.push((system, std::mem::replace(&mut clock, Instant::now()).elapsed()))
            })
        } else {
            self.world.step(input)
        };
        for cue in self.world.cues() {
            if let Cue::Print(line) = cue {
                writeln!(std::io::stderr(), "{}", voxcade_files::printable(&line.replace('\t', " "))).ok();
            }
        }
        if let Err(fault) = stepped {
            // The world stopped halfway through a tick, so it must not replace a good save.
            self.save = None;
            for Recording { recorder, mut tail } in
                self.recording.take().into_iter().chain(self.take_archive())
            {
                tail.append(&recorder.cut()).ok();
            }
            return Err(fault.into());
        }
        if self.world.cues().iter().any(|cue| matches!(cue, Cue::Checkpoint)) {
            self.checkpoint = Some(self.world.clone());
        }
        // A full disk ends a recording that nobody asked for, but not the game.
        if let Archive::Open(recording) = &mut self.archive
            && or_notice(recording.add(input, &self.world)).is_none()
        {
            self.archive = Archive::Off;
        }
        self.recording.iter_mut().try_for_each(|recording| recording.add(input, &self.world))?;
        Ok(input)
    }

    fn open_archive(&self) -> Result<Recording, Failure> {
        let recording = Recording::start(&self.world, |bytes| {
            if self.is_rehearsal {
                files::remove(&replays::rehearsal())?;
                files::write_new(&replays::rehearsal(), bytes)?;
                Tail::open(&replays::rehearsal())
            } else {
                Tail::open(&replays::create(&self.world.progress.level, now(), bytes)?)
            }
        })?;
        // A rehearsal's packs change with every edit, so they are copied only when it is over.
        if !self.is_rehearsal {
            copies::keep(self.world.content(), false);
        }
        Ok(recording)
    }

    fn take_archive(&mut self) -> Option<Recording> {
        match std::mem::replace(&mut self.archive, Archive::Off) {
            Archive::Open(recording) => Some(recording),
            _ => None,
        }
    }

    /// Goes on with another world. A recording holds one unbroken run, so a new one starts.
    pub fn switch_to(&mut self, world: World, checkpoint: Option<World>) -> Result<(), Failure> {
        let ended = self.end_recordings();
        (self.world, self.checkpoint, self.archive) = (world, checkpoint, Archive::Due);
        ended
    }

    /// Writes a save of the run.
    pub fn freeze(&self, path: &Path) -> Result<(), Failure> {
        files::write(path, &Save::write(&self.world, self.checkpoint.as_ref(), now()))
    }

    /// Ends the recordings, and writes the save that was asked for.
    pub fn finish(&mut self) -> Result<(), Failure> {
        let saved = self.save.as_ref().map_or(Ok(()), |path| self.freeze(path));
        if self.is_rehearsal {
            copies::keep(self.world.content(), false);
        }
        self.end_recordings().and(saved)
    }

    pub fn end_recordings(&mut self) -> Result<(), Failure> {
        if let Some(recording) = self.take_archive() {
            or_notice(
                recording
                    .finish(&self.world)
                    .and_then(|tail| if self.is_rehearsal { Ok(()) } else { tail.sync() }),
            );
        }
        self.recording.take().map_or(Ok(()), |recording| recording.finish(&self.world)?.sync())
    }
}

/// A replay, ready to play from `from` ticks in.
pub fn open_replay(path: &Path, packs: &Packs, from: usize) -> Result<Playback, Failure> {
    let about = |cause: &dyn std::fmt::Display| Failure::in_file(path, cause);
    let replay = Replay::read(&files::read(path)?).map_err(|error| about(&error))?;
    if !replay.is_whole {
        let ticks = replay.ticks();
        notice_about(
            path,
            &format!("the recording was cut off; it plays as far as the cut, which is {ticks} ticks"),
        );
    }
    let content = packs.load_for(&replay.header, path)?;
    let mut playback = Playback::new(replay, content).map_err(|error| about(&error))?;
    if playback.has_old_rules() {
        notice_about(
            path,
            "it was recorded under earlier rules, so it may drift, and picks up again every ten seconds",
        );
    }
    playback.seek(from).map_err(|fault| about(&fault))?;
    Ok(playback)
}
