//! Levels of detail: the same model in wider voxels.
//!
//! A wide voxel is filled if any voxel within it is, so no pole or wall is lost. It is stored as a block of
//! ordinary voxels, so that parts, pivots and keys stay as they are and every writer can take the result.

mod colors;

use std::array::from_fn;
use std::collections::HashMap;

use voxcade_pack::{Blob, Kind, MeshMode, Model, Pack, PackWriter, Placement, Quad, Run, Shape};
use voxcade_voxel::{Cell, Grid, MAX_SIDE, Mesher};

use crate::formats::{BakedModel, ExportError};
use crate::meshing;

/// The model with voxels 2^`level` wide, and a pack of its shapes.
pub fn coarsen(source: &BakedModel, level: u32) -> Result<(Pack, Model), ExportError> {
    let width = 1 << level;
    let corner = Placement::at(lattice_corner(source.model, width));
    let mut writer = PackWriter::default();
    let mut made = HashMap::new();
    let mut model = source.model.clone();
    for (part, placement) in model.parts.iter_mut().zip(source.model.placements(0)) {
        // All parts share one lattice in the first frame, and each takes it along when it moves.
        let corner_in_part = (placement.inverse() * corner).translation;
        for key in &mut part.keys {
            let Some(name) = key.shape.take() else { continue };
            let shape = source.pack.shape(&name)?;
            let lead = from_fn(|axis| key.offset[axis].wrapping_sub(corner_in_part[axis]).rem_euclid(width));
            let lattice = Lattice { width, lead, size: shape.size.map(|side| side as i32) };
            let identity = (name, lead);
            if !made.contains_key(&identity) {
                let blob = coarse_shape(source, &shape, &lattice)?;
                let coarse_name = made.len().to_string();
                writer.add(Kind::Shape, &coarse_name, blob);
                made.insert(identity.clone(), coarse_name);
            }
            key.shape = made.get(&identity).cloned();
            key.offset = from_fn(|axis| key.offset[axis] + lattice.edge(axis, 0));
        }
    }
    writer.add(Kind::Palette, &model.palette, source.palette.into());
    Ok((Pack::from_vec(writer.finish()?)?, model))
}

/// A corner of a wide voxel. The underside stays where it is, and the sides grow evenly.
fn lattice_corner(model: &Model, width: i32) -> Cell {
    let [low, high] = model.bounds;
    let slack = |axis: usize| low[axis].wrapping_sub(high[axis]).rem_euclid(width);
    [low[0].wrapping_sub(slack(0) / 2), low[1], low[2].wrapping_sub(slack(2) / 2)]
}

/// How wide voxels lie over a shape.
struct Lattice {
    width: i32,
    /// The empty cells of the first wide voxel, before the shape starts.
    lead: Cell,
    /// Of the shape.
    size: [i32; 3],
}

impl Lattice {
    fn count(&self, axis: usize) -> i32 {
        (self.lead[axis] + self.size[axis] - 1) / self.width + 1
    }

    /// The wide voxel that holds a cell of the shape.
    fn wide_cell(&self, cell: Cell) -> Cell {
        from_fn(|axis| (cell[axis] + self.lead[axis]) / self.width)
    }

    /// Where the wide voxel `index` starts, among the shape's cells. Those at the ends of a shape that would
    /// grow too large are cut to its old bounds.
    fn edge(&self, axis: usize, index: i32) -> i32 {
        let edge = index * self.width - self.lead[axis];
        let fits = self.count(axis) * self.width <= MAX_SIDE as i32;
        if fits { edge } else { edge.clamp(0, self.size[axis]) }
    }

    /// The same among the cells of the new shape.
    fn start(&self, axis: usize, index: i32) -> i32 {
        self.edge(axis, index) - self.edge(axis, 0)
    }

    /// The first and the last new cell of a wide voxel and of `extra` more.
    fn span(&self, axis: usize, first: u8, extra: u8) -> [u8; 2] {
        let end = i32::from(first) + i32::from(extra) + 1;
        [self.start(axis, first.into()) as u8, (self.start(axis, end) - 1) as u8]
    }

    fn widen_quad(&self, quad: &mut Quad) {
        let face = quad.direction();
        let depth = self.span(face.axis(), quad.cell[face.axis()], 0);
        quad.cell[face.axis()] = depth[usize::from(face.is_positive())];
        for (axis, extra) in face.plane_axes().into_iter().zip(&mut quad.extra) {
            let [first, last] = self.span(axis, quad.cell[axis], *extra);
            quad.cell[axis] = first;
            *extra = last - first;
        }
    }

    fn widen_run(&self, run: Run, runs: &mut Vec<Run>) {
        let [first_x, last_x] = self.span(0, run.start[0], run.extra);
        let [first_y, last_y] = self.span(1, run.start[1], 0);
        let [first_z, last_z] = self.span(2, run.start[2], 0);
        for z in first_z..=last_z {
            for y in first_y..=last_y {
                runs.push(Run { start: [first_x, y, z], extra: last_x - first_x, color: run.color });
            }
        }
    }
}

/// It is meshed before it is widened, so that occlusion and textures are as coarse as its voxels.
fn coarse_shape(source: &BakedModel, shape: &Shape, lattice: &Lattice) -> Result<Blob, ExportError> {
    let coarse = colors::coarse_grid(&Grid::from_runs(shape.size, shape.runs), lattice);
    let mode: MeshMode = source.mesh_mode.unwrap_or(shape.mesh.mode);
    let mut mesher = Mesher::default();
    mesher.load_grid(&coarse, source.palette);
    meshing::check_before(&mut mesher, mode, source.occlusion)?;
    let mut mesh = mesher.mesh(mode, source.occlusion);
    for quad in &mut mesh.quads {
        lattice.widen_quad(quad);
    }
    for vertex in &mut mesh.vertices {
        vertex.position = from_fn(|axis| lattice.start(axis, vertex.position[axis].into()) as u16);
    }
    let mut runs = Vec::new();
    for run in coarse.runs() {
        lattice.widen_run(run, &mut runs);
    }
    let size = from_fn(|axis| lattice.start(axis, lattice.count(axis)) as usize);
    Ok(Shape::new(size, &runs, mesh.view()).encode())
}
