//! Colouring by a rule: gradients, dithering, noise, scattered specks and shade.

use glam::{IVec3, Vec3};
use voxcade_voxel::{Bounds, Cell, Face};

use super::noise::{Noise, chance, dither_level};
use super::refusal::Refusal;
use super::resample::beside;
use super::state::{Editor, Mode};

/// The steps to colour a voxel, and to count what is around it.
const VOXEL_STEPS: usize = 20;
const OCCLUSION_STEPS: usize = 400;
/// How far shade looks, in cells.
const SHADE_REACH: i32 = 3;
/// The share of the cells within reach that is filled at an outer edge, and in a deep crease.
const OPEN: f32 = 0.4;
const BURIED: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// Along the ramp, from one cell to another.
    Gradient { from: Cell, to: Cell, is_dithered: bool },
    /// The present colour on an even share of the voxels.
    Dither { amount: f32 },
    /// Patches of the ramp's colours, about `size` cells wide.
    Noise { size: f32, seed: i32 },
    /// What the mode says, to a random share of the surface. Specks that are added stand on top.
    Scatter { amount: f32, seed: i32, mode: Mode },
    /// Along the ramp, from open edges to creases.
    Shade,
}

/// The entry that is `share` of the way along a ramp. `level` is from how far on it rounds up.
fn along(ramp: &[u8], share: f32, level: f32) -> u8 {
    let place = share.clamp(0.0, 1.0) * (ramp.len() - 1) as f32;
    ramp[place as usize + usize::from(place.fract() > level)]
}

fn share_between(cell: Cell, from: Cell, to: Cell) -> f32 {
    let [cell, from, to]: [Vec3; 3] = [cell, from, to].map(|cell| IVec3::from(cell).as_vec3());
    (cell - from).dot(to - from) / from.distance_squared(to).max(1.0)
}

fn is_exposed(cell: Cell, color_at: impl Fn(Cell) -> u8) -> bool {
    Face::ALL.iter().any(|&face| color_at(beside(cell, face)) == 0)
}

/// From 0 at an outer edge to 1 in a deep crease.
fn occlusion(cell: Cell, ball: &[Cell], color_at: impl Fn(Cell) -> u8) -> f32 {
    let is_filled = |&&offset: &&Cell| color_at((IVec3::from(cell) + IVec3::from(offset)).into()) != 0;
    let filled = ball.iter().filter(is_filled).count() as f32 / ball.len() as f32;
    (filled - OPEN) / (BURIED - OPEN)
}

impl Editor {
    /// Colours the selection, or with none the whole part. `ramp` has at least one entry.
    pub fn pattern_selection(&mut self, pattern: Pattern, ramp: &[u8]) -> Result<(), Refusal> {
        self.write_pattern(pattern, ramp, &self.selected()?.voxels)
    }

    /// Colours the voxels under a brush, and under its symmetric images.
    pub fn pattern_cells(&mut self, pattern: Pattern, ramp: &[u8], cells: &[Cell]) -> Result<(), Refusal> {
        let cells: Vec<Cell> = self.brush_images(cells).into_iter().flat_map(|image| image.cells).collect();
        let bounds = || Bounds::around(cells.iter().copied());
        self.in_each_part_near(bounds, |editor| {
            editor.write_pattern(pattern, ramp, &editor.voxels_under(&cells))
        })
    }

    fn write_pattern(&mut self, pattern: Pattern, ramp: &[u8], voxels: &[(Cell, u8)]) -> Result<(), Refusal> {
        self.budget.charge(voxels.len() * VOXEL_STEPS)?;
        let cells = voxels.iter().map(|&(cell, _)| cell);
        let colored: Vec<(Cell, u8)> = match pattern {
            Pattern::Gradient { from, to, is_dithered } => {
                let level = |cell: Cell| if is_dithered { dither_level(cell) } else { 0.5 };
                cells.map(|cell| (cell, along(ramp, share_between(cell, from, to), level(cell)))).collect()
            }
            Pattern::Dither { amount } => {
                cells.filter(|&cell| dither_level(cell) < amount).map(|cell| (cell, self.color)).collect()
            }
            Pattern::Noise { size, seed } => {
                let noise = Noise::new(seed, size);
                cells.map(|cell| (cell, along(ramp, 0.5 + 0.7 * noise.at(cell), 0.5))).collect()
            }
            Pattern::Shade => self.shaded(ramp, cells)?,
            Pattern::Scatter { amount, seed, mode } => {
                return self.scatter(mode, cells.filter(|&cell| chance(cell, seed) < amount));
            }
        };
        self.write(&colored, |old, color| if old == 0 { 0 } else { color })
    }

    fn shaded(&self, ramp: &[u8], cells: impl Iterator<Item = Cell>) -> Result<Vec<(Cell, u8)>, Refusal> {
        let color_at = self.reader();
        let cube = Bounds::between([0; 3], [0; 3]).grown(SHADE_REACH).cells();
        let ball: Vec<_> =
            cube.filter(|&offset| IVec3::from(offset).length_squared() <= SHADE_REACH.pow(2)).collect();
        let mut shaded = Vec::new();
        for cell in cells.filter(|&cell| is_exposed(cell, &color_at)) {
            self.budget.charge(OCCLUSION_STEPS)?;
            shaded.push((cell, along(ramp, occlusion(cell, &ball, &color_at), 0.5)));
        }
        Ok(shaded)
    }

    fn scatter(&mut self, mode: Mode, cells: impl Iterator<Item = Cell>) -> Result<(), Refusal> {
        let color_at = self.reader();
        let color = if mode == Mode::Erase { 0 } else { self.color };
        let exposed = cells.filter(|&cell| is_exposed(cell, &color_at));
        if mode == Mode::Add {
            let above = exposed.map(|cell| beside(cell, Face::PosZ)).filter(|cell| cell[2] <= self.top());
            let specks: Vec<_> = above.map(|cell| (cell, color)).collect();
            self.write(&specks, |old, color| if old == 0 { color } else { old })
        } else {
            let specks: Vec<_> = exposed.map(|cell| (cell, color)).collect();
            self.write(&specks, |old, color| if old == 0 { 0 } else { color })
        }
    }
}
