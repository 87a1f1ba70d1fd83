//! The panel of pose mode: a bar, a ruler, and beneath them the dope sheet or the curves.

mod bar;
mod curves;
mod dragging;
mod events;
mod fields;
mod marks;
mod ruler;
mod sheet;

use bar::{Bar, Page};
use curves::Curves;
use dragging::Dragging;
use eframe::egui::{Role, Sense, Ui, WidgetInfo, vec2};
use events::EventLane;
pub use fields::pose_fields;
use ruler::{Ruler, Zoom};
use sheet::Sheet;
use voxcade_voxel::RigClip;

use super::buttons::Buttons;
use super::workspace::Workspace;

pub const HEIGHT: f32 = 216.0;
const RULER_HEIGHT: f32 = 20.0;

#[derive(Default)]
pub struct RigPanel {
    bar: Bar,
    zoom: Zoom,
    events: EventLane,
    sheet: Sheet,
    curves: Curves,
    dragging: Dragging,
    /// The window's time when the clip was, or would have been, at its start.
    started: Option<f64>,
    shown_clip: String,
}

impl RigPanel {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, buttons: &mut Buttons) {
        ui.add_space(4.0);
        self.bar.show(ui, workspace, buttons);
        let Some(clip) = workspace.editor.posed_clip() else { return };
        if clip.name != self.shown_clip {
            self.shown_clip = clip.name.clone();
            self.zoom = Zoom::default();
            self.started = None;
        }
        let all_keys = workspace.editor.key_ids(&clip.name);
        workspace.posing.keys.retain(|id| all_keys.contains(id));
        workspace.posing.event.take_if(|index| *index >= clip.events.len());

        ui.spacing_mut().item_spacing.y = 0.0;
        let whole = ui.available_rect_before_wrap();
        // A drag must not change the scale that it is measured by.
        if !self.dragging.is_active() {
            self.zoom.length = all_keys.iter().map(|id| id.time()).fold(clip.seconds, f32::max);
        }
        self.zoom.take_input(ui, whole);
        let ruler = Ruler::new(whole, &self.zoom, &clip, workspace.posing.rate);
        let (ruler_rect, _) = ui.allocate_exact_size(vec2(whole.width(), RULER_HEIGHT), Sense::hover());
        ruler.paint_ground(ui.painter(), ruler_rect, whole.bottom());
        ruler.paint_frames(ui.painter(), ruler_rect, &workspace.editor.document.scene, &clip.name);
        ruler.paint_playhead(ui.painter(), ruler_rect, whole.bottom(), workspace.time());
        self.bar.pages(ui, ruler.names_of(ruler_rect), &mut self.zoom);
        let scrubber =
            ui.interact(ruler.times_of(ruler_rect), ui.scope_id().with("ruler"), Sense::click_and_drag());
        scrubber.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Ruler"));
        let lane = self.events.show(ui, &ruler, &clip, workspace, buttons);
        let keys = match self.bar.page {
            Page::Keys => self.sheet.show(ui, &ruler, &clip.name, workspace),
            Page::Curves => self.curves.show(ui, &ruler, &clip.name, workspace),
        };
        self.dragging.update(ui, &ruler, &scrubber, [lane, keys], workspace);
        self.play(ui, &clip, workspace);
    }

    fn play(&mut self, ui: &Ui, clip: &RigClip, workspace: &mut Workspace) {
        if !workspace.is_playing {
            self.started = None;
            return;
        }
        let now = ui.input(|input| input.time);
        let from = Some(workspace.time()).filter(|&time| time < clip.seconds).unwrap_or(0.0);
        let elapsed = (now - *self.started.get_or_insert(now - f64::from(from))) as f32;
        if workspace.has_live_edit() {
            workspace.editor.set_playhead(&clip.name, clip.time_at(elapsed));
        } else {
            workspace.turn_to_time(clip.time_at(elapsed));
        }
        workspace.is_playing = elapsed < clip.seconds || (clip.looping && clip.seconds > 0.0);
        ui.ctx().request_repaint();
    }
}
