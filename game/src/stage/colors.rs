//! The colours of the HUD and the menus.

pub type Rgba = [u8; 4];

pub const WHITE: Rgba = [255; 4];
pub const BLACK: Rgba = [0, 0, 0, 255];
pub const MUTED: Rgba = [150, 196, 214, 255];
pub const GOLD: Rgba = [255, 214, 92, 255];
pub const CYAN: Rgba = [88, 224, 240, 255];
pub const NAVY: Rgba = [26, 62, 110, 255];
pub const DARK: Rgba = [6, 8, 18, 250];

/// A colour with a share of its opacity.
pub fn faded([r, g, b, a]: Rgba, share: f32) -> Rgba {
    [r, g, b, (f32::from(a) * share.clamp(0.0, 1.0)) as u8]
}
