//! What the mouse and fingers hold in play.

use glam::Vec2;
use voxcade_defs::{ActionTouch, Axis, AxisMouse, AxisTouch, MouseButton};
use voxcade_sim::BoundAction;

/// The most world units by which a drag can be ahead, where no edge of the field ends it.
const LONGEST_LAG: f32 = 14.0;

/// A stick that has appeared under a finger. Its lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThumbStick {
    pub centre: Vec2,
    pub radius: f32,
    /// No longer than 1.
    pub push: Vec2,
}

/// It lasts until it has been let go and the player that it moves has gone all the way.
#[derive(Clone, Copy)]
pub struct Drag {
    pub is_finger: bool,
    pub is_held: bool,
    /// The way that the player has yet to go, in world units.
    pub remaining: Vec2,
}

/// Where a player is, and how it can move. Its lengths are in world units.
#[derive(Clone, Copy)]
pub struct Body {
    pub position: Vec2,
    /// How far it can go in a tick.
    pub stride: f32,
    /// How far from the field's middle the axis `move` can take it, if that moves it.
    pub reach: Option<Vec2>,
}

/// Something that a pointer can hold down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Mouse(MouseButton),
    /// On the screen, for the action with this bit.
    Screen(u32),
    /// A finger that drags.
    Finger,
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

    /// It goes on from a drag that the player has not caught up with.
    pub fn start_drag(&mut self, is_finger: bool) {
        let remaining = self.drag.map_or(Vec2::ZERO, |drag| drag.remaining);
        self.drag = Some(Drag { is_finger, is_held: true, remaining });
        self.set(drag_button(is_finger), true);
    }

    pub fn end_drag(&mut self) {
        if let Some(drag) = &mut self.drag {
            drag.is_held = false;
            let button = drag_button(drag.is_finger);
            self.set(button, false);
        }
    }

    pub fn end_tick(&mut self) {
        self.tapped.clear();
        self.drag = self.drag.filter(|drag| drag.is_held || drag.remaining != Vec2::ZERO);
    }

    pub fn holds(&self, bound: &BoundAction) -> bool {
        let is_down = |button: Button| self.held.contains(&button) || self.tapped.contains(&button);
        let is_dragged = bound.action.touch == ActionTouch::Drag && is_down(Button::Finger);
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

    /// Uses up a tick's worth of the drag.
    pub fn take_drag(&mut self, axis: &Axis, body: Body) -> Vec2 {
        let Some(Drag { is_finger, is_held, remaining }) = &mut self.drag else { return Vec2::ZERO };
        let is_its_axis =
            if *is_finger { axis.touch == AxisTouch::Drag } else { axis.mouse == AxisMouse::Drag };
        if !is_its_axis {
            return Vec2::ZERO;
        }
        let step = remaining.clamp_length_max(body.stride);
        *remaining -= step;
        // What leads beyond the field is dropped, so that turning back acts at once.
        let next = body.position + step;
        *remaining = match body.reach.filter(|_| &*axis.name == "move") {
            Some(reach) => {
                let least = (-reach - next).min(Vec2::ZERO);
                let most = (reach - next).max(Vec2::ZERO);
                remaining.max(least).min(most)
            }
            None if *is_held => remaining.clamp_length_max(LONGEST_LAG),
            // What the axis does is unknown, so it must not be pushed for long after the finger has gone.
            None => Vec2::ZERO,
        };
        step / body.stride
    }
}

fn drag_button(is_finger: bool) -> Button {
    if is_finger { Button::Finger } else { Button::Mouse(MouseButton::Left) }
}
