//! The screens on which several players take their seats.

use voxcade_defs::Name;

use super::command::Command;
use super::menu::{Context, Menu};
use super::setting::{Setting, ship_title};
use crate::campaign::Mission;
use crate::controls::{Device, Half, Source, label};

/// Whether this is the seat of one who plays by touch.
fn has_fingers(source: Source, context: &Context) -> bool {
    context.device == Device::Touch && context.seats.place_of(source) == context.seats.pointing_player()
}

/// The screen is for one player, so a tap cannot take a second seat.
fn is_screen_taken(context: &Context) -> bool {
    context.device == Device::Touch && context.seats.pointing_player().is_some()
}

fn device_name(source: Source, context: &Context) -> String {
    let written = match source {
        Source::Pad(pad) => return context.text.fill("Pad {number}", &[("number", &(pad + 1))]),
        Source::Keys(_) if has_fingers(source, context) => "Touch screen",
        Source::Keys(_) if !context.seats.shares_keyboard() => "Keyboard",
        Source::Keys(Half::Left) => "Left keys",
        Source::Keys(Half::Right) => "Right keys",
    };
    context.text.get(written).to_owned()
}

fn add_seat(menu: &mut Menu, seat: usize, ship: Option<&Name>, context: &Context) {
    let source = context.seats.0.get(seat).and_then(|seat| seat.source);
    let number = context.text.fill("P{number}", &[("number", &(seat + 1))]);
    match (source, ship.and_then(|ship| context.content.ship(ship))) {
        (None, _) if is_screen_taken(context) => menu.row_with_value(&number, "-", Command::Wait),
        (None, _) => menu.row_with_value(&number, "Join", Command::Join),
        (Some(source), Some(ship)) => {
            let label = format!("{number} {}", device_name(source, context));
            menu.row_with_value(&label, ship_title(&ship), Command::StepShip(seat));
        }
        (Some(source), None) => {
            menu.row_with_value(&number, &device_name(source, context), Command::Leave(source))
        }
    }
    if let Some(row) = menu.panel.rows.last_mut() {
        row.color = context.content.game.coop.players.get(seat).map(|look| look.color.0);
    }
}

/// Names the keys that can still join.
fn add_invitation(menu: &mut Menu, context: &Context) {
    if context.device == Device::Touch && !is_screen_taken(context) {
        return menu.text("Tap Join, or press A on a gamepad.");
    }
    let free = Half::ALL.into_iter().filter(|&half| context.seats.place_of(Source::Keys(half)).is_none());
    let keys = free.filter_map(|half| context.bindings.for_half(Some(half)).join_key());
    let mut labels = Vec::new();
    if context.device != Device::Touch {
        labels.extend(keys.map(|key| label(&key, context.text)));
    }
    labels.push(context.text.get("A on a gamepad").to_owned());
    menu.text(context.text.fill("To join, press {keys}", &[("keys", &labels.join(" / "))]));
}

/// Before a run.
pub fn lobby(mission: &Mission, context: &Context) -> Menu {
    let mut menu = Menu::new("co-op", "CO-OP");
    let seats = &context.seats.0;
    let most = context.content.game.coop.players.len();
    if seats.len() < most {
        add_invitation(&mut menu, context);
    }
    for seat in 0..most {
        add_seat(&mut menu, seat, seats.get(seat).map(|seat| &seat.ship), context);
    }
    menu.setting("Difficulty", Setting::Difficulty, context);
    menu.select_next_row();
    if seats.len() > 1 {
        let ships = seats.iter().map(|seat| seat.ship.clone()).collect();
        menu.row("Start", Command::Launch(Mission { ships, ..mission.clone() }));
    } else {
        menu.row("Waiting for players", Command::Wait);
    }
    menu.row("Back", Command::Back);
    menu.preview = Some(mission.level.clone());
    menu
}

/// Within one.
pub fn players(context: &Context) -> Menu {
    let mut menu = Menu::new("players", "PLAYERS");
    if context.seats.has_vacancy() {
        add_invitation(&mut menu, context);
    }
    for seat in 0..context.seats.0.len() {
        add_seat(&mut menu, seat, None, context);
    }
    menu.select_next_row();
    menu.row("Back", Command::Back);
    menu
}
