//! What the mouse and fingers hold in play.

use glam::Vec2;
use voxcade_defs::{ActionTouch, Axis, AxisMouse, AxisTouch, MouseButton};
use voxcade_sim::BoundAction;

/// The most world units by which a player can lag behind a drag.
const LONGEST_LAG: f32 = 14.0;

/// A stick that has appeared under a finger. Its lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThumbStick {
    pub centre: Vec2,
    pub radius: f32,
    /// No longer than 1.
    pub push: Vec2,
}

#[derive(Clone, Copy)]
pub struct Drag {
    pub is_finger: bool,
    /// The way that the player has yet to go, in world units.
    pub remaining: Vec2,
}

/// Something that a pointer can hold down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Mouse(MouseButton),
    /// On the screen, for the action with this bit.
    Screen(u32),
}

#[derive(Default)]
pub struct Pointing {
    pub drag: Option<Drag>,
    /// On the left and on the right.
    pub sticks: [Option<ThumbStick>; 2],
    /// Where the cursor is on the play plane, while the mouse is what aims.
    pub cursor: Option<Vec2>,
    held: Vec<Button>,
    /// Pressed since the last tick.
    tapped: Vec<Button>,
}

impl Pointing {
    pub fn set(&mut self, button: Button, is_down: bool) {
        self.held.retain(|&other| other != button);
        if is_down {
            self.held.push(button);
            self.tapped.push(button);
        }
    }

    pub fn end_tick(&mut self) {
        self.tapped.clear();
    }

    pub fn holds(&self, bound: &BoundAction) -> bool {
        let is_down = |button: Button| self.held.contains(&button) || self.tapped.contains(&button);
        let is_dragged =
            bound.action.touch == ActionTouch::Drag && self.drag.is_some_and(|drag| drag.is_finger);
        is_dragged || is_down(Button::Screen(bound.bit)) || is_down(Button::Mouse(bound.action.mouse))
    }

    pub fn stick(&self, axis: &Axis) -> Vec2 {
        let stick = match axis.touch {
            AxisTouch::LeftStick => self.sticks[0],
            AxisTouch::RightStick => self.sticks[1],
            AxisTouch::None | AxisTouch::Drag => None,
        };
        stick.map_or(Vec2::ZERO, |stick| stick.push)
    }

    /// Uses up a tick's worth of the drag. `stride` is how far the player can go in a tick.
    pub fn take_drag(&mut self, axis: &Axis, stride: f32) -> Vec2 {
        let Some(Drag { is_finger, remaining }) = &mut self.drag else { return Vec2::ZERO };
        let is_its_axis =
            if *is_finger { axis.touch == AxisTouch::Drag } else { axis.mouse == AxisMouse::Drag };
        if !is_its_axis {
            return Vec2::ZERO;
        }
        let step = remaining.clamp_length_max(stride);
        *remaining = (*remaining - step).clamp_length_max(LONGEST_LAG);
        step / stride
    }
}
