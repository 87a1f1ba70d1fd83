//! Reading and writing the voxels of the present part. Every edit ends in [`Editor::write`].

use std::array::from_fn;
use std::collections::BTreeSet;
use std::sync::Arc;

use voxcade_voxel::{Bounds, Cell, CellMap, Content, MAX_SIDE, Node, Placement, vox};

use super::{Editor, Mode, Refusal, TOO_FAR};
use crate::Cel;
use crate::document::set_at;

const SIDE: i32 = MAX_SIDE as i32;
const TOO_LARGE: &str =
    "A part is at most 256 cells a side, so some voxels were left out. Add another part for them.";

impl Editor {
    /// The present part's cel and placement, if it is a part.
    pub fn cel(&self) -> Option<(&Cel, Placement)> {
        let cel =
            self.document.node(&self.part).filter(|node| !node.is_attachment())?.model_at(self.frame)?;
        Some((&self.document.cels[cel], self.document.placement(&self.part, self.frame)))
    }

    /// Looks up the present part's visible colours by the scene's cells.
    pub fn reader(&self) -> impl Fn(Cell) -> u8 + use<> {
        let (cells, to_part) =
            self.cel().map(|(cel, placement)| (cel.cells.clone(), placement.inverse())).unwrap_or_default();
        let top = self.slice.unwrap_or(i32::MAX);
        move |cell| if cell[2] > top { 0 } else { cells.get(to_part.cell(cell)) }
    }

    /// The present part's visible voxels, in the scene's cells.
    pub fn voxels(&self) -> impl Iterator<Item = (Cell, u8)> + Clone + '_ {
        let placed = self.cel().into_iter().flat_map(|(cel, placement)| {
            cel.cells.iter().map(move |(cell, color)| (placement.cell(cell), color))
        });
        placed.filter(|(cell, _)| self.slice.is_none_or(|top| cell[2] <= top))
    }

    /// The present part's canvas, in the scene's cells.
    pub fn canvas(&self) -> Option<Bounds> {
        self.cel().map(|(cel, placement)| placement.bounds(cel.canvas()))
    }

    /// Refuses if the present node, or a group around it, is locked.
    pub fn check_unlocked(&self) -> Result<(), Refusal> {
        if self.document.lineage(&self.part).any(Node::locked) {
            Err("This part is locked. Unlock it in the outliner.".to_owned())
        } else {
            Ok(())
        }
    }

    /// Turns mirroring across an axis on, through the middle of the canvas, or off.
    pub fn set_mirror(&mut self, axis: usize, is_on: bool) {
        self.mirror[axis] =
            is_on.then(|| self.canvas().map_or(0, |canvas| canvas.min[axis] + canvas.max[axis] + 1));
    }

    /// Does what the mode says to cells and to their mirror images. A colour of 0 means the present one.
    pub fn stroke(&mut self, cells: impl IntoIterator<Item = (Cell, u8)>) -> Result<(), Refusal> {
        let (top, present) = (self.slice.unwrap_or(i32::MAX), self.color);
        let mut cells: Vec<_> =
            cells.into_iter().map(|(cell, color)| (cell, if color == 0 { present } else { color })).collect();
        for (axis, plane) in
            self.mirror.into_iter().enumerate().filter_map(|(axis, plane)| Some((axis, plane?)))
        {
            let originals = cells.len();
            cells.extend_from_within(..);
            cells[originals..].iter_mut().for_each(|(cell, _)| cell[axis] = plane - 1 - cell[axis]);
        }
        cells.retain(|(cell, _)| cell[2] <= top);
        match self.mode {
            Mode::Add => self.write(&cells, |old, new| if old == 0 { new } else { old }),
            Mode::Erase => self.write(&cells, |_, _| 0),
            Mode::Paint => self.write(&cells, |old, new| if old == 0 { 0 } else { new }),
        }
    }

    /// The cels that an edit goes into. Unless all frames are edited, the present frame gets a cel of
    /// its own first.
    pub(super) fn cels_to_edit(&mut self) -> Result<Vec<usize>, Refusal> {
        self.check_unlocked()?;
        if self.cel().is_none()
            && self
                .document
                .paths()
                .iter()
                .all(|path| self.document.node(path).is_none_or(|node| node.shape_keys().is_empty()))
        {
            self.add_part("part")?;
        }
        let (frame, frames) = (self.frame, self.document.scene.frame_count());
        let node = self
            .document
            .node(&self.part)
            .filter(|_| self.cel().is_some())
            .ok_or("Choose a part in the outliner: a group or a point has no voxels of its own.")?;
        if !self.document.is_visible(&self.part) {
            return Err("This part is hidden. Show it in the outliner.".to_owned());
        }
        let cel = node.model_at(frame).unwrap_or_default();
        if self.all_frames {
            return Ok(node
                .shape_keys()
                .iter()
                .map(|key| key.model)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect());
        } else if (0..frames).all(|other| other == frame || node.model_at(other) != Some(cel)) {
            return Ok(vec![cel]);
        }
        let own = self.document.copy_cel(cel);
        if let Some(Content::Shape(keys)) = self.document.node_mut(&self.part).map(|node| &mut node.content) {
            set_at(keys, frame, frames).model = own;
        }
        Ok(vec![own])
    }

    /// Sets each cell of the scene to `blend(old colour, given colour)`, growing the part as needed.
    pub(crate) fn write(
        &mut self,
        cells: &[(Cell, u8)],
        blend: impl Fn(u8, u8) -> u8,
    ) -> Result<(), Refusal> {
        let old = self.reader();
        self.check_unlocked()?;
        // An edit that changes nothing must not split a frame off.
        if !self.all_frames
            && self.cel().is_some()
            && self.document.is_visible(&self.part)
            && cells.iter().all(|&(cell, color)| blend(old(cell), color) == old(cell))
        {
            return Ok(());
        }
        drop(old);
        for index in self.cels_to_edit()? {
            let (to_part, before) = (
                self.document.placement(&self.part, self.frame).inverse(),
                self.document.cels[index].clone(),
            );
            let local = cells.iter().map(|&(cell, color)| (to_part.cell(cell), color));
            let mut changes: Vec<_> =
                local.map(|(cell, color)| (cell, blend(before.cells.get(cell), color))).collect();
            let wanted = Bounds::around(changes.iter().filter(|change| change.1 != 0).map(|change| change.0));
            let room = wanted.map(|wanted| (wanted, self.room(index, wanted)));
            if let Some((_, room)) = room.filter(|(wanted, room)| room.intersection(*wanted) != Some(*wanted))
            {
                changes.retain(|&(cell, color)| color == 0 || room.contains(cell));
                self.notice = Some(TOO_LARGE);
            }
            if let Some((_, room)) = room.filter(|(_, room)| *room != before.canvas()) {
                self.check_reach(room)?;
            }
            drop(before);
            let cel = Arc::make_mut(&mut self.document.cels[index]);
            cel.cells.extend(changes);
            if let Some((_, room)) = room.filter(|(_, room)| *room != cel.canvas()) {
                cel.set_canvas(room);
            }
        }
        Ok(())
    }

    /// A node is saved at the middle of its canvas, so a canvas too far out would make a file that cannot
    /// be opened.
    pub(super) fn check_reach(&self, canvas: Bounds) -> Result<(), Refusal> {
        let limit = Bounds::between([0; 3], [0; 3]).grown(vox::MAX_TRANSLATION - 1);
        let keys = self.document.node(&self.part).into_iter().flat_map(|node| &node.keys);
        let mut placed = keys.map(|key| key.placement.bounds(canvas)).chain([canvas]);
        if placed.all(|bounds| limit.union(bounds) == limit) { Ok(()) } else { Err(TOO_FAR.to_owned()) }
    }

    /// The canvas that a cel gets to hold `wanted`, or as much of it as fits. All frames of a part
    /// share one box in the file, so their voxels count too.
    fn room(&self, index: usize, wanted: Bounds) -> Bounds {
        let cels = &self.document.cels;
        let sharers = self
            .document
            .scene
            .root
            .descendants()
            .filter(|node| node.shape_keys().iter().any(|key| key.model == index));
        let fellows: BTreeSet<usize> = sharers.flat_map(Node::shape_keys).map(|key| key.model).collect();
        let grown = cels[index].canvas().union(wanted);
        if fellows
            .iter()
            .fold(grown, |all, &cel| all.union(cels[cel].canvas()))
            .size()
            .iter()
            .all(|&side| side <= SIDE)
        {
            return grown;
        }
        let filled = fellows
            .iter()
            .filter_map(|&cel| cels[cel].cells.bounds())
            .reduce(Bounds::union)
            .unwrap_or(Bounds::between(wanted.min, wanted.min));
        let min: Cell =
            from_fn(|axis| wanted.min[axis].max(filled.max[axis] - (SIDE - 1)).min(filled.min[axis]));
        Bounds { min, max: from_fn(|axis| wanted.max[axis].min(min[axis] + SIDE - 1).max(filled.max[axis])) }
    }

    /// Gives the part a canvas of `size` along the scene's axes, about the same middle and on the same
    /// floor. Voxels outside it go.
    pub fn resize_canvas(&mut self, size: [i32; 3]) -> Result<(), Refusal> {
        if size.iter().any(|side| !(1..=SIDE).contains(side)) {
            return Err(format!("A canvas is from 1 to {SIDE} cells a side."));
        }
        let old = self.canvas().unwrap_or(crate::Document::NEW_CANVAS);
        let min: Cell =
            from_fn(|axis| old.min[axis] + if axis == 2 { 0 } else { (old.size()[axis] - size[axis]) / 2 });
        self.set_canvas(Bounds { min, max: from_fn(|axis| min[axis] + size[axis] - 1) })
    }

    /// Shrinks the canvas to the selection, or with none, to the voxels of all the part's frames.
    pub fn crop(&mut self) -> Result<(), Refusal> {
        let (keys, placement) = (
            self.document.node(&self.part).map(Node::shape_keys),
            self.document.placement(&self.part, self.frame),
        );
        let filled = keys
            .into_iter()
            .flatten()
            .filter_map(|key| self.document.cels[key.model].cells.bounds())
            .reduce(Bounds::union);
        self.set_canvas(
            self.document
                .selection
                .bounds()
                .or(filled.map(|filled| placement.bounds(filled)))
                .ok_or("There are no voxels to crop to.")?,
        )
    }

    fn set_canvas(&mut self, canvas: Bounds) -> Result<(), Refusal> {
        let all_frames = std::mem::replace(&mut self.all_frames, true);
        let cels = self.cels_to_edit();
        self.all_frames = all_frames;
        let local = self.document.placement(&self.part, self.frame).inverse().bounds(canvas);
        for index in cels? {
            let cel = Arc::make_mut(&mut self.document.cels[index]);
            let outside: Vec<_> = cel
                .cells
                .iter()
                .filter(|&(cell, _)| !local.contains(cell))
                .map(|(cell, _)| (cell, 0))
                .collect();
            cel.cells.extend(outside);
            cel.set_canvas(local);
        }
        self.document.selection = self.document.selection.within(canvas).collect::<CellMap>();
        Ok(())
    }
}
