//! Bakes `assets-src/` into the packs that the game embeds: the first of the manifest, and `flight`.
//! `VOXCADE_PACK` names another folder, or a ready pack. On Windows, it also gives the programs their icon.

use std::env;
use std::path::{Path, PathBuf};

use voxcade_files::Slot;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rustc-check-cfg=cfg(devices, dev, edit)");
    if env::var_os("CARGO_FEATURE_DEVICES").is_some() || env::var("CARGO_CFG_TARGET_OS")? != "linux" {
        println!("cargo::rustc-cfg=devices");
    }
    println!("cargo::rerun-if-env-changed=VOXCADE_PACK");
    // A browser fetches its pack.
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        return Ok(());
    }
    if env::var_os("CARGO_FEATURE_DEV").is_some() {
        println!("cargo::rustc-cfg=dev");
    }
    if env::var_os("CARGO_FEATURE_EDIT").is_some() {
        println!("cargo::rustc-cfg=edit");
    }
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        add_windows_icon()?;
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let source = Path::new("..").join(env::var_os("VOXCADE_PACK").unwrap_or("assets-src".into()));
    println!("cargo::rerun-if-changed={}", source.display());
    let embed = |game: &[u8], flight: &[u8]| {
        std::fs::write(out.join("slot.bin"), Slot { game, flight, name: "" }.to_vec())
    };
    if source.is_file() {
        return Ok(embed(&std::fs::read(source)?, &[])?);
    }
    let options = pipeline::Options { dir: source, cache: Some(out.join("cache")), ..Default::default() };
    let outcome = pipeline::bake(&options, &|_, _| {});
    for diagnostic in &outcome.diagnostics {
        let level = if diagnostic.is_error() { "error" } else { "warning" };
        for line in diagnostic.to_string().lines() {
            println!("cargo::{level}={line}");
        }
    }
    if let Some(game) = outcome.packs.first() {
        let flight = outcome.packs.iter().skip(1).find(|pack| pack.name == "flight");
        let flight = flight.map(|pack| pack.file.to_vec()).transpose()?;
        embed(&game.file.to_vec()?, &flight.unwrap_or_default())?;
    }
    Ok(())
}

fn add_windows_icon() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=icon/icon.ico");
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("icon/icon.ico");
    // These would be the package's name.
    resource.set("ProductName", "voxcade");
    resource.set("FileDescription", "voxcade");
    resource.compile()
}
