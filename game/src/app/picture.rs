//! What the game looks like now, in a picture and in a line of text.

use voxcade_defs::Choice;

use super::{App, Source};
use crate::controls::Device;
use crate::menus::{Open, Screen};
use crate::stage::{Hud, Look, Stage};

/// The most notices on the screen at once.
const NOTICES: usize = 3;

impl App {
    /// What there is to tell the player now.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        let latest = self.notices.iter().rev().take(NOTICES).map(|notice| notice.0.as_str());
        self.banner.as_deref().into_iter().chain(latest)
    }

    fn hud(&self) -> Hud {
        let world = self.session.world();
        let board = self.scores.value.board(
            &world.content().game.title,
            Self::board_of(world),
            world.progress.difficulty,
        );
        Hud {
            labels: self.bindings().labels(self.controls.device),
            best: board.first().map(|best| best.points),
            device: if self.is_flying() { self.controls.device } else { Device::Keyboard },
            is_covered: !self.screens.is_empty(),
        }
    }

    pub fn compose(&mut self, stage: &mut Stage, size: [u32; 2]) {
        self.size = glam::UVec2::from(size).as_vec2();
        let (session, settings, menu) = (&self.session, &self.settings.value, self.menu());
        let (world, is_backdrop) = (session.world(), matches!(session.source, Source::Attract(_)));
        let look = Look {
            reduced_flashing: settings.reduced_flashing,
            reduced_shake: settings.reduced_shake,
            color_blind: settings.color_blind,
            is_backdrop,
            only_scenery: matches!(self.screens.last(), Some(Open { screen: Screen::Hangar { .. }, .. })),
        };
        stage.compose(world, &session.show, session.share(), &look, size);
        if !is_backdrop {
            stage.hud(world, &session.show, &self.hud());
        }
        match (&menu, &session.source) {
            (Some(menu), _) => {
                menu.exhibit.iter().for_each(|exhibit| stage.exhibit(&self.content, exhibit));
                stage.page(world.content(), &menu.page);
            }
            (None, Source::Recorded(playback)) => stage.transport(playback, session.is_held, session.speed),
            _ => {}
        }
        stage.notices(world.content(), self.notices());
        self.spots.clone_from(&stage.spots);
    }

    /// The window's title. It serves packs that have no font, screen readers and tests.
    pub fn title(&self) -> String {
        let (world, menu) = (self.session.world(), self.menu());
        let (game, progress) = (&world.content().game, &world.progress);
        let mut parts = vec!["voxcade".to_owned()];
        parts.extend((&*game.title != "Voxcade").then(|| game.title.to_string()));
        if matches!(self.session.source, Source::Live(_) | Source::Recorded(_)) {
            parts.extend([format!("score {}", progress.score), format!("lives {}", world.lives())]);
        }
        if let Some(menu) = menu {
            parts.push(self.session.fault.clone().unwrap_or(menu.name.to_owned()));
            parts.extend(
                menu.page.rows.get(menu.page.selected).map(|row| format!("{} {}", row.label, row.value)),
            );
        } else if let Source::Recorded(playback) = &self.session.source {
            parts.push(if playback.position() == playback.replay().ticks() {
                format!(
                    "end of replay - {} - state hash {:016x}",
                    progress.outcome.word(),
                    world.state_hash()
                )
            } else if self.session.is_held {
                format!("replay paused at tick {}", progress.tick)
            } else {
                format!("replay x{}", self.session.speed)
            });
        } else if matches!(self.session.source, Source::Ending(..)) {
            parts.push("ending".to_owned());
        } else if game.font.is_empty() {
            parts.push(self.hud().spell_out(&progress.message));
        }
        parts.extend(self.banner.as_deref().and_then(|banner| banner.lines().next()).map(str::to_owned));
        let parts: Vec<_> = parts.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).collect();
        voxcade_files::printable(&parts.join(" - "))
    }
}
