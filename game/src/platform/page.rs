//! What the page does for the game. `game/web/page.js` is the other side.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = voxcadePage)]
extern "C" {
    pub fn canvas() -> web_sys::HtmlCanvasElement;
    /// Stores a file, or with no bytes deletes it.
    pub fn store(path: &str, bytes: Option<Vec<u8>>);
    /// Tells of a picture that has been shown, with a line that describes it.
    pub fn shown(title: &str);
    pub fn fail(message: &str);
    pub fn vibrate(milliseconds: f32);
    #[wasm_bindgen(js_name = hasGesture)]
    pub fn has_gesture() -> bool;
    /// `None` where a page cannot fill the screen.
    #[wasm_bindgen(js_name = isFullscreen)]
    pub fn is_fullscreen() -> Option<bool>;
    #[wasm_bindgen(js_name = toggleFullscreen)]
    pub fn toggle_fullscreen();
    /// Names the keys that fly the ship now, which the browser must not take for its shortcuts.
    #[wasm_bindgen(js_name = claimKeys)]
    pub fn claim_keys(keys: Vec<String>);
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub fn is_touch_screen() -> bool;
    /// In CSS pixels, the canvas's width and height and its insets from the left clockwise. Then the degrees by
    /// which the screen is turned.
    #[wasm_bindgen(js_name = measureViewport)]
    pub fn measure_viewport() -> Vec<f32>;
    /// Tells what can be pressed and where, as JSON.
    #[wasm_bindgen(js_name = showTargets)]
    pub fn show_targets(targets: &str);
    #[wasm_bindgen(js_name = openStream)]
    pub fn open_stream(file: &[u8], loop_start: Option<u32>, end: u32) -> SoundStream;
}

#[wasm_bindgen]
extern "C" {
    pub type SoundStream;
    #[wasm_bindgen(method)]
    pub fn take(this: &SoundStream) -> Option<Vec<i16>>;
    #[wasm_bindgen(method)]
    pub fn close(this: &SoundStream);
}
