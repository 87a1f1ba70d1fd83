//! Time across the panel: its zoom, its ticks and the playhead.

use eframe::egui::{Align2, Color32, FontId, Painter, PointerButton, Rangef, Rect, Shape, Stroke, Ui, pos2};
use voxcade_voxel::{MAX_CLIP_SECONDS, RigClip, Scene};

use crate::ui::style::ACCENT;

// In points.
const NAMES_WIDTH: f32 = 168.0;
/// Keeps keys off the edges and off the scroll bar.
const MARGIN: f32 = 12.0;
const LABEL_SPACING: f32 = 56.0;
const TICK_SPACING: f32 = 7.0;

const SHORTEST_SPAN: f32 = 0.05;
const MAX_FRAME_MARKS: usize = 2000;
const GROUND: Color32 = Color32::from_rgb(38, 41, 49);
const GROUND_PAST_END: Color32 = Color32::from_rgb(25, 27, 32);

#[derive(Default)]
pub struct Zoom {
    /// The seconds that show. With none, the whole length does.
    shown: Option<Rangef>,
    /// To the clip's end or its last key.
    pub length: f32,
}

fn times_of(rect: Rect) -> Rect {
    rect.with_min_x(rect.left() + NAMES_WIDTH)
        .with_max_x((rect.right() - MARGIN).max(rect.left() + NAMES_WIDTH + 50.0))
}

impl Zoom {
    pub fn fit(&mut self) {
        self.shown = None;
    }

    fn seconds(&self) -> Rangef {
        self.shown.unwrap_or(Rangef::new(0.0, self.length.max(4.0 * SHORTEST_SPAN) * 1.04))
    }

    /// Pinching or Ctrl and the wheel zoom. Scrolling sideways or the middle button pan.
    pub fn take_input(&mut self, ui: &Ui, panel: Rect) {
        let Some(pointer) = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(panel)) else {
            return;
        };
        let (factor, pan) = ui.input(|input| {
            let dragged =
                if input.pointer.button_down(PointerButton::Middle) { input.pointer.delta().x } else { 0.0 };
            (input.zoom_delta(), input.smooth_scroll_delta().x + dragged)
        });
        if factor == 1.0 && pan == 0.0 {
            return;
        }
        let area = times_of(panel).x_range().shrink(MARGIN);
        let old = self.seconds();
        let share = ((pointer.x - area.min) / area.span()).clamp(0.0, 1.0);
        let span = (old.span() / factor).clamp(SHORTEST_SPAN, MAX_CLIP_SECONDS);
        let start = old.min + (old.span() - span) * share - pan * span / area.span();
        let start = start.clamp(0.0, self.length.max(0.0));
        self.shown = Some(Rangef::new(start, start + span));
    }
}

/// From seconds to the window, for one frame.
pub struct Ruler {
    /// Where the shown seconds lie.
    area: Rangef,
    seconds: Rangef,
    clip_seconds: f32,
    rate: Option<u32>,
}

impl Ruler {
    pub fn new(panel: Rect, zoom: &Zoom, clip: &RigClip, rate: Option<u32>) -> Self {
        let area = times_of(panel).x_range().shrink(MARGIN);
        Self { area, seconds: zoom.seconds(), clip_seconds: clip.seconds, rate }
    }

    pub fn x_of(&self, time: f32) -> f32 {
        self.area.min + (time - self.seconds.min) * self.points_a_second()
    }

    pub fn time_at(&self, x: f32) -> f32 {
        self.seconds.min + (x - self.area.min) / self.points_a_second()
    }

    fn points_a_second(&self) -> f32 {
        self.area.span() / self.seconds.span()
    }

    /// The part of a row in which time runs.
    pub fn times_of(&self, row: Rect) -> Rect {
        Rect::from_x_y_ranges(self.area.expand(MARGIN), row.y_range())
    }

    /// The part of a row to the left of that.
    pub fn names_of(&self, row: Rect) -> Rect {
        row.with_max_x(self.area.min - MARGIN - 4.0)
    }

    /// The multiples of `step` that show.
    fn times(&self, step: f32) -> impl Iterator<Item = f32> {
        let first = (self.seconds.min / step).ceil() as u32;
        let last = (self.seconds.max / step).floor() as u32;
        (first..=last).map(move |count| count as f32 * step)
    }

    pub fn paint_ground(&self, painter: &Painter, ruler: Rect, bottom: f32) {
        let ground = self.times_of(ruler.with_max_y(bottom));
        let painter = painter.with_clip_rect(ground);
        painter.rect_filled(ground, 0.0, GROUND_PAST_END);
        let clip = Rect::from_x_y_ranges(self.x_of(0.0)..=self.x_of(self.clip_seconds), ground.y_range());
        painter.rect_filled(clip.intersect(ground), 0.0, GROUND);

        let tick = self.rate.map(|rate| 1.0 / rate as f32);
        if let Some(tick) = tick.filter(|tick| tick * self.points_a_second() >= TICK_SPACING) {
            for time in self.times(tick) {
                painter.vline(
                    self.x_of(time),
                    ruler.bottom() - 3.0..=bottom,
                    Stroke::new(1.0, Color32::from_white_alpha(3)),
                );
            }
        }
        let step = round_step(LABEL_SPACING / self.points_a_second());
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        for time in self.times(step) {
            let x = self.x_of(time);
            painter.vline(x, ruler.center().y..=bottom, Stroke::new(1.0, Color32::from_white_alpha(10)));
            let label = format!("{time:.decimals$}");
            painter.text(
                pos2(x + 3.0, ruler.top() + 1.0),
                Align2::LEFT_TOP,
                label,
                FontId::proportional(11.0),
                Color32::from_gray(150),
            );
        }
    }

    /// A strip under the numbers, for the frames that play along.
    pub fn paint_frames(&self, painter: &Painter, ruler: Rect, scene: &Scene, clip: &str) {
        let Some(frames) = scene.clips().into_iter().find(|frames| frames.name == clip) else { return };
        let painter = painter.with_clip_rect(self.times_of(ruler));
        let durations = scene.durations();
        let length = |frame: &u32| durations.0.get(frame).copied().unwrap_or(1.0 / frames.fps);
        let order = (frames.first..=frames.last).cycle();
        let count = if frames.looping { MAX_FRAME_MARKS } else { (frames.last - frames.first) as usize + 1 };
        let mut start = 0.0;
        for frame in order.take(count.min(MAX_FRAME_MARKS)) {
            let end = (start + length(&frame)).min(self.clip_seconds);
            let strip = Rangef::new(self.x_of(start) + 1.0, self.x_of(end) - 1.0);
            painter.hline(strip, ruler.bottom() - 3.0, Stroke::new(3.0, ACCENT.gamma_multiply(0.5)));
            start = end;
            if start >= self.clip_seconds {
                break;
            }
        }
    }

    pub fn paint_playhead(&self, painter: &Painter, ruler: Rect, bottom: f32, time: f32) {
        let painter = painter.with_clip_rect(self.times_of(ruler.with_max_y(bottom)));
        let x = self.x_of(time);
        let top = ruler.bottom() - 9.0;
        painter.vline(x, top..=bottom, Stroke::new(1.5, ACCENT));
        let corners = vec![pos2(x - 6.0, top), pos2(x + 6.0, top), pos2(x, ruler.bottom())];
        painter.add(Shape::convex_polygon(corners, ACCENT, Stroke::NONE));
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
pub fn round_step(least: f32) -> f32 {
    let power = 10f32.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power)
}
