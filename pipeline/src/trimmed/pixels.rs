//! What happens to pixels on their way to the atlas: trimming and alpha bleeding.

/// A rectangle of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Crop {
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Crop {
    /// What is kept of a picture that is all clear.
    pub const BLANK: Self = Self { corner: [0; 2], size: [1; 2] };

    pub fn whole(size: [u32; 2]) -> Self {
        Self { corner: [0; 2], size }
    }

    /// The part of row `y` that is inside, if any is.
    pub fn columns_in(self, y: u32) -> Option<std::ops::Range<usize>> {
        let left = self.corner[0] as usize;
        let is_inside = (self.corner[1]..self.corner[1] + self.size[1]).contains(&y);
        is_inside.then_some(left..left + self.size[0] as usize)
    }
}

/// The smallest rectangle around the pixels that are not clear, in the rows so far.
#[derive(Default)]
pub struct Ink(pub Option<Crop>);

impl Ink {
    pub fn of(picture: &image::RgbaImage) -> Option<Crop> {
        let mut ink = Self::default();
        for (y, row) in (0..).zip(picture.as_chunks().0.chunks(picture.width() as usize)) {
            ink.add_row(y, row);
        }
        ink.0
    }

    /// Rows come from the top.
    pub fn add_row(&mut self, y: u32, row: &[[u8; 4]]) {
        let is_inked = |pixel: &[u8; 4]| pixel[3] > 0;
        let Some(first) = row.iter().position(is_inked) else { return };
        let last = row.iter().rposition(is_inked).unwrap_or(first);
        let mut left = first as u32;
        let mut right = last as u32 + 1;
        let mut top = y;
        if let Some(Crop { corner, size }) = self.0 {
            left = left.min(corner[0]);
            right = right.max(corner[0] + size[0]);
            top = corner[1];
        }
        self.0 = Some(Crop { corner: [left, top], size: [right - left, y + 1 - top] });
    }
}

/// Makes clear pixels black, and says whether there are any. What hides under them varies from editor to
/// editor, and must not reach the pack.
pub fn blacken_clear(pixels: &mut [[u8; 4]]) -> bool {
    let mut has_clear = false;
    for pixel in pixels {
        if pixel[3] == 0 {
            *pixel = [0; 4];
            has_clear = true;
        }
    }
    has_clear
}

/// Gives each clear pixel the mean colour of its coloured neighbours, ring by ring outwards.
pub fn bleed(pixels: &mut [[u8; 4]], width: usize) {
    const UNREACHED: u16 = u16::MAX;
    let height = pixels.len() / width;
    let around = move |index: usize| {
        let near = |at: usize, side: usize| at.saturating_sub(1)..(at + 2).min(side);
        near(index / width, height).flat_map(move |y| near(index % width, width).map(move |x| y * width + x))
    };
    let mut ring_of: Vec<u16> = pixels.iter().map(|pixel| if pixel[3] > 0 { 0 } else { UNREACHED }).collect();
    let touches_ink = |&index: &usize| ring_of[index] > 0 && around(index).any(|other| ring_of[other] == 0);
    let mut ring: Vec<usize> = (0..pixels.len()).filter(touches_ink).collect();
    for &index in &ring {
        ring_of[index] = 1;
    }
    while !ring.is_empty() {
        let mut next_ring = Vec::new();
        for index in ring {
            let mut sum = [0; 3];
            let mut count = 0;
            for other in around(index) {
                if ring_of[other] < ring_of[index] {
                    sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(pixels[other][channel]));
                    count += 1;
                } else if ring_of[other] == UNREACHED {
                    ring_of[other] = ring_of[index] + 1;
                    next_ring.push(other);
                }
            }
            pixels[index][..3].copy_from_slice(&sum.map(|total| (total / count) as u8));
        }
        ring = next_ring;
    }
}
