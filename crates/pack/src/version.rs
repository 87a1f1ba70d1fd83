//! The version of the format.

/// The newest version of the format, which is the one that this release writes.
pub const FORMAT_VERSION: u32 = 1;
