//! Tests of the meshers and of `.vox` files.
#![allow(clippy::unwrap_used)]

mod corpus;
mod files;
mod meshers;
