//! What a mouse or a finger means, given where it is.

mod grips;
mod presses;

use glam::{Mat4, Vec2, Vec3Swizzles, vec2};
use grips::Grips;
use presses::Press;
use voxcade_sim::World;

use super::transport::Scrub;
use crate::controls::{Device, MenuInput, Pointing};
use crate::stage::{Hotspot, Stage, Target, Viewport};

#[derive(Clone, Copy, PartialEq)]
pub enum PointerEvent {
    Down,
    Move,
    Up,
    /// The system has taken a finger for itself. Its place means nothing.
    Cancel,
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
    /// It has come down, on this row if on any, and may act when it lifts.
    Press(Option<usize>),
    Click {
        row: usize,
        input: MenuInput,
    },
    /// By so many pixels, towards the panel's end.
    Scroll(f32),
    Pause,
    Button(MenuInput),
    /// The timeline is held at a share of a replay.
    Seek(f32),
    /// It has been let go, at a share if that is known.
    EndSeek(Option<f32>),
    /// A tap on nothing, outside a flight.
    Tap,
}

#[derive(Default)]
pub struct Pointers {
    /// Of the last picture, in pixels.
    pub size: Vec2,
    /// Of the last picture.
    pub viewport: Viewport,
    /// Of the last picture, the topmost last.
    pub hotspots: Vec<Hotspot>,
    /// The pixels by which the last picture's panel can be scrolled.
    pub scroll_range: f32,
    /// Of the last picture's camera.
    pub to_clip: Mat4,
    /// While a replay's timeline is held.
    pub scrub: Option<Scrub>,
    /// Where the mouse was last seen.
    mouse: Vec2,
    /// In a flight.
    grips: Grips,
    /// Outside a flight. Only the latest pointer to come down counts.
    press: Option<Press>,
}

impl Pointers {
    /// Forgets what is held and the hotspots, which belong to a screen that has gone.
    pub fn reset(&mut self) {
        self.hotspots.clear();
        self.scroll_range = 0.0;
        self.scrub = None;
        self.grips = Grips::default();
        self.press = None;
    }

    /// The pointer that has come down will do nothing.
    pub fn drop_press(&mut self) {
        self.press = None;
    }

    /// Takes what can be pointed at from a picture that has been composed.
    pub fn follow_picture(&mut self, stage: &Stage) {
        self.to_clip = stage.frame.camera.matrix();
        self.hotspots.clone_from(&stage.hotspots);
        self.scroll_range = stage.scroll_range;
    }

    fn hotspot_at(&self, at: Vec2) -> Option<Hotspot> {
        self.hotspots.iter().rev().find(|hotspot| hotspot.area.contains(at)).copied()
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
        let Pointer { event, id, at, device } = pointer;
        let hotspot = self.hotspot_at(at);
        match (event, &mut self.press) {
            // A hand that brushes the screen must not take the timeline away.
            (PointerEvent::Down, Some(press)) if press.id != id && press.is_seeking() => None,
            (PointerEvent::Down, _) => {
                let press = self.press.insert(Press::new(id, at, hotspot));
                Some(press.begin())
            }
            (PointerEvent::Move, Some(press)) if press.id == id => {
                press.follow(at, self.viewport.pixels_a_point, self.scroll_range > 0.0)
            }
            (PointerEvent::Move, _) => match hotspot?.target {
                Target::Row(row) | Target::RowBackwards(row) if device == Device::Mouse => {
                    Some(PointerMeaning::Hover(row))
                }
                _ => None,
            },
            (PointerEvent::Up, _) => {
                let mut press = self.press.take_if(|press| press.id == id)?;
                let last_move = press.follow(at, self.viewport.pixels_a_point, self.scroll_range > 0.0);
                press.lift().or(last_move)
            }
            (PointerEvent::Cancel, _) => {
                let press = self.press.take_if(|press| press.id == id)?;
                press.is_seeking().then_some(PointerMeaning::EndSeek(None))
            }
        }
    }

    /// In a flight, where a button acts as soon as it is pressed.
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
        let target = self.hotspot_at(pointer.at).map(|hotspot| hotspot.target);
        match (pointer.event, target) {
            (PointerEvent::Down, Some(Target::Pause)) => return Some(PointerMeaning::Pause),
            (PointerEvent::Down, Some(Target::Action(bit))) => self.grips.hold_button(pointer, bit, pointing),
            _ => self.grips.follow(pointer, self.size, pointing, world),
        }
        None
    }
}
