//! Tools on a posed model. The pointer is taken back to where the part rests, and the tool works there.

use glam::{Affine3A, IVec3, Mat4};
use voxcade_voxel::{Face, Node};

use super::drag::{Drag, Pointer};
use super::options::Options;
use super::tool::Tool;
use crate::document::{Hit, NodePath, Pose, undone};
use crate::editor::{Editor, Mode, Refusal};

impl Hit {
    /// The way from its cell to where that is seen. The ground stays where it is.
    pub fn deformation(&self, pose: &Pose) -> Affine3A {
        self.voxel.as_ref().map_or(Affine3A::IDENTITY, |voxel| pose.of(&voxel.part))
    }

    /// The nearest face in another space, such that `mode` works on the nearest cell.
    fn transformed(&self, transform: Affine3A, mode: Mode) -> Self {
        let normal = transform.transform_vector3(IVec3::from(self.face.normal()).as_vec3());
        let axis = normal.abs().max_position();
        let face = Face::along(axis, normal[axis] > 0.0);
        let target = self.target(mode);
        let middle = transform.transform_point3(IVec3::from(target).as_vec3() + 0.5);
        let mut cell = middle.floor().as_ivec3().clamp(IVec3::splat(-1 << 24), IVec3::splat(1 << 24));
        if target != self.cell {
            cell -= IVec3::from(face.normal());
        }
        Self { cell: cell.into(), face, voxel: self.voxel.clone() }
    }
}

impl Drag {
    /// The same drag, as a part with this deformation meets it at rest. `foreign` says what becomes of a
    /// hit on something that is posed otherwise, given the way from its cell to the part's cells.
    fn at_rest(
        &self,
        pose: &Pose,
        deformation: Affine3A,
        foreign: impl Fn(&Hit, Affine3A) -> Option<Hit>,
    ) -> Option<Self> {
        let to_rest = undone(deformation)?;
        let moved = |hit: &Hit| match hit.deformation(pose) {
            own if own == deformation => Some(hit.clone()),
            own => foreign(hit, to_rest * own),
        };
        let trail = self.trail.iter().map(|pointer| Pointer {
            ray: pointer.ray.transformed(to_rest),
            hit: pointer.hit.as_ref().and_then(moved),
            screen: pointer.screen,
        });
        Some(Self { trail: trail.collect(), to_screen: self.to_screen * Mat4::from(deformation), ..*self })
    }
}

impl Tool {
    /// Like [`Self::apply`], for a drag over the model as it is posed.
    pub fn apply_posed(self, editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
        let pose = editor.pose();
        if pose.is_rest() {
            return self.apply(editor, options, drag);
        }
        let mode = if self.has_modes() { editor.mode } else { Mode::Paint };
        if self.is_brush() && mode != Mode::Add {
            return self.brush_each_part(editor, options, drag, &pose);
        }
        let moves_part = self == Self::Move && editor.document.selection.is_empty();
        let deformation = if moves_part { pose.above(&editor.bone()) } else { pose.of(&editor.part) };
        match drag.at_rest(&pose, deformation, |hit, transform| Some(hit.transformed(transform, mode))) {
            Some(drag) => self.apply(editor, options, &drag),
            None => Err(Refusal::ScaledToNothing),
        }
    }

    /// A brush that changes what is there makes a stroke of its own on each differently posed part.
    fn brush_each_part(
        self,
        editor: &mut Editor,
        options: &Options,
        drag: &Drag,
        pose: &Pose,
    ) -> Result<(), Refusal> {
        let mut parts: Vec<NodePath> = vec![editor.part.clone()];
        if editor.crosses_parts && !editor.has_mask() {
            for voxel in drag.trail.iter().filter_map(|pointer| pointer.hit.as_ref()?.voxel.as_ref()) {
                let is_new = parts.iter().all(|part| pose.of(part) != pose.of(&voxel.part));
                if is_new && !editor.document.lineage(&voxel.part).any(Node::locked) {
                    parts.push(voxel.part.clone());
                }
            }
        }
        for part in parts {
            if let Some(drag) = drag.at_rest(pose, pose.of(&part), |_, _| None) {
                editor.in_part(part, |editor| self.apply(editor, options, &drag))?;
            }
        }
        Ok(())
    }
}
