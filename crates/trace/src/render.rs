//! A picture that is being traced.

use rayon::prelude::*;

use crate::develop::{Finish, Negative};
use crate::film::Pixel;
use crate::paths::{Stage, Tracer, WAVE};
use crate::scene::{Scene, Shot};

/// The pixels that a thread takes at a time.
const STRIP: usize = 1024;

/// It gets better with every sample. However its samples are added, the same number gives the same picture.
pub struct Render<'a> {
    shot: Shot,
    stage: Stage<'a>,
    pixels: Vec<Pixel>,
    samples: u32,
}

impl<'a> Render<'a> {
    /// One with no samples yet. A side of 0 counts as 1.
    pub fn new(scene: &'a Scene, shot: &Shot) -> Self {
        let shot = Shot { size: shot.size.map(|side| side.max(1)), ..*shot };
        let pixels = vec![Pixel::default(); shot.size[0] as usize * shot.size[1] as usize];
        Self { shot, stage: Stage::new(scene, &shot), pixels, samples: 0 }
    }

    /// How many each pixel has.
    pub fn samples(&self) -> u32 {
        self.samples
    }

    /// Gives each pixel `count` more, on rayon's threads.
    pub fn add_samples(&mut self, count: u32) {
        self.expose(count, &|| false);
    }

    /// Like [`Self::add_samples`], but gives the picture up within milliseconds once `is_cancelled`.
    pub fn add_samples_unless(
        mut self,
        count: u32,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Option<Self> {
        self.expose(count, is_cancelled);
        (!is_cancelled()).then_some(self)
    }

    fn expose(&mut self, count: u32, is_cancelled: &(dyn Fn() -> bool + Sync)) {
        let end = self.samples + count;
        // The more of a wave's paths start in one pixel, the more of their voxels are in the cache.
        let together = (count as usize).clamp(1, WAVE);
        let wave_pixels = WAVE / together;
        // Small pictures with many samples are shared out too.
        let strip = (wave_pixels * 16).min(STRIP);
        let strips = self.pixels.par_chunks_mut(strip).enumerate();
        strips.for_each_init(
            || Tracer::new(&self.stage),
            |tracer, (strip_index, pixels)| {
                for (index, pixels) in pixels.chunks_mut(wave_pixels).enumerate() {
                    let first = (strip_index * strip + index * wave_pixels) as u32;
                    for start in (self.samples..end).step_by(together).take_while(|_| !is_cancelled()) {
                        tracer.expose(pixels, first, start..end.min(start + together as u32));
                    }
                }
            },
        );
        self.samples = end;
    }

    fn negative(&self) -> Negative<'_> {
        Negative { shot: &self.shot, pixels: &self.pixels, samples: self.samples }
    }

    /// The picture so far: sRGB with straight alpha, row by row from the top.
    pub fn develop(&self, finish: &Finish) -> Vec<[u8; 4]> {
        self.negative().develop(finish)
    }

    /// The model alone, as it was measured: linear light and opacity, premultiplied.
    pub fn radiance(&self) -> Vec<[f32; 4]> {
        self.negative().model(false).into_iter().map(Into::into).collect()
    }
}
