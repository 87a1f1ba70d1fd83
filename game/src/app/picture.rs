//! What the game looks like now, in a picture and in a line of text.

use std::rc::Rc;

use glam::{UVec2, Vec2};
use voxcade_defs::Choice;

use super::App;
use crate::campaign;
use crate::controls::{Controls, Device, Hint};
use crate::game::Game;
use crate::menus::Menu;
use crate::packs::menu_skin;
use crate::platform;
use crate::session::Source;
use crate::stage::{
    Hud, Rect, SceneOptions, Stage, Target, draw_exhibit, draw_hud, draw_notices, draw_panel, draw_transport,
    draw_world, transport_height,
};
use crate::store::{Board, Settings};
use crate::text::Text;

/// The picture and the screen that it is on.
impl App {
    /// Readies the stage for a picture of `size`. Turning the device pauses, since the hands must move.
    pub(super) fn fit_picture(&mut self, stage: &mut Stage, size: [u32; 2]) {
        let size = UVec2::from(size).as_vec2();
        stage.is_touched = self.controls.device == Device::Touch;
        let is_upright = |size: Vec2| size.x < size.y;
        // Not every system tells the angle. Under a mouse, a new shape is only a window being resized.
        let is_reshaped = stage.is_touched && is_upright(size) != is_upright(self.pointers.size);
        let is_turned = is_reshaped || stage.viewport.angle != self.pointers.viewport.angle;
        if is_turned && self.pointers.size != Vec2::ZERO {
            self.lose_focus();
            self.game.session.is_held |= self.game.session.playback().is_some();
        }
        self.pointers.size = size;
        self.pointers.viewport = stage.viewport;
    }

    /// What could be pressed in the last picture, by name and in pixels.
    #[cfg_attr(not(any(target_family = "wasm", test)), expect(dead_code, reason = "only a page asks"))]
    pub fn targets(&self) -> Vec<(String, Rect)> {
        let rows = self.menu().map(|menu| menu.panel.rows).unwrap_or_default();
        let label = |row: usize| rows.get(row).map(|row| row.label.clone());
        let name = |target: Target| match target {
            Target::Row(row) => label(row),
            Target::RowBackwards(row) => Some(format!("< {}", label(row)?)),
            Target::Action(bit) => {
                let bound = self.bindings().scheme.actions.iter().find(|bound| bound.bit == bit)?;
                Some(bound.action.name.to_string())
            }
            Target::Pause => Some("pause".to_owned()),
            Target::MenuInput(input) => Some(format!("{input:?}").to_lowercase()),
            Target::Timeline => Some("timeline".to_owned()),
        };
        self.pointers
            .hotspots
            .iter()
            .filter_map(|hotspot| Some((name(hotspot.target)?, hotspot.area)))
            .collect()
    }
}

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
            covered_rows: 0.0,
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
            let mut hud = self.hud();
            if self.menu.is_none() && session.playback().is_some() {
                hud.covered_rows = transport_height(stage, &menu_skin(world.content()));
            }
            draw_hud(stage, world, &session.view, &hud);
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
