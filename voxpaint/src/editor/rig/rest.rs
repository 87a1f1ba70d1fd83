//! Keeping the motion the same when the rest pose changes, or another model comes in.

use glam::{DAffine3, DQuat, Vec3};
use voxcade_voxel::{Channel, Node, Rotation, Scene, Track};

use super::angles::{angles_of, turn_of};
use super::keys::within_range;
use crate::document::visit;
use crate::editor::refusal::Refusal;
use crate::editor::state::Editor;

impl Editor {
    /// Changes every track at and beneath the present node.
    fn change_tracks(&mut self, change: impl Fn(&Track) -> Track) -> Result<(), Refusal> {
        if self.rig_clips()?.is_empty() {
            return Ok(());
        }
        self.charge_tracks(&self.part)?;
        self.edit_node(|top| {
            visit(top, &mut |node| {
                for (clip, track) in node.tracks() {
                    node.set_track(&clip, &change(&track));
                }
            });
        });
        Ok(())
    }

    /// For a node that has been turned by quarters, or mirrored.
    pub(in crate::editor) fn turn_tracks(&mut self, turn: Rotation) -> Result<(), Refusal> {
        if turn == Rotation::IDENTITY { Ok(()) } else { self.change_tracks(|track| track.turned(turn)) }
    }

    /// For a node whose voxels have been made anew by `warp`, of which `turn` is the turn.
    pub(in crate::editor) fn warp_tracks(&mut self, warp: DAffine3, turn: DQuat) -> Result<(), Refusal> {
        self.change_tracks(|old| {
            let mut track = old.clone();
            for key in &mut track.position {
                let moved = warp.transform_vector3(Vec3::from(key.value).as_dvec3());
                key.value = within_range(Channel::Position, moved.as_vec3().into());
            }
            for key in &mut track.rotation {
                let near = (turn * Vec3::from(key.value).as_dvec3()).as_vec3().into();
                let turned = turn * turn_of(key.value, old.order) * turn.inverse();
                key.value = within_range(Channel::Rotation, angles_of(turned, old.order, near));
            }
            track
        })
    }

    /// Adds the rig clips of another scene, whose nodes have come with their keys. A clip that is here
    /// already keeps its length and events. So do the first `own_frames` frames keep their durations.
    pub(in crate::editor) fn adopt_timing(&mut self, other: &Scene, own_frames: u32) {
        let scene = self.document.scene_mut();
        let mut clips = scene.rig_clips();
        let mut new_clips = other.rig_clips();
        new_clips.retain(|clip| clips.iter().all(|own| own.name != clip.name));
        if !new_clips.is_empty() {
            clips.extend(new_clips);
            scene.set_rig_clips(&clips);
        }
        let mut durations = scene.durations();
        let first_new = if own_frames == 1 && durations.is_empty() { 0 } else { own_frames };
        durations.0.extend(other.durations().0.range(first_new..));
        scene.set_durations(&durations);
    }

    /// Whether any node at or beneath `path` has keys.
    pub fn has_keys(&self, path: &[usize]) -> bool {
        self.document.node(path).into_iter().flat_map(Node::descendants).any(|node| !node.tracks().is_empty())
    }
}
