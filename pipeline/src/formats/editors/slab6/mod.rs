//! Ken Silverman's formats, of Slab6, Build and Voxlap. Z points down, and cells are listed by column.

mod column;
pub mod kv6;
pub mod kvx;
mod palette;
pub mod vox;

use super::axes::Direction::{Minus, Plus};
use super::axes::{Axes, X, Y, Z};

const AXES: Axes = Axes([Plus(X), Minus(Y), Minus(Z)]);
