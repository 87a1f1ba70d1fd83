//! Where the last write went. Finding that out takes a walk through all parts and frames, which a script
//! that sets millions of single cells must not pay for each time.

use std::sync::{Arc, Weak};

use voxcade_voxel::{Bounds, Scene};

use crate::document::NodePath;

pub struct LastWrite {
    /// `Arc::make_mut` moves a value that has weak references, so any change of the scene shows as another
    /// address.
    pub scene: Weak<Scene>,
    pub part: NodePath,
    pub frame: u32,
    pub all_frames: bool,
    pub cel: usize,
    /// The box around the canvases of all cels that are saved in one box with `cel`.
    pub shared_canvas: Bounds,
}

impl LastWrite {
    pub fn is_for(&self, scene: &Arc<Scene>, part: &[usize], frame: u32, all_frames: bool) -> bool {
        std::ptr::eq(self.scene.as_ptr(), Arc::as_ptr(scene))
            && self.part == part
            && self.frame == frame
            && self.all_frames == all_frames
    }
}
