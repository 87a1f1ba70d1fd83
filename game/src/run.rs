//! A run with its files: where it starts from, its recording, its checkpoint and its save.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use voxcade_sim::{Cue, Input, Playback, RULES_VERSION, Recorder, Replay, Save, Setup, World, autopilot};

use crate::arguments::{Packs, Start};
use crate::packs::keep_copies;
use crate::{Failure, notice};

pub struct Run {
    pub world: World,
    pub checkpoint: Option<World>,
    autopilot: bool,
    save: Option<PathBuf>,
    recording: Option<Recording>,
}

/// A replay file that grows as the run goes on, so that a crash loses at most a second.
struct Recording {
    recorder: Recorder,
    file: File,
    path: PathBuf,
}

fn now() -> std::time::Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

pub fn clock_seed() -> u64 {
    now().as_millis() as u64
}

fn cannot_write(path: &Path) -> impl Fn(std::io::Error) -> Failure {
    move |cause| Failure::in_file(path, format!("cannot write it: {cause}"))
}

impl Run {
    pub fn start(packs: &Packs, start: &Start, default_seed: u64) -> Result<Self, Failure> {
        let (world, checkpoint) = match &start.load {
            Some(path) => resume(path, packs, start)?,
            None => {
                let content = packs.load()?;
                let level = content.find_level(start.level.as_deref()).map_err(Failure)?;
                let setup = Setup {
                    level,
                    seed: start.seed.unwrap_or(default_seed),
                    difficulty: start.difficulty.unwrap_or_default(),
                    ship: start.ship.as_deref().unwrap_or_default().into(),
                    ..Setup::default()
                };
                (World::new(content, &setup)?, None)
            }
        };
        if start.record.is_some() || start.save.is_some() {
            keep_copies(world.content());
        }
        let recording = start.record.clone().map(|path| {
            let mut recorder = Recorder::new(&world, now().as_secs());
            voxcade_files::write(&path, &recorder.take())?;
            let file = File::options().append(true).open(&path).map_err(cannot_write(&path))?;
            Ok::<_, Failure>(Recording { recorder, file, path })
        });
        Ok(Self {
            world,
            checkpoint,
            autopilot: start.autopilot,
            save: start.save.clone(),
            recording: recording.transpose()?,
        })
    }

    /// Runs one tick with the player's input, or the autopilot's. Returns the input that it used.
    pub fn step(&mut self, input: Input) -> Result<Input, Failure> {
        let input = if self.autopilot { autopilot(&self.world) } else { input };
        let stepped = self.world.step(input);
        for cue in self.world.cues() {
            if let Cue::Print(line) = cue {
                writeln!(std::io::stderr(), "{}", voxcade_files::printable(&line.replace('\t', " "))).ok();
            }
        }
        if let Err(fault) = stepped {
            // The world stopped halfway through a tick, so it must not replace a good save.
            self.save = None;
            if let Some(Recording { recorder, mut file, .. }) = self.recording.take() {
                file.write_all(&recorder.cut()).ok();
            }
            return Err(fault.into());
        }
        if self.world.cues().iter().any(|cue| matches!(cue, Cue::Checkpoint)) {
            self.checkpoint = Some(self.world.clone());
        }
        if let Some(Recording { recorder, file, path }) = &mut self.recording {
            recorder.record(input, &self.world);
            file.write_all(&recorder.take()).map_err(cannot_write(path))?;
        }
        Ok(input)
    }

    /// Goes on with another world. A recording holds one unbroken run, so it ends here.
    pub fn switch_to(&mut self, world: World, checkpoint: Option<World>) -> Result<(), Failure> {
        self.end_recording()?;
        (self.world, self.checkpoint) = (world, checkpoint);
        Ok(())
    }

    /// Ends the recording and writes the save.
    pub fn finish(&mut self) -> Result<(), Failure> {
        let saved = self.save.as_ref().map(|path| {
            voxcade_files::write(path, &Save::write(&self.world, self.checkpoint.as_ref(), now().as_secs()))
        });
        self.end_recording()?;
        Ok(saved.unwrap_or(Ok(()))?)
    }

    fn end_recording(&mut self) -> Result<(), Failure> {
        let Some(Recording { recorder, mut file, path }) = self.recording.take() else { return Ok(()) };
        file.write_all(&recorder.finish(&self.world)).map_err(cannot_write(&path))?;
        // A device such as /dev/null cannot be synced, and needs no syncing.
        if path.is_file() { file.sync_all().map_err(cannot_write(&path)) } else { Ok(()) }
    }
}

fn resume(path: &Path, packs: &Packs, start: &Start) -> Result<(World, Option<World>), Failure> {
    let save = Save::read(&voxcade_files::read(path)?).map_err(|error| Failure::in_file(path, error))?;
    let header = &save.header;
    let differs = start.level.as_ref().is_some_and(|level| **level != *header.level)
        || start.seed.is_some_and(|seed| seed != header.seed)
        || start.difficulty.is_some_and(|difficulty| difficulty != header.difficulty);
    if differs {
        notice(&format!(
            "{}: a save has its own level, seed and difficulty, so those given are not used",
            path.display()
        ));
    }
    if header.rules < RULES_VERSION {
        notice(&format!(
            "{}: it was saved under earlier rules, and goes on under the present ones",
            path.display()
        ));
    }
    save.resume(&packs.load_for(header, path)?).map_err(|error| Failure::in_file(path, error))
}

/// A replay, ready to play from `from` ticks in.
pub fn open_replay(path: &Path, packs: &Packs, from: usize) -> Result<Playback, Failure> {
    let replay = Replay::read(&voxcade_files::read(path)?).map_err(|error| Failure::in_file(path, error))?;
    if !replay.is_whole {
        notice(&format!(
            "{}: the recording was cut off; it plays as far as the cut, which is {} ticks",
            path.display(),
            replay.ticks()
        ));
    }
    let content = packs.load_for(&replay.header, path)?;
    let mut playback = Playback::new(replay, content).map_err(|error| Failure::in_file(path, error))?;
    if playback.has_old_rules() {
        notice(&format!(
            "{}: it was recorded under earlier rules, so it may drift, and picks up again every ten seconds",
            path.display()
        ));
    }
    playback.seek(from).map_err(|fault| Failure::in_file(path, fault))?;
    Ok(playback)
}
