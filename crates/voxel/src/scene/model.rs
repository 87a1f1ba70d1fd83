//! The voxels of a scene.

use std::array::from_fn;

use crate::threads::{self, MOST_FOR_ONE_THREAD};
use crate::{Cell, Voxel};

/// A box of voxels that nodes can show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model {
    /// The box. Its middle, rounded down, is the origin of a node that shows it.
    pub size: [u32; 3],
    /// At most one for each cell, all inside the box.
    pub voxels: Vec<Voxel>,
}

impl Model {
    /// Where cell (0, 0, 0) lies in the space of a node that shows the model.
    pub fn corner(&self) -> Cell {
        self.size.map(|side| -((side / 2) as i32))
    }

    /// The lowest and the highest corner cell of the smallest box around its voxels.
    pub fn extent(&self) -> Option<[[u8; 3]; 2]> {
        (!self.voxels.is_empty()).then(|| extent(&self.voxels))
    }
}

/// Of at least one voxel.
fn extent(voxels: &[Voxel]) -> [[u8; 3]; 2] {
    if voxels.len() > MOST_FOR_ONE_THREAD {
        let (front, back) = voxels.split_at(voxels.len() / 2);
        let (front, back) = threads::join(|| extent(front), || extent(back));
        return [
            from_fn(|axis| front[0][axis].min(back[0][axis])),
            from_fn(|axis| front[1][axis].max(back[1][axis])),
        ];
    }
    // Sixteen voxels side by side, which the compiler turns into vector instructions.
    let mut lowest = [u8::MAX; 64];
    let mut highest = [0; 64];
    let mut widen = |bytes: &[u8]| {
        for ((low, high), &byte) in lowest.iter_mut().zip(&mut highest).zip(bytes) {
            *low = byte.min(*low);
            *high = byte.max(*high);
        }
    };
    let (groups, rest) = bytemuck::cast_slice::<_, u8>(voxels).as_chunks::<64>();
    for group in groups {
        widen(group);
    }
    widen(rest);
    let corner = |lanes: [u8; 64], pick: fn(u8, u8) -> u8| {
        from_fn(|axis| lanes[axis..].iter().step_by(4).copied().fold(lanes[axis], pick))
    };
    [corner(lowest, u8::min), corner(highest, u8::max)]
}
