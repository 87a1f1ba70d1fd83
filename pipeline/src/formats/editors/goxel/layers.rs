//! The voxels of a layer, which are stored, or copied from another layer, or those of a shape.
//!
//! Cells are worked out as they are asked for, since a small file can place one block all over a huge space.

use std::array::from_fn;
use std::collections::BTreeMap;

use glam::{IVec3, Mat4, Vec3};
use voxcade_voxel::{Bounds, Cell, Swatch};

use super::blocks::{BLOCK_CELLS, BLOCK_SIDE, Blocks, CLEAR, Color, block_at, index_in_block};
use super::image::{Image, Layer, Mode, Source};
use crate::formats::editors::axes::X;
use crate::formats::editors::fault::{ModelFault, Result};
use crate::formats::editors::reading::Reading;
use crate::formats::true_color::{MAX_COORDINATE, TooLarge, Voxels};

/// Goxel's soft brush leaves a haze around a stroke, which it neither draws nor exports.
const LEAST_VISIBLE_ALPHA: u8 = 127;
/// The longest chain of clones of clones.
const MAX_CLONE_DEPTH: usize = 16;
/// Working a cell out takes about as long as unpacking this many bytes.
const CELL_COST: u64 = 4;

/// A layer that is ready to tell the colour of any cell.
enum Volume {
    Empty,
    /// The index of each block by its corner. Every corner is a whole number of blocks from `origin`.
    Stored {
        origin: Cell,
        blocks: BTreeMap<Cell, usize>,
    },
    Moved {
        base: Box<Self>,
        to_base: Mat4,
        bounds: Bounds,
    },
    Shape {
        contains: fn(Vec3) -> bool,
        to_shape: Mat4,
        color: Color,
        bounds: Bounds,
    },
}

/// The voxels of the layer at `index`, as the visible layers above it leave them.
pub fn voxels(image: &Image, index: usize, finish: [u8; 4], reading: &mut Reading) -> Result<Voxels> {
    let layer = &image.layers[index];
    let volume = Volume::of(layer, image, 0, reading)?;
    let mut modifiers = Vec::new();
    if layer.is_shown() {
        for above in image.layers[index..].iter().filter(|above| !above.is_hidden && above.mode != Mode::Add)
        {
            modifiers.push((above.mode, Volume::of(above, image, 0, reading)?));
        }
    }
    let cost = volume.cost() + modifiers.iter().map(|(_, modifier)| modifier.cost()).sum::<u64>();
    let mut blocks = Blocks::new(&image.blocks);
    let mut voxels = reading.begin_shape();
    voxels.canvas = frame_bounds(image);
    for corner in volume.corners(cost, reading)? {
        let mut colors = volume.block(corner, &mut blocks)?;
        for (mode, modifier) in &modifiers {
            for (color, above) in colors.iter_mut().zip(modifier.block(corner, &mut blocks)?) {
                *color = modified(*color, *mode, above);
            }
        }
        push_block(corner, &colors, finish, &mut voxels, reading)?;
        reading.count_unpacked(blocks.take_decoded_bytes())?;
    }
    Ok(voxels)
}

fn is_visible([.., alpha]: Color) -> bool {
    alpha >= LEAST_VISIBLE_ALPHA
}

fn modified(color: Color, mode: Mode, above: Color) -> Color {
    match (mode, is_visible(above)) {
        (Mode::Subtract, true) | (Mode::Intersect, false) => CLEAR,
        (Mode::Paint, true) if is_visible(color) => above,
        _ => color,
    }
}

fn push_block(
    corner: Cell,
    colors: &[Color],
    finish: [u8; 4],
    voxels: &mut Voxels,
    reading: &mut Reading,
) -> Result<()> {
    for (row, cells) in (0..).zip(colors.chunks(BLOCK_SIDE as usize)) {
        let mut start = [corner[0], corner[1] + row % BLOCK_SIDE, corner[2] + row / BLOCK_SIDE];
        for same in cells.chunk_by(PartialEq::eq) {
            if is_visible(same[0]) {
                let [r, g, b, _] = same[0];
                reading.count_voxels(same.len() as u64)?;
                reading.push_row(
                    voxels,
                    start,
                    X,
                    same.len() as u16,
                    Swatch::with_finish([r, g, b], finish),
                )?;
            }
            start[X] += same.len() as i32;
        }
    }
    Ok(())
}

fn frame_bounds(image: &Image) -> Option<Bounds> {
    cells_around(image.frame?, Vec3::NEG_ONE, Vec3::ONE).ok()
}

/// The cells that the box from `low` to `high` touches once it is moved by `matrix`.
fn cells_around(matrix: Mat4, low: Vec3, high: Vec3) -> Result<Bounds> {
    let corners = Bounds::between([0; 3], [1; 3]).cells().map(|corner| IVec3::from(corner).as_vec3());
    let moved: Vec<Vec3> =
        corners.map(|corner| matrix.transform_point3(low + (high - low) * corner)).collect();
    if !moved.iter().all(|corner| corner.is_finite() && corner.abs().max_element() <= MAX_COORDINATE as f32) {
        return Err(TooLarge::Distance.into());
    }
    let min = moved.iter().copied().fold(Vec3::MAX, Vec3::min).floor();
    let max = moved.iter().copied().fold(Vec3::MIN, Vec3::max).ceil() - 1.0;
    Ok(Bounds::between(min.as_ivec3().into(), max.as_ivec3().into()))
}

impl Volume {
    /// `depth` counts the clones that lead here.
    fn of(layer: &Layer, image: &Image, depth: usize, reading: &mut Reading) -> Result<Self> {
        reading.count_unpacked(image.layers.len() as u64)?;
        match &layer.source {
            Source::Blocks(blocks) => Self::stored(blocks, reading),
            &Source::Clone { base, matrix } => {
                if depth == MAX_CLONE_DEPTH {
                    return Err(ModelFault::Damaged("a layer is a clone of itself"));
                }
                let Some(base) = image.layers.iter().find(|layer| layer.id == Some(base)) else {
                    reading.note("a clone of a layer that is gone was left empty");
                    return Ok(Self::Empty);
                };
                Self::of(base, image, depth + 1, reading)?.moved(matrix)
            }
            Source::Shape { shape, matrix, color } => {
                Self::shape(shape, *matrix, *color, frame_bounds(image))
            }
        }
    }

    fn stored(blocks: &[(Cell, usize)], reading: &mut Reading) -> Result<Self> {
        let Some(&(origin, _)) = blocks.first() else { return Ok(Self::Empty) };
        reading.count_unpacked(blocks.len() as u64 * 64)?;
        let phase = |corner: Cell| corner.map(|value| value.rem_euclid(BLOCK_SIDE));
        for &(corner, _) in blocks {
            if corner.iter().any(|value| value.unsigned_abs() > MAX_COORDINATE as u32) {
                return Err(TooLarge::Distance.into());
            }
            if phase(corner) != phase(origin) {
                return Err(ModelFault::Damaged("the blocks of a layer do not line up"));
            }
        }
        Ok(Self::Stored { origin, blocks: blocks.iter().copied().collect() })
    }

    /// Goxel moves a cell by its coordinates, and not by its middle.
    fn moved(self, matrix: Mat4) -> Result<Self> {
        let Some(Bounds { min, max }) = self.bounds() else { return Ok(Self::Empty) };
        let [low, high] = [min, max].map(|corner| IVec3::from(corner).as_vec3());
        let bounds = cells_around(matrix, low - 0.5, high + 0.5)?.grown(1);
        Ok(Self::Moved { base: Box::new(self), to_base: matrix.inverse(), bounds })
    }

    /// Goxel cuts a shape off at the image's box.
    fn shape(shape: &str, matrix: Mat4, color: Color, frame: Option<Bounds>) -> Result<Self> {
        let contains: fn(Vec3) -> bool = match shape {
            "sphere" => |point| point.length_squared() <= 1.0,
            "cube" => |point| point.abs().max_element() <= 1.0,
            "cylinder" => |point| point.truncate().length_squared() <= 1.0 && point.z.abs() <= 1.0,
            _ => {
                return Err(ModelFault::Damaged(
                    "a layer is a shape other than a sphere, a cube or a cylinder",
                ));
            }
        };
        let whole = cells_around(matrix, Vec3::NEG_ONE, Vec3::ONE)?;
        Ok(match whole.intersection(frame.unwrap_or(whole)) {
            Some(bounds) => Self::Shape { contains, to_shape: matrix.inverse(), color, bounds },
            None => Self::Empty,
        })
    }

    fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Empty => None,
            Self::Stored { blocks, .. } => blocks.keys().copied().map(block_at).reduce(Bounds::union),
            Self::Moved { bounds, .. } | Self::Shape { bounds, .. } => Some(*bounds),
        }
    }

    /// Of one cell.
    fn cost(&self) -> u64 {
        match self {
            Self::Empty | Self::Stored { .. } => 1,
            Self::Moved { base, .. } => 2 * CELL_COST + base.cost(),
            Self::Shape { .. } => CELL_COST,
        }
    }

    /// Of blocks that cover it. Their cells are paid for here, at `cost` each.
    fn corners(&self, cost: u64, reading: &mut Reading) -> Result<Vec<Cell>> {
        let block_cost = cost * BLOCK_CELLS as u64;
        if let Self::Stored { blocks, .. } = self {
            reading.count_unpacked(block_cost.saturating_mul(blocks.len() as u64))?;
            return Ok(blocks.keys().copied().collect());
        }
        let Some(bounds) = self.bounds() else { return Ok(Vec::new()) };
        let steps = Bounds { min: [0; 3], max: bounds.size().map(|side| (side - 1) / BLOCK_SIDE) };
        reading.count_unpacked(
            steps.size().iter().fold(block_cost, |cost, &side| cost.saturating_mul(side as u64)),
        )?;
        Ok(steps.cells().map(|step| from_fn(|axis| bounds.min[axis] + step[axis] * BLOCK_SIDE)).collect())
    }

    fn block(&self, corner: Cell, pictures: &mut Blocks) -> Result<Vec<Color>> {
        if let Self::Stored { blocks, .. } = self
            && let Some(&index) = blocks.get(&corner)
        {
            return Ok(pictures.get(index)?.to_vec());
        }
        // A thin shape has few cells in each of very many blocks.
        let reached = match self {
            Self::Empty => None,
            Self::Stored { .. } => Some(block_at(corner)),
            Self::Moved { bounds, .. } | Self::Shape { bounds, .. } => bounds.intersection(block_at(corner)),
        };
        let mut colors = vec![CLEAR; BLOCK_CELLS];
        for cell in reached.into_iter().flat_map(Bounds::cells) {
            colors[index_in_block(from_fn(|axis| cell[axis] - corner[axis]))] = self.color(cell, pictures)?;
        }
        Ok(colors)
    }

    fn color(&self, cell: Cell, pictures: &mut Blocks) -> Result<Color> {
        let point = IVec3::from(cell).as_vec3();
        Ok(match self {
            Self::Stored { origin, blocks } => {
                let within: Cell = from_fn(|axis| (cell[axis] - origin[axis]).rem_euclid(BLOCK_SIDE));
                match blocks.get(&from_fn(|axis| cell[axis] - within[axis])) {
                    Some(&index) => pictures.get(index)?[index_in_block(within)],
                    None => CLEAR,
                }
            }
            Self::Moved { base, to_base, .. } => {
                let source = to_base.transform_point3(point).round();
                let is_near = source.abs().cmple(Vec3::splat(2.0 * MAX_COORDINATE as f32)).all();
                if is_near { base.color(source.as_ivec3().into(), pictures)? } else { CLEAR }
            }
            Self::Shape { contains, to_shape, color, bounds }
                if bounds.contains(cell) && contains(to_shape.transform_point3(point + 0.5)) =>
            {
                *color
            }
            Self::Shape { .. } | Self::Empty => CLEAR,
        })
    }
}
