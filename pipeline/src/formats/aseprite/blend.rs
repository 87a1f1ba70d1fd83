//! Blend modes. The formulas are those of the W3C's "Compositing and Blending", rounded at each step as
//! Aseprite rounds them, so that a pixel comes out as the artist saw it.

type Pixel = [u8; 4];
/// Red, green and blue from 0 to 1.
type Color = [f64; 3];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

impl BlendMode {
    /// The mode that a file stores as `number`.
    pub fn from_number(number: u16) -> Option<Self> {
        use BlendMode::*;
        #[rustfmt::skip]
        let modes = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
            Difference, Exclusion, Hue, Saturation, Color, Luminosity, Addition, Subtract, Divide,
        ];
        modes.get(usize::from(number)).copied()
    }

    /// Whether a greyscale sprite treats it as normal.
    pub fn needs_color(self) -> bool {
        matches!(self, Self::Hue | Self::Saturation | Self::Color | Self::Luminosity)
    }

    /// Lays `source` on `backdrop`. The mode counts for as much as the backdrop is opaque.
    pub fn blend(self, backdrop: Pixel, source: Pixel, opacity: u8) -> Pixel {
        let plain = over(backdrop, source, opacity);
        if self == Self::Normal || backdrop[3] == 0 {
            return plain;
        }
        let [red, green, blue] = self.mix(backdrop, source);
        let mixed = over(backdrop, [red, green, blue, source[3]], opacity);
        let overlap = product(backdrop[3], product(source[3], opacity));
        towards(towards(plain, mixed, backdrop[3]), mixed, overlap)
    }

    /// The colour where both are opaque.
    fn mix(self, backdrop: Pixel, source: Pixel) -> [u8; 3] {
        let each = |mix: fn(u8, u8) -> u8| [0, 1, 2].map(|channel| mix(backdrop[channel], source[channel]));
        let whole = |mix: fn(Color, Color) -> Color| {
            mix(to_color(backdrop), to_color(source)).map(|channel| (255.0 * channel) as u8)
        };
        match self {
            Self::Normal => each(|_, above| above),
            Self::Multiply => each(product),
            Self::Screen => each(screen),
            Self::Overlay => each(|below, above| hard_light(above, below)),
            Self::Darken => each(u8::min),
            Self::Lighten => each(u8::max),
            Self::ColorDodge => each(|below, above| quotient(below, 255 - above)),
            Self::ColorBurn => each(|below, above| 255 - quotient(255 - below, above)),
            Self::HardLight => each(hard_light),
            Self::SoftLight => each(soft_light),
            Self::Difference => each(u8::abs_diff),
            Self::Exclusion => each(|below, above| screen(below, above) - product(below, above)),
            Self::Addition => each(u8::saturating_add),
            Self::Subtract => each(u8::saturating_sub),
            Self::Divide => each(quotient),
            Self::Hue => whole(|below, above| {
                with_luminosity(with_saturation(above, saturation(below)), luminosity(below))
            }),
            Self::Saturation => whole(|below, above| {
                with_luminosity(with_saturation(below, saturation(above)), luminosity(below))
            }),
            Self::Color => whole(|below, above| with_luminosity(above, luminosity(below))),
            Self::Luminosity => whole(|below, above| with_luminosity(below, luminosity(above))),
        }
    }
}

/// `value × share / 255` by shifts, which round a negative value a little differently than division.
fn scale(value: i32, share: u8) -> i32 {
    let raised = value * i32::from(share) + 128;
    (raised + (raised >> 8)) >> 8
}

/// Here and below, 255 stands for 1.
pub fn product(a: u8, b: u8) -> u8 {
    scale(a.into(), b) as u8
}

fn quotient(dividend: u8, divisor: u8) -> u8 {
    if dividend == 0 {
        0
    } else if dividend >= divisor {
        255
    } else {
        ((255 * u32::from(dividend) + u32::from(divisor / 2)) / u32::from(divisor)) as u8
    }
}

fn screen(below: u8, above: u8) -> u8 {
    below + (above - product(below, above))
}

fn hard_light(below: u8, above: u8) -> u8 {
    if above < 128 { product(below, 2 * above) } else { screen(below, 2 * (above - 128) + 1) }
}

fn soft_light(below: u8, above: u8) -> u8 {
    let below = f64::from(below) / 255.0;
    let above = f64::from(above) / 255.0;
    let mixed = if above <= 0.5 {
        below - (1.0 - 2.0 * above) * below * (1.0 - below)
    } else {
        let lightened =
            if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
        below + (2.0 * above - 1.0) * (lightened - below)
    };
    (mixed * 255.0 + 0.5) as u8
}

fn over(backdrop: Pixel, source: Pixel, opacity: u8) -> Pixel {
    let cover = product(source[3], opacity);
    if backdrop[3] == 0 || cover == 255 {
        return [source[0], source[1], source[2], cover];
    }
    let alpha = screen(backdrop[3], cover);
    let mix = |channel: usize| {
        let from = i32::from(backdrop[channel]);
        let to = i32::from(source[channel]);
        (from + (to - from) * i32::from(cover) / i32::from(alpha)) as u8
    };
    [mix(0), mix(1), mix(2), alpha]
}

/// A share of the way from one pixel to another. Neither is clear.
fn towards(from: Pixel, to: Pixel, share: u8) -> Pixel {
    std::array::from_fn(|channel| {
        let start = i32::from(from[channel]);
        (start + scale(i32::from(to[channel]) - start, share)) as u8
    })
}

fn to_color([red, green, blue, _]: Pixel) -> Color {
    [red, green, blue].map(|channel| f64::from(channel) / 255.0)
}

fn darkest([red, green, blue]: Color) -> f64 {
    red.min(green).min(blue)
}

fn lightest([red, green, blue]: Color) -> f64 {
    red.max(green).max(blue)
}

fn luminosity([red, green, blue]: Color) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn saturation(color: Color) -> f64 {
    lightest(color) - darkest(color)
}

fn with_saturation(color: Color, wanted: f64) -> Color {
    let range = saturation(color);
    if range > 0.0 { color.map(|channel| (channel - darkest(color)) * wanted / range) } else { [0.0; 3] }
}

/// Shifts the colour, then draws it towards its grey until it is within the gamut.
fn with_luminosity(color: Color, wanted: f64) -> Color {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|channel| channel + shift);
    let grey = luminosity(color);
    let low = darkest(color);
    let high = lightest(color);
    if low < 0.0 {
        color = color.map(|channel| grey + (channel - grey) * grey / (grey - low));
    }
    if high > 1.0 {
        color = color.map(|channel| grey + (channel - grey) * (1.0 - grey) / (high - grey));
    }
    color
}
