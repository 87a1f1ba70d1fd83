//! What can be picked in the panel, and the shapes of keys.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use voxcade_voxel::Ease;

use crate::KeyId;
use crate::ui::style::WARNING;

pub enum Target {
    /// All that lie at one time of a row.
    Keys(Vec<KeyId>),
    /// One of the three numbers of a key.
    Value { key: KeyId, axis: usize },
    /// Its place among the clip's events.
    Event(usize),
}

pub struct Mark {
    pub position: Pos2,
    pub target: Target,
}

impl Target {
    pub fn keys(&self) -> &[KeyId] {
        match self {
            Self::Keys(keys) => keys,
            Self::Value { key, .. } => std::slice::from_ref(key),
            Self::Event(_) => &[],
        }
    }
}

/// A diamond if it is linear, a square if it steps, and round if it eases.
pub fn paint_key(painter: &Painter, at: Pos2, radius: f32, ease: Ease, color: Color32, is_selected: bool) {
    let fill = if is_selected { WARNING } else { color };
    let rim = Stroke::new(1.0, Color32::from_black_alpha(200));
    painter.add(match ease {
        Ease::Linear => Shape::convex_polygon(diamond(at, radius), fill, rim),
        Ease::Step => Shape::rect_filled(Rect::from_center_size(at, Vec2::splat(1.4 * radius)), 0.0, fill),
        _ => Shape::circle_filled(at, 0.8 * radius, fill),
    });
}

pub fn diamond(at: Pos2, radius: f32) -> Vec<Pos2> {
    [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)]
        .map(|corner| at + corner * radius)
        .into()
}
