//! Who plays the level while it is edited.

use voxcade_defs::{Difficulty, Name};
use voxcade_sim::{Carried, Input, Replay, Setup, Stock, World};

use super::Editor;
use crate::rehearsal::{Pilot, Rehearsal};

/// The most that a player can have. With fewer, a bad run would hide the rest of the level.
const LIVES: u32 = 99;

/// How the level is played.
#[derive(Clone, Copy, PartialEq)]
pub struct Player {
    /// Whether it is by the last recorded run, which has its own settings, instead of the autopilot.
    pub is_recorded: bool,
    pub difficulty: Difficulty,
    pub seed: u64,
    /// From 1 to 4.
    pub players: usize,
}

pub struct Playing {
    player: Player,
    recording: Option<Pilot>,
}

impl Default for Playing {
    fn default() -> Self {
        let player = Player { is_recorded: false, difficulty: Difficulty::Normal, seed: 1, players: 1 };
        Self { player, recording: None }
    }
}

impl Playing {
    pub fn forget_recording(&mut self) {
        self.recording = None;
        self.player.is_recorded = false;
    }
}

impl Editor {
    pub fn player(&self) -> Player {
        self.playing.player
    }

    pub fn set_player(&mut self, player: Player) {
        if player != self.playing.player {
            self.playing.player =
                Player { is_recorded: player.is_recorded && self.has_recording(), ..player };
            self.rehearse();
        }
    }

    pub fn has_recording(&self) -> bool {
        self.playing.recording.is_some()
    }

    /// Keeps a replay as the last recorded run, if it is of this level from its start.
    pub fn keep_replay(&mut self, replay: &Replay) -> bool {
        let Some(start) = replay.first_progress() else { return false };
        let fits = start.tick == 0 && *start.level == self.level.name;
        if fits {
            self.keep(Pilot { setup: start.setup(), inputs: replay.inputs().map(Some).collect() });
        }
        fits
    }

    /// The world at the playhead, for a person to play on from.
    pub fn world_to_play(&self) -> Option<World> {
        Some(self.rehearsal()?.shown()?.scene.world.clone())
    }

    /// Keeps what a person did from the tick `from` on as the last recorded run. Up to there, it is the run
    /// that they took over.
    pub fn keep_play(&mut self, from: u32, played: &[Input]) {
        let pilot = self.pilot();
        let mut inputs = pilot.inputs.to_vec();
        inputs.resize(from as usize, None);
        inputs.extend(played.iter().copied().map(Some));
        self.keep(Pilot { inputs: inputs.into(), ..pilot });
    }

    fn keep(&mut self, recording: Pilot) {
        self.playing.recording = Some(recording);
        if self.playing.player.is_recorded {
            self.rehearse();
        }
    }

    fn pilot(&self) -> Pilot {
        let Player { is_recorded, difficulty, seed, players } = self.playing.player;
        let mut pilot = match &self.playing.recording {
            Some(recording) if is_recorded => recording.clone(),
            _ => {
                let partners = vec![Name::default(); players.saturating_sub(1)];
                Pilot { setup: Setup { seed, difficulty, partners, ..Setup::default() }, ..Pilot::default() }
            }
        };
        let setup = &mut pilot.setup;
        setup.level = self.level.name.as_str().into();
        setup.carried = Carried { lives: LIVES, alone: true, ..setup.carried.clone() };
        setup.carried.partners.resize_with(setup.partners.len(), Stock::default);
        for stock in &mut setup.carried.partners {
            stock.lives = LIVES;
        }
        pilot
    }

    /// Plays the level again, if the last good bake has it.
    pub(super) fn rehearse(&mut self) {
        let content = self.baked.content.clone();
        if content.find_level(Some(&self.level.name)).is_err() {
            self.rehearsal = None;
            return;
        }
        let pilot = self.pilot();
        match &mut self.rehearsal {
            Some(rehearsal) => rehearsal.restart(content, pilot),
            None => self.rehearsal = Some(Rehearsal::start(content, pilot)),
        }
    }
}
