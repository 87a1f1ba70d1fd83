//! How the items of an accessor are laid out.

use serde_json::{Value, json};

pub const VERTEX_BUFFER: u32 = 34962;
pub const INDEX_BUFFER: u32 = 34963;

const BYTE: u32 = 5120;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layout {
    component: u32,
    /// Components an item.
    pub width: usize,
    /// Whether the highest whole number stands for 1.
    is_normalized: bool,
    /// None for the keys of an animation.
    pub target: Option<u32>,
}

impl Layout {
    pub const INDICES: Self = Self::new(UNSIGNED_INT, 1, Some(INDEX_BUFFER));
    pub const SHORT_INDICES: Self = Self::new(UNSIGNED_SHORT, 1, Some(INDEX_BUFFER));
    /// Points of a shape's grid.
    pub const GRID_POINTS: Self = Self::new(UNSIGNED_SHORT, 3, Some(VERTEX_BUFFER));
    pub const BYTE_NORMALS: Self = Self { is_normalized: true, ..Self::new(BYTE, 3, Some(VERTEX_BUFFER)) };

    const fn new(component: u32, width: usize, target: Option<u32>) -> Self {
        Self { component, width, is_normalized: false, target }
    }

    pub fn float_attribute(width: usize) -> Self {
        Self::new(FLOAT, width, Some(VERTEX_BUFFER))
    }

    /// Numbers from 0 to 1, in 16 bits.
    pub fn share_attribute(width: usize) -> Self {
        Self { is_normalized: true, ..Self::new(UNSIGNED_SHORT, width, Some(VERTEX_BUFFER)) }
    }

    pub fn keys(width: usize) -> Self {
        Self::new(FLOAT, width, None)
    }

    /// An accessor that does not have its view yet.
    pub fn accessor(self, count: usize) -> Value {
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][self.width - 1];
        let mut accessor = json!({"componentType": self.component, "count": count, "type": kind});
        if self.is_normalized {
            accessor["normalized"] = true.into();
        }
        accessor
    }
}
