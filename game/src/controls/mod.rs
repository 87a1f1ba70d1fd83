//! From keys, gamepads and a dragged pointer to the simulation's input.

mod bindings;
mod gamepads;
mod menu_input;

pub use bindings::{Action, Bindings, ControlNames, Device, is_pad, label};
use gamepads::Gamepads;
use glam::Vec2;
pub use menu_input::MenuInput;
use voxcade_defs::Name;
use voxcade_sim::{Input, TICK, World};

/// A stick must move this far before it counts.
const DEAD_ZONE: f32 = 0.2;
/// The most world units by which a ship can lag behind a drag.
const LONGEST_LAG: f32 = 14.0;

#[derive(Debug, PartialEq)]
pub struct ButtonEvent {
    pub button: Name,
    pub is_down: bool,
}

#[derive(Default)]
pub struct Controls {
    pub device: Device,
    /// The keys and buttons that are down.
    held: Vec<Name>,
    /// Pressed since the last tick, so that a tap shorter than a tick still counts.
    tapped: Vec<Action>,
    stick: Vec2,
    /// While a pointer drags the ship, the way that it has yet to go.
    pub drag: Option<Vec2>,
    gamepads: Gamepads,
}

impl Controls {
    pub fn new() -> Self {
        Self { gamepads: Gamepads::open(), ..Self::default() }
    }

    pub fn set(&mut self, key: &Name, is_down: bool) {
        self.held.retain(|other| other != key);
        if is_down {
            self.held.push(key.clone());
            self.device = if is_pad(key) { Device::Gamepad } else { Device::Keyboard };
        }
    }

    pub fn tap(&mut self, action: Action) {
        self.tapped.push(action);
    }

    /// Forgets all that is held or was tapped.
    pub fn release(&mut self) {
        self.held.retain(|key| is_pad(key));
        self.tapped.clear();
        self.drag = None;
    }

    /// Reads the gamepads, and returns each button that has gone down or up. One that is unplugged lets go of all.
    pub fn poll(&mut self) -> Vec<ButtonEvent> {
        let pads = self.gamepads.read();
        self.stick = pads.stick;
        let mut events = Vec::new();
        for key in &self.held {
            if is_pad(key) && !pads.buttons.contains(key) {
                events.push(ButtonEvent { button: key.clone(), is_down: false });
            }
        }
        for button in pads.buttons {
            if !self.held.contains(&button) {
                events.push(ButtonEvent { button, is_down: true });
            }
        }
        events
    }

    /// Shakes what the player holds, from 0 to 1.
    pub fn rumble(&mut self, strength: f32) {
        match self.device {
            Device::Gamepad => self.gamepads.rumble(strength),
            Device::Touch => crate::platform::vibrate(strength),
            Device::Keyboard | Device::Mouse => {}
        }
    }

    /// It uses up the taps, and a tick's worth of the drag.
    pub fn next_input(&mut self, bindings: Bindings, world: &World) -> Input {
        let player = world.entities.tables.player_control.iter().next();
        let speed = player.map_or(1.0, |(_, player)| player.speed);
        self.input(bindings, (speed * TICK).max(1e-3))
    }

    /// `stride` is how far the ship can go in a tick.
    fn input(&mut self, bindings: Bindings, stride: f32) -> Input {
        let mut movement = self.key_movement(bindings) + self.stick_movement();
        let mut buttons = self.buttons(bindings);
        self.tapped.clear();
        if let Some(remaining) = &mut self.drag {
            let step = remaining.clamp_length_max(stride);
            *remaining = (*remaining - step).clamp_length_max(LONGEST_LAG);
            movement += step / stride;
            buttons |= Input::FIRE;
        }
        Input::new(movement.x, movement.y, buttons)
    }

    fn is_active(&self, action: Action, bindings: Bindings) -> bool {
        self.tapped.contains(&action) || bindings.of(action).iter().any(|key| self.held.contains(key))
    }

    fn key_movement(&self, bindings: Bindings) -> Vec2 {
        let amount = |action: Action| f32::from(self.is_active(action, bindings));
        Vec2::new(amount(Action::Right) - amount(Action::Left), amount(Action::Down) - amount(Action::Up))
    }

    fn stick_movement(&self) -> Vec2 {
        let beyond_dead_zone = (self.stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE);
        self.stick.normalize_or_zero() * beyond_dead_zone.max(0.0)
    }

    fn buttons(&self, bindings: Bindings) -> u8 {
        let bits = [(Action::Fire, Input::FIRE), (Action::Dash, Input::DASH), (Action::Bomb, Input::BOMB)];
        let mut buttons = 0;
        for (action, bit) in bits {
            if self.is_active(action, bindings) {
                buttons |= bit;
            }
        }
        buttons
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taps_count_once_held_keys_go_on_and_sticks_have_a_dead_zone() {
        let mut controls = Controls::default();
        let usual = Default::default();
        controls.tap(Action::Fire);
        controls.set(&"KeyA".into(), true);
        assert_eq!(controls.input(Bindings(&usual), 1.0), Input { x: -127, z: 0, buttons: Input::FIRE });
        assert_eq!(controls.input(Bindings(&usual), 1.0), Input { x: -127, z: 0, buttons: 0 });
        controls.release();
        controls.stick = Vec2::splat(0.1);
        assert_eq!(controls.input(Bindings(&usual), 1.0), Input::default());
        controls.stick = Vec2::new(0.0, 0.6);
        assert_eq!(controls.input(Bindings(&usual), 1.0).z, 64);
    }

    #[test]
    fn a_drag_fires_and_moves_the_ship_as_far_as_the_pointer_at_its_own_speed() {
        let mut controls = Controls { drag: Some(Vec2::X * 2.5), ..Controls::default() };
        let usual = Default::default();
        let inputs = [(); 4].map(|()| controls.input(Bindings(&usual), 1.0));
        assert_eq!(inputs.map(|input| (input.x, input.buttons)), [127, 127, 64, 0].map(|x| (x, Input::FIRE)));
    }

    #[test]
    fn an_unplugged_gamepad_lets_go_of_its_buttons() {
        let mut controls = Controls::default();
        controls.set(&"PadSouth".into(), true);
        assert_eq!(controls.poll(), [ButtonEvent { button: "PadSouth".into(), is_down: false }]);
    }
}
