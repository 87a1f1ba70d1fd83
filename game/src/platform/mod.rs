//! What differs between a desktop and a browser. Each pair of files offers the same functions.

#[cfg_attr(not(target_family = "wasm"), path = "decoding_thread.rs")]
#[cfg_attr(target_family = "wasm", path = "decoding_page.rs")]
pub mod decoding;
/// Unit tests keep their files in memory, as a browser does.
#[cfg_attr(not(any(target_family = "wasm", test)), path = "disk.rs")]
#[cfg_attr(any(target_family = "wasm", test), path = "memory.rs")]
pub mod files;
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod host;
#[cfg(target_family = "wasm")]
pub mod page;
#[cfg_attr(not(target_family = "wasm"), path = "no_site.rs")]
pub mod site;

pub use host::*;

pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Seconds since 1970.
pub fn now() -> u64 {
    chrono::Utc::now().timestamp() as u64
}

pub fn clock_seed() -> u64 {
    chrono::Utc::now().timestamp_millis() as u64
}
