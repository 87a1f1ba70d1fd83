//! Keyframes. In a file a key holds until the next; to the artist every frame stands by itself.

use voxcade_voxel::{Key, Placement, ShapeKey};

pub trait Keyframe: Clone + Default {
    fn frame(&self) -> u32;
    fn set_frame(&mut self, frame: u32);
}

impl Keyframe for Key {
    fn frame(&self) -> u32 {
        self.frame
    }

    fn set_frame(&mut self, frame: u32) {
        self.frame = frame;
    }
}

impl Keyframe for ShapeKey {
    fn frame(&self) -> u32 {
        self.frame
    }

    fn set_frame(&mut self, frame: u32) {
        self.frame = frame;
    }
}

/// How many keys start at or before `frame`.
fn started_by<K: Keyframe>(keys: &[K], frame: u32) -> usize {
    keys.partition_point(|key| key.frame() <= frame)
}

/// Makes sure that a key starts at `frame`, without changing what shows.
fn split<K: Keyframe>(keys: &mut Vec<K>, frame: u32) {
    let started = started_by(keys, frame);
    if started > 0 && keys[started - 1].frame() == frame {
        return;
    }
    let mut key = keys.get(started.saturating_sub(1)).cloned().unwrap_or_default();
    key.set_frame(frame);
    keys.insert(started, key);
}

/// The key that holds at `frame` and at no other, which is made if need be.
pub fn key_for_frame<K: Keyframe>(keys: &mut Vec<K>, frame: u32, frame_count: u32) -> &mut K {
    if frame_count > 1 || keys.is_empty() {
        split(keys, 0);
        split(keys, (frame + 1).min(frame_count - 1));
        split(keys, frame);
    }
    let index = started_by(keys, frame).saturating_sub(1);
    &mut keys[index]
}

/// Changes a node's placement at every frame.
pub fn place_always(keys: &mut Vec<Key>, change: impl Fn(Placement) -> Placement) {
    if keys.is_empty() {
        keys.push(Key::default());
    }
    for key in keys {
        key.placement = change(key.placement);
    }
}

/// New frame `n` shows what frame `order[n]` did.
pub fn reorder_frames<K: Keyframe>(keys: &mut Vec<K>, order: &[u32]) {
    match &mut keys[..] {
        [] => return,
        [only] => return only.set_frame(0),
        _ => {}
    }
    let mut reordered = Vec::new();
    let mut last_source = None;
    for (&old_frame, new_frame) in order.iter().zip(0..) {
        let source = started_by(keys, old_frame).saturating_sub(1);
        if last_source != Some(source) {
            let mut key = keys[source].clone();
            key.set_frame(new_frame);
            reordered.push(key);
            last_source = Some(source);
        }
    }
    *keys = reordered;
}
