//! Someone at the controls of the built-in game.

use std::path::PathBuf;

use glam::Vec2;
use voxcade_sim::{Outcome, Setup, TICK, World};

use crate::app::{App, KeyState, PointerEvent};
use crate::controls::{Device, PadId, PadState};
use crate::packs::{self, Packs};
use crate::platform::files;
use crate::run::Run;
use crate::session::Source;
use crate::stage::{Hotspot, Rect, Target};
use crate::store::{Document, Scores, paths};

pub struct Player(pub App);

impl Player {
    pub fn at_title() -> Self {
        Self(App::new(Packs::default(), None).unwrap())
    }

    /// As after `--level`.
    pub fn in_level(level: &str) -> Self {
        let setup = Setup { level: level.into(), seed: 7, ..Setup::default() };
        let run = Run::new(World::new(packs::built_in().unwrap(), &setup).unwrap());
        let mut player = Self(App::new(Packs::default(), Some(Source::Live(Box::new(run)))).unwrap());
        player.wait(0.1);
        player
    }

    /// In a campaign that has come as far as `score`, and has been saved there.
    pub fn paused_with(score: u64) -> Self {
        let mut player = Self::at_title();
        player.choose("New game").choose("Launch").wait(0.1).score(score).press("Escape");
        player
    }

    pub fn world(&self) -> &World {
        self.0.game.session.source.world()
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.0.game.session.run_mut().unwrap().world
    }

    pub fn score(&mut self, score: u64) -> &mut Self {
        self.world_mut().progress.score = score;
        self.0.tick();
        self
    }

    /// Ends the level, and lets no time pass after that.
    pub fn end_level(&mut self, outcome: Outcome) -> &mut Self {
        self.0.tick();
        self.world_mut().progress.outcome = outcome;
        self.0.advance(0.0);
        self
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..(seconds / TICK).ceil() as u32 {
            self.0.advance(TICK);
        }
        self
    }

    /// A tick with these gamepads plugged in, each as its id and the buttons that are down.
    pub fn pads(&mut self, pads: &[(PadId, &str)]) -> &mut Self {
        let state = |&(id, buttons): &(PadId, &str)| PadState {
            id,
            buttons: buttons.split_whitespace().map(Into::into).collect(),
            ..PadState::default()
        };
        self.0.advance_with(pads.iter().map(state).collect(), TICK);
        self
    }

    /// Presses and releases each of the keys, which have spaces between.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            self.0.key(&key.into(), KeyState::Pressed);
            self.0.key(&key.into(), KeyState::Released);
        }
        self
    }

    /// Goes down to the row whose label starts with `label`.
    #[track_caller]
    pub fn select(&mut self, label: &str) -> &mut Self {
        for _ in 0..20 {
            let panel = self.0.menu().unwrap().panel;
            if panel.rows[panel.selected].label.starts_with(label) {
                return self;
            }
            self.press("ArrowDown");
        }
        panic!("no row {label:?} on {}", self.0.title());
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        self.select(label).press("Enter")
    }

    /// Taps the screen where a row is drawn.
    pub fn tap_row(&mut self, row: usize) -> &mut Self {
        self.0.pointers.hotspots =
            vec![Hotspot { area: Rect::new(Vec2::ZERO, Vec2::ONE), target: Target::Row(row) }];
        self.0.pointer(PointerEvent::Down, 0, Vec2::ZERO, Device::Touch);
        self.0.pointer(PointerEvent::Up, 0, Vec2::ZERO, Device::Touch);
        self
    }

    /// At a place in the picture's pixels.
    pub fn finger(&mut self, event: PointerEvent, id: u64, at: Vec2) -> &mut Self {
        self.0.pointer(event, id, at, Device::Touch);
        self
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        assert!(self.0.title().contains(words), "{words:?} is not in {:?}", self.0.title());
        self
    }

    pub fn close(&mut self) {
        self.0.game.finish().unwrap();
    }
}

pub fn save_files() -> Vec<PathBuf> {
    files::list(&paths::saves(), "vxsave")
}

/// The score in each save, in the order of their names: the main campaign's first.
pub fn saved_scores() -> Vec<u64> {
    let resume = |path: &PathBuf| Run::resume(path, &files::read(path).unwrap(), &Packs::default()).unwrap();
    save_files().iter().map(|path| resume(path).world.progress.score).collect()
}

pub fn high_scores() -> Vec<u64> {
    Document::<Scores>::load("scores").value.scores.iter().map(|score| score.points).collect()
}
