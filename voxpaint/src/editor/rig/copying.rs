//! Copying keys and poses, and pasting them as they are or mirrored.

use std::collections::BTreeSet;

use voxcade_voxel::{Channel, Ease, Keyframe, Rotation, Track};

use super::angles::reordered;
use super::keys::{KeyId, nodes_of, take_keys, tidy_time};
use crate::document::NodePath;
use crate::editor::refusal::Refusal;
use crate::editor::state::Editor;

/// Keys or a pose. They find their nodes by name, so they can be pasted into another model.
#[derive(Clone, Debug, Default)]
pub struct CopiedKeys {
    nodes: Vec<CopiedNode>,
    /// A pose has one key for each channel of each node.
    is_pose: bool,
}

#[derive(Clone, Debug)]
struct CopiedNode {
    path: NodePath,
    name: String,
    /// The earliest key of all nodes is at 0.
    track: Track,
}

impl CopiedKeys {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }
}

impl Editor {
    fn copied_node(&self, path: &[usize], track: Track) -> CopiedNode {
        CopiedNode { path: path.to_vec(), name: self.document.bone_name(path).to_owned(), track }
    }

    pub fn copy_keys(&self, clip: &str, ids: &BTreeSet<KeyId>) -> CopiedKeys {
        let earliest = ids.iter().map(KeyId::time).fold(f32::INFINITY, f32::min);
        let mut nodes = Vec::new();
        for path in nodes_of(ids) {
            let mut own = self.track(path, clip);
            let mut track = Track::default();
            track.order = own.order;
            for (channel, key) in take_keys(&mut own, path, ids) {
                track.set_key(channel, Keyframe::new(key.time - earliest, key.value, key.ease));
            }
            nodes.push(self.copied_node(path, track));
        }
        CopiedKeys { nodes, is_pose: false }
    }

    /// The whole model's pose at the playhead.
    pub fn copy_pose(&self) -> Result<CopiedKeys, Refusal> {
        let time = self.posing()?.time;
        self.charge_tracks(&[])?;
        let mut nodes = Vec::new();
        for path in self.document.bones() {
            let mut track = self.shown_track(&path);
            for channel in Channel::ALL {
                *track.keys_mut(channel) = vec![Keyframe::new(0.0, track.value(channel, time), Ease::Linear)];
            }
            nodes.push(self.copied_node(&path, track));
        }
        Ok(CopiedKeys { nodes, is_pose: true })
    }

    /// Swaps left and right at the playhead.
    pub fn mirror_pose(&mut self) -> Result<(), Refusal> {
        self.paste_keys(&self.copy_pose()?, true).map(drop)
    }

    /// Pastes at the playhead, and returns the new keys. The keys of a single node go to the present one.
    /// Mirrored, each node's go to its twin.
    pub fn paste_keys(&mut self, copied: &CopiedKeys, is_mirrored: bool) -> Result<BTreeSet<KeyId>, Refusal> {
        self.posing()?;
        if copied.is_empty() {
            return Err(Refusal::NothingToPaste);
        }
        let bones = self.document.bones();
        self.budget.charge(bones.len() * copied.nodes.len())?;
        let twins = if is_mirrored {
            self.charge_all_voxels(0)?;
            Some(self.twins())
        } else {
            None
        };
        let mut pasted = BTreeSet::new();
        let mut has_found_any = false;
        for node in &copied.nodes {
            let has_name = |path: &&NodePath| self.document.bone_name(path) == node.name;
            let at_same_place = bones.iter().find(|path| **path == node.path).filter(has_name);
            let by_name = || bones.iter().filter(|_| !node.name.is_empty()).find(has_name);
            let mut target = at_same_place.or_else(by_name).cloned();
            if copied.nodes.len() == 1 && !copied.is_pose && (!is_mirrored || target.is_none()) {
                target = Some(self.bone());
            }
            let Some(mut target) = target else { continue };
            // Every scene has a root, so finding that says nothing.
            has_found_any |= !target.is_empty() || copied.nodes.len() == 1;
            let mut track = node.track.clone();
            if let Some(twins) = &twins {
                target = twins.of(&target);
                track = track.turned(Rotation::mirror(twins.axis));
            }
            let order = self.shown_track(&target).order;
            for key in &mut track.rotation {
                key.value = reordered(key.value, track.order, order);
            }
            if copied.is_pose {
                self.paste_node_pose(&target, &track)?;
            } else {
                pasted.extend(self.paste_node_keys(&target, &track)?);
            }
        }
        if has_found_any { Ok(pasted) } else { Err(Refusal::NoMatchingParts) }
    }

    /// A channel that rests throughout gets no key.
    fn paste_node_pose(&mut self, target: &[usize], pose: &Track) -> Result<(), Refusal> {
        let own = self.shown_track(target);
        for channel in Channel::ALL {
            let value = pose.value(channel, 0.0);
            if value != channel.rest() || !own.keys(channel).is_empty() {
                self.pose_channel(target, channel, value)?;
            }
        }
        Ok(())
    }

    fn paste_node_keys(&mut self, target: &[usize], track: &Track) -> Result<Vec<KeyId>, Refusal> {
        let playhead = self.posing()?.clone();
        let mut keys = Vec::new();
        for channel in Channel::ALL {
            for key in track.keys(channel) {
                keys.push((channel, Keyframe::new(tidy_time(playhead.time + key.time), key.value, key.ease)));
            }
        }
        self.set_keys(target, &playhead.clip, &keys)?;
        Ok(keys.into_iter().map(|(channel, key)| KeyId::new(target, channel, key.time)).collect())
    }
}
