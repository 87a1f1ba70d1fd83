//! What a mouse or a finger means, given where it is.

use glam::{Mat4, Vec2, Vec3Swizzles, vec2};
use voxcade_defs::{AxisTouch, MouseButton};
use voxcade_sim::World;

use crate::controls::{Button, Device, Drag, MenuInput, Pointing, ThumbStick};
use crate::stage::{Hotspot, Target};

/// How much further a ship goes than what drags it.
const DRAG_GAIN: f32 = 1.35;
/// The reach of a stick under a finger, as a share of the picture's shorter side.
const STICK_RADIUS: f32 = 0.11;

#[derive(Clone, Copy)]
pub enum PointerEvent {
    Down,
    Move,
    Up,
}

/// One event of the mouse's left button or of a finger.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub event: PointerEvent,
    /// Tells one finger from another.
    pub id: u64,
    /// In pixels.
    pub at: Vec2,
    pub device: Device,
}

/// What is left for the menus and the session.
#[derive(Debug, PartialEq)]
pub enum PointerMeaning {
    Hover(usize),
    Click {
        row: usize,
        input: MenuInput,
    },
    Pause,
    Button(MenuInput),
    /// To a share of a replay.
    Seek(f32),
    /// A press on nothing, outside a flight.
    Tap,
}

/// What a pointer has taken hold of in play.
#[derive(Clone, Copy)]
enum Grip {
    Drag {
        last_position: Vec2,
    },
    /// 0 is the left one.
    Stick(usize),
    Button(u32),
}

#[derive(Default)]
pub struct Pointers {
    /// Of the last picture, in pixels.
    pub size: Vec2,
    /// Of the last picture, the topmost last.
    pub hotspots: Vec<Hotspot>,
    /// Of the last picture's camera.
    pub to_clip: Mat4,
    /// Where the mouse was last seen.
    mouse: Vec2,
    /// By the pointer's id.
    grips: Vec<(u64, Grip)>,
}

impl Pointers {
    /// Forgets the grips and the hotspots, which belong to a screen that has gone.
    pub fn reset(&mut self) {
        self.hotspots.clear();
        self.grips.clear();
    }

    fn hotspot_at(&self, at: Vec2) -> Option<Hotspot> {
        self.hotspots.iter().rev().find(|hotspot| hotspot.contains(at)).copied()
    }

    /// Where the mouse is on the play plane, unless it points at the sky.
    pub fn mouse_on_plane(&self) -> Option<Vec2> {
        let clip = (self.mouse / self.size - 0.5) * vec2(2.0, -2.0);
        let from_clip = self.to_clip.inverse();
        let [near, far] = [0.25, 0.75].map(|depth| from_clip.project_point3(clip.extend(depth)));
        let point = near.lerp(far, near.y / (near.y - far.y));
        let is_seen = (self.to_clip * point.extend(1.0)).w > 0.0;
        (point.is_finite() && is_seen).then_some(point.xz())
    }

    /// Outside a flight.
    pub fn meaning(&mut self, pointer: Pointer) -> Option<PointerMeaning> {
        let hotspot = self.hotspot_at(pointer.at);
        match pointer.event {
            PointerEvent::Up => None,
            PointerEvent::Move => match hotspot?.target {
                Target::Row(row) | Target::RowBackwards(row) => Some(PointerMeaning::Hover(row)),
                _ => None,
            },
            PointerEvent::Down => {
                hotspot.map_or(Some(PointerMeaning::Tap), |hotspot| press_on(hotspot, pointer.at))
            }
        }
    }

    /// In a flight.
    pub fn steer(
        &mut self,
        pointer: Pointer,
        pointing: &mut Pointing,
        world: &World,
    ) -> Option<PointerMeaning> {
        if pointer.device == Device::Mouse {
            self.mouse = pointer.at;
            pointing.cursor = self.mouse_on_plane();
        }
        match pointer.event {
            PointerEvent::Down => return self.take_hold(pointer, pointing, world),
            PointerEvent::Move => self.pull(pointer, pointing, world.level().field[0]),
            PointerEvent::Up => self.let_go(pointer, pointing),
        }
        None
    }

    fn take_hold(
        &mut self,
        pointer: Pointer,
        pointing: &mut Pointing,
        world: &World,
    ) -> Option<PointerMeaning> {
        let Pointer { id, at, device, .. } = pointer;
        let is_finger = device == Device::Touch;
        let side = usize::from(at.x > self.size.x / 2.0);
        let stick = [AxisTouch::LeftStick, AxisTouch::RightStick][side];
        let has_stick = world.content().scheme().axes.iter().any(|bound| bound.axis.touch == stick);
        let grip = match self.hotspot_at(at) {
            Some(Hotspot { target: Target::Action(bit), .. }) => {
                pointing.set(Button::Screen(bit), true);
                Grip::Button(bit)
            }
            Some(hotspot) => return press_on(hotspot, at),
            None if is_finger && has_stick && pointing.sticks[side].is_none() => {
                let radius = (STICK_RADIUS * self.size.min_element()).max(1.0);
                pointing.sticks[side] = Some(ThumbStick { centre: at, radius, push: Vec2::ZERO });
                Grip::Stick(side)
            }
            None if pointing.drag.is_none() => {
                pointing.drag = Some(Drag { is_finger, remaining: Vec2::ZERO });
                pointing.set(Button::Mouse(MouseButton::Left), !is_finger);
                Grip::Drag { last_position: at }
            }
            None => return None,
        };
        self.grips.push((id, grip));
        None
    }

    fn pull(&mut self, Pointer { id, at, .. }: Pointer, pointing: &mut Pointing, field_width: f32) {
        match self.grips.iter_mut().find(|(own, _)| *own == id) {
            Some((_, Grip::Drag { last_position })) => {
                let field_pixels = self.size.x.min(self.size.y * 4.0 / 3.0).max(1.0);
                if let Some(drag) = &mut pointing.drag {
                    drag.remaining += (at - *last_position) * DRAG_GAIN / field_pixels * field_width;
                }
                *last_position = at;
            }
            Some((_, Grip::Stick(side))) => {
                if let Some(stick) = &mut pointing.sticks[*side] {
                    stick.push = ((at - stick.centre) / stick.radius).clamp_length_max(1.0);
                    // A finger that goes past the rim takes the stick along, so that turning back acts at once.
                    stick.centre = at - stick.push * stick.radius;
                }
            }
            _ => {}
        }
    }

    fn let_go(&mut self, pointer: Pointer, pointing: &mut Pointing) {
        for (_, grip) in self.grips.extract_if(.., |(own, _)| *own == pointer.id) {
            match grip {
                Grip::Drag { .. } => {
                    pointing.drag = None;
                    pointing.set(Button::Mouse(MouseButton::Left), false);
                }
                Grip::Stick(side) => pointing.sticks[side] = None,
                Grip::Button(bit) => pointing.set(Button::Screen(bit), false),
            }
        }
    }
}

fn press_on(hotspot: Hotspot, at: Vec2) -> Option<PointerMeaning> {
    Some(match hotspot.target {
        Target::Row(row) => PointerMeaning::Click { row, input: MenuInput::Accept },
        Target::RowBackwards(row) => PointerMeaning::Click { row, input: MenuInput::Left },
        Target::Pause => PointerMeaning::Pause,
        Target::Action(_) => return None,
        Target::MenuInput(input) => PointerMeaning::Button(input),
        Target::Timeline => PointerMeaning::Seek((at.x - hotspot.corner.x) / hotspot.extent.x),
    })
}
