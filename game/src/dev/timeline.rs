//! The level's events. A click on one plays the level afresh as far as that.

use egui::{RichText, TextWrapMode, Ui};
use voxcade_defs::Event;

use super::edit::jump_to;
use crate::game::Game;

pub fn show(ui: &mut Ui, game: &mut Game) {
    let world = game.session.world();
    let mut clicked = None;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
    for (index, has_happened) in voxcade_sim::dev::events(world) {
        let mut text = RichText::new(describe(&world.level().events[index]));
        if has_happened {
            text = text.weak();
        }
        if ui.selectable_label(false, text).clicked() {
            clicked = Some(index);
        }
    }
    if let Some(index) = clicked {
        jump_to(game, |world| voxcade_sim::dev::at_event(world, index));
    }
}

fn describe(event: &Event) -> String {
    let first_component = event.components.first().map_or("", |component| component.kind.name());
    let subjects: [&str; 6] =
        [&event.prefab, &event.target, first_component, &event.message, &event.signal, &event.sound];
    let subject = subjects.iter().find_map(|subject| subject.lines().next()).unwrap_or("cue");
    let mut text = format!("{:5.1}  {subject}", event.time);
    if event.wait_until_cleared {
        text.push_str(" · waits");
    }
    if event.checkpoint {
        text.push_str(" · checkpoint");
    }
    text
}
