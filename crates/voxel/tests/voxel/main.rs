//! Tests of the meshers and of `.vox` files.
#![allow(clippy::unwrap_used)]

mod chunks;
mod corpus;
mod files;
mod limits;
mod meshers;
mod rigs;
