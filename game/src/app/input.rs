//! What a key, a button or a pointer does, on whichever screen is up.

use glam::Vec2;
use voxcade_defs::Name;
use voxcade_sim::{Playback, TICK_RATE};

use super::{App, Source};
use crate::controls::{Action, Device, Nudge};
use crate::menus::{Command, Open, Screen, Setting};
use crate::stage::{Show, Spot};

/// Ticks that left and right skip in a replay.
const SKIP: usize = 5 * TICK_RATE as usize;
/// Seconds for which the results ignore the keys of play, which may still be hammered.
const GUARD: f32 = 0.8;
/// How much further a ship goes than what drags it.
const DRAG_GAIN: f32 = 1.35;

/// What a mouse or a finger does.
#[derive(Clone, Copy)]
pub enum Pointer {
    Down,
    Move,
    Up,
}

impl App {
    pub fn key(&mut self, key: &Name, is_down: bool) {
        let (is_fresh, nudge) = (self.controls.set(key, is_down), Nudge::of(key));
        let action = self.bindings().action(key);
        let is_way = matches!(nudge, Some(Nudge::Up | Nudge::Down | Nudge::Left | Nudge::Right));
        match self.screens.last().map(|open| &open.screen) {
            _ if !(is_fresh || is_down && is_way) => {}
            _ if &**key == "F11" => self.carry_out(Command::Step(Setting::Fullscreen), 1),
            Some(&Screen::Rebind(action)) if &**key != "Escape" => {
                if is_fresh && !key.starts_with("PadStick") {
                    let bindings = self.bindings().with(action, key);
                    self.settings.update(|settings| settings.bindings = bindings);
                    self.carry_out(Command::Back, 0);
                }
            }
            Some(Screen::Pause) if action == Some(Action::Pause) => self.carry_out(Command::Back, 0),
            Some(Screen::Outcome(..)) if self.clock - self.opened < GUARD && action.is_some() => {}
            None if self.is_flying() => match (action, nudge) {
                (None, Some(Nudge::Retry)) if self.session.epilogue.is_some() => {
                    self.show_results();
                    self.nudge(Nudge::Retry);
                }
                _ if &**key == "Escape" => self.pause(),
                (Some(action), _) if is_fresh => self.act(action),
                _ => {}
            },
            None if action == Some(Action::Pause) => self.nudge(Nudge::Accept),
            _ => nudge.into_iter().for_each(|nudge| self.nudge(nudge)),
        }
    }

    /// Does an action of play once.
    pub fn act(&mut self, action: Action) {
        if action == Action::Pause {
            self.pause();
        } else if self.is_flying() {
            self.controls.tap(action);
        }
    }

    /// Losing the keyboard, or being hidden, pauses the game.
    pub fn lose_focus(&mut self) {
        self.controls.release();
        self.dragger = None;
        // A developer leaves the window to edit, and wants to see the game go on.
        if !self.session.run().is_some_and(|run| run.is_rehearsal) {
            self.pause();
        }
    }

    fn nudge(&mut self, nudge: Nudge) {
        let (Some(menu), Some(Open { screen, .. })) = (self.menu(), self.screens.last()) else {
            return self.steer_scene(nudge);
        };
        let (selected, count, chosen) =
            (menu.page.selected, menu.commands.len().max(1), menu.command().cloned());
        let offered = |command: Command| menu.commands.contains(&command).then_some(command);
        let command = match (nudge, screen) {
            (Nudge::Up, _) => return self.select((selected + count - 1) % count),
            (Nudge::Down, _) => return self.select((selected + 1) % count),
            (Nudge::Left | Nudge::Right, _) => {
                chosen.filter(|_| menu.page.rows[selected].is_stepped).or(menu.sideways)
            }
            (Nudge::Accept, _) => chosen,
            (Nudge::Back, Screen::Title { .. }) => return self.select(count - 1),
            (Nudge::Back, Screen::Outcome(..) | Screen::Finale(..) | Screen::Fault(_)) => {
                Some(Command::Title)
            }
            (Nudge::Back, _) => Some(Command::Back),
            (Nudge::Retry, _) => offered(Command::Retry),
            (Nudge::Quit, _) => offered(Command::Title).and(Some(Command::Quit)).or(offered(Command::Quit)),
            (Nudge::Delete, _) if let Some(Command::Replay(path) | Command::Watch(path)) = chosen => {
                Some(Command::AskToDelete(path))
            }
            (Nudge::Delete, _) => None,
        };
        if let Some(command) = command {
            self.carry_out(command, if nudge == Nudge::Left { -1 } else { 1 });
        }
    }

    fn select(&mut self, row: usize) {
        if self.menu().is_some_and(|menu| menu.page.selected != row) {
            if let Some(open) = self.screens.last_mut() {
                open.selected = Some(row);
            }
            self.play_sound(&self.content.game.menu_sounds.step.clone());
        }
    }

    /// A key on a replay or on the ending.
    fn steer_scene(&mut self, nudge: Nudge) {
        let session = &mut self.session;
        match (nudge, &session.source) {
            (Nudge::Accept | Nudge::Back, &Source::Ending(_, score, place)) => {
                self.open(Screen::Finale(score, place))
            }
            (Nudge::Back, Source::Recorded(_)) => {
                self.carry_out(Command::Title, 0);
                self.carry_out(Command::Replays, 0);
            }
            (Nudge::Quit, _) => self.carry_out(Command::Quit, 0),
            (Nudge::Accept, Source::Recorded(playback))
                if playback.position() == playback.replay().ticks() =>
            {
                session.is_held = false;
                self.seek(|_| 0);
            }
            (Nudge::Accept, _) => session.is_held ^= true,
            (Nudge::Left, _) => self.seek(|playback| playback.position().saturating_sub(SKIP)),
            (Nudge::Right, _) => self.seek(|playback| playback.position() + SKIP),
            (Nudge::Up, Source::Recorded(_)) => session.speed = (session.speed * 2.0).min(16.0),
            (Nudge::Down, Source::Recorded(_)) => session.speed = (session.speed / 2.0).max(0.25),
            _ => {}
        }
    }

    fn seek(&mut self, position: impl FnOnce(&Playback) -> usize) {
        let Source::Recorded(playback) = &mut self.session.source else { return };
        self.session.fault = playback.seek(position(playback)).err().map(|fault| fault.0);
        self.session.show = Show::new(playback.world());
    }

    /// `id` tells one finger from another, and `at` is in pixels.
    pub fn pointer(&mut self, event: Pointer, id: u64, at: Vec2, device: Device) {
        let is_over = |&&(corner, extent, _): &&(Vec2, Vec2, Spot)| {
            at.cmpge(corner).all() && at.cmplt(corner + extent).all()
        };
        let (spot, dragger) =
            (self.spots.iter().rev().find(is_over).copied(), self.dragger.filter(|own| own.0 == id));
        if matches!(event, Pointer::Down) {
            self.controls.device = device;
        }
        match (event, spot, dragger) {
            (Pointer::Up, _, Some(_)) => (self.dragger, self.controls.drag) = (None, None),
            (Pointer::Move, _, Some((_, before))) => {
                let across = self.size.x.min(self.size.y * 4.0 / 3.0);
                let way = (at - before) * DRAG_GAIN * self.session.world().level().field[0] / across;
                (self.dragger, self.controls.drag) =
                    (Some((id, at)), Some(self.controls.drag.unwrap_or_default() + way));
            }
            (Pointer::Move, Some((.., Spot::Row(row, _))), _) => self.select(row),
            (Pointer::Down, Some((.., Spot::Row(row, step))), _) => {
                let is_guarded = self.session.epilogue.is_some() && self.clock - self.opened < GUARD;
                if !is_guarded {
                    self.select(row);
                    self.nudge(if step < 0 { Nudge::Left } else { Nudge::Accept });
                    // They belong to the screen that has just gone.
                    self.spots.clear();
                }
            }
            (Pointer::Down, Some((.., Spot::Action(action))), _) => self.act(action),
            (Pointer::Down, Some((.., Spot::Nudge(nudge))), _) => self.nudge(nudge),
            (Pointer::Down, Some((corner, extent, Spot::Timeline)), _) => self
                .seek(|playback| (playback.replay().ticks() as f32 * (at.x - corner.x) / extent.x) as usize),
            (Pointer::Down, None, _) if self.is_flying() && self.dragger.is_none() => {
                (self.dragger, self.controls.drag) = (Some((id, at)), Some(Vec2::ZERO));
            }
            (Pointer::Down, None, _) if self.screens.is_empty() && !self.is_flying() => {
                self.nudge(Nudge::Accept)
            }
            _ => {}
        }
    }

    /// Whether the mouse has something to point at.
    pub fn needs_cursor(&self) -> bool {
        !self.is_flying() || self.controls.device == Device::Mouse
    }
}
