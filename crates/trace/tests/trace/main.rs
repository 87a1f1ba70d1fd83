//! The tracer against light that can be worked out by hand.

mod light;
mod pictures;
mod studio;
