//! Compiles Luau for 64-bit ARM, in place of `mlua-sys`, which cannot be given a flag from here.
//!
//! On ARM, C++ compilers fuse products and sums unless they are told not to. Luau's `%`, `vector.dot` and
//! `math.noise` would then give other bits than on x86-64, and replays would not travel. Cargo's configuration
//! is no place for the flag, since `cargo install --git` does not read it.

use std::env;

fn main() -> Result<(), env::VarError> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_ARCH")? != "aarch64" {
        return Ok(());
    }
    // Microsoft's compiler does not fuse them.
    if env::var("CARGO_CFG_TARGET_ENV")? != "msvc" {
        add_compiler_flag("-ffp-contract=off");
    }
    let luau = luau0_src::Build::new().enable_codegen(true).build();
    if env::var("CARGO_CFG_TARGET_OS")? == "linux" {
        link_whole(&luau);
    } else {
        luau.print_cargo_metadata();
    }
    Ok(())
}

/// GNU's linker takes from a library only what has been asked for so far, and `mlua` comes after this crate.
fn link_whole(luau: &luau0_src::Artifacts) {
    println!("cargo::rustc-link-search=native={}", luau.lib_dir().display());
    for library in luau.libs() {
        println!("cargo::rustc-link-lib=static:+whole-archive={library}");
    }
    println!("cargo::rustc-link-lib=stdc++");
    if let Some(version) = luau.version() {
        println!("cargo::rustc-env=LUAU_VERSION={version}");
    }
}

#[allow(unsafe_code)]
fn add_compiler_flag(flag: &str) {
    let others = env::var("LUAU_CXXFLAGS").unwrap_or_default();
    // SAFETY: this program has one thread.
    unsafe { env::set_var("LUAU_CXXFLAGS", format!("{others} {flag}")) }
}
