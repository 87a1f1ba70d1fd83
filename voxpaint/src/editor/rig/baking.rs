//! Baking the rig to voxel frames.

use pipeline::export::{Playback, voxel_frames};
use voxcade_voxel::{NodeContent, Scene};

use crate::document::{Document, visit};
use crate::editor::refusal::Refusal;
use crate::editor::state::Editor;

impl Editor {
    /// Replaces the model with one part, whose frames are the poses of all clips at `fps` a second.
    pub fn bake_rig(&mut self, fps: f32) -> Result<(), Refusal> {
        if !self.has_keys(&[]) {
            return Err(Refusal::NothingToBake);
        }
        let old = self.document.to_scene();
        let playback = Playback { fps: Some(fps), ..Playback::default() };
        let baked = voxel_frames(&old, &playback).map_err(|problem| Refusal::Bake(problem.to_string()))?;
        if old.root.descendants().any(|node| old.hides(node)) {
            self.notice = Some("Hidden parts are left out.");
        }
        let baked = Document::from(Scene { root: baked.root, models: baked.models, ..Scene::default() });

        let first_cel = self.document.cels.len();
        self.document.cels.extend(baked.cels);
        let mut root = baked.scene.root.clone();
        visit(&mut root, &mut |node| {
            if let NodeContent::Shape(keys) = &mut node.content {
                for key in keys {
                    key.model += first_cel;
                }
            }
        });
        self.document.scene_mut().root = root;
        self.playhead = None;
        self.frame = 0;
        self.deselect();
        self.choose(
            self.document.visible_parts(0).into_iter().next().map(|part| part.path).unwrap_or_default(),
        );
        Ok(())
    }
}
