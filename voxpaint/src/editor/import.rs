//! Bringing another model into the document.

use voxcade_voxel::{Bounds, Cell, Node, NodeContent, Swatch};

use super::palette::{ColorMap, count_colors, remap_cells};
use super::refusal::Refusal;
use super::state::Editor;
use crate::document::{Cel, Document, NodePath, set_body, visit};

impl Editor {
    /// Adds a model as a group, at the place that it had in its own scene. Its colours take the place of
    /// swatches that no voxel uses, and its clips are added unless their names are taken.
    pub fn import_model(&mut self, name: &str, model: &Document) -> Result<(), Refusal> {
        let colors = self.adopt_colors(model)?;
        let mut cels = vec![0; model.cels.len()];
        for index in model.cels_in_use() {
            let mut cel = Cel { copy_of: None, ..(*model.cels[index]).clone() };
            remap_cells(&mut cel.cells, &colors);
            cels[index] = self.add_cel(cel)?;
        }

        let mut root = model.scene.root.clone();
        visit(&mut root, &mut |node| {
            // Its layers stay behind, since their numbers mean others here.
            node.set_hidden(model.scene.hides(node));
            node.layer = -1;
            if let NodeContent::Shape(keys) = &mut node.content {
                for key in keys {
                    key.model = cels[key.model];
                }
            }
        });
        let own_frames = self.document.scene.frame_count();
        self.add_group(name, as_group(root))?;
        self.adopt_timing(&model.scene, own_frames);

        let mut clips = self.document.scene.clips();
        for clip in model.scene.clips() {
            if clips.iter().all(|own| own.name != clip.name) {
                clips.push(clip);
            }
        }
        let frame_count = self.document.scene.frame_count().max(model.scene.frame_count());
        self.document.scene_mut().set_clips(&clips);
        self.document.scene_mut().set_frame_count(frame_count);
        Ok(())
    }

    /// Like [`Self::import_model`], but it stands on the cell `at`, and one part without keys gets no group.
    pub fn place_model(&mut self, name: &str, model: &Document, at: Cell) -> Result<(), Refusal> {
        self.import_model(name, model)?;
        if let [only] = &self.chosen_shapes()[..]
            && !self.has_keys(&self.part)
        {
            let group = self.part.clone();
            let name = self.document.node(&group).map_or("", Node::name).to_owned();
            self.part = only.clone();
            self.reparent(NodePath::new(), usize::MAX)?;
            self.edit_node(|node| {
                node.set_name(&name);
                set_body(node, false);
            });
            self.delete_others(vec![group])?;
        }
        let Bounds { min, max } = self.chosen_bounds().ok_or(Refusal::ModelIsEmpty)?;
        let foot = [(min[0] + max[0] + 1).div_euclid(2), (min[1] + max[1] + 1).div_euclid(2), min[2]];
        self.with_all_frames(true, |editor| editor.move_part([0, 1, 2].map(|axis| at[axis] - foot[axis])))
    }

    /// The commonest are the first to get entries of their own.
    pub(super) fn adopt_colors(&mut self, model: &Document) -> Result<ColorMap, Refusal> {
        let mut counts = [0; 256];
        for cel in model.cels_in_use() {
            count_colors(&model.cels[cel].cells, &mut counts);
        }
        let mut used: Vec<u8> = (1..=255).filter(|&color| counts[usize::from(color)] > 0).collect();
        if used.is_empty() {
            return Err(Refusal::ModelIsEmpty);
        }
        used.sort_by_key(|&color| std::cmp::Reverse(counts[usize::from(color)]));
        let wanted: Vec<Swatch> = used.iter().map(|&color| model.scene.swatch(color)).collect();
        let before = self.palette();
        let found = self.find_swatches(&wanted)?;

        let mut map = [0; 256];
        for ((color, swatch), entry) in used.into_iter().zip(wanted).zip(found) {
            map[usize::from(color)] = entry;
            if self.document.scene.swatch(entry) != swatch {
                self.notice = Some("The palette is full, so some colours took the nearest swatch.");
            } else if before[entry] != swatch
                && let Some(material) = model.scene.materials.get(&color.into())
            {
                // It may have settings that a swatch does not cover.
                let scene = self.document.scene_mut();
                scene.colors[usize::from(entry)] = model.scene.colors[usize::from(color)];
                scene.materials.insert(entry.into(), material.clone());
            }
        }
        Ok(map)
    }
}

/// A group that stands still, without the clips and other attributes that only a root has.
fn as_group(mut root: Node) -> Node {
    let pivot = root.pivot();
    let is_hidden = root.hidden();
    let tracks = root.tracks();
    root.attributes.clear();
    for (clip, track) in tracks {
        root.set_track(&clip, &track);
    }
    root.set_pivot(pivot);
    root.set_hidden(is_hidden);
    if root.keys.len() > 1 || matches!(root.content, NodeContent::Shape(_)) {
        Node::group(vec![root])
    } else {
        root
    }
}
