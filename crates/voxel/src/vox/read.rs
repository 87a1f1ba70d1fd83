//! From the bytes of a file to a scene.

use super::check::check;
use super::error::Error;
use super::graph::{to_attributes, tree, tree_of_frames};
use super::limits::{MAX_DEPTH, MAX_NODES};
use crate::{Layer, Node, Scene};

/// A scene, and what was odd about its file.
#[derive(Debug)]
pub struct Loaded {
    pub scene: Scene,
    /// Each thing that was left out or guessed.
    pub warnings: Vec<String>,
    /// Each way in which a good file had to be fitted into a scene. None of them is a mistake.
    pub notes: Vec<String>,
}

/// The colours of a file that has no palette, by cell value.
pub fn default_colors() -> [[u8; 4]; 256] {
    by_cell_value(&dot_vox::DEFAULT_PALETTE)
}

/// A file lists the colour of cell value 1 first.
fn by_cell_value(colors: &[dot_vox::Color]) -> [[u8; 4]; 256] {
    std::array::from_fn(|value| colors.get((value + 255) % 256).map_or([0; 4], Into::into))
}

pub fn read(bytes: &[u8]) -> Result<Loaded, Error> {
    let checked = check(bytes)?;
    let data = dot_vox::load_bytes(&checked.clean).map_err(Error::Foreign)?;
    let models = checked.models;
    let root = if data.scenes.is_empty() {
        tree_of_frames(&checked.model_locations)?
    } else {
        tree(&data.scenes, &checked.nodes, &models)?
    };
    let layers = data.layers.iter().zip(checked.layer_ids);
    let scene = Scene {
        version: data.version,
        models,
        root,
        layers: layers
            .map(|(layer, id)| Layer { id, attributes: to_attributes(&layer.attributes) })
            .collect(),
        colors: if data.palette.is_empty() { default_colors() } else { by_cell_value(&data.palette) },
        materials: checked.old_materials.into_iter().chain(checked.materials).collect(),
        other_chunks: checked.other_chunks,
    };
    let mut warnings = checked.warnings;
    warnings.extend(scene.frame_warnings());
    warnings.extend(tree_warning(&scene.root));
    Ok(Loaded { scene, warnings, notes: Vec::new() })
}

/// A saved file has a transform and a group or a shape for every node. One that leaves some of them out
/// can be within the limits while its saved copy is not.
fn tree_warning(root: &Node) -> Option<String> {
    let excess = if depth(root) > MAX_DEPTH {
        format!("nodes nest deeper than the limit of {MAX_DEPTH}")
    } else if root.descendants().count() > MAX_NODES {
        format!("the scene is past the limit of {MAX_NODES} nodes")
    } else {
        return None;
    };
    Some(format!("{excess}, so a copy that is saved as .vox will not open"))
}

fn depth(node: &Node) -> usize {
    1 + node.children().iter().map(depth).max().unwrap_or(0)
}
