//! The field as it is at the playhead, or the open pattern in a loop.

mod drag;
mod handles;
mod marks;
mod projection;

use std::sync::Arc;

use drag::{Drag, Pointer, on_grid};
use egui::{Align2, Color32, FontId, Painter, Rect, Response, Sense, StrokeKind, Ui, vec2};
use glam::Vec3;
use handles::Handles;
use marks::Marks;
use projection::{Lens, Projection};
use voxcade_defs::Kind;
use voxcade_sim::{CameraView, Fault};

use super::desk::{Desk, DraggedPrefab};
use super::host::{Picture, Slot, draw_through};
use super::palette::WHOLE_TEXTURE;
use super::style::{self, ACCENT, MESSAGE, WELL, color_of};
use crate::baked::Sort;
use crate::previews::{PatternLoop, camera_over};

#[derive(Default)]
pub struct Viewport {
    /// With the level that it is over.
    lens: Option<(String, Lens)>,
    drawn: Option<(Subject, Picture)>,
    projection: Option<Projection>,
    drag: Option<Drag>,
    pattern_loop: Option<PatternLoop>,
}

/// What a picture shows. It is drawn again only when this differs.
#[derive(PartialEq)]
struct Subject {
    level: String,
    revision: u64,
    lens: Option<Lens>,
    size: [u32; 2],
}

impl Viewport {
    /// Where a point of the world was last shown.
    pub fn on_screen(&self, point: Vec3) -> Option<egui::Pos2> {
        self.projection?.on_screen(point)
    }

    /// `ticks` have passed since the last frame.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, ticks: u32) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        style::name(&response, "Field");
        painter.rect_filled(response.rect, 0.0, WELL);
        let size = response.rect.size() * ui.ctx().pixels_per_point();
        let size = [size.x, size.y].map(|side| side.round().max(1.0) as u32);
        if let Some(pattern) = desk.focus_on(Kind::Pattern).cloned() {
            self.drawn = None;
            ui.ctx().request_repaint();
            if let Err(fault) = self.pattern(&painter, desk, &pattern.name, size, ticks) {
                self.pattern_loop = None;
                explain(&painter, &fault.to_string());
            }
            return;
        }
        self.pattern_loop = None;
        match self.picture(desk, size) {
            Some(picture) => self.field(ui, desk, &response, &painter, picture),
            None => explain(&painter, why_empty(desk)),
        }
    }

    fn picture(&mut self, desk: &mut Desk, size: [u32; 2]) -> Option<Picture> {
        let level = desk.editor.level().name.clone();
        let rehearsal = desk.editor.rehearsal_mut()?;
        let revision = rehearsal.revision();
        let shown = rehearsal.shown_mut()?;
        let world = &shown.scene.world;
        if self.lens.as_ref().is_none_or(|(own, _)| *own != level) {
            self.lens = Some((level.clone(), Lens::around(world.level().field)));
        }
        let lens = self.lens.as_ref().map(|(_, lens)| *lens).filter(|_| !desk.choices.uses_game_camera);
        let subject = Subject { level, revision, lens, size };
        if self.drawn.as_ref().is_none_or(|(drawn, _)| *drawn != subject) {
            let picture =
                draw_through(desk.host, Slot::Viewport, world, &mut shown.view, lens.map(Lens::camera), size);
            self.drawn = Some((subject, picture));
        }
        self.drawn.as_ref().map(|(_, picture)| *picture)
    }

    fn field(&mut self, ui: &Ui, desk: &mut Desk, response: &Response, painter: &Painter, picture: Picture) {
        let projection = Projection { rect: response.rect, to_clip: picture.to_clip };
        self.projection = Some(projection);
        painter.image(picture.texture, response.rect, WHOLE_TEXTURE, Color32::WHITE);
        let marks = Marks { painter, projection };
        self.trails(ui, desk, &marks);
        let Some(shown) = desk.editor.rehearsal().and_then(|rehearsal| rehearsal.shown()) else { return };
        let world = &shown.scene.world;
        if !desk.choices.uses_game_camera {
            marks.field(world.level().field);
            if !world.progress.message.is_empty() {
                marks.caption(
                    response.rect.center_top() + vec2(0.0, 8.0),
                    Align2::CENTER_TOP,
                    &world.progress.message,
                    MESSAGE,
                );
            }
        }
        let handles = Handles::find(desk, shown, projection);
        let hovered =
            response.hover_pos().and_then(|pointer| handles.handle_at(pointer)).map(|handle| handle.grip);
        marks.handles(desk, &handles, hovered);
        self.pointer_marks(ui, desk, response, &marks, hovered.map(marks::hint));
        Pointer { ui, response, projection, handles: &handles }.follow(desk, &mut self.drag);
        if let Some((_, lens)) = &mut self.lens
            && !desk.choices.uses_game_camera
        {
            lens.follow(ui, response, projection);
        }
    }

    fn trails(&self, ui: &Ui, desk: &mut Desk, marks: &Marks) {
        if !desk.choices.shows_trails || desk.choices.is_running {
            return;
        }
        let selection = desk.editor.selection.clone();
        if let Some(forecast) = desk.editor.rehearsal_mut().and_then(|rehearsal| rehearsal.forecast()) {
            marks.trails(forecast, |event| selection.contains(&event));
            if !forecast.is_whole() {
                ui.ctx().request_repaint();
            }
        }
    }

    /// The box that is being drawn, where a prefab would land, and where the pointer is.
    fn pointer_marks(&self, ui: &Ui, desk: &Desk, response: &Response, marks: &Marks, hint: Option<&str>) {
        let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|_| response.contains_pointer()) else {
            return;
        };
        if let Some(Drag::Box(corner)) = self.drag {
            let area = Rect::from_two_pos(corner, pointer);
            marks.painter.rect(area, 0.0, ACCENT.gamma_multiply(0.12), (1.0, ACCENT), StrokeKind::Inside);
        }
        let Some(place) = marks.projection.at_height(pointer, 0.0) else { return };
        let place = on_grid(place, desk.steps(ui)) + Vec3::ZERO;
        if response.dnd_hover_payload::<DraggedPrefab>().is_some()
            && let Some(at) = marks.projection.on_screen(place)
        {
            marks.painter.circle_stroke(at, 7.0, (2.0, Color32::WHITE));
        }
        let text = format!("x {:.2}  z {:.2}   {}", place.x, place.z, hint.unwrap_or_default());
        marks.caption(
            response.rect.left_bottom() + vec2(8.0, -6.0),
            Align2::LEFT_BOTTOM,
            text.trim_end(),
            Color32::LIGHT_GRAY,
        );
    }

    fn pattern(
        &mut self,
        painter: &Painter,
        desk: &mut Desk,
        name: &str,
        size: [u32; 2],
        ticks: u32,
    ) -> Result<(), Fault> {
        let content = &desk.editor.baked().content;
        if content.holder(Kind::Pattern, name).is_none() {
            return Err(Fault("This pattern is shown once it has been baked without a mistake.".to_owned()));
        }
        let level = content.find_level(Some(&desk.editor.level().name)).or_else(|_| content.find_level(None));
        let level = level.map_err(|error| Fault(error.to_string()))?;
        let is_current = |old: &PatternLoop| old.pattern == name && Arc::ptr_eq(old.world.content(), content);
        let current = self.pattern_loop.take().filter(is_current);
        let preview =
            self.pattern_loop.insert(current.map_or_else(|| PatternLoop::new(content, &level, name), Ok)?);
        for _ in 0..ticks {
            preview.step()?;
        }
        let field = preview.world.level().field;
        let camera: CameraView = camera_over(Vec3::ZERO, field[1].max(24.0) * 1.15, 90.0, 20.0);
        let picture =
            draw_through(desk.host, Slot::Viewport, &preview.world, &mut preview.view, Some(camera), size);
        let rect = painter.clip_rect();
        painter.image(picture.texture, rect, WHOLE_TEXTURE, Color32::WHITE);
        let marks = Marks { painter, projection: Projection { rect, to_clip: picture.to_clip } };
        marks.field(field);
        marks.ring(PatternLoop::TARGET, "player", ACCENT);
        let entities = &preview.world.entities;
        if entities.identities.has(preview.shooter) {
            marks.ring(entities.position(preview.shooter), name, color_of(Sort::Enemy));
        }
        Ok(())
    }
}

fn explain(painter: &Painter, text: &str) {
    let middle = painter.clip_rect().center();
    painter.text(middle, Align2::CENTER_CENTER, text, FontId::proportional(15.0), Color32::GRAY);
}

fn why_empty(desk: &Desk) -> &'static str {
    let editor = &*desk.editor;
    if !editor.has_baked() || editor.is_baking() {
        "Baking…"
    } else if editor.level().name.is_empty() {
        "This folder has no level yet. \"New…\" at the left makes one."
    } else if editor.rehearsal().is_some() {
        ""
    } else if editor.problems().iter().any(|problem| problem.diagnostic.is_error()) {
        "This level is shown once the mistakes below are mended."
    } else {
        "This level is not in the first pack of voxbake.json, which is the one that is played."
    }
}
