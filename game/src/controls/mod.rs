//! From keys, gamepads and pointers to the simulation's input.

mod bindings;
mod gamepads;
mod hints;
mod menu_input;
mod pointing;
mod seats;

pub use bindings::{Bindings, Control, Half, Way, is_pad};
use gamepads::Gamepads;
pub use gamepads::{PadId, PadState};
use glam::{Vec2, Vec3Swizzles};
pub use hints::{Device, Hint, button_text, hints, label};
pub use menu_input::MenuInput;
use pointing::Body;
pub use pointing::{Button, Pointing, ThumbStick};
pub use seats::{Seats, Source};
use voxcade_defs::{AxisMouse, Name, Stick};
use voxcade_sim::{Input, PlayerInput, TICK, World};

use crate::text::Text;

/// A stick must move this far before it counts.
const DEAD_ZONE: f32 = 0.2;

/// A key, or a button of one gamepad.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub name: Name,
    /// It means nothing for a key of the keyboard.
    pub pad: PadId,
}

#[derive(Debug, PartialEq)]
pub enum PadEvent {
    Button { key: Key, is_down: bool },
    Unplugged(PadId),
}

#[derive(Default)]
pub struct Controls {
    pub device: Device,
    pub seats: Seats,
    pub pointing: Pointing,
    /// The keys and buttons that are down.
    held: Vec<Key>,
    /// Pressed since the last tick, so that a tap shorter than a tick still counts.
    tapped: Vec<Key>,
    /// As they were last read.
    pads: Vec<PadState>,
    gamepads: Gamepads,
}

/// The devices of one player.
#[derive(Clone, Copy)]
enum Hands {
    All,
    Keys(Option<Half>),
    Pad(PadId),
    Empty,
}

impl Hands {
    fn has_pad(self, pad: PadId) -> bool {
        matches!(self, Self::All) || matches!(self, Self::Pad(own) if own == pad)
    }

    fn has(self, key: &Key) -> bool {
        if is_pad(&key.name) { self.has_pad(key.pad) } else { matches!(self, Self::All | Self::Keys(_)) }
    }

    fn half(self) -> Option<Half> {
        if let Self::Keys(half) = self { half } else { None }
    }
}

fn beyond_dead_zone(stick: Vec2) -> Vec2 {
    let share = (stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE);
    stick.normalize_or_zero() * share.max(0.0)
}

fn body_of(player: usize, world: &World) -> Body {
    let entity = world.standing(player).entity;
    let control = world.entities.tables.player_control.get(entity);
    let half_field = Vec2::from(world.level().field) / 2.0;
    Body {
        position: world.entities.position(entity).xz(),
        stride: (control.map_or(1.0, |own| own.speed) * TICK).max(1e-3),
        // One that has no speed would never catch up.
        reach: control.filter(|own| own.speed > 0.0).map(|own| (half_field - own.margin).max(Vec2::ZERO)),
    }
}

impl Controls {
    pub fn new() -> Self {
        Self { gamepads: Gamepads::open(), ..Self::default() }
    }

    pub fn set(&mut self, key: &Key, is_down: bool) {
        self.held.retain(|other| other != key);
        if is_down {
            self.held.push(key.clone());
            self.device = if is_pad(&key.name) { Device::Gamepad } else { Device::Keyboard };
        }
    }

    pub fn tap(&mut self, key: &Key) {
        self.tapped.push(key.clone());
    }

    /// Forgets all that is held or was tapped.
    pub fn release(&mut self) {
        self.held.retain(|key| is_pad(&key.name));
        self.tapped.clear();
        self.pointing = Pointing::default();
    }

    pub fn read_pads(&mut self) -> Vec<PadState> {
        self.gamepads.read()
    }

    pub fn pad_ids(&self) -> Vec<PadId> {
        self.pads.iter().map(|pad| pad.id).collect()
    }

    /// Takes the state of the gamepads, and returns what has changed. One that is unplugged lets go of all.
    pub fn follow_pads(&mut self, pads: Vec<PadState>) -> Vec<PadEvent> {
        let is_down = |key: &Key| pads.iter().any(|pad| pad.id == key.pad && pad.buttons.contains(&key.name));
        let mut events = Vec::new();
        for key in self.held.iter().filter(|key| is_pad(&key.name) && !is_down(key)) {
            events.push(PadEvent::Button { key: key.clone(), is_down: false });
        }
        for gone in self.pads.iter().filter(|old| pads.iter().all(|pad| pad.id != old.id)) {
            events.push(PadEvent::Unplugged(gone.id));
        }
        for pad in &pads {
            for name in &pad.buttons {
                let key = Key { name: name.clone(), pad: pad.id };
                if !self.held.contains(&key) {
                    events.push(PadEvent::Button { key, is_down: true });
                }
            }
        }
        self.pads = pads;
        events
    }

    /// Shakes what the players hold, from 0 to 1.
    pub fn rumble(&mut self, strength: f32, players: usize) {
        match self.device {
            _ if players > 1 => self.gamepads.rumble(strength),
            Device::Gamepad => self.gamepads.rumble(strength),
            Device::Touch => crate::platform::vibrate(strength),
            Device::Keyboard | Device::Mouse => {}
        }
    }

    fn hands(&self, player: usize, players: usize) -> Hands {
        match self.seats.0.get(player).and_then(|seat| seat.source) {
            _ if players == 1 => Hands::All,
            Some(Source::Keys(half)) => Hands::Keys(self.seats.shares_keyboard().then_some(half)),
            Some(Source::Pad(pad)) => Hands::Pad(pad),
            None => Hands::Empty,
        }
    }

    /// What a key does for any of so many players.
    pub fn control(&self, key: &Name, bindings: Bindings, players: usize) -> Option<Control> {
        (0..players).find_map(|player| {
            let half = if is_pad(key) { None } else { self.hands(player, players).half() };
            bindings.for_half(half).control(key)
        })
    }

    /// How so many players do what they can.
    pub fn hints(&self, bindings: Bindings, players: usize, text: &Text) -> Vec<Hint> {
        let of_player = |player: usize| match self.hands(player, players) {
            Hands::All => hints(bindings, self.device, text),
            Hands::Keys(_)
                if self.device == Device::Touch && self.seats.pointing_player() == Some(player) =>
            {
                hints(bindings, Device::Touch, text)
            }
            Hands::Keys(half) => hints(bindings.for_half(half), Device::Keyboard, text),
            Hands::Pad(_) | Hands::Empty => hints(bindings, Device::Gamepad, text),
        };
        hints::merged((0..players).map(of_player).collect())
    }

    /// It uses up the taps, and a tick's worth of the drag.
    pub fn next_input(&mut self, bindings: Bindings, world: &World) -> Input {
        let players = world.progress.players();
        let pointing_player = if players == 1 { Some(0) } else { self.seats.pointing_player() };
        let mut input = Input::default();
        for player in 0..players {
            let body = body_of(player, world);
            let hands = self.hands(player, players);
            input.players[player] =
                self.input(bindings, hands, (pointing_player == Some(player)).then_some(body));
        }
        self.end_tick();
        input
    }

    fn end_tick(&mut self) {
        self.tapped.clear();
        self.pointing.end_tick();
    }

    /// `body` is given for the one player who has the pointers.
    fn input(&mut self, bindings: Bindings, hands: Hands, body: Option<Body>) -> PlayerInput {
        let bindings = bindings.for_half(hands.half());
        let mut input = PlayerInput::default();
        let mut pushed = Vec::new();
        for (index, bound) in bindings.scheme.axes.iter().enumerate() {
            let amount = |way: Way| f32::from(self.is_down(Control::Axis(index, way), bindings, hands));
            let mut way =
                Vec2::new(amount(Way::Right) - amount(Way::Left), amount(Way::Down) - amount(Way::Up));
            way += self.stick(bound.axis.stick, hands);
            if body.is_some() {
                way += beyond_dead_zone(self.pointing.stick(&bound.axis));
            }
            if way != Vec2::ZERO {
                pushed.push(&bound.axis.name);
            }
            if let Some(body) = body {
                way += self.pointing.take_drag(&bound.axis, body);
                if bound.axis.mouse == AxisMouse::Point {
                    way = self.aim(way, body);
                }
            }
            input.push(bound.index, way);
        }
        for (index, bound) in bindings.scheme.actions.iter().enumerate() {
            let is_pointed = body.is_some() && self.pointing.holds(bound);
            if is_pointed
                || pushed.contains(&&bound.action.with_axis)
                || self.is_down(Control::Action(index), bindings, hands)
            {
                input.buttons |= bound.bit;
            }
        }
        input
    }

    /// The mouse aims until keys or a stick do, and again once it moves.
    fn aim(&mut self, pushed: Vec2, body: Body) -> Vec2 {
        if pushed != Vec2::ZERO {
            self.pointing.cursor = None;
        }
        self.pointing.cursor.map_or(pushed, |cursor| (cursor - body.position).normalize_or_zero())
    }

    fn is_down(&self, control: Control, bindings: Bindings, hands: Hands) -> bool {
        let names = bindings.of(control);
        self.held.iter().chain(&self.tapped).any(|key| hands.has(key) && names.contains(&key.name))
    }

    fn stick(&self, stick: Stick, hands: Hands) -> Vec2 {
        let side = match stick {
            Stick::None => return Vec2::ZERO,
            Stick::Left => 0,
            Stick::Right => 1,
        };
        self.pads
            .iter()
            .filter(|pad| hands.has_pad(pad.id))
            .map(|pad| beyond_dead_zone(pad.sticks[side]))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use voxcade_sim::Content;

    use super::bindings::Chosen;
    use super::*;

    fn key(name: &str) -> Key {
        Key { name: name.into(), pad: 0 }
    }

    /// A tick of one player with the usual controls, as its movement and buttons.
    fn tick(controls: &mut Controls) -> ([i8; 2], u32) {
        let content = Content::default();
        let bindings = Bindings { scheme: content.scheme(), chosen: &Chosen::new(), half: None };
        let body = Body { position: Vec2::ZERO, stride: 1.0, reach: None };
        let input = controls.input(bindings, Hands::All, Some(body));
        controls.end_tick();
        (input.axes[0], input.buttons)
    }

    #[test]
    fn taps_count_once_held_keys_go_on_and_sticks_have_a_dead_zone() {
        let mut controls = Controls::default();
        controls.tap(&key("Space"));
        controls.set(&key("KeyA"), true);
        assert_eq!(tick(&mut controls), ([-127, 0], Input::FIRE));
        assert_eq!(tick(&mut controls), ([-127, 0], 0));
        controls.release();
        for (stick, wanted) in [(Vec2::splat(0.1), [0, 0]), (Vec2::new(0.0, 0.6), [0, 64])] {
            controls.follow_pads(vec![PadState { sticks: [stick, Vec2::X], ..PadState::default() }]);
            assert_eq!(tick(&mut controls), (wanted, 0));
        }
    }

    #[test]
    fn a_drag_fires_and_moves_the_ship_as_far_as_the_pointer_at_its_own_speed() {
        for is_finger in [true, false] {
            let mut controls = Controls::default();
            controls.pointing.start_drag(is_finger);
            controls.pointing.drag.as_mut().unwrap().remaining = Vec2::X * 2.5;
            assert_eq!(
                [(); 4].map(|()| tick(&mut controls)),
                [127, 127, 64, 0].map(|x| ([x, 0], Input::FIRE))
            );
        }
    }

    #[test]
    fn a_drag_that_moves_no_player_ends_a_tick_after_it_is_let_go() {
        let mut controls = Controls::default();
        controls.pointing.start_drag(true);
        controls.pointing.drag.as_mut().unwrap().remaining = Vec2::X * 9.0;
        controls.pointing.end_drag();
        assert_eq!([(); 2].map(|()| tick(&mut controls)), [([127, 0], Input::FIRE), ([0, 0], 0)]);
    }

    #[test]
    fn an_unplugged_gamepad_lets_go_of_its_buttons() {
        let mut controls = Controls::default();
        controls.follow_pads(vec![PadState::default()]);
        controls.set(&key("PadSouth"), true);
        let released = PadEvent::Button { key: key("PadSouth"), is_down: false };
        assert_eq!(controls.follow_pads(Vec::new()), [released, PadEvent::Unplugged(0)]);
    }
}
