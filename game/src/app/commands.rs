//! Carrying out what is chosen in a menu.

use super::App;
use crate::Failure;
use crate::menus::{Command, Open, Screen};
use crate::notices::or_notice;
use crate::store::replays::{self, Summary};
use crate::store::{self, copies, files};

/// Seconds to look at the field that the pause screen has covered, before it moves again.
const RESUME_DELAY: f32 = 0.6;

impl App {
    /// `step` is −1 or 1, for a command that steps through values.
    pub(super) fn carry_out(&mut self, command: Command, step: i32) {
        let sounds = &self.content.game.menu_sounds;
        let sound = match command {
            Command::Step(_) | Command::Turn { .. } => &sounds.step,
            Command::Back => &sounds.back,
            _ => &sounds.accept,
        };
        self.play_sound(&sound.clone());
        or_notice(self.try_command(command, step));
    }

    fn try_command(&mut self, command: Command, step: i32) -> Result<(), Failure> {
        match command {
            Command::Hangar { level, alone } => self.open(Screen::Hangar { level, alone }),
            Command::Stages => self.open(Screen::Stages),
            Command::Scores => self.open(Screen::Scores),
            Command::Replays => self.open(replay_list()),
            Command::Replay(path) => self.open(Screen::Replay(path.clone(), Summary::read(&path).into())),
            Command::AskToDelete(path) => self.open(Screen::Delete(path)),
            Command::Settings => self.open(Screen::Settings),
            Command::Bindings => self.open(Screen::Bindings),
            Command::Rebind(action) => self.open(Screen::Rebind(action)),
            Command::Credits => self.open(Screen::Credits),
            Command::Back => {
                if let Some(Open { screen: Screen::Pause, .. }) = self.screens.pop() {
                    self.session.hold_still(RESUME_DELAY);
                }
                self.controls.release();
            }
            Command::Turn { pages } => {
                if let Some(open) = self.screens.last_mut() {
                    open.page = (open.page as i32 + step).rem_euclid(pages as i32) as usize;
                }
            }
            Command::Step(setting) => {
                self.settings.update(|settings| setting.step(settings, step, &self.content))
            }
            Command::UsualBindings => self.settings.update(|settings| settings.bindings.clear()),
            Command::Launch { level, alone } => self.launch(level, alone)?,
            Command::Thaw { alone } => self.thaw(&store::frozen_run(&self.content, alone))?,
            Command::Watch(path) => self.watch(&path)?,
            Command::Delete(path) => {
                files::remove(&path)?;
                copies::prune();
                self.screens.retain(|open| !matches!(open.screen, Screen::Replay(..) | Screen::Delete(_)));
                if let Some(list) = self.screens.last_mut() {
                    list.screen = replay_list();
                }
            }
            Command::Advance => self.advance_campaign()?,
            Command::Continue => self.continue_run()?,
            Command::Retry => self.retry()?,
            Command::Title => self.go_to_title()?,
            Command::Quit => self.is_done = cfg!(not(target_family = "wasm")),
        }
        Ok(())
    }
}

fn replay_list() -> Screen {
    Screen::Replays(replays::list().into_iter().map(|path| (path, Default::default())).collect())
}
