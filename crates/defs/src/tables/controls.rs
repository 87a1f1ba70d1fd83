//! What players can do, and with which keys, buttons and touches.

use crate::{Choice, Name, Record};

/// Something that a player does by holding a button. A `PlayerControl` acts on those named `fire`, `dash`
/// and `bomb`; weapons, states and scripts read any.
#[derive(Clone, Debug, Record)]
pub struct Action {
    /// What definitions and scripts call it. In a text, `{NAME}` stands for the player's key for it.
    #[field(required, declares = Action)]
    pub name: Name,
    /// What players see it called; by default, its name.
    pub title: Name,
    /// Its keys and gamepad buttons, until the player chooses others.
    #[field(names = Key)]
    pub keys: Vec<Name>,
    /// Its key for the left and for the right of two players who share a keyboard.
    #[field(names = Key)]
    pub shared_keys: Option<[Name; 2]>,
    /// Its mouse button.
    pub mouse: MouseButton,
    /// What a finger does for it.
    pub touch: ActionTouch,
    /// An axis that holds it too while it is pushed by keys or a stick, as aiming fires in a twin-stick game.
    #[field(names = Action)]
    pub with_axis: Name,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum MouseButton {
    /// No button.
    None,
    /// The left one.
    Left,
    /// The right one.
    Right,
    /// The wheel.
    Middle,
}

/// How a finger holds an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum ActionTouch {
    /// It does not, unless by `withAxis`.
    None,
    /// By a button on the screen.
    Button,
    /// Whenever it drags.
    Drag,
}

/// A direction on the play plane that a player gives. A `PlayerControl` goes by the one named `move`.
#[derive(Clone, Debug, Record)]
pub struct Axis {
    /// What definitions and scripts call it. In a text, `{NAME}` stands for the player's keys for it.
    #[field(required, declares = Action)]
    pub name: Name,
    /// What players see it called; by default, its name.
    pub title: Name,
    /// Sets of keys or gamepad buttons, each for up, left, down and right.
    #[field(names = Key)]
    pub keys: Vec<[Name; 4]>,
    /// Such a set for the left and for the right of two players who share a keyboard.
    #[field(names = Key)]
    pub shared_keys: Option<[[Name; 4]; 2]>,
    /// Its stick of a gamepad.
    pub stick: Stick,
    /// What the mouse does for it.
    pub mouse: AxisMouse,
    /// What a finger does for it.
    pub touch: AxisTouch,
}

/// A stick of a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum Stick {
    /// No stick.
    None,
    /// The left one.
    Left,
    /// The right one.
    Right,
}

/// How the mouse pushes an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum AxisMouse {
    /// It does not.
    None,
    /// With its left button down, so that the player goes as far as the mouse does.
    Drag,
    /// From the player towards the cursor.
    Point,
}

/// How a finger pushes an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum AxisTouch {
    /// It does not.
    None,
    /// So that the player goes as far as the finger does.
    Drag,
    /// By a stick that appears under a finger on the left half of the screen.
    LeftStick,
    /// The same on the right half.
    RightStick,
}

const NAMED_KEYS: &str = "ArrowUp ArrowLeft ArrowDown ArrowRight Space Enter Tab Backspace CapsLock \
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight Insert Delete Home End PageUp PageDown \
    Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote Comma Period Slash \
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter \
    PadUp PadLeft PadDown PadRight PadSouth PadWest PadEast PadNorth PadL1 PadR1 PadL2 PadR2 PadStart PadSelect";

/// The keys and buttons that a definition can name.
pub fn key_names() -> Vec<String> {
    let mut names: Vec<String> = NAMED_KEYS.split_whitespace().map(str::to_owned).collect();
    names.extend(('A'..='Z').map(|letter| format!("Key{letter}")));
    names.extend((0..=9).flat_map(|digit| [format!("Digit{digit}"), format!("Numpad{digit}")]));
    names.extend((1..=10).map(|number| format!("F{number}")));
    names
}
