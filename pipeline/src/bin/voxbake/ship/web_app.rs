//! What lets a browser install a site as an app: its manifest and its icons.

use std::error::Error;

use serde_json::json;
use voxcade_files::SHIPPED_ICON;

use super::folder::File;
use super::game::Game;
use super::icon;
use super::web_version::Version;
use crate::report::escape;

const MANIFEST: &str = "manifest.json";
const SMALL_ICON: &str = "icon-192.png";
const LARGE_ICON: &str = "icon-512.png";
const MASKABLE_ICON: &str = "icon-maskable.png";
/// That of the page.
const BACKGROUND: &str = "#050716";

pub fn files(game: &Game) -> Result<Vec<File>, Box<dyn Error>> {
    let mut files = Vec::new();
    let mut icons = Vec::new();
    for (name, size, purpose, png) in [
        (SMALL_ICON, 192, "any", icon::draw_sized(game, 192)?),
        (LARGE_ICON, 512, "any", icon::draw_sized(game, 512)?),
        (MASKABLE_ICON, 512, "maskable", icon::draw_maskable(game, 512)?),
    ] {
        let file = File::new(name, png);
        icons.push(json!({
            "src": Version::address_of(&file),
            "sizes": format!("{size}x{size}"),
            "type": "image/png",
            "purpose": purpose,
        }));
        files.push(file);
    }
    // It has no `id`, which would be taken from the origin's root and so be the same for all games there.
    let manifest = json!({
        "name": game.title,
        "short_name": game.title,
        "start_url": "index.html",
        "scope": "./",
        "display": "fullscreen",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "categories": ["games"],
        "icons": icons,
    });
    files.push(File::new(MANIFEST, format!("{manifest:#}\n")));
    Ok(files)
}

/// For the page's head. The manifest keeps one address, at which an installed app looks for changes.
pub fn tags(title: &str, version: &Version) -> String {
    [
        format!(r#"<link rel="icon" href="{SHIPPED_ICON}">"#),
        format!(r#"<link rel="apple-touch-icon" href="{}">"#, version.address(MASKABLE_ICON)),
        format!(r#"<link rel="manifest" href="{MANIFEST}">"#),
        format!(r#"<meta name="apple-mobile-web-app-title" content="{}">"#, escape(title)),
    ]
    .join("\n")
}
