//! Animated PNG and GIF files.
