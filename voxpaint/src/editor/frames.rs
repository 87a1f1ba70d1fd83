//! Frames and clips.

use voxcade_voxel::{Clip, FrameDurations, MAX_FRAMES, Node, NodeContent};

use super::refusal::Refusal;
use super::state::Editor;
use crate::document::reorder_frames;

/// The steps to find and copy the key of one frame.
const KEY_STEPS: usize = 3;
/// The steps to read and write the duration of one frame.
const DURATION_STEPS: usize = 40;
const LISTED_FRAMES_PER_STEP: usize = 16;

fn is_animated(node: &Node) -> bool {
    node.keys.len() > 1 || node.shape_keys().len() > 1
}

impl Editor {
    /// New frame `n` shows what frame `order[n]` did.
    fn reorder(&mut self, order: &[u32], clips: &[Clip]) -> Result<(), Refusal> {
        let animated = self.document.scene.root.descendants().filter(|node| is_animated(node)).count();
        self.budget.charge(animated * order.len() * KEY_STEPS)?;
        self.document.each_node(|node| {
            reorder_frames(&mut node.keys, order);
            if let NodeContent::Shape(keys) = &mut node.content {
                reorder_frames(keys, order);
            }
        });
        let scene = self.document.scene_mut();
        let old = scene.durations();
        if !old.is_empty() {
            self.budget.charge(order.len() + old.0.len() * DURATION_STEPS)?;
            let moved = order.iter().zip(0..).filter_map(|(from, to)| Some((to, *old.0.get(from)?)));
            scene.set_durations(&FrameDurations(moved.collect()));
        }
        scene.set_clips(clips);
        scene.set_frame_count(order.len() as u32);
        Ok(())
    }

    /// The frames as they are. This pays for the passes over nodes and clips that reordering them takes.
    fn frame_order(&mut self) -> Result<Vec<u32>, Refusal> {
        self.budget.charge_timeline(&self.document.scene, 5)?;
        let frame_count = self.document.scene.frame_count();
        self.frame = self.frame.min(frame_count - 1);
        self.budget.charge(frame_count as usize / LISTED_FRAMES_PER_STEP)?;
        Ok((0..frame_count).collect())
    }

    /// Adds a copy of the present frame after it, and turns to the copy. A clip that has the frame grows.
    pub fn add_frame(&mut self) -> Result<(), Refusal> {
        let mut order = self.frame_order()?;
        if order.len() >= MAX_FRAMES as usize {
            return Err(Refusal::TooManyFrames);
        }
        let copied = self.frame;
        order.insert(copied as usize, copied);
        let mut clips = self.document.scene.clips();
        for clip in &mut clips {
            if clip.first > copied {
                clip.first += 1;
            }
            if clip.last >= copied {
                clip.last += 1;
            }
        }
        self.reorder(&order, &clips)?;
        self.frame += 1;
        Ok(())
    }

    /// Removes the present frame, and any clip of that frame alone.
    pub fn delete_frame(&mut self) -> Result<(), Refusal> {
        let mut order = self.frame_order()?;
        if order.len() == 1 {
            return Err(Refusal::OnlyFrame);
        }
        let removed = self.frame;
        order.remove(removed as usize);
        let mut clips = self.document.scene.clips();
        clips.retain(|clip| clip.first != removed || clip.last != removed);
        for clip in &mut clips {
            if clip.first > removed {
                clip.first -= 1;
            }
            if clip.last >= removed {
                clip.last -= 1;
            }
        }
        self.reorder(&order, &clips)?;
        self.frame = removed.min(order.len() as u32 - 1);
        Ok(())
    }

    /// Moves the present frame to another place in the strip.
    pub fn move_frame(&mut self, to: u32) -> Result<(), Refusal> {
        let mut order = self.frame_order()?;
        let moved = order.remove(self.frame as usize);
        let to = to.min(order.len() as u32);
        order.insert(to as usize, moved);
        self.reorder(&order, &self.document.scene.clips())?;
        self.frame = to;
        Ok(())
    }

    /// How long the present frame lasts, if not as its clip's rate says.
    pub fn frame_duration(&self) -> Result<Option<f32>, Refusal> {
        let durations = self.document.scene.durations();
        self.budget.charge(durations.0.len() * DURATION_STEPS)?;
        Ok(durations.0.get(&self.frame).copied())
    }

    /// With none, the present frame lasts as long as its clip's rate says.
    pub fn set_frame_duration(&mut self, seconds: Option<f32>) -> Result<(), Refusal> {
        let mut durations = self.document.scene.durations();
        self.budget.charge((1 + durations.0.len()) * DURATION_STEPS)?;
        match seconds {
            Some(seconds) if !FrameDurations::RANGE.contains(&seconds) => return Err(Refusal::FrameDuration),
            Some(seconds) => durations.0.insert(self.frame, seconds),
            None => durations.0.remove(&self.frame),
        };
        self.document.scene_mut().set_durations(&durations);
        Ok(())
    }

    pub fn set_clips(&mut self, clips: &[Clip]) -> Result<(), Refusal> {
        self.budget.charge_timeline(&self.document.scene, 4)?;
        let frame_count = self.document.scene.frame_count();
        if clips.iter().any(|clip| clip.last >= frame_count || !(0.01..=1000.0).contains(&clip.fps)) {
            return Err(Refusal::Clip { frame_count });
        }
        let scene = self.document.scene_mut();
        scene.set_clips(clips);
        scene.set_frame_count(frame_count);
        Ok(())
    }
}
