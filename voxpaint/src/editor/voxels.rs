//! Looking at the present part.

use voxcade_voxel::{Bounds, Cell, CellMap, Node, Placement, vox};

use super::budget::OverBudget;
use super::refusal::Refusal;
use super::state::Editor;
use crate::document::Cel;

impl Editor {
    /// The present part's cel and placement, if it is a part.
    pub fn cel(&self) -> Option<(&Cel, Placement)> {
        let cel = self.document.cel_at(&self.part, self.frame)?;
        Some((&self.document.cels[cel], self.placement()))
    }

    /// From the present node's space to the scene's.
    pub(super) fn placement(&self) -> Placement {
        self.document.placement(&self.part, self.frame)
    }

    /// The highest layer of cells that can be seen and edited.
    pub(super) fn top(&self) -> i32 {
        self.slice.unwrap_or(i32::MAX)
    }

    /// Looks up the present part's visible colours, as they are now, by the scene's cells.
    pub fn reader(&self) -> impl Fn(Cell) -> u8 + use<> {
        let no_cells = CellMap::default();
        let color_at = self.cel().map_or(&no_cells, |(cel, _)| &cel.cells).snapshot();
        let to_part = self.placement().inverse();
        let top = self.top();
        move |cell| if cell[2] > top { 0 } else { color_at(to_part.cell(cell)) }
    }

    /// The present part's visible voxels, in the scene's cells.
    pub fn voxels(&self) -> impl Iterator<Item = (Cell, u8)> + Clone + '_ {
        let top = self.top();
        let placed = self.cel().into_iter().flat_map(|(cel, placement)| {
            cel.cells.iter().map(move |(cell, color)| (placement.cell(cell), color))
        });
        placed.filter(move |(cell, _)| cell[2] <= top)
    }

    /// Those of [`Self::voxels`] that are in a box. It does not go through the others.
    pub fn voxels_within(&self, bounds: Bounds) -> impl Iterator<Item = (Cell, u8)> + '_ {
        let top = self.top();
        let placed = self.cel().into_iter().flat_map(move |(cel, placement)| {
            let voxels = cel.cells.within(placement.inverse().bounds(bounds));
            voxels.map(move |(cell, color)| (placement.cell(cell), color))
        });
        placed.filter(move |(cell, _)| cell[2] <= top)
    }

    /// Pays for going through [`Self::voxels`], with so many steps for each.
    pub(crate) fn charge_voxels(&self, steps_per_voxel: usize) -> Result<(), OverBudget> {
        match self.cel() {
            Some((cel, _)) => self.budget.charge_scan(&cel.cells, steps_per_voxel),
            None => Ok(()),
        }
    }

    /// The cells of the part's voxels that pass a test.
    pub fn cells_where(&self, test: impl Fn(Cell, u8) -> bool) -> Vec<Cell> {
        self.voxels().filter(|&(cell, color)| test(cell, color)).map(|(cell, _)| cell).collect()
    }

    /// The present part's canvas, in the scene's cells.
    pub fn canvas(&self) -> Option<Bounds> {
        self.cel().map(|(cel, placement)| placement.bounds(cel.canvas()))
    }

    /// Refuses if the present node, or a group around it, is locked.
    pub fn check_unlocked(&self) -> Result<(), Refusal> {
        if self.document.lineage(&self.part).any(Node::locked) {
            return Err(Refusal::Locked);
        }
        Ok(())
    }

    /// A node is saved at the middle of its canvas, so a canvas too far out would make a file that cannot
    /// be opened.
    pub(super) fn check_reach(&self, canvas: Bounds) -> Result<(), Refusal> {
        let limit = Bounds::between([0; 3], [0; 3]).grown(vox::MAX_TRANSLATION - 1);
        let is_within = |bounds: Bounds| limit.union(bounds) == limit;
        let keys = self.document.node(&self.part).map_or(&[][..], |node| &node.keys);
        self.budget.charge(2 * keys.len())?;
        if is_within(canvas) && keys.iter().all(|key| is_within(key.placement.bounds(canvas))) {
            Ok(())
        } else {
            Err(Refusal::TooFar)
        }
    }
}
