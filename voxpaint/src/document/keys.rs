//! Keyframes. In a file a key holds until the next; to the artist every frame stands by itself.

use voxcade_voxel::{Key, Placement, ShapeKey};

/// Either kind of keyframe.
pub trait Keyed: Clone + Default {
    fn frame(&mut self) -> &mut u32;
}

impl Keyed for Key {
    fn frame(&mut self) -> &mut u32 {
        &mut self.frame
    }
}

impl Keyed for ShapeKey {
    fn frame(&mut self) -> &mut u32 {
        &mut self.frame
    }
}

/// Makes sure that a key starts at `frame`, without changing what shows, and returns its index.
fn split<K: Keyed>(keys: &mut Vec<K>, frame: u32) -> usize {
    let after = keys.iter_mut().map(|key| *key.frame()).take_while(|&start| start <= frame).count();
    if after > 0 && *keys[after - 1].frame() == frame {
        return after - 1;
    }
    let mut key = keys.get(after.saturating_sub(1)).cloned().unwrap_or_default();
    *key.frame() = frame;
    keys.insert(after, key);
    after
}

/// The key that holds at `frame` and at no other of `frames`.
pub fn set_at<K: Keyed>(keys: &mut Vec<K>, frame: u32, frames: u32) -> &mut K {
    if frames > 1 || keys.is_empty() {
        split(keys, 0);
        split(keys, (frame + 1).min(frames - 1));
        split(keys, frame);
    }
    let index = keys.iter_mut().map(|key| *key.frame()).take_while(|&start| start <= frame).count();
    &mut keys[index.saturating_sub(1)]
}

/// Changes a node's placement at every frame.
pub fn place_always(keys: &mut Vec<Key>, change: impl Fn(Placement) -> Placement) {
    if keys.is_empty() {
        keys.push(Key::default());
    }
    keys.iter_mut().for_each(|key| key.placement = change(key.placement));
}

/// Rearranges frames: new frame `n` shows what frame `order[n]` did.
pub fn shift_frames<K: Keyed>(keys: &mut Vec<K>, order: &[u32]) {
    if keys.len() > 1 {
        let starts: Vec<u32> = keys.iter_mut().map(|key| *key.frame()).collect();
        let sources =
            order.iter().map(|&old| starts.partition_point(|&start| start <= old).saturating_sub(1));
        let mut held: Vec<(usize, u32)> = sources.zip(0..).collect();
        held.dedup_by_key(|(source, _)| *source);
        *keys = held.iter().map(|&(source, _)| keys[source].clone()).collect();
        keys.iter_mut().zip(held).for_each(|(key, (_, frame))| *key.frame() = frame);
    } else {
        keys.iter_mut().for_each(|key| *key.frame() = 0);
    }
}
