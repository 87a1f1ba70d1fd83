//! The palette of a new document: a row of greys, then fifteen ramps from dark to light.

/// Degrees on the colour wheel, and saturation.
const RAMPS: [(f32, f32); 15] = [
    (355.0, 0.8),
    (18.0, 0.85),
    (38.0, 0.9),
    (55.0, 0.8),
    (90.0, 0.7),
    (135.0, 0.65),
    (168.0, 0.75),
    (192.0, 0.8),
    (214.0, 0.75),
    (245.0, 0.6),
    (280.0, 0.6),
    (322.0, 0.65),
    (24.0, 0.45),
    (80.0, 0.28),
    (218.0, 0.25),
];

pub fn starting_colors() -> [[u8; 4]; 256] {
    std::array::from_fn(|index| {
        let step = (index % 16) as f32 / 15.0;
        let Some((hue, saturation)) = (index / 16).checked_sub(1).map(|row| RAMPS[row]) else {
            let grey = (index.saturating_sub(1) * 255 / 14) as u8;
            return [grey, grey, grey, 255];
        };
        // Shadows lean towards blue and lights towards yellow, as painters' ramps do.
        let warmth = if (60.0..240.0).contains(&hue) { -1.0 } else { 1.0 };
        let (hue, light) = (hue + warmth * (step - 0.5) * 22.0, 0.12 + 0.78 * step);
        let channel = |offset: f32| {
            let sector = (offset + hue / 30.0).rem_euclid(12.0);
            ((light
                - saturation * light.min(1.0 - light) * (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0))
                * 255.0
                + 0.5) as u8
        };
        [channel(0.0), channel(8.0), channel(4.0), 255]
    })
}
