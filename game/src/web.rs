//! The program in a browser. `game/web/` has the page that loads it.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use voxcade_pack::Pack;
use wasm_bindgen::prelude::*;

use crate::app::App;
use crate::packs::Packs;
use crate::store::files;
use crate::{Failure, window};

/// What the page does for the game.
pub mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = voxcadePage)]
    extern "C" {
        pub fn canvas() -> web_sys::HtmlCanvasElement;
        /// Stores a file, or with no bytes deletes it.
        pub fn keep(path: &str, bytes: Option<Vec<u8>>);
        /// Tells of a picture that has been shown, with a line that describes it.
        pub fn shown(title: &str);
        pub fn fail(message: &str);
        pub fn vibrate(milliseconds: f32);
        #[wasm_bindgen(js_name = hasGesture)]
        pub fn has_gesture() -> bool;
    }
}

thread_local! {
    static PACK: OnceCell<Arc<Pack>> = const { OnceCell::new() };
    static DROPPED: RefCell<Vec<PathBuf>> = RefCell::default();
}

/// The pack that the page fetched.
pub fn pack() -> Result<Arc<Pack>, Failure> {
    PACK.with(|pack| pack.get().cloned()).ok_or_else(|| Failure("no pack has been loaded".to_owned()))
}

/// Hands over a file that the page has kept. It comes before `start`.
#[wasm_bindgen]
pub fn restore(path: &str, bytes: Vec<u8>) {
    files::hold(Path::new(path), bytes);
}

#[wasm_bindgen]
pub fn start(pack: Vec<u8>) {
    std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
    let started = Pack::from_vec(pack)
        .map_err(|error| Failure::in_file(Path::new("game.vxpack"), error))
        .and_then(|pack| {
            PACK.with(|own| own.set(Arc::new(pack)).ok());
            window::open(|| App::new(Packs::default(), None), None)
        });
    started.unwrap_or_else(|failure| page::fail(&failure.0));
}

/// Hands over a file that was dropped on the page.
#[wasm_bindgen(js_name = dropFile)]
pub fn drop_file(name: &str, bytes: Vec<u8>) {
    let path = Path::new("dropped").join(name);
    files::hold(&path, bytes);
    DROPPED.with_borrow_mut(|dropped| dropped.push(path));
}

/// Passes on what the page has brought, and says whether it may make sound yet.
pub fn serve(app: &mut App) -> bool {
    DROPPED.take().iter().for_each(|path| app.take_file(path));
    page::has_gesture()
}
