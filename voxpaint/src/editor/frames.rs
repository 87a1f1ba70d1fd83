//! Frames and clips.

use voxcade_voxel::{Clip, Content, MAX_FRAMES};

use super::{Editor, Refusal};
use crate::document::shift_frames;

impl Editor {
    /// Rearranges the frames, and moves the ends of clips with `ends`.
    fn arrange(&mut self, order: &[u32], ends: impl Fn([u32; 2]) -> Option<[u32; 2]>) {
        self.document.each_node(|node| {
            shift_frames(&mut node.keys, order);
            if let Content::Shape(keys) = &mut node.content {
                shift_frames(keys, order);
            }
        });
        let scene = self.document.scene_mut();
        let moved = |clip: Clip| {
            ends([clip.first, clip.last])
                .map(|[first, last]| Clip::new(clip.name, first, last, clip.fps, clip.looping))
        };
        scene.set_clips(&scene.clips().into_iter().filter_map(moved).collect::<Vec<_>>());
        scene.set_frame_count(order.len() as u32);
    }

    fn frames(&self) -> Vec<u32> {
        (0..self.document.scene.frame_count()).collect()
    }

    /// Adds a copy of the present frame after it, and turns to the copy. A clip that has the frame grows.
    pub fn add_frame(&mut self) -> Result<(), Refusal> {
        let (mut order, at) = (self.frames(), self.frame);
        if order.len() >= MAX_FRAMES as usize {
            return Err(format!("A scene has at most {MAX_FRAMES} frames."));
        }
        order.insert(at as usize, at);
        self.arrange(&order, |[first, last]| {
            Some([first + u32::from(first > at), last + u32::from(last >= at)])
        });
        self.frame += 1;
        Ok(())
    }

    /// Removes the present frame, and any clip of that frame alone.
    pub fn delete_frame(&mut self) -> Result<(), Refusal> {
        let (mut order, at) = (self.frames(), self.frame);
        order.remove(at as usize);
        order.first().ok_or("The only frame cannot be removed.")?;
        self.arrange(&order, |ends @ [first, last]| {
            (ends != [at; 2]).then(|| [first - u32::from(first > at), last - u32::from(last >= at)])
        });
        self.frame = at.min(order.len() as u32 - 1);
        Ok(())
    }

    /// Moves the present frame to another place in the strip.
    pub fn move_frame(&mut self, to: u32) -> Result<(), Refusal> {
        let mut order = self.frames();
        let (frame, to) = (order.remove(self.frame as usize), to.min(order.len() as u32));
        order.insert(to as usize, frame);
        self.arrange(&order, Some);
        self.frame = to;
        Ok(())
    }

    /// Replaces the clips.
    pub fn set_clips(&mut self, clips: &[Clip]) -> Result<(), Refusal> {
        let frames = self.document.scene.frame_count();
        if clips.iter().any(|clip| clip.last >= frames || !(0.01..=1000.0).contains(&clip.fps)) {
            return Err(format!(
                "A clip must lie within the {frames} frames, and play at 0.01 to 1000 a second."
            ));
        }
        self.document.scene_mut().set_clips(clips);
        self.document.scene_mut().set_frame_count(frames);
        Ok(())
    }
}
