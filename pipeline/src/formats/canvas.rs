//! Plays an animation that is stored as patches over the frame before, as PNG's and GIF's are.

use image::RgbaImage;

/// What becomes of a patch's rectangle once its frame has shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disposal {
    Keep,
    Clear,
    /// It goes back to what it was before the patch.
    Restore,
}

pub struct Patch<'a> {
    pub corner: [u32; 2],
    pub width: usize,
    /// Row by row. What lies outside the canvas is cut off.
    pub pixels: &'a [[u8; 4]],
    /// Whether it is laid over the canvas, instead of replacing it.
    pub blends: bool,
    pub disposal: Disposal,
}

pub struct Canvas(RgbaImage);

impl Canvas {
    pub fn new([width, height]: [u32; 2]) -> Self {
        Self(RgbaImage::new(width, height))
    }

    /// The frame that a patch makes. The canvas is left ready for the next.
    pub fn show(&mut self, patch: &Patch) -> RgbaImage {
        let mut frame = self.0.clone();
        each_row(&mut frame, patch, |row, source| {
            if patch.blends {
                for (below, &above) in row.iter_mut().zip(source) {
                    *below = over(above, *below);
                }
            } else {
                row.copy_from_slice(source);
            }
        });
        if patch.disposal != Disposal::Restore {
            self.0.copy_from_slice(&frame);
        }
        if patch.disposal == Disposal::Clear {
            each_row(&mut self.0, patch, |row, _| row.fill([0; 4]));
        }
        frame
    }
}

/// Visits the rows where the patch and the picture overlap: the picture's, then the patch's.
fn each_row(picture: &mut RgbaImage, patch: &Patch, mut visit: impl FnMut(&mut [[u8; 4]], &[[u8; 4]])) {
    let picture_width = picture.width() as usize;
    let [left, top] = patch.corner.map(|start| start as usize);
    let width = patch.width.min(picture_width.saturating_sub(left));
    if width == 0 {
        return;
    }
    let rows = picture.as_chunks_mut().0.chunks_exact_mut(picture_width).skip(top);
    for (row, source) in rows.zip(patch.pixels.chunks_exact(patch.width)) {
        visit(&mut row[left..][..width], &source[..width]);
    }
}

/// Porter and Duff's "over", for straight alpha.
fn over(above: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    match above[3] {
        0 => return below,
        255 => return above,
        _ => {}
    }
    let above_weight = u32::from(above[3]) * 255;
    let below_weight = u32::from(below[3]) * (255 - u32::from(above[3]));
    let total = above_weight + below_weight;
    let mix = |channel: usize| {
        let sum = u32::from(above[channel]) * above_weight + u32::from(below[channel]) * below_weight;
        ((sum + total / 2) / total) as u8
    };
    [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
}
