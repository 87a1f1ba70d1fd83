//! Lays a turned and scaled shape onto the grid.
//!
//! Each cell takes the voxel that covers its middle. That keeps a solid's size and leaves no hole in a wall,
//! but what is thinner than a cell's diagonal can slip between the middles, and would come and go from frame
//! to frame. So rods, flattened sheets, and voxels that touch only at an edge or a corner also fill the cells
//! that they pass through, and a speck of colour that no middle met is put back.

use std::array::from_fn;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{Affine3A, IVec3, Mat3A, Vec3};
use voxcade_pack::Affine;
use voxcade_voxel::{Bounds, Cell, CellMap, Grid};

use crate::formats::ExportError;

/// The furthest that a voxel may be from the model's zero along an axis.
pub const MAX_COORDINATE: i32 = 1 << 20;
/// The most cells in the box around one posed shape, and in those of all frames together.
const MAX_BOX_CELLS: u64 = 1 << 28;
const MAX_CELLS: u64 = 1 << 32;
/// The most voxels in all frames together.
const MAX_VOXELS: u64 = 1 << 26;
/// Keeps the middles of cells off the faces of voxels, where a move by half a cell would put them.
const NUDGE: Vec3 = Vec3::new(0.0037, 0.0029, 0.0031);
/// A number this near to a whole one counts as that.
const SLACK: f32 = 1e-3;
/// In cells. A rod that is thicker both ways always covers a middle in each layer that it crosses.
const THIN_ROD: f32 = 1.5;
/// Points a cell along a flattened sheet, so that every cell that it crosses gets one.
const SHEET_DENSITY: f32 = 1.5;

/// What the frames have used of their limits.
#[derive(Default)]
pub struct Budget {
    cells: AtomicU64,
    voxels: AtomicU64,
}

fn spend(used: &AtomicU64, amount: u64, limit: u64) -> Result<(), ExportError> {
    if used.fetch_add(amount, Ordering::Relaxed) + amount > limit { Err(too_large()) } else { Ok(()) }
}

fn too_large() -> ExportError {
    ExportError::FramesTooLarge { voxels: MAX_VOXELS, cells: MAX_CELLS, distance: MAX_COORDINATE }
}

/// Adds the voxels of `grid` to `cells`, where `transform` puts them.
pub fn resample(
    grid: &Grid,
    transform: Affine,
    budget: &Budget,
    cells: &mut CellMap,
) -> Result<(), ExportError> {
    let mut to_cells = Affine3A::from_cols_array_2d(&transform.columns);
    let scale = Vec3::from(from_fn(|axis| to_cells.matrix3.col(axis).length()));
    if scale.cmplt(Vec3::splat(SLACK)).bitmask().count_ones() >= 2 {
        return Ok(());
    }
    to_cells.translation += glam::Vec3A::from(NUDGE);
    let bounds = box_around(grid, to_cells).ok_or_else(too_large)?;
    let volume = bounds.size().iter().fold(1u64, |volume, &side| volume.saturating_mul(side as u64));
    if volume > MAX_BOX_CELLS {
        return Err(too_large());
    }
    spend(&budget.cells, volume + grid.cells().len() as u64, MAX_CELLS)?;
    to_cells.translation -= IVec3::from(bounds.min).as_vec3a();
    let mut target =
        Target { grid, to_cells, scale, size: bounds.size().into(), colors: vec![0; volume as usize] };
    let is_met = target.sample_middles();
    if !keeps_the_grid(to_cells.matrix3) {
        target.mend(&is_met);
    }
    spend(&budget.voxels, target.colors.iter().filter(|&&color| color != 0).count() as u64, MAX_VOXELS)?;
    cells.extend(bounds.cells().zip(target.colors).filter(|&(_, color)| color != 0));
    Ok(())
}

/// None if it is too far away.
fn box_around(grid: &Grid, to_cells: Affine3A) -> Option<Bounds> {
    let size = Vec3::from(grid.size().map(|side| side as f32));
    let mut corners = Vec::new();
    for corner in Bounds::between([0; 3], [1; 3]).cells() {
        let point = to_cells.transform_point3(IVec3::from(corner).as_vec3() * size);
        if !point.abs().cmplt(Vec3::splat(MAX_COORDINATE as f32)).all() {
            return None;
        }
        corners.push(point.floor().as_ivec3().into());
    }
    Bounds::around(corners)
}

/// Whether each voxel becomes a box of whole cells, as under quarter turns.
fn keeps_the_grid(matrix: Mat3A) -> bool {
    matrix.to_cols_array_2d().into_iter().all(|column| {
        let is_whole = column.iter().all(|value| (value - value.round()).abs() < SLACK);
        is_whole && column.iter().filter(|value| value.abs() > SLACK).count() == 1
    })
}

/// The box of cells around a posed shape.
struct Target<'a> {
    grid: &'a Grid,
    /// From the shape to the box.
    to_cells: Affine3A,
    /// How many cells long a voxel is along each of its axes.
    scale: Vec3,
    size: IVec3,
    /// With X changing fastest and Z slowest.
    colors: Vec<u8>,
}

fn middle(cell: Cell) -> Vec3 {
    IVec3::from(cell).as_vec3() + 0.5
}

impl Target<'_> {
    /// Tells for each cell of the shape whether it covers a middle.
    fn sample_middles(&mut self) -> Vec<bool> {
        let mut is_met = vec![false; self.grid.cells().len()];
        if self.scale.min_element() < SLACK || self.to_cells.matrix3.determinant() == 0.0 {
            return is_met;
        }
        let to_shape = self.to_cells.inverse();
        let cells = Bounds::between([0; 3], (self.size - 1).into()).cells();
        for (cell, color) in cells.zip(&mut self.colors) {
            let source = to_shape.transform_point3(middle(cell)).floor().as_ivec3();
            if let Some(index) = self.grid.index(source.into()) {
                *color = self.grid.cells()[index];
                is_met[index] = true;
            }
        }
        is_met
    }

    fn mend(&mut self, is_met: &[bool]) {
        let grid = self.grid;
        for voxel in grid.voxels() {
            let cell = IVec3::from(voxel.cell());
            let sides = IVec3::AXES.map(|axis| [self.color_at(cell - axis), self.color_at(cell + axis)]);
            if !sides.as_flattened().contains(&0) {
                continue;
            }
            let is_missed = grid.index(cell.into()).is_some_and(|index| !is_met[index]);
            if is_missed && !sides.as_flattened().contains(&voxel.color) {
                let inwards = Vec3::from(sides.map(|[low, high]| f32::from(high != 0) - f32::from(low != 0)));
                self.paint_speck(middle(cell.into()), inwards, voxel.color);
            }
            self.fill_thin(cell, voxel.color);
            self.fill_joints(cell, voxel.color);
        }
    }

    fn color_at(&self, cell: IVec3) -> u8 {
        self.grid.get(cell.into())
    }

    /// The cell that a point of the shape comes to.
    fn cell_under(&mut self, point: Vec3) -> Option<&mut u8> {
        let cell = self.to_cells.transform_point3(point).floor().as_ivec3();
        let is_inside = cell.cmpge(IVec3::ZERO).all() && cell.cmplt(self.size).all();
        is_inside.then(|| &mut self.colors[(cell.x + self.size.x * (cell.y + self.size.y * cell.z)) as usize])
    }

    fn fill(&mut self, point: Vec3, color: u8) {
        if let Some(cell) = self.cell_under(point).filter(|cell| **cell == 0) {
            *cell = color;
        }
    }

    /// Colours the first filled cell on the way into the shape, so that the surface gets no bump.
    fn paint_speck(&mut self, point: Vec3, inwards: Vec3, color: u8) {
        for depth in [0.0, 0.5, 1.0] {
            if let Some(cell) = self.cell_under(point + inwards * depth).filter(|cell| **cell != 0) {
                *cell = color;
                return;
            }
        }
    }

    /// In cells, how long the row of voxels through `cell` is. Counting stops at [`THIN_ROD`].
    fn thickness(&self, cell: IVec3, axis: usize) -> f32 {
        let mut thickness = self.scale[axis];
        for step in [IVec3::AXES[axis], -IVec3::AXES[axis]] {
            let mut next = cell + step;
            while thickness < THIN_ROD && self.color_at(next) != 0 {
                thickness += self.scale[axis];
                next += step;
            }
        }
        thickness
    }

    /// If the voxel is part of a rod or of a flattened sheet, fills the cells along it.
    fn fill_thin(&mut self, cell: IVec3, color: u8) {
        let thickness = Vec3::from(from_fn(|axis| self.thickness(cell, axis)));
        let is_thin = thickness.cmplt(Vec3::splat(THIN_ROD));
        let density = match is_thin.bitmask().count_ones() {
            2.. => 1.0,
            1 if thickness.min_element() < 1.0 - SLACK => SHEET_DENSITY,
            _ => return,
        };
        let counts = Vec3::select(is_thin, Vec3::ONE, (self.scale * density - SLACK).ceil().max(Vec3::ONE));
        for point in Bounds::between([0; 3], (counts.as_ivec3() - 1).into()).cells() {
            self.fill(cell.as_vec3() + middle(point) / counts, color);
        }
    }

    /// Fills the way from a voxel's middle to each edge or corner at which it barely touches another.
    fn fill_joints(&mut self, cell: IVec3, color: u8) {
        for step in Bounds::between([-1; 3], [1; 3]).cells().map(IVec3::from) {
            if step.length_squared() < 2 || self.color_at(cell + step) == 0 {
                continue;
            }
            let between = Bounds::between(cell.into(), (cell + step).into()).cells();
            if between.filter(|&other| self.grid.get(other) != 0).count() > 2 {
                continue;
            }
            let to_joint = step.as_vec3() / 2.0;
            let count = self.to_cells.transform_vector3(to_joint).length().ceil().max(1.0);
            for index in 0..=count as u32 {
                self.fill(middle(cell.into()) + to_joint * (index as f32 / count), color);
            }
        }
    }
}
