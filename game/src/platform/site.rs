//! What the site does with files and with its own versions. `no_site.rs` offers the same on a desktop.
//! `game/web/page.js` is the other side.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = voxcadePage)]
extern "C" {
    /// Stores the bytes that a file has gained at `offset`. If an earlier write of the file was refused, it
    /// stores nothing and returns false.
    pub fn append(path: &str, offset: usize, bytes: Vec<u8>) -> bool;
    #[wasm_bindgen(js_name = offerFiles)]
    fn offer_to_page(names: Vec<String>, contents: Vec<JsValue>, words: &str);
    /// Lets the player choose files, which then arrive as dropped ones do. `words` is JSON.
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(words: &str);
    /// Whether a newer version of the site has been downloaded whole.
    #[wasm_bindgen(js_name = hasUpdate)]
    pub fn has_update() -> bool;
    /// Loads the page again, in that version.
    #[wasm_bindgen(js_name = takeUpdate)]
    pub fn take_update();
}

/// Lets the player download files, each a name and its bytes. `words` is JSON.
pub fn offer_files(files: Vec<(String, Vec<u8>)>, words: &str) {
    let (names, contents) = files.into_iter().map(|(name, bytes)| (name, JsValue::from(bytes))).unzip();
    offer_to_page(names, contents, words);
}
