//! A frame's voxels part by part, so that a shot can find them wherever a rig has put them.

use std::collections::BTreeMap;

use glam::{Affine3A, U8Vec3, Vec2, Vec3, Vec3Swizzles};
use voxcade_pack::{Model, Pack};

use super::collider::VoxelCollider;
use super::rig::Extremes;

/// Cells along each side of a block.
const BLOCK: u8 = 4;
/// A part that is scaled to less than this cannot be seen, or hit.
const LEAST_STRETCH: f32 = 1e-3;

/// All is in the cells of the model's collider.
pub struct Limbs {
    limbs: Vec<Limb>,
    /// No pose takes a voxel further than this from the model's origin.
    pub reach: f32,
}

struct Limb {
    part: usize,
    middle: Vec3,
    half_size: Vec3,
    blocks: Vec<Block>,
}

struct Block {
    middle: Vec3,
    cells: Vec<U8Vec3>,
}

/// A voxel where a pose has put it, as seen from above.
pub struct SeenVoxel {
    pub cell: [i32; 3],
    pub middle: Vec2,
    /// How many cells wide it is.
    pub width: f32,
}

impl Limb {
    fn new(part: usize, cells: Vec<U8Vec3>) -> Self {
        let low = cells.iter().copied().fold(U8Vec3::MAX, U8Vec3::min).as_vec3();
        let high = cells.iter().copied().fold(U8Vec3::ZERO, U8Vec3::max).as_vec3() + 1.0;
        let mut blocks = BTreeMap::<[u8; 3], Vec<U8Vec3>>::new();
        for cell in cells {
            blocks.entry((cell / BLOCK).to_array()).or_default().push(cell);
        }
        let block = |(place, cells)| Block {
            middle: (U8Vec3::from(place).as_vec3() + 0.5) * f32::from(BLOCK),
            cells,
        };
        Self {
            part,
            middle: (low + high) / 2.0,
            half_size: (high - low) / 2.0,
            blocks: blocks.into_iter().map(block).collect(),
        }
    }
}

impl Limbs {
    /// `pivots` are in the model's space.
    pub(super) fn new(
        model: &Model,
        pack: &Pack,
        collider: &VoxelCollider,
        frame: u32,
        pivots: &[[f32; 3]],
        extremes: &[Extremes],
    ) -> Self {
        let mut parts = BTreeMap::<usize, Vec<U8Vec3>>::new();
        collider.each_voxel(model, pack, frame, |part, cell, _| {
            if collider.solid.index(cell).is_some() {
                parts.entry(part).or_default().push(cell.map(|c| c as u8).into());
            }
        });
        let limbs: Vec<_> = parts.into_iter().map(|(part, cells)| Limb::new(part, cells)).collect();
        let pivots: Vec<_> = pivots.iter().map(|&pivot| Vec3::from(pivot) - collider.low()).collect();
        let reach = reach(model, &limbs, &pivots, extremes, -collider.corner);
        Self { limbs, reach }
    }

    /// Calls `visit` with every voxel that `deformations` put over the rectangle from `low` to `high`, and
    /// with some near it.
    pub fn each_over(
        &self,
        deformations: &[Affine3A],
        low: Vec2,
        high: Vec2,
        mut visit: impl FnMut(SeenVoxel),
    ) {
        let middle = (low + high) / 2.0;
        let half_size = (high - low) / 2.0;
        for limb in &self.limbs {
            let deformation = deformations[limb.part];
            let axes = [deformation.x_axis, deformation.y_axis, deformation.z_axis];
            let width = axes.iter().fold(0.0, |widest, axis| axis.length().max(widest));
            let spread = deformation.matrix3.abs();
            let meets = |box_middle: Vec3, box_half_size: Vec3| {
                let apart = (deformation.transform_point3(box_middle).xz() - middle).abs();
                apart.cmple((spread * box_half_size).xz() + half_size + width).all()
            };
            if width < LEAST_STRETCH || !meets(limb.middle, limb.half_size) {
                continue;
            }
            let half_block = Vec3::splat(f32::from(BLOCK) / 2.0);
            for block in limb.blocks.iter().filter(|block| meets(block.middle, half_block)) {
                for cell in &block.cells {
                    let seen = deformation.transform_point3(cell.as_vec3() + 0.5);
                    visit(SeenVoxel { cell: cell.as_ivec3().into(), middle: seen.xz(), width });
                }
            }
        }
    }
}

/// Works up from the last part: each can swing all that hangs from it to any side of its pivot.
fn reach(model: &Model, limbs: &[Limb], pivots: &[Vec3], extremes: &[Extremes], origin: Vec3) -> f32 {
    let mut radii = vec![0.0f32; model.parts.len()];
    for limb in limbs {
        radii[limb.part] = ((limb.middle - pivots[limb.part]).abs() + limb.half_size).length();
    }
    let mut reach = 0.0;
    for (index, part) in model.parts.iter().enumerate().rev() {
        let swing = radii[index] * extremes[index].scale + extremes[index].distance;
        match part.parent {
            Some(parent) => radii[parent] = radii[parent].max(pivots[index].distance(pivots[parent]) + swing),
            None => reach = pivots[index].distance(origin) + swing,
        }
    }
    reach
}
