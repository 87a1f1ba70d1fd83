//! What the game looks like now, in a picture and in a line of text.

use std::rc::Rc;

use voxcade_defs::Choice;

use crate::campaign;
use crate::controls::{Controls, Device, Hint};
use crate::game::Game;
use crate::menus::Menu;
use crate::packs::menu_skin;
use crate::platform;
use crate::session::Source;
use crate::stage::{
    Hud, SceneOptions, Stage, draw_exhibit, draw_hud, draw_notices, draw_panel, draw_transport, draw_world,
};
use crate::store::{Board, Settings};
use crate::text::Text;

pub struct Picture<'a> {
    pub game: &'a Game,
    pub settings: &'a Settings,
    pub menu: Option<Menu>,
    pub controls: &'a Controls,
    pub hints: Vec<Hint>,
    pub text: &'a Rc<Text>,
    pub notices: Vec<&'a str>,
    pub banner: Option<&'a str>,
    /// Whether ships and shots would distract from the menu.
    pub only_scenery: bool,
}

impl Picture<'_> {
    fn hud(&self) -> Hud {
        let world = self.game.session.world();
        let title = &world.content().edition();
        let board = self.game.scores.value.board(Board {
            game: title,
            level: campaign::board_of(world),
            difficulty: world.progress.difficulty,
            players: world.progress.players() as u32,
        });
        let is_flying = self.menu.is_none() && self.game.session.run().is_some();
        Hud {
            hints: self.hints.clone(),
            best: board.first().map_or(0, |best| best.points),
            device: if is_flying { self.controls.device } else { Device::Keyboard },
            sticks: self.controls.pointing.sticks,
            is_covered: self.menu.is_some(),
        }
    }

    pub fn compose(&self, stage: &mut Stage, size: [u32; 2]) {
        let session = &self.game.session;
        let world = session.world();
        let exhibit = self.menu.as_ref().and_then(|menu| menu.exhibit.as_ref());
        let options = SceneOptions {
            reduced_flashing: self.settings.reduced_flashing,
            reduced_shake: self.settings.reduced_shake,
            color_blind: self.settings.color_blind,
            is_backdrop: session.is_attract(),
            headroom: exhibit.map_or(0.0, |exhibit| exhibit.headroom),
            only_scenery: self.only_scenery,
        };
        stage.text = self.text.clone();
        draw_world(stage, world, &session.view, session.share(), &options, size);
        if !options.is_backdrop {
            draw_hud(stage, world, &session.view, &self.hud());
        }
        if let Some(menu) = &self.menu {
            if let Some(exhibit) = exhibit {
                draw_exhibit(stage, &self.game.library.content, exhibit);
            }
            draw_panel(stage, &menu_skin(world.content()), &menu.panel);
        } else if let Some(playback) = session.playback() {
            draw_transport(stage, &menu_skin(world.content()), playback, session.is_held, session.speed);
        }
        if !self.notices.is_empty() {
            draw_notices(stage, &menu_skin(world.content()), &self.notices);
        }
    }

    /// The window's title. It serves packs that have no font, screen readers and tests.
    pub fn title(&self) -> String {
        let session = &self.game.session;
        let world = session.world();
        let mut parts = Vec::new();
        let game_title = &*world.content().game.title;
        if !platform::is_shipped() || game_title == "Voxcade" {
            parts.push("voxcade".to_owned());
        }
        if game_title != "Voxcade" {
            parts.push(game_title.to_owned());
        }
        if matches!(session.source, Source::Live(_) | Source::Recorded(_)) {
            parts.push(format!("score {}", world.progress.score));
            parts.push(format!("lives {}", world.lives()));
        }
        match &self.menu {
            Some(menu) => {
                parts.push(session.fault.as_ref().map_or(menu.name.to_owned(), ToString::to_string));
                if let Some(row) = menu.panel.rows.get(menu.panel.selected) {
                    parts.push(format!("{} {}", row.label, row.value));
                }
            }
            None => parts.push(self.scene_title()),
        }
        if let Some(first_line) = self.banner.and_then(|banner| banner.lines().next()) {
            parts.push(first_line.to_owned());
        }
        let parts: Vec<_> = parts.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).collect();
        voxcade_files::printable(&parts.join(" - "))
    }

    fn scene_title(&self) -> String {
        let session = &self.game.session;
        let world = session.world();
        match session.source {
            Source::Recorded(_) if session.is_at_end_of_replay() => {
                let outcome = world.progress.outcome.word();
                format!("end of replay - {outcome} - state hash {:016x}", world.state_hash())
            }
            Source::Recorded(_) if session.is_held => {
                format!("replay paused at tick {}", world.progress.tick)
            }
            Source::Recorded(_) => format!("replay x{}", session.speed),
            Source::Ending(_) => "ending".to_owned(),
            _ if world.content().game.font.is_empty() => {
                let hud = self.hud();
                let values = hud.values(world, self.text);
                values.write(&world.progress.message, values.first_player())
            }
            _ => String::new(),
        }
    }
}
