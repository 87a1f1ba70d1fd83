//! Bakes `assets-src/` into the pack that the game embeds. `VOXCADE_PACK` names a ready pack instead.

use std::env;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rustc-check-cfg=cfg(devices)");
    if env::var_os("CARGO_FEATURE_DEVICES").is_some() || env::var("CARGO_CFG_TARGET_OS")? != "linux" {
        println!("cargo::rustc-cfg=devices");
    }
    println!("cargo::rerun-if-env-changed=VOXCADE_PACK");
    // A browser fetches its pack.
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        return Ok(());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let source = Path::new("..").join(env::var_os("VOXCADE_PACK").unwrap_or("assets-src".into()));
    println!("cargo::rerun-if-changed={}", source.display());
    if source.is_file() {
        std::fs::copy(source, out.join("embedded.vxpack"))?;
        return Ok(());
    }
    let outcome = pipeline::bake(
        &pipeline::Options { dir: source, cache: Some(out.join("cache")), ..Default::default() },
        &|_, _| {},
    );
    for diagnostic in &outcome.diagnostics {
        let level = if diagnostic.is_error() { "error" } else { "warning" };
        diagnostic.to_string().lines().for_each(|line| println!("cargo::{level}={line}"));
    }
    outcome
        .packs
        .first()
        .map_or(Ok(()), |pack| Ok(std::fs::write(out.join("embedded.vxpack"), pack.file.to_vec()?)?))
}
