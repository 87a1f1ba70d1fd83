//! Flattens the cels of one frame.

use std::collections::BTreeMap;
use std::ops::Range;

use image::RgbaImage;

use super::blend::product;
use super::document::{Cel, ColorMode, Document, Layer, StoredFrame, TileLayout, Tileset};
use super::palette::Palette;
use crate::formats::error::AsepriteFault;

/// A layer with something to draw: a cel, or else the members of its group.
struct Step<'a> {
    layer: usize,
    cel: Option<&'a Cel<'a>>,
}

/// The steps of each group, from the back. Those of no group are under `None`.
type Plan<'a> = BTreeMap<Option<usize>, Vec<Step<'a>>>;

pub fn flatten(
    document: &Document,
    frame: &StoredFrame,
    palette: &Palette,
) -> Result<RgbaImage, AsepriteFault> {
    let [width, height] = document.size;
    let mut image = RgbaImage::new(width as u32, height as u32);
    let canvas = image.as_chunks_mut().0;
    // Clear pixels of the background layer then show this colour, as the transparent index is not
    // transparent there.
    if let ColorMode::Indexed { transparent } = document.color_mode
        && document.layers.first().is_some_and(|layer| layer.is_background && layer.is_drawn)
    {
        canvas.fill(palette.color(transparent));
    }
    let plan = plan(document, frame)?;
    Painter { document, palette, plan }.draw_group(None, canvas)?;
    Ok(image)
}

fn plan<'a>(document: &Document, frame: &'a StoredFrame) -> Result<Plan<'a>, AsepriteFault> {
    let layers = &document.layers;
    let mut plan = Plan::new();
    for (&layer, cel) in &frame.cels {
        if !layers.get(layer).ok_or(AsepriteFault::StrayCel)?.is_drawn {
            continue;
        }
        let mut step = Step { layer, cel: Some(cel) };
        loop {
            let group = if document.composes_groups { layers[step.layer].parent } else { None };
            let steps = plan.entry(group).or_default();
            steps.push(step);
            // A group joins its own group along with its first member.
            match group {
                Some(layer) if steps.len() == 1 => step = Step { layer, cel: None },
                _ => break,
            }
        }
    }
    for steps in plan.values_mut() {
        steps.sort_by_key(|step| {
            let layer = &layers[step.layer];
            let place = if document.composes_groups { layer.place_in_group } else { step.layer };
            let z_index = step.cel.map_or(0, |cel| cel.z_index);
            (!layer.is_background, place as i64 + i64::from(z_index), z_index)
        });
    }
    Ok(plan)
}

struct Painter<'a> {
    document: &'a Document<'a>,
    palette: &'a Palette,
    plan: Plan<'a>,
}

impl Painter<'_> {
    fn draw_group(&self, group: Option<usize>, canvas: &mut [[u8; 4]]) -> Result<(), AsepriteFault> {
        for step in self.plan.get(&group).into_iter().flatten() {
            let layer = &self.document.layers[step.layer];
            if let Some(cel) = step.cel {
                self.draw_cel(layer, cel, canvas)?;
                continue;
            }
            let mut flattened = vec![[0; 4]; canvas.len()];
            self.draw_group(Some(step.layer), &mut flattened)?;
            for (below, above) in canvas.iter_mut().zip(flattened) {
                if above[3] > 0 {
                    *below = layer.blend_mode.blend(*below, above, layer.opacity);
                }
            }
        }
        Ok(())
    }

    fn draw_cel(&self, layer: &Layer, cel: &Cel, canvas: &mut [[u8; 4]]) -> Result<(), AsepriteFault> {
        let data = cel.image.data.bytes()?;
        let [columns, rows] = cel.image.size;
        let Some(layout) = cel.image.tile_layout else {
            self.fill(layer, cel, [columns, rows], canvas, |x, y| self.color(data, y * columns + x));
            return Ok(());
        };
        let tileset = layer.tileset.and_then(|id| self.document.tilesets.get(&id));
        let tileset = tileset.ok_or(AsepriteFault::NoTileset)?;
        let tiles = tileset.data.bytes()?;
        let [width, height] = tileset.tile_size;
        self.fill(layer, cel, [columns * width, rows * height], canvas, |x, y| {
            let mut tile = [0; 4];
            let start = (y / height * columns + x / width) * layout.bytes;
            tile[..layout.bytes].copy_from_slice(&data[start..][..layout.bytes]);
            let index = pixel_of_tile(tileset, layout, u32::from_le_bytes(tile), [x % width, y % height]);
            index.map_or([0; 4], |index| self.color(tiles, index))
        });
        Ok(())
    }

    /// Blends the cel's rectangle of `size` onto the canvas. `color_at` counts from the cel's corner.
    fn fill(
        &self,
        layer: &Layer,
        cel: &Cel,
        size: [usize; 2],
        canvas: &mut [[u8; 4]],
        color_at: impl Fn(usize, usize) -> [u8; 4],
    ) {
        let covered = |axis: usize| -> Range<i64> {
            let end = cel.corner[axis] + size[axis] as i64;
            cel.corner[axis].max(0)..end.min(self.document.size[axis] as i64)
        };
        let opacity = product(cel.opacity, layer.opacity);
        for y in covered(1) {
            let row = &mut canvas[y as usize * self.document.size[0]..];
            for x in covered(0) {
                let color = color_at((x - cel.corner[0]) as usize, (y - cel.corner[1]) as usize);
                if color[3] > 0 {
                    row[x as usize] = layer.blend_mode.blend(row[x as usize], color, opacity);
                }
            }
        }
    }

    fn color(&self, pixels: &[u8], index: usize) -> [u8; 4] {
        match self.document.color_mode {
            ColorMode::Rgba => pixels.as_chunks().0[index],
            ColorMode::Grey => {
                let [grey, alpha] = pixels.as_chunks().0[index];
                [grey, grey, grey, alpha]
            }
            ColorMode::Indexed { transparent } if pixels[index] == transparent => [0; 4],
            ColorMode::Indexed { .. } => self.palette.color(pixels[index]),
        }
    }
}

/// Which pixel of the tileset shows at a point of a tile, if any does.
fn pixel_of_tile(
    tileset: &Tileset,
    layout: TileLayout,
    tile: u32,
    [mut x, mut y]: [usize; 2],
) -> Option<usize> {
    let id = (tile & layout.id_mask).unbounded_shr(layout.id_mask.trailing_zeros()) as usize;
    if tile == tileset.empty || id >= tileset.count {
        return None;
    }
    let [width, height] = tileset.tile_size;
    if tile & layout.x_flip != 0 {
        x = width - 1 - x;
    }
    if tile & layout.y_flip != 0 {
        y = height - 1 - y;
    }
    if tile & layout.diagonal_flip != 0 {
        std::mem::swap(&mut x, &mut y);
    }
    // A tile that is not square reaches past itself when it is flipped diagonally.
    (x < width && y < height).then_some((id * height + y) * width + x)
}
