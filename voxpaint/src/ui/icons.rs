//! Icons, as strokes on a grid of 16: `x,y x,y …` is a line, `o x,y r` a circle, and `;` parts them.

use eframe::egui::{self, Color32, Pos2, Rect, Response, Stroke, Ui, Vec2};

pub const BIN: &str = "2,4 14,4;6,4 6,2 10,2 10,4;4,4 5,14 11,14 12,4";
pub const BONE: &str = "o 3,13 1.8;o 6,4 1.8;o 13.5,6.5 1.5;3.6,11.2 5.4,5.8;7.8,4.6 12,6";
pub const BOX: &str = "8,1 14,4 14,12 8,15 2,12 2,4 8,1;2,4 8,7 14,4;8,7 8,15";
pub const BRUSH: &str = "2,14 3,10 11,2 14,5 6,13 2,14;9,4 12,7";
pub const BUCKET: &str = "6,1 12,8 7,13 1,8 7,2;1,8 12,8;o 14,13 1.3";
pub const CAMERA: &str = "1,5 4.5,5 6,2.5 10,2.5 11.5,5 15,5 15,13.5 1,13.5 1,5;o 8,9 2.6";
pub const COPY: &str = "2,5 11,5 11,14 2,14 2,5;5,5 5,2 14,2 14,11 11,11";
pub const CROSS: &str = "4,4 12,12;12,4 4,12";
pub const CYLINDER: &str = "3,4 5,2 11,2 13,4 11,6 5,6 3,4 3,12 5,14 11,14 13,12 13,4";
pub const DROP: &str = "8,1 12,8 12.5,11 11,14 8,15 5,14 3.5,11 4,8 8,1";
pub const ERASER: &str = "6,14 1,10 9,2 15,7 8,14 6,14 15,14;5,6 11,11";
pub const EXTRUDE: &str = "6,9 1,12 8,15 15,12 10,9;8,12 8,1;5,4 8,1 11,4";
pub const EYE: &str = "1,8 4,5 8,3.5 12,5 15,8 12,11 8,12.5 4,11 1,8;o 8,8 1.6";
pub const EYE_SHUT: &str = "2,7 5,10 11,10 14,7;4,9 3,12;8,10 8,13;12,9 13,12";
pub const FACE: &str =
    "8,2 15,6 8,10 1,6 8,2;4.5,4 11.5,8;11.5,4 4.5,8;1,9 1,11 3,12;6,14 8,15 10,14;13,12 15,11 15,9";
pub const FOLDED: &str = "6,3 11,8 6,13";
pub const FOLDER: &str = "1,3 6,3 8,5 15,5 15,13 1,13 1,3";
pub const FRAME: &str = "2,6 2,2 6,2;10,2 14,2 14,6;14,10 14,14 10,14;6,14 2,14 2,10;o 8,8 1.5";
pub const GIZMO: &str = "6,10 6,1;3.5,3.5 6,1 8.5,3.5;6,10 15,10;12.5,7.5 15,10 12.5,12.5;6,10 1.5,14.5;1.5,11.5 1.5,14.5 4.5,14.5";
pub const GRADIENT: &str = "1,3 15,3 15,13 1,13 1,3;2.5,3 2.5,13;4,3 4,13;6.5,3 6.5,13;10,3 10,13";
pub const GRID: &str = "1,5 15,5;1,11 15,11;5,1 5,15;11,1 11,15";
pub const KEY: &str = "8,2 14,8 8,14 2,8 8,2";
pub const LASSO: &str = "5,10 2,8 1.5,5.5 4,3 8,2 12,3 14.5,5.5 13,9 9,10.5 5,10 4,12 6,15";
pub const LINE: &str = "4,12 12,4;o 3,13 1.5;o 13,3 1.5";
pub const LINK: &str = "7,5 3,5 1,7 1,9 3,11 7,11;9,5 13,5 15,7 15,9 13,11 9,11;5,8 11,8";
pub const LOCK: &str = "3,7 13,7 13,14 3,14 3,7;5,7 5,4 7,2 9,2 11,4 11,7";
pub const LOCK_OPEN: &str = "3,8 13,8 13,14 3,14 3,8;5,8 5,3 7,1 9,1 11,3";
pub const MASK: &str = "1,2 15,2 15,14 1,14 1,2;o 8,8 3.5";
pub const MERGE: &str = "2,2 14,2;8,14 8,5;4,9 8,5 12,9";
pub const MOVE: &str = "8,1 8,15;1,8 15,8;6,3 8,1 10,3;6,13 8,15 10,13;3,6 1,8 3,10;13,6 15,8 13,10";
pub const NEXT: &str = "3,3 10,8 3,13 3,3;13,3 13,13";
pub const ONION: &str = "o 6,8 4.5;o 10,8 4.5";
pub const PARTS: &str = "1,2 7,2 7,14 1,14 1,2;9,2 15,2 15,14 9,14 9,2;3,10 6,7 10,9 13,6";
pub const PATTERN: &str =
    "o 3,3 0.9;o 13,3 0.9;o 8,5.5 0.9;o 3,9 0.9;o 13,9 0.9;o 8,11 0.9;o 4,14 0.9;o 13,14 0.9";
pub const PIN: &str = "8,15 4,8 3.5,5 5,2 8,1 11,2 12.5,5 12,8 8,15;o 8,6 1.4";
pub const PIVOT: &str = "o 8,8 4.5;8,1 8,6;8,10 8,15;1,8 6,8;10,8 15,8";
pub const PLAY: &str = "4,2 13,8 4,14 4,2";
pub const PLUS: &str = "8,2 8,14;2,8 14,8";
pub const PREVIOUS: &str = "13,3 6,8 13,13 13,3;3,3 3,13";
pub const RADIAL: &str = "8,1 8,6;8,10 8,15;2,4.5 6.3,7;9.7,9 14,11.5;14,4.5 9.7,7;6.3,9 2,11.5";
pub const RECORD: &str = "o 8,8 6;o 8,8 2.6;o 8,8 1.5;o 8,8 0.5";
pub const SCULPT: &str =
    "1,14 3,13 5,9 6.5,7.5 8,7 9.5,7.5 11,9 13,13 15,14;8,4.5 8,1;3,6 1.5,3.5;13,6 14.5,3.5";
pub const SEARCH: &str = "o 7,7 4.5;10.5,10.5 15,15";
pub const SELECT_BOX: &str = "6,2 8,1 10,2;12,3 14,4 14,6;14,10 14,12 12,13;10,14 8,15 6,14;4,13 2,12 2,10;2,6 2,4 4,3;6,6 8,7 10,6;8,7 8,10";
pub const SELECT_COLOR: &str = "o 4,4 2.3;o 12,6 2.3;o 6,12 2.3;11,12 13,14 15.5,10";
pub const SELECT_RECTANGLE: &str =
    "1,6 1,3 4,3;6.5,3 9.5,3;12,3 15,3 15,6;15,10 15,13 12,13;9.5,13 6.5,13;4,13 1,13 1,10";
pub const SLICE: &str = "1,7 8,4 15,7 8,10 1,7;1,11 8,14 15,11";
pub const SHELF: &str =
    "1,2 7,2 7,7 1,7 1,2;9,2 15,2 15,7 9,7 9,2;1,9 7,9 7,14 1,14 1,9;9,9 15,9 15,14 9,14 9,9";
pub const SOLO: &str = "o 8,8 6.5;o 8,8 2";
pub const SPHERE: &str = "o 8,8 6.5;1.5,8 4,10 8,10.7 12,10 14.5,8";
pub const STAMP: &str = "2,9 14,9 14,12 2,12 2,9;7,9 7,6;9,9 9,6;o 8,3.5 2.4;3,15 13,15";
pub const SUN: &str =
    "o 8,8 3;8,1 8,3;8,13 8,15;1,8 3,8;13,8 15,8;3,3 4.4,4.4;11.6,11.6 13,13;13,3 11.6,4.4;4.4,11.6 3,13";
pub const SWAP: &str = "2,5 14,5;11,2 14,5 11,8;14,11 2,11;5,8 2,11 5,14";
pub const TEXT: &str = "2,5 2,2 14,2 14,5;8,2 8,14;5,14 11,14";
pub const UNFOLDED: &str = "3,6 8,11 13,6";
pub const UP: &str = "8,14 8,2;3,7 8,2 13,7";
pub const WAND: &str = "2,14 10,6;12,1 12,3;13,4 15,4;8,2 9,3;13,7 14,8;11,4 12,5";

fn parse_point(word: &str) -> Option<Vec2> {
    let (x, y) = word.split_once(',')?;
    Some(Vec2::new(x.parse().ok()?, y.parse().ok()?))
}

/// The centre and the radius.
fn parse_circle(figure: &str) -> Option<(Vec2, f32)> {
    let (centre, radius) = figure.strip_prefix("o ")?.split_once(' ')?;
    Some((parse_point(centre)?, radius.parse().ok()?))
}

pub fn paint(painter: &egui::Painter, icon: &str, rect: Rect, color: Color32) {
    let scale = rect.width() / 16.0;
    let stroke = Stroke::new(1.3, color);
    let placed = |point: Vec2| rect.min + point * scale;
    for figure in icon.split(';') {
        if let Some((centre, radius)) = parse_circle(figure) {
            painter.circle_stroke(placed(centre), radius * scale, stroke);
            continue;
        }
        let points: Vec<Pos2> = figure.split(' ').filter_map(parse_point).map(placed).collect();
        for &ends in points.array_windows() {
            painter.line_segment(ends, stroke);
        }
    }
}

/// A button with an icon, some text or both. `name` is what screen readers and tests call it.
pub fn button(ui: &mut Ui, icon: &str, text: &str, name: &str, is_on: bool, size: Vec2) -> Response {
    let response = ui.add_sized(size, egui::Button::new("").selected(is_on).frame(size.x > 18.0));
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_on, name));
    let color = if is_on { Color32::WHITE } else { ui.style().interact(&response).text_color() };
    let label = ui.painter().layout_no_wrap(text.to_owned(), egui::FontId::proportional(13.0), color);
    let side = if icon.is_empty() { 0.0 } else { (size.y * 0.6).clamp(13.0, 18.0) };
    let gap = if icon.is_empty() || text.is_empty() { 0.0 } else { 5.0 };
    let left = response.rect.center() - Vec2::X * (side + gap + label.size().x) / 2.0;
    paint(ui.painter(), icon, Rect::from_min_size(left - Vec2::Y * side / 2.0, Vec2::splat(side)), color);
    ui.painter().galley(left + Vec2::new(side + gap, -label.size().y / 2.0), label, color);
    response
}
