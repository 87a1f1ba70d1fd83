//! The pointer in the viewport: hover previews, drags with a tool, and picking colours.

use eframe::egui::{Event, Modifiers, PointerButton, Pos2, Rect, Response, Ui};
use glam::Vec2;
use voxcade_voxel::{Bounds, Face, MAX_SIDE};

use super::{App, actions};
use crate::tools::{Drag, Pointer, Tool};
use crate::{Document, Hit, Mode, Refusal};

/// Points between the places at which a drag is looked at.
const STEP: f32 = 2.0;
/// A part with more voxels than this gets no preview of a tool that may visit them all.
const PREVIEW_LIMIT: usize = 200_000;

#[derive(Default)]
pub struct State {
    /// The tool at work, its drag, and where the pointer last was.
    drag: Option<(Tool, Drag, Pos2)>,
    pub hover: Option<Hit>,
    /// All that the preview in the document was made from.
    previewed: Option<String>,
    /// The history's version, the frame and the slice when they last changed, and where the pointer was.
    /// Until it moves there is no preview, which would make a click seem to add two voxels.
    changed_at: ((u64, u32, Option<i32>), Option<Pos2>),
    pub displaced_mode: Option<Mode>,
}

impl State {
    pub fn cancel(&mut self) {
        (self.drag, self.previewed) = (None, None);
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn is_previewing(&self) -> bool {
        self.previewed.is_some()
    }

    /// The corners of the selection rectangle that is being dragged.
    pub fn rectangle(&self) -> Option<[Vec2; 2]> {
        let (_, drag, _) = self.drag.as_ref().filter(|drag| drag.0 == Tool::SelectRectangle)?;
        Some([drag.trail[0].screen, drag.trail.last()?.screen])
    }

    /// The cell under the pointer, and during a drag, the size of the box from where that began.
    pub fn readout(&self) -> Option<String> {
        let place = |hit: &Hit| hit.target(Mode::Paint);
        let cell @ [x, y, z] = place(self.hover.as_ref()?);
        let start = self.drag.as_ref().and_then(|drag| drag.1.trail[0].hit.as_ref());
        let span = start
            .map(|start| Bounds::between(place(start), cell).size())
            .map(|[x, y, z]| format!("   dragged {x} × {y} × {z}"));
        Some(format!("{x}, {y}, {z}{}", span.unwrap_or_default()))
    }
}

/// A point of the window as a point of the view, from −1 to 1 with Y up.
pub fn in_view(position: Pos2, rect: Rect) -> Vec2 {
    let offset = (position - rect.center()) / rect.size();
    Vec2::new(offset.x, -offset.y) * 2.0
}

impl App {
    /// The canvas of the present part as it was last committed, which the ground lies under.
    pub(super) fn floor(&self) -> Bounds {
        let (document, frame) = (self.editor.committed(), self.editor.frame);
        let shown = document.shown(frame);
        let part = shown.iter().find(|shown| shown.path == self.editor.part).or(shown.first());
        part.map_or(Document::NEW_CANVAS, |part| part.placement.bounds(document.cels[part.cel].canvas()))
    }

    fn pointer_at(&self, position: Pos2, rect: Rect, floor: Bounds) -> Pointer {
        let screen = in_view(position, rect);
        let ray = self.view.orbit.ray(screen, rect.aspect_ratio());
        let ground = || {
            // Seen from the side, the ground is edge on, and a wall through the canvas stands in for it.
            let forward = self.view.orbit.rotation() * glam::Vec3::NEG_Z;
            let axis = if forward.z.abs() > 0.05 { 2 } else { forward.abs().max_position() };
            let (level, face) = if axis == 2 {
                (floor.min[2], Face::PosZ)
            } else {
                ((floor.min[axis] + floor.max[axis] + 1) / 2, Face::along(axis, forward[axis] < 0.0))
            };
            let mut cell: [i32; 3] = ray.on_plane(axis, level as f32)?.floor().as_ivec3().into();
            cell[axis] = level - i32::from(face.is_positive());
            // The ground reaches as far as the part could grow.
            floor.grown(MAX_SIDE as i32 - 1).contains(cell).then_some(Hit { cell, face, voxel: None })
        };
        Pointer {
            ray,
            hit: self
                .editor
                .committed()
                .cast(&ray, self.editor.frame, self.editor.visible_cells())
                .or_else(ground),
            screen,
        }
    }

    fn begin(&self, pointer: Pointer, rect: Rect, modifiers: Modifiers) -> Drag {
        Drag {
            trail: vec![pointer],
            to_screen: self.view.orbit.camera(rect.aspect_ratio()).matrix(),
            shift: modifiers.shift,
            command: modifiers.command,
        }
    }

    /// Makes the document the committed one with the tool's work so far.
    fn apply(&mut self, tool: Tool, drag: &Drag) -> Result<(), Refusal> {
        let editor = &mut self.editor;
        editor.revert();
        let pressed = drag.trail[0].hit.as_ref().and_then(|hit| hit.voxel.as_ref()).map(|voxel| &voxel.0);
        let adds = tool.has_modes()
            && editor.mode == Mode::Add
            && !matches!(tool, Tool::Extrude | Tool::Replace)
            && editor.cel().is_some();
        let moves_group = tool == Tool::Move && pressed.is_some_and(|path| path.starts_with(&editor.part));
        // A tool works on the part that it is used on, unless the artist has chosen where things go.
        if !(self.outliner.is_pinned && (adds || moves_group || tool == Tool::Pivot)) {
            let first = || {
                editor
                    .document
                    .shown(editor.frame)
                    .into_iter()
                    .next()
                    .map(|shown| shown.path)
                    .filter(|_| editor.cel().is_none())
            };
            if let Some(path) = pressed.cloned().or_else(first) {
                editor.choose(path);
            }
        }
        tool.apply(editor, &self.options, drag).inspect_err(|_| editor.revert())
    }

    /// Finishes the drag in progress as one undo step.
    pub(super) fn end_drag(&mut self) {
        let Some((tool, drag, _)) = self.pointer.drag.take() else { return };
        self.editor.revert();
        let (part, result) = (self.editor.part.clone(), self.apply(tool, &drag));
        let name = actions::of_tool(tool).map_or("", |action| action.label);
        self.editor.commit(&if tool.has_modes() {
            format!("{name}: {:?}", self.editor.mode)
        } else {
            name.to_owned()
        });
        self.outliner.is_pinned =
            tool == Tool::Attachment || self.outliner.is_pinned && part == self.editor.part;
        self.report(result);
    }

    fn press(&mut self, pointer: Pointer, position: Pos2, rect: Rect, modifiers: Modifiers) {
        self.interrupt();
        self.timeline.is_playing = false;
        let voxel = pointer.hit.as_ref().and_then(|hit| Some((hit.cell, hit.voxel.as_ref()?.1)));
        if modifiers.alt {
            self.editor.color = voxel.map_or(self.editor.color, |voxel| voxel.1);
            return;
        }
        let grabs_selection = self.tool.selects()
            && modifiers.is_none()
            && voxel.is_some_and(|(cell, _)| self.editor.document.selection.get(cell) != 0);
        self.pointer.drag = Some((
            if grabs_selection { Tool::Move } else { self.tool },
            self.begin(pointer, rect, modifiers),
            position,
        ));
    }

    /// Follows a drag to `position` in small steps, so that a fast one leaves no gaps.
    fn follow(&mut self, position: Pos2, rect: Rect, floor: Bounds) {
        let Some((tool, mut drag, last)) = self.pointer.drag.take() else { return };
        let steps = if tool == Tool::Brush {
            (last.distance(position) / STEP).ceil().min(4000.0) as u32
        } else {
            u32::from(last != position)
        };
        for step in 1..=steps {
            let pointer = self.pointer_at(last.lerp(position, step as f32 / steps as f32), rect, floor);
            drag.trail.pop_if(|previous| previous.hit == pointer.hit && step > 1);
            drag.trail.push(pointer);
        }
        self.pointer.drag = Some((tool, drag, position));
    }

    pub(super) fn use_tool(&mut self, ui: &Ui, response: &Response) {
        let (rect, floor, (events, modifiers, is_panning)) = (
            response.rect,
            self.floor(),
            ui.input(|input| {
                (input.events.clone(), input.modifiers, input.key_down(eframe::egui::Key::Space))
            }),
        );
        let is_ours = |position: Pos2| {
            rect.contains(position)
                && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        let is_free = self.dialogs.is_empty() && !self.view.had_popup && !is_panning;
        for event in &events {
            match *event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers }
                    if is_free && is_ours(pos) =>
                {
                    self.press(self.pointer_at(pos, rect, floor), pos, rect, modifiers)
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                    self.follow(pos, rect, floor);
                    self.end_drag();
                }
                Event::PointerMoved(position) => self.follow(position, rect, floor),
                _ => {}
            }
        }
        if let Some((tool, mut drag, last)) = self.pointer.drag.take() {
            if !events.is_empty() {
                (drag.shift, self.pointer.hover) = (
                    if tool.selects() { drag.shift } else { modifiers.shift },
                    drag.trail.last().and_then(|pointer| pointer.hit.clone()),
                );
                self.message = self.apply(tool, &drag).err().unwrap_or_default();
            }
            self.pointer.drag = Some((tool, drag, last));
        } else if self.pending.is_none() {
            let resting =
                response.hover_pos().filter(|_| is_free && !ui.input(|input| input.pointer.any_down()));
            let shown = (self.editor.history().version(), self.editor.frame, self.editor.slice);
            let (known, still) = &mut self.pointer.changed_at;
            let is_changed = std::mem::replace(known, shown) != shown;
            *still = resting.filter(|&position| is_changed || Some(position) == *still);
            let resting = resting.filter(|_| still.is_none());
            self.preview(resting.map(|position| self.pointer_at(position, rect, floor)), rect, modifiers);
        }
    }

    /// Shows what a click would do.
    fn preview(&mut self, pointer: Option<Pointer>, rect: Rect, modifiers: Modifiers) {
        self.pointer.hover = pointer.as_ref().and_then(|pointer| pointer.hit.clone());
        let is_heavy = matches!(self.tool, Tool::Fill | Tool::Replace)
            && self.picture.as_ref().is_some_and(|picture| picture.voxels > PREVIEW_LIMIT);
        let pointer = pointer
            .filter(|_| self.tool.has_modes() && !is_heavy && !modifiers.alt && !self.timeline.is_playing);
        let (editor, history) = (&self.editor, self.editor.history());
        let key = pointer.as_ref().map(|pointer| {
            format!(
                "{:?}",
                (
                    &pointer.hit,
                    self.tool,
                    self.options,
                    editor.mode,
                    editor.color,
                    editor.mirror,
                    history.version()
                )
            )
        });
        if key != self.pointer.previewed {
            self.editor.revert();
            if let Some(pointer) = pointer {
                let (part, selection) = (self.editor.part.clone(), self.editor.document.selection.clone());
                // What would be refused is simply not shown.
                self.apply(self.tool, &self.begin(pointer, rect, modifiers)).ok();
                (self.editor.part, self.editor.document.selection, self.editor.notice) =
                    (part, selection, None);
            }
            self.pointer.previewed = key;
        }
    }
}
