//! Colours as text, and the palette of a new document: a row of greys, then fifteen ramps from dark to light.

const ROW_LENGTH: usize = 16;

struct Ramp {
    /// Degrees on the colour wheel.
    hue: f32,
    saturation: f32,
}

const RAMPS: [Ramp; 15] = [
    Ramp { hue: 355.0, saturation: 0.8 },
    Ramp { hue: 18.0, saturation: 0.85 },
    Ramp { hue: 38.0, saturation: 0.9 },
    Ramp { hue: 55.0, saturation: 0.8 },
    Ramp { hue: 90.0, saturation: 0.7 },
    Ramp { hue: 135.0, saturation: 0.65 },
    Ramp { hue: 168.0, saturation: 0.75 },
    Ramp { hue: 192.0, saturation: 0.8 },
    Ramp { hue: 214.0, saturation: 0.75 },
    Ramp { hue: 245.0, saturation: 0.6 },
    Ramp { hue: 280.0, saturation: 0.6 },
    Ramp { hue: 322.0, saturation: 0.65 },
    Ramp { hue: 24.0, saturation: 0.45 },
    Ramp { hue: 80.0, saturation: 0.28 },
    Ramp { hue: 218.0, saturation: 0.25 },
];

impl Ramp {
    /// `step` is 0 for the darkest and 1 for the lightest.
    fn color(&self, step: f32) -> [u8; 4] {
        // Shadows lean towards blue and lights towards yellow, as painters' ramps do.
        let warmth = if (60.0..240.0).contains(&self.hue) { -1.0 } else { 1.0 };
        let hue = self.hue + warmth * (step - 0.5) * 22.0;
        from_hsl(hue, self.saturation, 0.12 + 0.78 * step)
    }
}

fn from_hsl(hue: f32, saturation: f32, lightness: f32) -> [u8; 4] {
    let swing = saturation * lightness.min(1.0 - lightness);
    let channel = |offset: f32| {
        let sector = (offset + hue / 30.0).rem_euclid(12.0);
        let share = lightness - swing * (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0);
        (share * 255.0 + 0.5) as u8
    };
    [channel(0.0), channel(8.0), channel(4.0), 255]
}

pub fn starting_colors() -> [[u8; 4]; 256] {
    std::array::from_fn(|index| {
        let row = index / ROW_LENGTH;
        let column = index % ROW_LENGTH;
        if row == 0 {
            let grey = (column.saturating_sub(1) * 255 / 14) as u8;
            [grey, grey, grey, 255]
        } else {
            RAMPS[row - 1].color(column as f32 / 15.0)
        }
    })
}

/// As `#rrggbb`.
pub fn hex_color([r, g, b]: [u8; 3]) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}
