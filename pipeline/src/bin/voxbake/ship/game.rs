//! A pack that can stand alone. `voxcade` lends a game its own name and font, and a shipped program has neither.

use std::error::Error;
use std::path::Path;

use pipeline::{Diagnostic, MANIFEST_FILE, Options};
use serde_json::{Value, json};
use voxcade_defs::GAME_ENTRY;
use voxcade_files::{is_device_name, slug};
use voxcade_pack::{Blob, Kind, Pack, PackWriter};

/// The name under which a game with no font gets the one that new projects start with.
const LENT_FONT: &str = "voxbake-menu-font";

pub struct Game {
    pub pack: Pack,
    /// Its `game` table.
    pub settings: Value,
    pub title: String,
    /// Of its program and its data folder.
    pub name: String,
}

impl Game {
    /// `input` is the folder or the file that the pack came from.
    pub fn new(pack: Pack, input: &Path, diagnostics: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        Self::complete(pack, input, diagnostics).map_err(|cause| Diagnostic::error(input, cause))
    }

    fn complete(mut pack: Pack, input: &Path, notes: &mut Vec<Diagnostic>) -> Result<Self, Box<dyn Error>> {
        pack.verify()?;
        if !pack.entries()?.iter().any(|entry| entry.kind == Kind::Level) {
            return Err("there is no level to play; add one to a `levels` table".into());
        }
        let written = pack.text(Kind::Game, GAME_ENTRY).unwrap_or("{}");
        let mut settings = Value::Object(serde_json::from_str(written)?);
        let lacks = |key: &str| settings[key].as_str().is_none_or(str::is_empty);
        let lacks_title = lacks("title");
        let lacks_font = lacks("font");
        if lacks_title {
            let real = input.canonicalize()?;
            let title = real.file_stem().unwrap_or_default().to_string_lossy();
            let note =
                format!("`game` has no `title`, so it is called `{title}`; players' files go by the title");
            notes.push(Diagnostic::note(input, note));
            settings["title"] = title.into();
        }
        if lacks_font {
            notes.push(Diagnostic::note(input, "`game` has no `font`, so it gets the one of `voxbake init`"));
            settings["font"] = LENT_FONT.into();
        }
        if lacks_title || lacks_font {
            pack = with_settings(&pack, &settings, lacks_font)?;
        }
        let title = settings["title"].as_str().unwrap_or_default().to_owned();
        Ok(Self { pack, settings, name: program_name(&title), title })
    }
}

fn program_name(title: &str) -> String {
    let name = slug(title);
    if is_device_name(&name) { name + "-game" } else { name }
}

fn with_settings(pack: &Pack, settings: &Value, needs_font: bool) -> Result<Pack, Box<dyn Error>> {
    let mut writer = PackWriter::default();
    let mut pages = 0;
    for entry in pack.entries()?.iter().filter(|entry| entry.kind != Kind::Game) {
        writer.add(entry.kind, &entry.name, Blob::new(pack.bytes(entry.kind, &entry.name)?.to_vec()));
        pages += u32::from(entry.kind == Kind::Page);
    }
    writer.add(Kind::Game, GAME_ENTRY, Blob::new(settings.to_string().into()));
    if needs_font {
        let lender = bake_font()?;
        let mut font = lender.font(LENT_FONT)?;
        for glyph in font.glyphs.values_mut() {
            glyph.frame.page = pages;
        }
        writer.add(Kind::Font, LENT_FONT, font.encode());
        writer.add(Kind::Page, &pages.to_string(), Blob::new(lender.bytes(Kind::Page, "0")?.to_vec()));
    }
    Ok(Pack::from_vec(writer.finish()?)?)
}

/// A pack of nothing but the font, on one page.
fn bake_font() -> Result<Pack, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let sheet = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets-src/fonts/arcade.png"));
    let characters: String = (' '..='~').chain(['€']).chain('À'..='ÿ').collect();
    let rule = json!({"match": LENT_FONT, "grid": {"cell": [8, 10]}, "font": {"characters": characters}});
    let manifest = json!({"rules": [rule]});
    std::fs::write(folder.path().join(format!("{LENT_FONT}.png")), sheet)?;
    std::fs::write(folder.path().join(MANIFEST_FILE), manifest.to_string())?;
    let outcome =
        pipeline::bake(&Options { dir: folder.path().to_owned(), ..Options::default() }, &|_, _| {});
    Ok(Pack::from_vec(outcome.packs.first().ok_or("the font for its menus did not bake")?.file.to_vec()?)?)
}
