//! Gamepads, in a build that has them.

#[cfg(not(devices))]
pub use absent::Gamepads;
#[cfg(devices)]
pub use present::Gamepads;

#[cfg(not(devices))]
mod absent {
    #[derive(Default)]
    pub struct Gamepads {}

    impl Gamepads {
        pub fn open() -> Self {
            Self {}
        }

        pub fn read(&mut self) -> (Vec<voxcade_defs::Name>, glam::Vec2) {
            Default::default()
        }

        pub fn rumble(&mut self, _: f32) {}
    }
}

#[cfg(devices)]
mod present {
    use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
    use gilrs::{Axis, Button, Gilrs};
    use glam::Vec2;
    use voxcade_defs::Name;

    const BUTTONS: &[(Button, &str)] = &[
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
    /// For the menus, a stick that is pushed far is a button too.
    const PUSHES: [(Vec2, &str); 4] = [
        (Vec2::NEG_X, "PadStickLeft"),
        (Vec2::X, "PadStickRight"),
        (Vec2::NEG_Y, "PadStickUp"),
        (Vec2::Y, "PadStickDown"),
    ];

    #[derive(Default)]
    pub struct Gamepads {
        all: Option<Gilrs>,
        /// It stops when it is dropped.
        rumble: Option<Effect>,
    }

    impl Gamepads {
        pub fn open() -> Self {
            Self { all: Gilrs::new().ok(), rumble: None }
        }

        /// The buttons that are down on any of them, and where their sticks point.
        pub fn read(&mut self) -> (Vec<Name>, Vec2) {
            let Some(all) = &mut self.all else { return Default::default() };
            while all.next_event().is_some() {}
            let axis = |axis: Axis| all.gamepads().map(|(_, pad)| pad.value(axis)).sum::<f32>();
            let stick = Vec2::new(axis(Axis::LeftStickX), -axis(Axis::LeftStickY));
            let held =
                BUTTONS.iter().filter(|(button, _)| all.gamepads().any(|(_, pad)| pad.is_pressed(*button)));
            let pushed = PUSHES.iter().filter(|(way, _)| way.dot(stick) > 0.72).map(|push| push.1);
            (held.map(|button| button.1).chain(pushed).map(Name::from).collect(), stick)
        }

        pub fn rumble(&mut self, strength: f32) {
            let Some(all) = &mut self.all else { return };
            let able: Vec<_> =
                all.gamepads().filter(|(_, pad)| pad.is_ff_supported()).map(|(id, _)| id).collect();
            let play_for = Ticks::from_ms(80 + (strength * 320.0) as u32);
            let effect = BaseEffect {
                kind: BaseEffectType::Strong { magnitude: ((0.3 + 0.7 * strength) * 65535.0) as u16 },
                scheduling: Replay { play_for, ..Replay::default() },
                ..BaseEffect::default()
            };
            let built = EffectBuilder::new()
                .add_effect(effect)
                .repeat(Repeat::For(play_for))
                .gamepads(&able)
                .finish(all);
            self.rumble = built.ok().filter(|effect| effect.play().is_ok());
        }
    }
}
