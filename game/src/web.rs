//! The way in from a browser. `game/web/page.js` calls these, in the order in which they stand.

use std::path::Path;

use voxcade_pack::Pack;
use voxcade_sim::{Replay, Save};
use wasm_bindgen::prelude::*;

use crate::app::App;
use crate::failure::Failure;
use crate::notices::or_notice;
use crate::packs::Packs;
use crate::platform::{self, files, page};
use crate::store::migration::OldFiles;
use crate::window;

/// A dropped pack is held, checked, and copied beside its saves, all within a page's 4 GiB.
const LARGEST_DROP: f64 = (256 << 20) as f64;

/// Takes the game's pack, and returns its title, which its stored files go by.
#[wasm_bindgen(js_name = loadPack)]
pub fn load_pack(bytes: Vec<u8>) -> Result<String, JsError> {
    std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
    let load = || {
        let pack =
            Pack::from_vec(bytes).map_err(|error| Failure::in_file(Path::new("game.vxpack"), error))?;
        platform::set_embedded_pack(pack);
        Packs::default().load()
    };
    match load() {
        Ok(content) => Ok(content.game.title.to_string()),
        Err(failure) => Err(JsError::new(&failure.to_string())),
    }
}

/// Hands over a stored file: at the start, and whenever another tab writes or deletes one.
#[wasm_bindgen(js_name = mirrorFile)]
pub fn mirror_file(path: &str, bytes: Option<Vec<u8>>) {
    files::mirror(Path::new(path), bytes);
}

/// Hands over what another tab has appended to a file.
#[wasm_bindgen(js_name = mirrorPiece)]
pub fn mirror_piece(path: &str, offset: usize, bytes: &[u8]) {
    files::mirror_piece(Path::new(path), offset, bytes);
}

/// What release 0.1.0 stored under one address.
#[wasm_bindgen]
#[derive(Default)]
pub struct OldStore(OldFiles);

#[wasm_bindgen]
impl OldStore {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.0.insert(path.into(), bytes);
    }

    #[wasm_bindgen(js_name = isOf)]
    pub fn is_of(&self, game: &str) -> bool {
        self.0.are_of(game)
    }

    /// Adds its files to the present ones, and says whether that worked.
    pub fn merge(&self, game: &str) -> bool {
        or_notice(self.0.merge(game)).is_some()
    }
}

#[wasm_bindgen]
pub fn start() {
    if let Err(failure) = window::open(|| App::new(Packs::default(), None), None) {
        page::fail(&failure.to_string());
    }
}

/// Why a dropped file is not worth reading, from its first eight bytes and its size.
#[wasm_bindgen(js_name = dropRefusal)]
pub fn drop_refusal(magic: &[u8], size: f64) -> Option<String> {
    let is_ours = magic == b"VXPACK\r\n" || Save::recognizes(magic) || Replay::recognizes(magic);
    if !is_ours {
        Some("it is not a Voxcade pack, save or replay".to_owned())
    } else if size > LARGEST_DROP {
        Some("it is larger than the limit of 256 MiB for a browser".to_owned())
    } else {
        None
    }
}

#[wasm_bindgen(js_name = dropFile)]
pub fn drop_file(name: &str, bytes: Vec<u8>) {
    platform::add_dropped_file(name.into(), bytes);
}
