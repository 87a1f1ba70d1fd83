//! Which keys or gamepad each of several players has.

use voxcade_defs::Name;

use super::bindings::Half;
use super::gamepads::PadId;

/// What a player plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// With no partner on the other half, it is the whole keyboard.
    Keys(Half),
    Pad(PadId),
}

#[derive(Clone, Default)]
pub struct Seat {
    /// None while it waits for someone, as after a gamepad was unplugged.
    pub source: Option<Source>,
    /// Empty for the first ship.
    pub ship: Name,
}

/// The players of a co-op game, in order. One who plays alone has no seat, and has every device.
#[derive(Default)]
pub struct Seats(pub Vec<Seat>);

impl Seats {
    pub fn place_of(&self, source: Source) -> Option<usize> {
        self.0.iter().position(|seat| seat.source == Some(source))
    }

    pub fn shares_keyboard(&self) -> bool {
        Half::ALL.iter().all(|&half| self.place_of(Source::Keys(half)).is_some())
    }

    /// Who has the mouse and the screen: the first at the keyboard.
    pub fn pointing_player(&self) -> Option<usize> {
        self.0.iter().position(|seat| matches!(seat.source, Some(Source::Keys(_))))
    }

    pub fn has_vacancy(&self) -> bool {
        self.0.iter().any(|seat| seat.source.is_none())
    }

    /// Takes the first vacant seat, or a new one if there are fewer than `most`.
    pub fn join(&mut self, source: Source, most: usize, ship: Name) {
        if let Some(seat) = self.0.iter_mut().find(|seat| seat.source.is_none()) {
            seat.source = Some(source);
        } else if self.0.len() < most {
            self.0.push(Seat { source: Some(source), ship });
        }
    }

    /// Says whether it had a seat.
    pub fn vacate(&mut self, source: Source) -> bool {
        let Some(place) = self.place_of(source) else { return false };
        self.0[place].source = None;
        true
    }

    /// Seats the players of a run that nobody has joined: at the keyboard those for whom there is no gamepad.
    pub fn provide(&mut self, count: usize, pads: &[PadId]) {
        if self.0.len() == count {
            return;
        }
        let halves = Half::ALL.into_iter().take(count.saturating_sub(pads.len())).map(Source::Keys);
        let mut sources = halves.chain(pads.iter().copied().map(Source::Pad));
        self.0 = (0..count).map(|_| Seat { source: sources.next(), ship: Name::default() }).collect();
    }
}
