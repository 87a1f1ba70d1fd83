//! Text as the pixels that it covers, for the painter to make voxels of.

use super::{FontFault, Rasterizer, Typeface};

/// A pixel that a letter covers less of than this is no part of a stroke.
const FAINT: f32 = 0.2;
/// The most pixels across an upright stroke that could come out too wide or too thin by half.
const THIN_STROKE: usize = 3;
/// The size at which the height of capitals is measured, and their usual share of it.
const MEASURED_SIZE: u32 = 200;
const USUAL_CAPITALS: f32 = 0.7;

/// X runs along a line from its start, and Y up from what the first line stands on.
type Pixels = Vec<[i32; 2]>;

/// Which pixels to keep of a run that a letter covers in part. A thin stroke keeps its width wherever it
/// falls between pixels, so that all stems are alike and none is lost.
fn kept(run: &[f32]) -> Vec<usize> {
    let total: f32 = run.iter().sum();
    if run.len() > THIN_STROKE {
        let peak = run.iter().copied().fold(0.0, f32::max);
        return (0..run.len()).filter(|&place| run[place] >= 0.55 * peak && peak > 0.4).collect();
    }
    if total < 0.35 {
        return Vec::new();
    }
    let middle =
        run.iter().zip(0u8..).map(|(share, place)| share * (f32::from(place) + 0.5)).sum::<f32>() / total;
    let width = (total - 0.1).round().max(1.0);
    let first = (middle - width / 2.0).round() as usize;
    (first..first + width as usize).collect()
}

fn glyph_pixels(rasterizer: &Rasterizer, character: char) -> Result<(Pixels, u32), FontFault> {
    let glyph = rasterizer.draw(character)?;
    let [left, top] = glyph.corner;
    let mut pixels = Pixels::new();
    for (row, line) in glyph.image.rows().zip(0..) {
        let y = rasterizer.baseline as i32 - 1 - top - line;
        let shares: Vec<f32> = row.map(|pixel| f32::from(pixel[3]) / 255.0).collect();
        let mut start = left;
        for run in shares.split(|&share| share < FAINT) {
            pixels.extend(kept(run).into_iter().map(|place| [start + place as i32, y]));
            start += run.len() as i32 + 1;
        }
    }
    Ok((pixels, glyph.advance))
}

impl Typeface {
    fn capital_height(&self, size: u32) -> Result<u32, FontFault> {
        if !self.has('H') {
            return Ok((size as f32 * USUAL_CAPITALS).round() as u32);
        }
        let (pixels, _) = glyph_pixels(&Rasterizer::new(self, size, true)?, 'H')?;
        Ok(pixels.iter().map(|&[_, y]| y + 1).max().unwrap_or(1).max(1) as u32)
    }

    /// Hints round the height of capitals up or down, so the sizes beside the nearest are tried too.
    fn size_for(&self, height: u32) -> Result<u32, FontFault> {
        let measured = self.capital_height(MEASURED_SIZE)?.max(MEASURED_SIZE / 4);
        let nearest = (height * MEASURED_SIZE).div_ceil(measured);
        for size in [nearest, nearest + 1, nearest.saturating_sub(1).max(1), nearest.saturating_sub(2).max(1)]
        {
            if self.capital_height(size)? == height {
                return Ok(size);
            }
        }
        Ok(nearest)
    }

    /// Lines of text whose capitals are `height` pixels high.
    pub fn letter(&self, text: &str, height: u32) -> Result<Pixels, FontFault> {
        let mut characters: Vec<char> = text.lines().flat_map(str::chars).collect();
        characters.sort_unstable();
        characters.dedup();
        if let Some(&missing) = characters.iter().find(|&&character| !self.has(character)) {
            return Err(FontFault::Lacks(missing));
        }
        let size = self.size_for(height)?;
        let rasterizer = Rasterizer::new(self, size, true)?;
        let kerning = self.kerning(&characters)?;

        let mut pixels = Pixels::new();
        for (line, number) in text.lines().zip(0..) {
            let baseline = -number * rasterizer.line_height as i32;
            let mut pen = 0;
            let mut previous = None;
            for character in line.chars() {
                let pair = kerning.iter().find(|pair| Some(pair.left) == previous && pair.right == character);
                pen += pair.map_or(0, |pair| (pair.ems * size as f32).round() as i32);
                let (glyph, advance) = glyph_pixels(&rasterizer, character)?;
                pixels.extend(glyph.into_iter().map(|[x, y]| [pen + x, baseline + y]));
                pen += advance as i32;
                previous = Some(character);
            }
        }
        Ok(pixels)
    }
}
