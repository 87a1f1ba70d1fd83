//! What the page is told of the game, and the game of the page.

use glam::Vec2;
use serde_json::{Value, json};

use crate::app::App;
use crate::controls::Half;
use crate::platform::page;

/// On a phone, even the first picture is for fingers.
pub fn prepared(mut app: App) -> App {
    if page::is_touch_screen() {
        app.expect_fingers();
    }
    app
}

/// The title changes whenever a screen opens or closes, and with it the keys that the game needs.
pub fn tell_title(app: &App, title: &str) {
    let mut keys = Vec::new();
    if app.is_flying() {
        let halves = if app.players() > 1 { &Half::ALL[..] } else { &[] };
        for half in halves.iter().copied().map(Some).chain([None]) {
            let bindings = app.bindings().for_half(half);
            keys.extend(
                bindings
                    .controls()
                    .into_iter()
                    .flat_map(|control| bindings.of(control))
                    .map(|key| key.to_string()),
            );
        }
    }
    page::claim_keys(keys);
    page::shown(title);
}

pub fn tell_targets(app: &App, pixels_a_point: f32) {
    let mut targets = Vec::new();
    for (name, area) in app.targets() {
        let Vec2 { x, y } = area.corner / pixels_a_point;
        let Vec2 { x: width, y: height } = area.extent / pixels_a_point;
        targets.push(json!({"name": name, "x": x, "y": y, "width": width, "height": height}));
    }
    page::show_targets(&Value::from(targets).to_string());
}
