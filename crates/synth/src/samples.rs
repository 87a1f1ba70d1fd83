//! The samples that effects and music end as.

/// Samples a second, in one channel.
pub const SAMPLE_RATE: u32 = 32_000;
pub const RATE: f32 = SAMPLE_RATE as f32;

/// Rounds off peaks instead of clipping them.
pub fn quantise(mix: &[f32]) -> Vec<i16> {
    mix.iter().map(|&sample| (libm::tanhf(sample) * 32767.0) as i16).collect()
}
