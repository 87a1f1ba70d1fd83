//! The settings of the tools.

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The width of the brush and of lines.
    pub size: i32,
    /// Whether the brush is a ball instead of a cube.
    pub is_round: bool,
    /// The least thickness of a box.
    pub depth: i32,
    /// The height of a cylinder.
    pub length: i32,
    /// Whether a fill or an extrusion stops at another colour.
    pub same_color: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { size: 1, is_round: true, depth: 1, length: 4, same_color: true }
    }
}
