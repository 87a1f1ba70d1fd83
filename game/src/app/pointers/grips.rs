//! What each pointer has taken hold of in a flight.

use glam::Vec2;
use voxcade_defs::AxisTouch;
use voxcade_sim::World;

use super::{Pointer, PointerEvent};
use crate::controls::{Button, Device, Pointing, ThumbStick};

/// How much further a ship goes than what drags it.
const DRAG_GAIN: f32 = 1.35;
/// The reach of a stick under a finger, as a share of the picture's shorter side.
const STICK_RADIUS: f32 = 0.11;

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Drag,
    /// 0 is the left one.
    Stick(usize),
    Button(u32),
    /// Another pointer has what this one would take. It takes over when that lifts.
    Waiting,
}

struct Holder {
    /// Its latest event.
    pointer: Pointer,
    grip: Grip,
}

/// The earliest first.
#[derive(Default)]
pub struct Grips(Vec<Holder>);

impl Grips {
    pub fn hold_button(&mut self, pointer: Pointer, bit: u32, pointing: &mut Pointing) {
        self.let_go(pointer.id, pointing);
        pointing.set(Button::Screen(bit), true);
        self.0.push(Holder { pointer, grip: Grip::Button(bit) });
    }

    /// Any event but a press on a button. `size` is the picture's.
    pub fn follow(&mut self, pointer: Pointer, size: Vec2, pointing: &mut Pointing, world: &World) {
        let is_known = self.0.iter().any(|holder| holder.pointer.id == pointer.id);
        let field_pixels = size.x.min(size.y * 4.0 / 3.0).max(1.0);
        let units_a_pixel = DRAG_GAIN * world.level().field[0] / field_pixels;
        match pointer.event {
            PointerEvent::Down => {
                self.let_go(pointer.id, pointing);
                self.0.push(Holder { pointer, grip: Grip::Waiting });
            }
            // It came down before the flight began.
            PointerEvent::Move if !is_known && pointer.device == Device::Touch => {
                self.0.push(Holder { pointer, grip: Grip::Waiting });
            }
            PointerEvent::Move => self.pull(pointer, units_a_pixel, pointing),
            PointerEvent::Up => {
                self.pull(pointer, units_a_pixel, pointing);
                self.let_go(pointer.id, pointing);
            }
            PointerEvent::Cancel => self.let_go(pointer.id, pointing),
        }
        self.hand_out(size, pointing, world);
    }

    fn is_taken(&self, grip: Grip) -> bool {
        self.0.iter().any(|holder| holder.grip == grip)
    }

    /// Gives the waiting pointers what is free, the latest first. Each starts from where it is now.
    fn hand_out(&mut self, size: Vec2, pointing: &mut Pointing, world: &World) {
        for index in (0..self.0.len()).rev() {
            let Holder { pointer, grip } = self.0[index];
            let wanted = wanted_grip(pointer, size, world);
            if grip != Grip::Waiting || self.is_taken(wanted) {
                continue;
            }
            self.0[index].grip = wanted;
            if let Grip::Stick(side) = wanted {
                let radius = (STICK_RADIUS * size.min_element()).max(1.0);
                pointing.sticks[side] = Some(ThumbStick { centre: pointer.at, radius, push: Vec2::ZERO });
            } else {
                pointing.start_drag(pointer.device == Device::Touch);
            }
        }
    }

    fn pull(&mut self, pointer: Pointer, units_a_pixel: f32, pointing: &mut Pointing) {
        let Some(holder) = self.0.iter_mut().find(|holder| holder.pointer.id == pointer.id) else { return };
        let way = pointer.at - holder.pointer.at;
        holder.pointer = pointer;
        match holder.grip {
            Grip::Drag => {
                if let Some(drag) = &mut pointing.drag {
                    drag.remaining += way * units_a_pixel;
                }
            }
            Grip::Stick(side) => {
                if let Some(stick) = &mut pointing.sticks[side] {
                    stick.push = ((pointer.at - stick.centre) / stick.radius).clamp_length_max(1.0);
                    // A finger that goes past the rim takes the stick along, so that turning back acts at once.
                    stick.centre = pointer.at - stick.push * stick.radius;
                }
            }
            Grip::Button(_) | Grip::Waiting => {}
        }
    }

    fn let_go(&mut self, id: u64, pointing: &mut Pointing) {
        let Some(index) = self.0.iter().position(|holder| holder.pointer.id == id) else { return };
        match self.0.remove(index).grip {
            Grip::Drag => pointing.end_drag(),
            Grip::Stick(side) => pointing.sticks[side] = None,
            Grip::Button(bit) if !self.is_taken(Grip::Button(bit)) => {
                pointing.set(Button::Screen(bit), false)
            }
            Grip::Button(_) | Grip::Waiting => {}
        }
    }
}

/// A finger wants the stick on its side of the picture, if the game has one there.
fn wanted_grip(pointer: Pointer, size: Vec2, world: &World) -> Grip {
    let side = usize::from(pointer.at.x > size.x / 2.0);
    let stick = [AxisTouch::LeftStick, AxisTouch::RightStick][side];
    let has_stick = world.content().scheme().axes.iter().any(|bound| bound.axis.touch == stick);
    if pointer.device == Device::Touch && has_stick { Grip::Stick(side) } else { Grip::Drag }
}
