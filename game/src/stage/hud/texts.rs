//! The texts of the world: its `Text` components, the points that were won, and its message.

use glam::{Vec2, vec2};
use voxcade_sim::{Effects, TextView};

use super::values::Values;
use crate::stage::camera::{NARROWEST, on_screen};
use crate::stage::canvas::Stage;
use crate::stage::colors::{DARK, WHITE, faded};
use crate::stage::pen::{Align, Pen};
use crate::stage::rect::Rect;

/// The share of the safe area's width that a text keeps clear on each side, if it must be made to fit.
const SIDE_MARGIN: f32 = 0.04;

/// A text as it is drawn.
struct Block {
    lines: Vec<String>,
    /// On its first line, in pixels.
    anchor: Vec2,
    scale: f32,
}

fn with_margins(area: Rect) -> Rect {
    area.shrunk(Vec2::X * SIDE_MARGIN * area.extent.x)
}

impl Block {
    fn width(&self, pen: &Pen) -> f32 {
        pen.widest(self.lines.iter().map(String::as_str)) * self.scale
    }

    /// Moves it in from the sides, unless its entity has left the picture too.
    fn keep_in_view(&mut self, pen: &Pen, align: f32) {
        if (0.0..=pen.stage.size.x).contains(&self.anchor.x) {
            let width = self.width(pen);
            let left = pen.stage.safe_area().keep_across(self.anchor.x - width * align, width);
            self.anchor.x = left + width * align;
        }
    }
}

pub fn text_component(stage: &mut Stage, values: &Values, view: &TextView) {
    let text = &view.text;
    let Some(mut pen) = Pen::new(stage, values.world.content(), &text.font) else { return };
    let written = values.write(&text.text, values.first_player());
    let block = if text.hud { in_hud(&pen, view, &written) } else { in_world(&pen, view, &written) };
    if block.scale > 0.0 {
        for (row, words) in block.lines.iter().enumerate() {
            let offset = vec2(-pen.width(words) * text.align, pen.height() * row as f32) * block.scale;
            pen.glyphs(words, block.anchor + offset, block.scale, text.color.0);
        }
    }
}

/// One that is too wide takes the size that it has in a picture of that width on its side, and wraps.
fn in_hud(pen: &Pen, TextView { pose, text }: &TextView, written: &str) -> Block {
    let area = pen.stage.safe_area();
    let scale_at = |picture_height: f32| text.size * pose.scale * picture_height / pen.height();
    let mut block = Block {
        lines: written.lines().map(str::to_owned).collect(),
        anchor: area.point(vec2(pose.position.x, pose.position.z)),
        scale: scale_at(area.extent.y),
    };
    if block.width(pen) > area.extent.x {
        block.scale = block.scale.min(scale_at(area.extent.x / NARROWEST));
        block.lines = pen.wrap(written, with_margins(area).extent.x / block.scale);
    }
    block.keep_in_view(pen, text.align);
    block
}

/// A centred one is a label, and stays whole. Any other may be one of several layers that must line up.
fn in_world(pen: &Pen, TextView { pose, text }: &TextView, written: &str) -> Block {
    let camera = pen.stage.frame.camera;
    let size = pen.stage.size;
    let clip = camera.matrix() * pose.position.extend(1.0);
    let unit_height = camera.projection.y_axis.y / clip.w / 2.0 * size.y;
    let mut block = Block {
        lines: written.lines().map(str::to_owned).collect(),
        anchor: (vec2(clip.x, -clip.y) / clip.w / 2.0 + 0.5) * size,
        scale: text.size * pose.scale * unit_height / pen.height(),
    };
    if text.align == 0.5 && block.scale > 0.0 {
        let room = with_margins(pen.stage.safe_area()).extent.x;
        block.scale *= (room / block.width(pen)).min(1.0);
        block.keep_in_view(pen, text.align);
    }
    block
}

/// The numbers that rise from where points were won.
pub fn points_won(pen: &mut Pen, effects: &Effects) {
    let to_clip = pen.stage.frame.camera.matrix();
    for &(points, position, share_left) in &effects.points {
        let Some(at) = on_screen(position, to_clip, pen.stage.size) else { continue };
        let mut block = Block {
            lines: vec![points.to_string()],
            anchor: at - Vec2::Y * pen.line() * (2.0 - share_left),
            scale: pen.small() * 0.75,
        };
        block.keep_in_view(pen, 0.5);
        pen.text(&block.lines[0], block.anchor, Align::Centre, block.scale, faded(WHITE, share_left * 2.3));
    }
}

/// Its middle is at the share `at` of the picture's height, or below an upright picture. It stays in `area`,
/// and clear of the buttons that have been drawn.
pub fn message(pen: &mut Pen, area: Rect, message: &str, at: f32, seconds_left: f32) {
    let scale = 1.5 * pen.small();
    let lines = pen.wrap(message, with_margins(area).extent.x / scale);
    let pitch = 1.3 * pen.height() * scale;
    let half_width = |text: &str| pen.width(text) * scale / 2.0 + pitch * 0.4;
    let half_widths: Vec<_> = lines.iter().map(|text| half_width(text)).collect();
    let widest = 2.0 * half_widths.iter().copied().fold(0.0, f32::max);
    let middle = area.point(Vec2::splat(0.5)).x;
    let extent = vec2(widest, pitch * lines.len() as f32);
    let top = message_top(pen.stage, area, extent, at, pitch);

    let opacity = seconds_left * 3.5;
    let backing = faded(DARK, 0.8 * opacity.min(1.0));
    for (row, (text, half_width)) in lines.iter().zip(half_widths).enumerate() {
        let at = vec2(middle, top + pitch * row as f32);
        pen.stage.fill(at - vec2(half_width, pitch * 0.2), vec2(2.0 * half_width, pitch), backing);
        pen.text(text, at, Align::Centre, scale, faded(WHITE, opacity));
    }
}

fn message_top(stage: &Stage, area: Rect, extent: Vec2, at: f32, pitch: f32) -> f32 {
    let middle = area.point(Vec2::splat(0.5));
    let column = Rect::new(vec2(middle.x - extent.x / 2.0, 0.0), vec2(extent.x, stage.size.y));
    let mut ceiling = area.corner.y;
    let mut floor = area.end().y;
    for button in stage.hotspots.iter().map(|hotspot| hotspot.area).filter(|button| button.overlaps(column)) {
        if button.end().y < middle.y {
            ceiling = ceiling.max(button.end().y);
        } else {
            floor = floor.min(button.corner.y);
        }
    }
    let is_below_band = stage.size.y - stage.band.end > 3.0 * extent.y;
    let wanted =
        if is_below_band { stage.band.end + pitch / 2.0 } else { stage.size.y * at - extent.y / 2.0 };
    wanted.min(floor - extent.y).max(ceiling + pitch * 0.2)
}
