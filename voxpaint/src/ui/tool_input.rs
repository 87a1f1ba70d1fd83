//! The tool in hand under the pointer: hover previews, strokes, and picking colours.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Response, Ui};
use glam::Vec3;
use voxcade_voxel::{Bounds, Cell, Face, MAX_SIDE};

use super::gizmo::Grip;
use super::pointer::{Showing, Stroke};
use super::style::{is_on, pressed_at};
use super::view::View;
use super::workspace::Workspace;
use super::{actions, gizmo, skeleton};
use crate::tools::{Drag, Pointer, Tool};
use crate::{Hit, HitVoxel, Pose, Ray, Refusal};

/// Points between the places at which a drag is looked at.
const STEP: f32 = 2.0;
/// In a scene with more voxels than this, a fill is previewed only so many cells around the pointer.
const PREVIEW_LIMIT: usize = 200_000;
const PREVIEW_REACH: i32 = 20;

pub struct ToolInput<'a> {
    workspace: &'a mut Workspace,
    view: &'a View,
    floor: Bounds,
    /// What the pointer meets.
    pose: Pose,
}

impl<'a> ToolInput<'a> {
    pub fn new(workspace: &'a mut Workspace, view: &'a View) -> Self {
        Self { floor: workspace.floor(), pose: workspace.editor.committed_pose(), workspace, view }
    }

    /// Takes this frame's events. `shown_voxels` is how many the viewport shows.
    pub fn update(&mut self, ui: &Ui, viewport: &Response, has_dialog: bool, shown_voxels: usize) {
        let events = ui.input(|input| input.events.clone());
        let modifiers = ui.input(|input| input.modifiers);
        let is_panning = ui.input(|input| input.key_down(Key::Space));
        let is_free = !has_dialog && !self.view.had_popup && !is_panning;
        for event in &events {
            match *event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers }
                    if is_free && is_on(ui, viewport, pos) =>
                {
                    self.press(pos, modifiers)
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                    self.follow(pos);
                    self.show_grip(modifiers);
                    end_stroke(self.workspace);
                }
                Event::PointerMoved(position) => self.follow(position),
                _ => {}
            }
        }
        if self.workspace.pointer.is_dragging() {
            if !events.is_empty() {
                self.show_grip(modifiers);
                self.show_stroke(modifiers);
            }
        } else if !self.workspace.has_live_edit() {
            let is_resting = is_free && !ui.input(|input| input.pointer.any_down());
            let position = if is_resting { viewport.hover_pos() } else { None };
            self.hover(position, modifiers, shown_voxels);
        }
    }

    /// Sets `place` to the cell that is pressed or dragged over.
    pub fn pick_place(&mut self, ui: &Ui, viewport: &Response, place: &mut Cell) {
        let is_free = !self.view.had_popup && !ui.input(|input| input.key_down(Key::Space));
        if let Some((position, _)) = pressed_at(ui, viewport).filter(|_| is_free)
            && let Some(hit) = self.pointer_at(position).hit
        {
            *place = hit.outside();
            self.workspace.needs_repaint = true;
        }
    }

    fn pointer_at(&self, position: Pos2) -> Pointer {
        let editor = &self.workspace.editor;
        let screen = self.view.to_view(position);
        let ray = self.view.ray(position);
        let mut parts = self.pose.applied_to(editor.committed().visible_parts(editor.frame));
        // An operation's solo is on the part that it adds.
        if !self.workspace.shows_operation {
            parts = editor.soloed(parts);
        }
        let hit =
            editor.committed().cast_among(parts, &ray, editor.visible_cells()).or_else(|| self.ground(&ray));
        Pointer { ray, hit, screen }
    }

    /// Seen from the side, the ground is edge on, and a wall through the canvas stands in for it.
    fn ground(&self, ray: &Ray) -> Option<Hit> {
        let forward = self.view.orbit.rotation() * Vec3::NEG_Z;
        let axis = if forward.z.abs() > 0.05 { 2 } else { forward.abs().max_position() };
        let (level, face) = if axis == 2 {
            (self.floor.min[2], Face::PosZ)
        } else {
            let canvas = self.workspace.canvas();
            ((canvas.min[axis] + canvas.max[axis] + 1) / 2, Face::along(axis, forward[axis] < 0.0))
        };
        let mut cell: [i32; 3] = ray.on_plane(axis, level as f32)?.floor().as_ivec3().into();
        cell[axis] = level - i32::from(face.is_positive());
        // The ground reaches as far as the part could grow.
        self.floor.grown(MAX_SIDE as i32 - 1).contains(cell).then_some(Hit { cell, face, voxel: None })
    }

    fn drag_from(&self, pointer: Pointer, modifiers: Modifiers) -> Drag {
        Drag {
            trail: vec![pointer],
            to_screen: self.view.orbit.camera(self.view.rect.aspect_ratio()).matrix(),
            shift: modifiers.shift,
            command: modifiers.command,
            preview_box: None,
        }
    }

    fn press(&mut self, position: Pos2, modifiers: Modifiers) {
        let was_playing = self.workspace.is_playing;
        self.workspace.interrupt();
        self.workspace.stop_playing();
        self.pose = self.workspace.editor.pose();
        let pointer = self.pointer_at(position);
        // No handle showed while it played.
        let handle =
            gizmo::handle_at(self.workspace, &self.pose, self.view, position).filter(|_| !was_playing);
        if let Some(handle) = handle {
            self.workspace.pointer.handle = Some(handle.role);
            self.workspace.pointer.grip = Some(Grip::new(handle, self.workspace.tool, position));
            return;
        }
        if self.workspace.edits_pose() {
            self.workspace.posing.deselect();
            if let Some(joint) = skeleton::joint_at(&self.workspace.editor, &self.pose, self.view, position) {
                return self.workspace.choose_bone(&joint, modifiers.shift || modifiers.command);
            }
        }
        let mut tool = self.workspace.tool;
        if let Some(Hit { cell, voxel: Some(HitVoxel { color, .. }), .. }) = pointer.hit {
            let editor = &mut self.workspace.editor;
            if modifiers.alt {
                editor.color = color;
            } else if tool.selects() && modifiers.is_none() && editor.document.selection.get(cell) != 0 {
                tool = Tool::Move;
            }
        }
        if !modifiers.alt {
            let drag = self.drag_from(pointer, modifiers);
            self.workspace.pointer.stroke = Some(Stroke { tool, drag, last_position: position });
        }
    }

    /// Follows a brush to `position` in small steps, so that a fast one leaves no gaps.
    fn follow(&mut self, position: Pos2) {
        if let Some(grip) = &mut self.workspace.pointer.grip {
            grip.follow(position, self.view);
        }
        let Some(mut stroke) = self.workspace.pointer.stroke.take() else { return };
        let from = stroke.last_position;
        let most_steps = if stroke.tool.is_brush() { 4000.0 } else { 1.0 };
        let steps = (from.distance(position) / STEP).ceil().min(most_steps) as u32;
        for step in 1..=steps {
            let pointer = self.pointer_at(from.lerp(position, step as f32 / steps as f32));
            if step > 1 {
                stroke.drag.trail.pop_if(|previous| previous.hit == pointer.hit);
            }
            stroke.drag.trail.push(pointer);
        }
        stroke.last_position = position;
        self.workspace.pointer.stroke = Some(stroke);
    }

    fn show_grip(&mut self, modifiers: Modifiers) {
        let Some(mut grip) = self.workspace.pointer.grip.take() else { return };
        grip.show(self.workspace, self.view, modifiers);
        self.workspace.pointer.grip = Some(grip);
    }

    fn show_stroke(&mut self, modifiers: Modifiers) {
        let workspace = &mut *self.workspace;
        let Some(mut stroke) = workspace.pointer.stroke.take() else { return };
        // Whether a selection is added to is settled at the press.
        if !stroke.tool.selects() {
            stroke.drag.shift = modifiers.shift;
        }
        workspace.pointer.hover = stroke.drag.trail.last().and_then(|pointer| pointer.hit.clone());
        workspace.message = match apply(workspace, stroke.tool, &stroke.drag) {
            Ok(()) => String::new(),
            Err(refusal) => refusal.to_string(),
        };
        workspace.pointer.stroke = Some(stroke);
    }

    /// Shows what a click would do.
    fn hover(&mut self, position: Option<Pos2>, modifiers: Modifiers, shown_voxels: usize) {
        let editor = &self.workspace.editor;
        let showing = Showing { version: self.workspace.version(), frame: editor.frame, slice: editor.slice };
        let handle =
            position.and_then(|position| gizmo::handle_at(self.workspace, &self.pose, self.view, position));
        self.workspace.pointer.handle = handle.as_ref().map(|handle| handle.role);
        let has_moved_on = handle.is_none() && self.workspace.pointer.has_moved_on(showing, position);
        let pointer = match position {
            Some(position) if has_moved_on => Some(self.pointer_at(position)),
            _ => None,
        };
        self.workspace.pointer.hover = pointer.as_ref().and_then(|pointer| pointer.hit.clone());

        let tool = self.workspace.tool;
        let has_preview = tool.draws() && !modifiers.alt && !self.workspace.is_playing;
        let mut drag = match pointer {
            Some(pointer) if has_preview => Some(self.drag_from(pointer, modifiers)),
            _ => None,
        };
        if let Some(drag) = drag.as_mut().filter(|_| shown_voxels > PREVIEW_LIMIT) {
            drag.preview_box =
                drag.first_voxel().map(|hit| Bounds::between(hit.cell, hit.cell).grown(PREVIEW_REACH));
        }
        let inputs = drag.as_ref().map(|drag| preview_inputs(self.workspace, drag));
        if inputs != self.workspace.pointer.previewed {
            self.workspace.editor.revert();
            if let Some(drag) = &drag {
                preview(self.workspace, drag);
            }
            self.workspace.pointer.previewed = inputs;
        }
    }
}

/// All that a preview depends on, so that it is made again only when it would differ.
fn preview_inputs(workspace: &Workspace, drag: &Drag) -> String {
    let Workspace { editor, tool, options, .. } = workspace;
    let symmetry = (editor.mirror, editor.radial);
    let inputs = (
        &drag.trail[0].hit,
        drag.shift,
        tool,
        options,
        editor.mode,
        editor.color,
        symmetry,
        workspace.version(),
    );
    format!("{inputs:?}")
}

/// Changes the voxels as a click would, but not the chosen part or the selection.
fn preview(workspace: &mut Workspace, drag: &Drag) {
    let part = workspace.editor.part.clone();
    let others = workspace.editor.others.clone();
    let selection = workspace.editor.document.selection.clone();
    // What would be refused is simply not shown.
    apply(workspace, workspace.tool, drag).ok();
    workspace.editor.part = part;
    workspace.editor.others = others;
    workspace.editor.document.selection = selection;
    workspace.editor.notice = None;
}

/// Makes the document the committed one with the tool's work so far.
fn apply(workspace: &mut Workspace, tool: Tool, drag: &Drag) -> Result<(), Refusal> {
    workspace.editor.revert();
    if let Some(part) = tool.part_to_work_on(&workspace.editor, drag, workspace.is_pinned) {
        workspace.editor.choose(part);
    }
    let result = tool.apply_posed(&mut workspace.editor, &workspace.options, drag);
    if result.is_err() {
        workspace.editor.revert();
    }
    result
}

/// Finishes the stroke in progress as one undo step.
pub fn end_stroke(workspace: &mut Workspace) {
    if let Some(grip) = workspace.pointer.grip.take() {
        return workspace.editor.commit(&grip.label());
    }
    let Some(Stroke { tool, drag, .. }) = workspace.pointer.stroke.take() else { return };
    workspace.editor.revert();
    let part_before = workspace.editor.part.clone();
    let result = apply(workspace, tool, &drag);
    let name = actions::of_tool(tool).map_or("", |action| action.label);
    let label = match tool {
        Tool::Sculpt if drag.shift => format!("{name}: Smooth"),
        Tool::Sculpt => format!("{name}: {:?}", workspace.options.sculpt),
        Tool::Pattern => format!("{name}: {:?}", workspace.options.pattern.kind),
        _ if tool.has_modes() => format!("{name}: {:?}", workspace.editor.mode),
        _ => name.to_owned(),
    };
    workspace.editor.commit(&label);
    if matches!(tool, Tool::Attachment | Tool::Gizmo | Tool::Pose) {
        workspace.is_pinned = true;
    } else if part_before != workspace.editor.part {
        workspace.is_pinned = false;
    }
    workspace.report(result);
}
