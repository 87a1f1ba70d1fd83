//! What a mouse or a finger means, given where it is.

use glam::Vec2;

use crate::controls::{Action, MenuInput};
use crate::stage::{Hotspot, Target};

/// How much further a ship goes than what drags it.
const DRAG_GAIN: f32 = 1.35;

#[derive(Clone, Copy)]
pub enum PointerEvent {
    Down,
    Move,
    Up,
}

#[derive(Debug, PartialEq)]
pub enum PointerMeaning {
    Hover(usize),
    Click {
        row: usize,
        input: MenuInput,
    },
    Play(Action),
    Button(MenuInput),
    /// To a share of a replay.
    Seek(f32),
    StartDrag,
    /// By shares of the field's width.
    Drag(Vec2),
    EndDrag,
    /// A press on nothing, outside a flight.
    Tap,
}

struct Drag {
    pointer: u64,
    last_position: Vec2,
}

#[derive(Default)]
pub struct Pointers {
    /// Of the last picture, in pixels.
    pub size: Vec2,
    /// Of the last picture, the topmost last.
    pub hotspots: Vec<Hotspot>,
    drag: Option<Drag>,
}

impl Pointers {
    /// Forgets the drag and the hotspots, which belong to a screen that has gone.
    pub fn reset(&mut self) {
        self.hotspots.clear();
        self.drag = None;
    }

    /// `id` tells one finger from another, and `at` is in pixels.
    pub fn meaning(
        &mut self,
        event: PointerEvent,
        id: u64,
        at: Vec2,
        is_flying: bool,
    ) -> Option<PointerMeaning> {
        let hotspot = self.hotspots.iter().rev().find(|hotspot| hotspot.contains(at)).copied();
        match event {
            PointerEvent::Up => self.drag.take_if(|drag| drag.pointer == id).map(|_| PointerMeaning::EndDrag),
            PointerEvent::Move => {
                if let Some(drag) = &mut self.drag
                    && drag.pointer == id
                {
                    let field_pixels = self.size.x.min(self.size.y * 4.0 / 3.0).max(1.0);
                    let moved = at - drag.last_position;
                    drag.last_position = at;
                    return Some(PointerMeaning::Drag(moved * DRAG_GAIN / field_pixels));
                }
                match hotspot?.target {
                    Target::Row(row) | Target::RowBackwards(row) => Some(PointerMeaning::Hover(row)),
                    _ => None,
                }
            }
            PointerEvent::Down => match hotspot {
                Some(hotspot) => Some(press_on(hotspot, at)),
                None if !is_flying => Some(PointerMeaning::Tap),
                None if self.drag.is_some() => None,
                None => {
                    self.drag = Some(Drag { pointer: id, last_position: at });
                    Some(PointerMeaning::StartDrag)
                }
            },
        }
    }
}

fn press_on(hotspot: Hotspot, at: Vec2) -> PointerMeaning {
    match hotspot.target {
        Target::Row(row) => PointerMeaning::Click { row, input: MenuInput::Accept },
        Target::RowBackwards(row) => PointerMeaning::Click { row, input: MenuInput::Left },
        Target::Action(action) => PointerMeaning::Play(action),
        Target::MenuInput(input) => PointerMeaning::Button(input),
        Target::Timeline => PointerMeaning::Seek((at.x - hotspot.corner.x) / hotspot.extent.x),
    }
}
