//! From keys and gamepads to the simulation's input.

use voxcade_sim::Input;
use winit::keyboard::KeyCode;

/// What a key or a button means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Fire,
    Dash,
    Bomb,
    Pause,
    Confirm,
    Retry,
    Quit,
    Fullscreen,
}

/// Keys by their place on the keyboard, so that WASD is in the same place on every layout.
const KEYS: &[(Action, &[KeyCode])] = &[
    (Action::Left, &[KeyCode::ArrowLeft, KeyCode::KeyA]),
    (Action::Right, &[KeyCode::ArrowRight, KeyCode::KeyD]),
    (Action::Up, &[KeyCode::ArrowUp, KeyCode::KeyW]),
    (Action::Down, &[KeyCode::ArrowDown, KeyCode::KeyS]),
    (Action::Fire, &[KeyCode::Space, KeyCode::KeyZ]),
    (Action::Dash, &[KeyCode::ShiftLeft, KeyCode::ShiftRight]),
    (Action::Bomb, &[KeyCode::KeyX]),
    (Action::Pause, &[KeyCode::KeyP, KeyCode::Escape]),
    (Action::Confirm, &[KeyCode::Enter, KeyCode::NumpadEnter]),
    (Action::Retry, &[KeyCode::KeyR]),
    (Action::Quit, &[KeyCode::KeyQ]),
    (Action::Fullscreen, &[KeyCode::F11]),
];

/// A stick must move this far before it counts.
const DEAD_ZONE: f32 = 0.2;

#[derive(Default)]
pub struct Controls {
    keys: Vec<KeyCode>,
    /// Pressed since the last tick, so that a tap shorter than a tick still counts.
    tapped: Vec<Action>,
    pad_buttons: Vec<Action>,
    stick: [f32; 2],
    #[cfg(devices)]
    gamepads: Option<gilrs::Gilrs>,
}

impl Controls {
    pub fn new() -> Self {
        Self {
            #[cfg(devices)]
            gamepads: gilrs::Gilrs::new().ok(),
            ..Self::default()
        }
    }

    /// Notes a key, and returns its action if it has just gone down.
    pub fn key(&mut self, key: KeyCode, is_down: bool) -> Option<Action> {
        let was_down = self.keys.contains(&key);
        self.keys.retain(|&other| other != key);
        self.keys.extend(is_down.then_some(key));
        let action = KEYS
            .iter()
            .find(|(_, keys)| keys.contains(&key))
            .map(|found| found.0)
            .filter(|_| is_down && !was_down);
        self.tapped.extend(action);
        action
    }

    /// Forgets everything that is held or was tapped.
    pub fn release(&mut self) {
        self.keys.clear();
        self.tapped.clear();
    }

    /// Reads the gamepads, and returns the actions whose buttons have just gone down.
    pub fn poll(&mut self) -> Vec<Action> {
        let (buttons, stick) = self.read_gamepads();
        let pressed: Vec<_> =
            buttons.iter().copied().filter(|action| !self.pad_buttons.contains(action)).collect();
        (self.pad_buttons, self.stick) = (buttons, stick);
        pressed
    }

    #[cfg(not(devices))]
    fn read_gamepads(&mut self) -> (Vec<Action>, [f32; 2]) {
        Default::default()
    }

    #[cfg(devices)]
    fn read_gamepads(&mut self) -> (Vec<Action>, [f32; 2]) {
        use gilrs::{Axis, Button};
        const BUTTONS: &[(Button, Action)] = &[
            (Button::DPadLeft, Action::Left),
            (Button::DPadRight, Action::Right),
            (Button::DPadUp, Action::Up),
            (Button::DPadDown, Action::Down),
            (Button::South, Action::Fire),
            (Button::RightTrigger2, Action::Fire),
            (Button::West, Action::Dash),
            (Button::East, Action::Bomb),
            (Button::Start, Action::Pause),
            (Button::North, Action::Retry),
        ];
        let Some(gamepads) = &mut self.gamepads else { return Default::default() };
        while gamepads.next_event().is_some() {}
        let held =
            BUTTONS.iter().filter(|(button, _)| gamepads.gamepads().any(|(_, pad)| pad.is_pressed(*button)));
        let axis = |axis: Axis| gamepads.gamepads().map(|(_, pad)| pad.value(axis)).sum::<f32>();
        (held.map(|found| found.1).collect(), [axis(Axis::LeftStickX), -axis(Axis::LeftStickY)])
    }

    /// The input for one tick.
    pub fn take(&mut self) -> Input {
        let tapped = std::mem::take(&mut self.tapped);
        let is_on = |action: Action| {
            let held = KEYS
                .iter()
                .any(|(other, keys)| *other == action && keys.iter().any(|key| self.keys.contains(key)));
            held || tapped.contains(&action) || self.pad_buttons.contains(&action)
        };
        let stick = glam::Vec2::from(self.stick);
        let stick = stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).max(0.0);
        let axis = |less: Action, more: Action| f32::from(is_on(more)) - f32::from(is_on(less));
        let buttons = [(Action::Fire, Input::FIRE), (Action::Dash, Input::DASH), (Action::Bomb, Input::BOMB)];
        let buttons = buttons.into_iter().filter(|(action, _)| is_on(*action)).map(|(_, bit)| bit).sum();
        Input::new(
            axis(Action::Left, Action::Right) + stick.x,
            axis(Action::Up, Action::Down) + stick.y,
            buttons,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taps_count_once_held_keys_go_on_and_sticks_have_a_dead_zone() {
        let mut controls = Controls::default();
        assert_eq!(controls.key(KeyCode::Space, true), Some(Action::Fire));
        controls.key(KeyCode::Space, false);
        controls.key(KeyCode::KeyA, true);
        assert_eq!(controls.key(KeyCode::KeyA, true), None);
        assert_eq!(controls.take(), Input { x: -127, z: 0, buttons: Input::FIRE });
        assert_eq!(controls.take(), Input { x: -127, z: 0, buttons: 0 });
        controls.release();
        controls.stick = [0.1, 0.1];
        assert_eq!(controls.take(), Input::default());
        controls.stick = [0.0, 0.6];
        assert_eq!(controls.take().z, 64);
    }
}
