//! The settings of the tools.

use super::patterns::PatternOptions;
use super::sculpting::SculptKind;
use super::text::Lettering;

#[derive(Clone, Debug)]
pub struct Options {
    /// The width of the brush and of lines.
    pub size: i32,
    /// The width of the brushes that sculpt and that paint patterns.
    pub broad_size: i32,
    /// Whether the brush is a ball instead of a cube.
    pub is_round: bool,
    /// The least thickness of a box.
    pub depth: i32,
    /// The height of a cylinder.
    pub length: i32,
    /// Whether a fill or an extrusion stops at another colour.
    pub same_color: bool,
    pub sculpt: SculptKind,
    pub pattern: PatternOptions,
    /// The palette entry at which the ramp from the present colour ends.
    pub ramp_end: Option<u8>,
    pub lettering: Lettering,
    /// Whether text stands up on a level face.
    pub is_upright: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: 1,
            broad_size: 7,
            is_round: true,
            depth: 1,
            length: 4,
            same_color: true,
            sculpt: SculptKind::Inflate,
            pattern: PatternOptions::default(),
            ramp_end: None,
            lettering: Lettering::default(),
            is_upright: true,
        }
    }
}
