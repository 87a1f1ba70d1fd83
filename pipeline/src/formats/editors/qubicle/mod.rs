//! Qubicle's formats. Y is up, and a part is called a matrix.

pub mod qb;
pub mod qbcl;
pub mod qbt;
pub mod qef;
mod tree;

use super::axes::Direction::{Minus, Plus};
use super::axes::{Axes, X, Y, Z};

/// Right-handed, with a model's front towards +Z.
const AXES: Axes = Axes([Minus(X), Plus(Z), Plus(Y)]);
