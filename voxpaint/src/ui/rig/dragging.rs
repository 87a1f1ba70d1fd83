//! The pointer in the panel: scrubbing, selecting, and dragging keys and events.

use std::collections::BTreeSet;

use eframe::egui::{Event, Modifiers, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui};

use super::marks::{Mark, Target};
use super::ruler::{Ruler, round_step};
use crate::KeyId;
use crate::tools::Tool;
use crate::ui::style::{ACCENT, is_on};
use crate::ui::workspace::Workspace;

// In points.
const REACH: f32 = 8.0;
/// A press that moves less than this is a click.
const SLACK: f32 = 4.0;

/// A stretch of the panel with marks in it.
pub struct Surface {
    pub response: Response,
    /// The topmost last.
    pub marks: Vec<Mark>,
    /// What dragging a curve's key up by a point adds to its value.
    pub units_a_point: f32,
}

enum Grasp {
    Playhead,
    /// It adds to these keys.
    Box(BTreeSet<KeyId>),
    Keys {
        /// As they were at the press.
        keys: BTreeSet<KeyId>,
        /// That of the key under the pointer, which is the one that snaps.
        time: f32,
        axis: Option<usize>,
    },
    Event {
        index: usize,
        time: f32,
    },
}

struct Drag {
    grasp: Grasp,
    start: Pos2,
    position: Pos2,
    has_moved: bool,
    /// The history's, at the press. After another step, what was grasped may be gone.
    version: u64,
}

#[derive(Default)]
pub struct Dragging(Option<Drag>);

impl Dragging {
    pub fn is_active(&self) -> bool {
        self.0.is_some()
    }

    pub fn update(
        &mut self,
        ui: &Ui,
        ruler: &Ruler,
        scrubber: &Response,
        surfaces: [Surface; 2],
        workspace: &mut Workspace,
    ) {
        self.0.take_if(|drag| drag.was_interrupted(workspace) || !ui.is_enabled());
        let modifiers = ui.input(|input| input.modifiers);
        let mut has_changed = false;
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers }
                    if ui.is_enabled() =>
                {
                    let grasp = match surfaces.iter().find(|surface| is_on(ui, &surface.response, pos)) {
                        Some(surface) => press(surface, pos, modifiers, workspace),
                        None => is_on(ui, scrubber, pos).then_some(Grasp::Playhead),
                    };
                    let version = workspace.version();
                    self.0 = grasp.map(|grasp| Drag {
                        grasp,
                        start: pos,
                        position: pos,
                        has_moved: false,
                        version,
                    });
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                    if let Some(mut drag) = self.0.take() {
                        drag.go_to(pos);
                        drag.apply(ruler, &surfaces[1], modifiers, workspace);
                        drag.finish(workspace);
                    }
                }
                Event::PointerMoved(position) => self.0.iter_mut().for_each(|drag| drag.go_to(position)),
                _ => continue,
            }
            has_changed = true;
        }
        let Some(drag) = &self.0 else { return };
        if has_changed {
            drag.apply(ruler, &surfaces[1], modifiers, workspace);
        }
        if matches!(drag.grasp, Grasp::Box(_)) && drag.has_moved {
            let painter = ui.painter().with_clip_rect(surfaces[1].response.interact_rect);
            let rect = Rect::from_two_pos(drag.start, drag.position);
            painter.rect(
                rect,
                0.0,
                ACCENT.gamma_multiply(0.12),
                Stroke::new(1.0, ACCENT),
                StrokeKind::Inside,
            );
        }
    }
}

/// Shift or Ctrl adds a mark to the selection, or takes it out.
fn press(
    surface: &Surface,
    position: Pos2,
    modifiers: Modifiers,
    workspace: &mut Workspace,
) -> Option<Grasp> {
    workspace.finish_live_edit();
    workspace.take_up(Tool::Pose);
    workspace.needs_repaint = true;
    let distance = |mark: &Mark| mark.position.distance(position);
    let near = surface.marks.iter().rev().filter(|mark| distance(mark) < REACH);
    let target = near.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|mark| &mark.target);
    let is_adding = modifiers.shift || modifiers.command;
    let keys = target.map_or(&[][..], Target::keys);
    let was_selected = !keys.is_empty() && keys.iter().all(|id| workspace.posing.keys.contains(id));

    let posing = &mut workspace.posing;
    posing.event = None;
    if !is_adding && !was_selected {
        posing.keys.clear();
    }
    let axis = match target {
        None => return Some(Grasp::Box(posing.keys.clone())),
        Some(&Target::Event(index)) => {
            posing.keys.clear();
            posing.event = Some(index);
            return Some(Grasp::Event {
                index,
                time: workspace.editor.posed_clip()?.events.get(index)?.time,
            });
        }
        Some(&Target::Value { axis, .. }) => Some(axis),
        Some(Target::Keys(_)) => None,
    };
    if is_adding && was_selected {
        posing.keys.retain(|id| !keys.contains(id));
        return None;
    }
    posing.keys.extend(keys.iter().cloned());
    let first = keys.first()?;
    if axis.is_some() {
        // Only what the curves show may change its value.
        posing.keys.retain(|id| id.node == first.node && id.channel == first.channel);
    }
    Some(Grasp::Keys { keys: posing.keys.clone(), time: first.time(), axis })
}

impl Drag {
    /// A shortcut ends the edit that a drag is making.
    fn was_interrupted(&self, workspace: &Workspace) -> bool {
        let is_editing = self.has_moved && matches!(self.grasp, Grasp::Keys { .. } | Grasp::Event { .. });
        self.version != workspace.version() || (is_editing && !workspace.has_live_edit())
    }

    fn go_to(&mut self, position: Pos2) {
        self.position = position;
        self.has_moved |= position.distance(self.start) > SLACK;
    }

    /// Where something that was at `time` is now. While the pointer goes straight up or down, it stays.
    fn dragged_time(&self, time: f32, ruler: &Ruler, workspace: &Workspace) -> f32 {
        let sideways = self.position.x - self.start.x;
        if sideways.abs() <= SLACK {
            time
        } else {
            workspace.posing.snapped(ruler.time_at(ruler.x_of(time) + sideways))
        }
    }

    fn apply(&self, ruler: &Ruler, surface: &Surface, modifiers: Modifiers, workspace: &mut Workspace) {
        let Some(clip) = workspace.editor.playhead.as_ref().map(|playhead| playhead.clip.clone()) else {
            return;
        };
        workspace.needs_repaint = true;
        match self.grasp {
            Grasp::Playhead => {
                workspace.is_playing = false;
                workspace.turn_to_time(workspace.posing.snapped(ruler.time_at(self.position.x)));
            }
            _ if !self.has_moved => {}
            Grasp::Box(ref kept) => {
                let rect = Rect::from_two_pos(self.start, self.position).expand(SLACK);
                let inside = surface.marks.iter().filter(|mark| rect.contains(mark.position));
                workspace.posing.keys =
                    inside.flat_map(|mark| mark.target.keys()).chain(kept).cloned().collect();
            }
            Grasp::Keys { ref keys, time, axis } => {
                let moved = self.position - self.start;
                let is_upright = moved.y.abs() > moved.x.abs();
                let keeps_time = axis.is_some() && modifiers.shift && is_upright;
                let seconds = if keeps_time { 0.0 } else { self.dragged_time(time, ruler, workspace) - time };
                let mut raise = [0.0; 3];
                if let Some(axis) = axis.filter(|_| !modifiers.shift || is_upright) {
                    let step = round_step(surface.units_a_point).max(0.01);
                    raise[axis] = (-moved.y * surface.units_a_point / step).round() * step;
                }
                let mut selected = keys.clone();
                workspace.edit_afresh("Move keys", |editor| {
                    selected = editor.move_keys(&clip, keys, seconds, raise)?;
                    Ok(())
                });
                workspace.posing.keys = selected;
            }
            Grasp::Event { index, time } => {
                let time = self.dragged_time(time, ruler, workspace);
                let mut selected = index;
                workspace.edit_afresh("Move event", |editor| {
                    let event = editor.remove_event(&clip, index)?;
                    selected = editor.add_event(&clip, time, &event.name)?;
                    Ok(())
                });
                workspace.posing.event = Some(selected);
            }
        }
    }

    /// A click on a key goes to its time, and to its node if the selected keys have only one.
    fn finish(self, workspace: &mut Workspace) {
        workspace.finish_live_edit();
        if let Grasp::Keys { keys, time, .. } = self.grasp
            && !self.has_moved
        {
            if let Some(first) = keys.first().filter(|first| keys.iter().all(|id| id.node == first.node)) {
                workspace.choose_bone(&first.node, false);
            }
            if !workspace.is_playing {
                workspace.turn_to_time(time);
            }
        }
    }
}
