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
    pub fn poll(&mut self) -> Vec<(Name, bool)> {
        let (buttons, stick) = self.gamepads.read();
        self.stick = stick;
        let up = self
            .held
            .iter()
            .filter(|key| is_pad(key) && !buttons.contains(key))
            .map(|key| (key.clone(), false));
        up.chain(buttons.iter().filter(|key| !self.held.contains(key)).map(|key| (key.clone(), true)))
            .collect()
    }

    /// Shakes what the player holds, from 0 to 1.
    pub fn rumble(&mut self, strength: f32) {
        match self.device {
            Device::Gamepad => self.gamepads.rumble(strength),
            Device::Touch => crate::platform::vibrate(strength),
            Device::Keyboard | Device::Mouse => {}
        }
    }

    /// The input for the next tick of `world`.
    pub fn take(&mut self, bindings: Bindings, world: &World) -> Input {
        let speed =
            world.entities.tables.player_control.iter().next().map_or(1.0, |(_, player)| player.speed);
        self.input(bindings, (speed * TICK).max(1e-3))
    }

    /// `stride` is how far the ship can go in a tick.
    fn input(&mut self, bindings: Bindings, stride: f32) -> Input {
        let tapped = std::mem::take(&mut self.tapped);
        let is_on = |action: Action| {
            tapped.contains(&action) || bindings.of(action).iter().any(|key| self.held.contains(key))
        };
        let axis = |less: Action, more: Action| f32::from(is_on(more)) - f32::from(is_on(less));
        let mut way = Vec2::new(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down));
        way +=
            self.stick.normalize_or_zero() * ((self.stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).max(0.0);
        let buttons = [(Action::Fire, Input::FIRE), (Action::Dash, Input::DASH), (Action::Bomb, Input::BOMB)];
        let mut buttons = buttons.into_iter().filter(|(action, _)| is_on(*action)).map(|(_, bit)| bit).sum();
        if let Some(owed) = &mut self.drag {
            let step = owed.clamp_length_max(stride);
            *owed = (*owed - step).clamp_length_max(LONGEST_LAG);
            way += step / stride;
            buttons |= Input::FIRE;
        }
        Input::new(way.x, way.y, buttons)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taps_count_once_held_keys_go_on_and_sticks_have_a_dead_zone() {
        let (mut controls, usual) = (Controls::default(), Default::default());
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
        let (mut controls, usual) =
            (Controls { drag: Some(Vec2::X * 2.5), ..Controls::default() }, Default::default());
        let inputs = [(); 4].map(|()| controls.input(Bindings(&usual), 1.0));
        assert_eq!(inputs.map(|input| (input.x, input.buttons)), [127, 127, 64, 0].map(|x| (x, Input::FIRE)));
    }

    #[test]
    fn an_unplugged_gamepad_lets_go_of_its_buttons() {
        let mut controls = Controls::default();
        controls.set(&"PadSouth".into(), true);
        assert_eq!(controls.poll(), [("PadSouth".into(), false)]);
    }
}
