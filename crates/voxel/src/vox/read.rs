//! From the bytes of a file to a scene.

use super::graph::{attributes, tree};
use super::{Error, check::check};
use crate::{Content, Layer, Material, Node, Scene, ShapeKey};

/// A scene, and what was odd about its file.
#[derive(Debug)]
pub struct Loaded {
    /// The scene.
    pub scene: Scene,
    /// Each thing that was left out or guessed.
    pub warnings: Vec<String>,
}

/// The colours of a file that has no palette, by cell value.
pub fn default_colors() -> [[u8; 4]; 256] {
    by_cell_value(&dot_vox::DEFAULT_PALETTE)
}

/// A file lists the colour of cell value 1 first.
fn by_cell_value(colors: &[dot_vox::Color]) -> [[u8; 4]; 256] {
    std::array::from_fn(|value| colors.get((value + 255) % 256).map_or([0; 4], Into::into))
}

/// Reads a `.vox` file.
pub fn read(bytes: &[u8]) -> Result<Loaded, Error> {
    let checked = check(bytes)?;
    let data = dot_vox::load_bytes(&checked.clean).map_err(Error::Foreign)?;
    let models = checked.models;
    let root = if data.scenes.is_empty() {
        animation(models.len())
    } else {
        tree(&data.scenes, &checked.nodes, &models)?
    };
    let layers = data.layers.iter().zip(checked.layer_ids);
    let materials =
        data.materials.iter().map(|material| (material.id, Material(attributes(&material.properties))));
    let scene = Scene {
        version: data.version,
        models,
        root,
        layers: layers.map(|(layer, id)| Layer { id, attributes: attributes(&layer.attributes) }).collect(),
        colors: if data.palette.is_empty() { default_colors() } else { by_cell_value(&data.palette) },
        materials: checked.old_materials.into_iter().chain(materials).collect(),
        other_chunks: checked.other_chunks,
    };
    Ok(Loaded { scene, warnings: checked.warnings })
}

/// Without a scene graph, the models are the frames of one part.
fn animation(models: usize) -> Node {
    let keys = (0..models).map(|model| ShapeKey { frame: model as u32, model, ..ShapeKey::default() });
    Node::group((models > 0).then(|| Node::new(Content::Shape(keys.collect()))).into_iter().collect())
}
