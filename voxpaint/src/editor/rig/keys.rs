//! Setting, moving and removing keys.

use std::collections::BTreeSet;

use voxcade_voxel::{Channel, Ease, Keyframe, MAX_CLIP_SECONDS, Node, Track};

use crate::document::NodePath;
use crate::editor::budget::{attributes_bytes, tree_bytes};
use crate::editor::refusal::Refusal;
use crate::editor::state::Editor;

/// Keys of one channel that are no more seconds apart than this are one key.
pub const SAME_TIME: f32 = 0.0004;
/// The bytes of attributes whose keys are read and written in a step.
const BYTES_PER_STEP: usize = 2;

/// To a ten-thousandth of a second, and within what a clip can hold.
pub fn tidy_time(seconds: f32) -> f32 {
    (((f64::from(seconds) * 1e4).round() / 1e4) as f32).clamp(0.0, MAX_CLIP_SECONDS) + 0.0
}

/// Names one key of a clip.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyId {
    pub node: NodePath,
    pub channel: Channel,
    /// No time is negative, so these sort as the times do.
    time_bits: u32,
}

impl KeyId {
    pub fn new(node: &[usize], channel: Channel, time: f32) -> Self {
        Self { node: node.to_vec(), channel, time_bits: time.to_bits() }
    }

    pub fn time(&self) -> f32 {
        f32::from_bits(self.time_bits)
    }
}

pub(super) fn key_near(track: &Track, channel: Channel, time: f32) -> Option<Keyframe> {
    track.keys(channel).iter().copied().find(|key| (key.time - time).abs() <= SAME_TIME)
}

/// Adds a key in place of any at about its time.
pub(super) fn put_key(track: &mut Track, channel: Channel, key: Keyframe) {
    track.keys_mut(channel).retain(|other| (other.time - key.time).abs() > SAME_TIME);
    track.set_key(channel, key);
}

/// Takes those of a node's keys that are listed out of its track.
pub(super) fn take_keys(
    track: &mut Track,
    node: &[usize],
    ids: &BTreeSet<KeyId>,
) -> Vec<(Channel, Keyframe)> {
    let mut taken = Vec::new();
    for channel in Channel::ALL {
        let is_listed = |key: &mut Keyframe| ids.contains(&KeyId::new(node, channel, key.time));
        taken.extend(track.keys_mut(channel).extract_if(.., is_listed).map(|key| (channel, key)));
    }
    taken
}

pub(super) fn nodes_of(ids: &BTreeSet<KeyId>) -> BTreeSet<&NodePath> {
    ids.iter().map(|id| &id.node).collect()
}

impl Editor {
    /// Pays for reading and writing all keys at and beneath a node, and returns the memory of those nodes.
    pub(super) fn charge_tracks(&self, path: &[usize]) -> Result<usize, Refusal> {
        let bytes = self.document.node(path).map_or(0, tree_bytes);
        self.budget.charge(bytes / BYTES_PER_STEP)?;
        Ok(bytes)
    }

    pub fn track(&self, path: &[usize], clip: &str) -> Track {
        let Some(node) = self.document.node(path) else { return Track::default() };
        self.budget.record(attributes_bytes(&node.attributes) / BYTES_PER_STEP);
        node.track(clip)
    }

    pub(crate) fn edit_track(
        &mut self,
        path: &[usize],
        clip: &str,
        change: impl FnOnce(&mut Track),
    ) -> Result<(), Refusal> {
        let before = self.track(path, clip);
        let mut track = before.clone();
        change(&mut track);
        if track == before {
            return Ok(());
        }
        if self.document.lineage(path).any(Node::locked) {
            return Err(Refusal::Locked);
        }
        if !track.is_valid() {
            return Err(Refusal::KeyValue);
        }
        let node = self.document.node_mut(path).ok_or(Refusal::NotAPart)?;
        let old_bytes = attributes_bytes(&node.attributes);
        node.set_track(clip, &track);
        Ok(self.budget.resize(old_bytes, attributes_bytes(&node.attributes))?)
    }

    /// Adds or replaces keys of one node. The clip is made if it is new, and grows to reach them.
    pub fn set_keys(
        &mut self,
        path: &[usize],
        clip: &str,
        keys: &[(Channel, Keyframe)],
    ) -> Result<(), Refusal> {
        // A script may catch a refusal and go on, so none may come after the clip has changed.
        if self.document.lineage(path).any(Node::locked) {
            return Err(Refusal::Locked);
        }
        if keys.iter().any(|(channel, key)| key.value.iter().any(|number| !channel.range().contains(number)))
        {
            return Err(Refusal::KeyValue);
        }
        self.extend_clip(clip, keys.iter().map(|(_, key)| key.time).fold(0.0, f32::max))?;
        self.edit_track(path, clip, |track| {
            for &(channel, key) in keys {
                put_key(track, channel, key);
            }
        })
    }

    /// Every key of a clip.
    pub fn key_ids(&self, clip: &str) -> BTreeSet<KeyId> {
        let mut ids = BTreeSet::new();
        for path in self.document.paths() {
            let track = self.track(&path, clip);
            for channel in Channel::ALL {
                ids.extend(track.keys(channel).iter().map(|key| KeyId::new(&path, channel, key.time)));
            }
        }
        ids
    }

    pub fn delete_keys(&mut self, clip: &str, ids: &BTreeSet<KeyId>) -> Result<(), Refusal> {
        for node in nodes_of(ids) {
            self.edit_track(node, clip, |track| drop(take_keys(track, node, ids)))?;
        }
        Ok(())
    }

    /// Changes some keys, and returns what they are called afterwards. One that lands on another replaces it.
    fn change_keys(
        &mut self,
        clip: &str,
        ids: &BTreeSet<KeyId>,
        change: impl Fn(Channel, &mut Keyframe),
    ) -> Result<BTreeSet<KeyId>, Refusal> {
        let mut changed = BTreeSet::new();
        for node in nodes_of(ids) {
            self.edit_track(node, clip, |track| {
                for (channel, mut key) in take_keys(track, node, ids) {
                    change(channel, &mut key);
                    put_key(track, channel, key);
                    changed.insert(KeyId::new(node, channel, key.time));
                }
            })?;
        }
        Ok(changed)
    }

    /// Those that any of some keys has.
    pub fn eases_of(&self, clip: &str, ids: &BTreeSet<KeyId>) -> Vec<Ease> {
        let keys_of = |node: &NodePath| take_keys(&mut self.track(node, clip), node, ids);
        let keys: Vec<_> = nodes_of(ids).into_iter().flat_map(keys_of).collect();
        Ease::ALL.iter().copied().filter(|&ease| keys.iter().any(|(_, key)| key.ease == ease)).collect()
    }

    pub fn ease_keys(&mut self, clip: &str, ids: &BTreeSet<KeyId>, ease: Ease) -> Result<(), Refusal> {
        self.change_keys(clip, ids, |_, key| key.ease = ease).map(drop)
    }

    /// Moves keys in time, but none before the start, and adds `raise` to their values. Returns what they
    /// are called afterwards.
    pub fn move_keys(
        &mut self,
        clip: &str,
        ids: &BTreeSet<KeyId>,
        seconds: f32,
        raise: [f32; 3],
    ) -> Result<BTreeSet<KeyId>, Refusal> {
        let earliest = ids.iter().map(KeyId::time).fold(f32::INFINITY, f32::min);
        let seconds = seconds.max(-earliest);
        let moved = self.change_keys(clip, ids, |channel, key| {
            if seconds != 0.0 {
                key.time = tidy_time(key.time + seconds);
            }
            if raise != [0.0; 3] {
                key.value = within_range(channel, [0, 1, 2].map(|axis| key.value[axis] + raise[axis]));
            }
        })?;
        if seconds > 0.0 {
            self.extend_clip(clip, moved.iter().map(KeyId::time).fold(0.0, f32::max))?;
        }
        Ok(moved)
    }

    /// Gives each channel that moves a key at the clip's end, with the value that it has at the start.
    pub fn close_loop(&mut self, clip: &str) -> Result<(), Refusal> {
        let end = self.rig_clip(clip)?.seconds;
        self.charge_tracks(&[])?;
        for path in self.document.paths() {
            self.edit_track(&path, clip, |track| {
                for channel in Channel::ALL {
                    if let [first, _, ..] = *track.keys(channel) {
                        put_key(track, channel, Keyframe::new(end, first.value, first.ease));
                    }
                }
            })?;
        }
        Ok(())
    }
}

/// The nearest value that a key can have, to a hundredth.
pub(super) fn within_range(channel: Channel, value: [f32; 3]) -> [f32; 3] {
    let (low, high) = channel.range().into_inner();
    super::angles::tidy(value.map(|number| number.clamp(low, high)))
}
