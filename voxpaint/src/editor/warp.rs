//! Moving, turning and scaling the selection, or with none the chosen nodes, by any amount.

use glam::{DAffine3, DMat3, DQuat, DVec3, IVec3, Vec3};
use voxcade_voxel::{Bounds, Cell, Rotation};

use super::budget::volume;
use super::refusal::Refusal;
use super::resample::{around, resampled, transformed_bounds, turn_about};
use super::state::Editor;
use super::symmetry::TURN_STEPS;
use crate::document::fits_a_part;

/// It scales, then turns about X, Y and Z in that order, and then moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub offset: Cell,
    pub degrees: [f32; 3],
    pub factors: [f32; 3],
}

impl Default for Transform {
    fn default() -> Self {
        Self { offset: [0; 3], degrees: [0.0; 3], factors: [1.0; 3] }
    }
}

impl Transform {
    pub fn turn_about(axis: usize, degrees: f32) -> Self {
        let mut transform = Self::default();
        transform.degrees[axis] = degrees;
        transform
    }

    /// Its turn, if that keeps voxels on the grid.
    fn quarter_turns(self) -> Option<Rotation> {
        let mut rotation = Rotation::IDENTITY;
        for (axis, degrees) in self.degrees.into_iter().enumerate() {
            if degrees % 90.0 != 0.0 {
                return None;
            }
            for _ in 0..((degrees / 90.0) as i32).rem_euclid(4) {
                rotation = Rotation::quarter_turn(axis) * rotation;
            }
        }
        Some(rotation)
    }

    fn turn(self) -> DMat3 {
        let [x, y, z] = [0, 1, 2].map(|axis| turn_about(axis, self.degrees[axis].into()));
        z * y * x
    }
}

impl Editor {
    /// What a transform turns about: the middle of the selection, or the present node's pivot.
    pub fn transform_centre(&self) -> [f32; 3] {
        match self.document.selection.bounds() {
            Some(bounds) => middle_of_box(bounds).as_vec3().into(),
            None => self.document.pivot(&self.part, self.frame),
        }
    }

    pub fn transform(&mut self, transform: Transform) -> Result<(), Refusal> {
        if self.document.selection.is_empty() {
            self.transform_parts(transform)
        } else {
            self.transform_selection(transform)
        }
    }

    /// With nothing selected, it works on the part's voxels, about their middle.
    pub fn transform_selection(&mut self, transform: Transform) -> Result<(), Refusal> {
        if transform.factors != [1.0; 3] {
            self.scale_selection(transform.factors)?;
        }
        match transform.quarter_turns() {
            Some(Rotation::IDENTITY) => {}
            Some(rotation) => self.turn_selection(rotation)?,
            None => self.warp_voxels(|bounds| around(middle_of_box(bounds), transform.turn()))?,
        }
        if transform.offset == [0; 3] { Ok(()) } else { self.move_selection(transform.offset) }
    }

    /// Quarter turns and moves change only where nodes are. Anything else makes their voxels anew.
    pub fn transform_parts(&mut self, transform: Transform) -> Result<(), Refusal> {
        if transform.factors.iter().any(|&factor| factor <= 0.0) {
            return Err(Refusal::Scale);
        }
        match transform.quarter_turns().filter(|_| transform.factors == [1.0; 3]) {
            Some(Rotation::IDENTITY) => {}
            Some(rotation) => self.turn_part(rotation)?,
            None => {
                let centre = Vec3::from(self.document.pivot(&self.part, self.frame)).as_dvec3();
                let stretch = DMat3::from_diagonal(Vec3::from(transform.factors).as_dvec3());
                self.warp_parts(around(centre, transform.turn() * stretch), transform.turn())?;
            }
        }
        if transform.offset == [0; 3] { Ok(()) } else { self.move_part(transform.offset) }
    }

    fn warp_parts(&mut self, warp: DAffine3, turn: DMat3) -> Result<(), Refusal> {
        self.check_all_unlocked()?;
        self.deselect();
        let slice = self.slice.take();
        let warp_part = |editor: &mut Self| {
            if editor.cel().is_some_and(|(cel, _)| !cel.cells.is_empty()) {
                editor.unlink_node()?;
                editor.warp_voxels(|_| warp)?;
            }
            editor.warp_pivot(warp)
        };
        let warped = self.chosen_shapes().into_iter().try_for_each(|path| self.in_part(path, warp_part));
        self.slice = slice;
        warped?;
        // A group's pivot matters only to a rig. A joint's has moved with that of its part.
        if self.rig_clips()?.is_empty() {
            return Ok(());
        }
        let chosen = self.chosen();
        for path in self.document.paths() {
            let is_group = self.document.node(&path).is_some_and(|node| node.shape_keys().is_empty());
            if is_group
                && self.document.body_of(&path).is_none()
                && chosen.iter().any(|top| path.starts_with(top))
            {
                self.in_part(path, |editor| editor.warp_pivot(warp))?;
            }
        }
        if self.document.scene.frame_count() > 1 {
            return Ok(());
        }
        self.in_each_chosen(|editor| editor.warp_tracks(warp, DQuat::from_mat3(&turn)))
    }

    fn warp_pivot(&mut self, warp: DAffine3) -> Result<(), Refusal> {
        let pivot = Vec3::from(self.document.pivot(&self.part, self.frame)).as_dvec3();
        let to_half_cells = (warp.transform_point3(pivot) * 2.0).round() / 2.0;
        if to_half_cells == pivot { Ok(()) } else { self.set_pivot(to_half_cells.as_vec3().into()) }
    }

    /// `warp_of` is given the box around the voxels.
    fn warp_voxels(&mut self, warp_of: impl Fn(Bounds) -> DAffine3) -> Result<(), Refusal> {
        let old = self.selected()?;
        let warp = warp_of(old.bounds);
        let growth = warp.matrix3.determinant().abs().ceil() as usize;
        let stretch = transformed_bounds(Bounds::between([0; 3], [0; 3]), warp).grown(1);
        // The corners of a turned box may be empty, so only one far too large is refused unseen.
        let reach = transformed_bounds(old.bounds, warp);
        if !fits_a_part(Bounds::between([0; 3], reach.size().map(|side| side / 2))) {
            return Err(Refusal::PartTooLarge);
        }
        self.budget.charge(old.voxels.len() * (TURN_STEPS + volume(stretch)))?;
        self.budget.check_memory(size_of_val(&old.voxels[..]) * (1 + growth))?;
        self.exchange(&old.voxels, &resampled(&old.voxels, warp))
    }
}

fn middle_of_box(bounds: Bounds) -> DVec3 {
    (IVec3::from(bounds.min) + IVec3::from(bounds.max) + 1).as_dvec3() / 2.0
}
