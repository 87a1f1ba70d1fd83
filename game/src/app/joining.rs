//! Taking and leaving seats, by a press on a gamepad or on a half of the keyboard.

use voxcade_defs::Name;
use voxcade_sim::Content;

use crate::controls::{Bindings, Control, Half, Key, MenuInput, Seats, Source, Way, is_pad};

/// Said when a gamepad that was in use has gone.
pub const UNPLUGGED: &str = "A gamepad was unplugged.";

/// What a press asks for on the screen of players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Join(Source),
    Leave(Source),
    /// For the seat with this index, by −1 or 1.
    StepShip(usize, i32),
}

/// None for a press that is the menu's.
pub fn wish(key: &Key, bindings: Bindings, seats: &Seats) -> Option<Wish> {
    let (source, input) = if is_pad(&key.name) {
        (Source::Pad(key.pad), MenuInput::of(&key.name)?)
    } else {
        let (half, input) = key_meaning(&key.name, bindings)?;
        (Source::Keys(half), input)
    };
    match (input, seats.place_of(source)) {
        (MenuInput::Accept, None) => Some(Wish::Join(source)),
        (MenuInput::Back, Some(_)) => Some(Wish::Leave(source)),
        (MenuInput::Left, Some(seat)) => Some(Wish::StepShip(seat, -1)),
        (MenuInput::Right, Some(seat)) => Some(Wish::StepShip(seat, 1)),
        _ => None,
    }
}

/// A half's first action joins, its others leave, and its first axis chooses.
fn key_meaning(key: &Name, bindings: Bindings) -> Option<(Half, MenuInput)> {
    Half::ALL.into_iter().find_map(|half| {
        let bindings = bindings.for_half(Some(half));
        let input = match bindings.control(key) {
            _ if bindings.join_key().as_ref() == Some(key) => MenuInput::Accept,
            Some(Control::Action(_)) => MenuInput::Back,
            Some(Control::Axis(0, Way::Left)) => MenuInput::Left,
            Some(Control::Axis(0, Way::Right)) => MenuInput::Right,
            _ => return None,
        };
        Some((half, input))
    })
}

/// Each new player starts on another ship than the one before.
pub fn ship_for(seat: usize, content: &Content) -> Name {
    let ships = content.ships();
    seat.checked_rem(ships.len()).map(|place| ships[place].name.clone()).unwrap_or_default()
}
