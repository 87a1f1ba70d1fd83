//! The Render view: the viewport as a path-traced picture, and its settings in place of the parts.

mod files;
mod panel;

use eframe::egui::{
    self, Color32, ColorImage, PointerButton, Pos2, Rect, Sense, Stroke, TextureHandle, TextureOptions, Ui,
};
use glam::Vec2;

use super::render_options::size_like;
use super::view::View;
use super::viewport;
use super::workspace::Workspace;
use crate::rendering::{Figure, Glimpse, Live};

/// The longer side of the live picture, however large the window is.
const LARGEST_LIVE: u32 = 1920;
/// Behind a clear picture. It is light, so that shadows show.
const CHECKS: [Color32; 2] = [Color32::from_gray(150), Color32::from_gray(165)];
const CHECK_SIZE: f32 = 12.0;

#[derive(Default)]
pub struct RenderView {
    /// There is none while the view is off.
    live: Option<Live>,
    texture: Option<TextureHandle>,
    checks: Option<TextureHandle>,
    /// Those of the picture that shows.
    samples: u32,
    problem: Option<String>,
}

impl RenderView {
    /// Stops the work, and frees its memory.
    pub fn close(&mut self) {
        *self = Self::default();
    }

    /// While `is_paused`, the last picture stays and the threads are left to other work.
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, view: &mut View, is_paused: bool) {
        let size = ui.available_size().max(egui::Vec2::splat(1.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        view.rect = rect;
        let pans = viewport::move_camera(ui, &response, view);
        if response.dragged_by(PointerButton::Primary) && !pans {
            view.orbit.turn(Vec2::new(response.drag_delta().x, response.drag_delta().y));
        }
        if let Some(position) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            view.render.tracing.focus = Some(((position - rect.min) / rect.size()).into());
        }
        if is_paused {
            self.live = None;
        } else {
            self.follow(ui.ctx(), workspace, view);
        }
        self.paint(ui, view);
    }

    fn follow(&mut self, context: &egui::Context, workspace: &Workspace, view: &View) {
        let live = self.live.get_or_insert_with(|| {
            let context = context.clone();
            Live::new(move || context.request_repaint())
        });
        let longer_side = (view.rect.size().max_elem() * context.pixels_per_point()).round() as u32;
        let size = size_like(view.rect.size(), longer_side.min(LARGEST_LIVE));
        live.ask(Figure::of(&workspace.editor), view.render.setup(&view.orbit, size));
        match live.glimpse() {
            Some(Ok(Glimpse { size, pixels, samples })) => {
                let image =
                    ColorImage::from_rgba_unmultiplied(size.map(|side| side as usize), pixels.as_flattened());
                self.texture = Some(context.load_texture("render", image, TextureOptions::LINEAR));
                self.samples = samples;
                self.problem = None;
            }
            Some(Err(problem)) => {
                self.texture = None;
                self.problem = Some(format!("This cannot be rendered: {problem}."));
            }
            None => {}
        }
    }

    fn paint(&mut self, ui: &Ui, view: &View) {
        let rect = view.rect;
        let painter = ui.painter_at(rect);
        let Some(texture) = &self.texture else {
            painter.rect_filled(rect, 0.0, ui.visuals().window_fill);
            return;
        };
        let checks = self.checks.get_or_insert_with(|| {
            let [dark, light] = CHECKS;
            let image = ColorImage::new([2, 2], vec![dark, light, light, dark]);
            ui.ctx().load_texture("checks", image, TextureOptions::NEAREST_REPEAT)
        });
        let repeats = Rect::from_min_size(Pos2::ZERO, rect.size() / (2.0 * CHECK_SIZE));
        painter.image(checks.id(), rect, repeats, Color32::WHITE);
        painter.image(
            texture.id(),
            rect,
            Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        let tracing = &view.render.tracing;
        if let Some(focus) = tracing.focus.filter(|_| tracing.aperture > 0.0) {
            let mark = rect.lerp_inside(egui::Vec2::from(focus));
            painter.circle_stroke(mark, 7.0, Stroke::new(3.0, Color32::from_black_alpha(110)));
            painter.circle_stroke(mark, 7.0, Stroke::new(1.2, Color32::WHITE));
        }
    }
}
