//! The programs of another system, under Wine or qemu, beside those of this one.
//! `OTHER_PROGRAMS` names their folder, and `OTHER_RUNNER` the words that start one.
#![allow(clippy::unwrap_used)]

mod other;

// One topic each.
mod baking;
mod playing;
mod scripts;
mod windows;
