//! Choosing a panel's form, scale and place, so that it fits the safe area.
//!
//! For keys and a mouse it shrinks until all of it shows. For a finger its rows cannot shrink, so it takes the
//! first form in which all of it shows, and scrolls if there is none.

use glam::{Vec2, vec2};

use super::contents::{Panel, Place};
use super::layout::{Form, Layout, Terms, least_width};
use crate::stage::pen::Pen;
use crate::stage::rect::Rect;

/// Around the inside, in lines of small text.
const MARGIN: f32 = 1.6;
const TOUCHED_MARGIN: Vec2 = vec2(1.4, 1.0);
/// The share of its room that a panel may take.
const FILL: f32 = 0.98;
/// The heights in points that are tried for a line of text under a finger.
const TOUCHED_LINES: [f32; 2] = [14.0, 11.0];
/// A wider form is not worth text with a line of fewer points than this.
const LEAST_LINE: f32 = 9.5;
/// In pixels, so that rounding leaves no row short of a finger.
const SLACK: f32 = 0.01;

/// A panel in the picture. Its own lengths are in pixels.
pub struct Fit {
    pub layout: Layout,
    pub scale: f32,
    pub frame: Rect,
    pub margin: Vec2,
    /// How much of the body is out of sight.
    pub overflow: f32,
}

impl Fit {
    pub fn new(panel: &Panel, pen: &Pen) -> Self {
        if pen.stage.is_touched { for_finger(panel, pen) } else { shrunk(panel, pen) }
    }
}

fn is_upright(pen: &Pen) -> bool {
    pen.stage.size.x < pen.stage.size.y
}

fn placed(panel: &Panel, pen: &Pen, room: Rect, extent: Vec2) -> Rect {
    let size = pen.stage.size;
    let anchor = match panel.place {
        Place::Middle => Vec2::splat(0.5),
        Place::Aside if !is_upright(pen) => vec2(0.9, 0.5),
        // A finger's rows are so tall that they would cover the exhibit.
        Place::Aside if pen.stage.is_touched => vec2(0.5, 0.98),
        Place::Low if size.x > 1.5 * size.y => vec2(0.03, 0.9),
        Place::Low | Place::Aside => vec2(0.5, 0.86),
    };
    Rect::new((room.corner + (room.extent - extent) * anchor).round(), extent)
}

fn shrunk(panel: &Panel, pen: &Pen) -> Fit {
    let room = pen.stage.safe_area();
    let terms =
        Terms { form: Form::Stacked, is_upright: is_upright(pen), finger: 0.0, most_width: f32::INFINITY };
    let layout = Layout::new(panel, pen, terms);
    let margin = Vec2::splat(MARGIN * pen.height());
    let extent = layout.extent() + 2.0 * margin;
    let scale = pen.small().min((room.extent * FILL / extent).min_element());
    Fit {
        layout,
        scale,
        frame: placed(panel, pen, room, extent * scale),
        margin: margin * scale,
        overflow: 0.0,
    }
}

fn for_finger(panel: &Panel, pen: &Pen) -> Fit {
    let scale_of = |points: f32| points * pen.stage.viewport.pixels_a_point / pen.height();
    let scales = TOUCHED_LINES.map(|points| scale_of(points).max(pen.small()));
    let [larger, smaller] = scales;
    if panel.place == Place::Aside && pen.stage.exhibit_headroom.is_some() {
        // It must leave the exhibit in view.
        return in_form(panel, pen, Form::Stacked, smaller);
    }
    let mut best = in_form(panel, pen, Form::Stacked, larger);
    for scale in scales {
        for &form in forms(panel, pen) {
            if best.overflow == 0.0 {
                return best;
            }
            let fit = in_form(panel, pen, form, scale);
            let is_legible = form == Form::Stacked || fit.scale >= scale_of(LEAST_LINE);
            // Where it must scroll anyway, smaller text has to save a row to be worth it.
            let saves_enough = fit.overflow == 0.0 || fit.overflow + pen.stage.least_target() < best.overflow;
            if is_legible && saves_enough {
                best = fit;
            }
        }
    }
    best
}

/// The plainest first.
fn forms(panel: &Panel, pen: &Pen) -> &'static [Form] {
    if is_upright(pen) {
        &[Form::Stacked]
    } else if panel.lines.is_empty() || panel.key_count > 0 {
        &[Form::Stacked, Form::Columns]
    } else {
        &[Form::Stacked, Form::Split, Form::Columns]
    }
}

fn in_form(panel: &Panel, pen: &Pen, form: Form, most_scale: f32) -> Fit {
    let safe_area = pen.stage.safe_area();
    let headroom = pen.stage.exhibit_headroom.unwrap_or_default();
    let room = safe_area.below(safe_area.point(Vec2::splat(headroom)).y);
    let most = room.extent * FILL;
    let margin = TOUCHED_MARGIN * pen.height();
    let scale = most_scale.min(most.x / (least_width(panel, pen, form) + 2.0 * margin.x));
    let terms = Terms {
        form,
        is_upright: is_upright(pen),
        finger: (pen.stage.least_target() + SLACK) / scale,
        most_width: most.x / scale - 2.0 * margin.x,
    };
    let layout = Layout::new(panel, pen, terms);
    let whole = (layout.extent() + 2.0 * margin) * scale;
    // However long the hint is, a row shows.
    let most_overflow = (layout.body_height * scale - pen.stage.least_target()).max(0.0);
    let overflow = (whole.y - most.y).max(0.0).min(most_overflow);
    let frame = placed(panel, pen, room, whole - Vec2::Y * overflow);
    Fit { layout, scale, frame, margin: margin * scale, overflow }
}
