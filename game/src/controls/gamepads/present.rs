//! Gamepads through gilrs.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, Gamepad, Gilrs};
use glam::Vec2;
use voxcade_defs::Name;

use super::state::PadState;

const BUTTONS: [(Button, &str); 14] = [
    (Button::DPadLeft, "PadLeft"),
    (Button::DPadRight, "PadRight"),
    (Button::DPadUp, "PadUp"),
    (Button::DPadDown, "PadDown"),
    (Button::South, "PadSouth"),
    (Button::West, "PadWest"),
    (Button::East, "PadEast"),
    (Button::North, "PadNorth"),
    (Button::LeftTrigger, "PadL1"),
    (Button::RightTrigger, "PadR1"),
    (Button::LeftTrigger2, "PadL2"),
    (Button::RightTrigger2, "PadR2"),
    (Button::Start, "PadStart"),
    (Button::Select, "PadSelect"),
];
/// For the menus, a stick that is pushed this far is a button too.
const STICK_PRESS: f32 = 0.72;
const STICK_BUTTONS: [(Vec2, &str); 4] = [
    (Vec2::NEG_X, "PadStickLeft"),
    (Vec2::X, "PadStickRight"),
    (Vec2::NEG_Y, "PadStickUp"),
    (Vec2::Y, "PadStickDown"),
];

#[derive(Default)]
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    /// It stops when it is dropped.
    rumble: Option<Effect>,
}

fn state_of(pad: &Gamepad) -> PadState {
    let stick = |x: Axis, y: Axis| Vec2::new(pad.value(x), -pad.value(y));
    let left = stick(Axis::LeftStickX, Axis::LeftStickY);
    let mut buttons = Vec::new();
    for (button, name) in BUTTONS {
        if pad.is_pressed(button) {
            buttons.push(Name::from(name));
        }
    }
    for (direction, name) in STICK_BUTTONS {
        if direction.dot(left) > STICK_PRESS {
            buttons.push(Name::from(name));
        }
    }
    PadState { id: pad.id().into(), buttons, sticks: [left, stick(Axis::RightStickX, Axis::RightStickY)] }
}

impl Gamepads {
    pub fn open() -> Self {
        Self { gilrs: Gilrs::new().ok(), rumble: None }
    }

    pub fn read(&mut self) -> Vec<PadState> {
        let Some(gilrs) = &mut self.gilrs else { return Vec::new() };
        // Taking the events brings each gamepad's state up to date.
        while gilrs.next_event().is_some() {}
        gilrs.gamepads().map(|(_, pad)| state_of(&pad)).collect()
    }

    pub fn rumble(&mut self, strength: f32) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let with_motors: Vec<_> =
            gilrs.gamepads().filter(|(_, pad)| pad.is_ff_supported()).map(|(id, _)| id).collect();
        let play_for = Ticks::from_ms(80 + (strength * 320.0) as u32);
        let magnitude = ((0.3 + 0.7 * strength) * f32::from(u16::MAX)) as u16;
        let effect = BaseEffect {
            kind: BaseEffectType::Strong { magnitude },
            scheduling: Replay { play_for, ..Replay::default() },
            ..BaseEffect::default()
        };
        let built = EffectBuilder::new()
            .add_effect(effect)
            .repeat(Repeat::For(play_for))
            .gamepads(&with_motors)
            .finish(gilrs);
        self.rumble = match built {
            Ok(effect) if effect.play().is_ok() => Some(effect),
            _ => None,
        };
    }
}
