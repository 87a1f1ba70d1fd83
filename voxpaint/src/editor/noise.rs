//! Chance that depends only on a cell and a seed, so that a stroke does not flicker as it grows.

use fastnoise_lite::FastNoiseLite;
use voxcade_voxel::Cell;

/// Hills and hollows, from −1 to 1.
pub struct Noise(FastNoiseLite);

impl Noise {
    /// A hill is about `size` cells wide.
    pub fn new(seed: i32, size: f32) -> Self {
        let mut noise = FastNoiseLite::with_seed(seed);
        noise.set_frequency(Some(0.5 / size));
        Self(noise)
    }

    pub fn at(&self, cell: Cell) -> f32 {
        self.at_point(cell.map(|coordinate| coordinate as f32 + 0.5))
    }

    pub fn at_point(&self, [x, y, z]: [f32; 3]) -> f32 {
        self.0.get_noise_3d(x, y, z)
    }
}

/// From 0 up to 1, whatever its neighbours have.
pub fn chance(cell: Cell, seed: i32) -> f32 {
    let numbers = [cell[0], cell[1], cell[2], seed].map(i32::to_le_bytes);
    let [low, high, ..] = *blake3::hash(numbers.as_flattened()).as_bytes();
    f32::from(u16::from_le_bytes([low, high])) / 65_536.0
}

/// From 0 to 1. The cells below a level lie evenly on a face along any axis, and half are a checkerboard.
pub fn dither_level([x, y, z]: Cell) -> f32 {
    let checker = (x ^ y ^ z) & 1;
    let wide_checker = ((x ^ y ^ z) >> 1) & 1;
    let row = (y ^ (x & z)) & 1;
    let wide_row = ((y ^ (x & z)) >> 1) & 1;
    let rank = 8 * checker + 4 * wide_checker + 2 * row + wide_row;
    (rank as f32 + 0.5) / 16.0
}
