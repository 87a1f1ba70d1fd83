//! The formats of other voxel editors.

mod builds;
mod corpus;
mod damage;
mod goxel;
mod parts;
mod writers;

use std::collections::BTreeMap;

use pipeline::formats::{Format, ReadError};
use voxcade_voxel::vox::Loaded;
use voxcade_voxel::{Bounds, Cell, Node, Scene};

use crate::model_files::{COLORS, Color, cells, figure, figures};

fn try_read(name: &str, bytes: &[u8]) -> Result<Loaded, ReadError> {
    Format::of_source(name.rsplit('.').next().unwrap()).unwrap().read_scene(bytes)
}

/// It must have nothing to say of the file.
#[track_caller]
fn read(name: &str, bytes: &[u8]) -> Scene {
    let loaded = try_read(name, bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!([loaded.warnings, loaded.notes].concat(), [""; 0], "{name}");
    loaded.scene
}

/// The visible voxels.
fn voxels(scene: &Scene) -> BTreeMap<Cell, Color> {
    let rgb = |color: u8| *scene.colors[usize::from(color)].first_chunk().unwrap();
    scene.flatten(0).iter().map(|(cell, color)| (cell, rgb(color))).collect()
}

/// The same, from the corner of their bounds.
fn shape(scene: &Scene) -> BTreeMap<Cell, Color> {
    let min = scene.flatten(0).bounds().unwrap().min;
    voxels(scene)
        .into_iter()
        .map(|([x, y, z], color)| ([x - min[0], y - min[1], z - min[2]], color))
        .collect()
}

fn bounds(scene: &Scene) -> [Cell; 2] {
    let Bounds { min, max } = scene.flatten(0).bounds().unwrap();
    [min, max]
}

fn names(scene: &Scene) -> Vec<&str> {
    scene.root.descendants().map(Node::name).filter(|name| !name.is_empty()).collect()
}

fn node<'a>(scene: &'a Scene, name: &str) -> &'a Node {
    scene.root.descendants().find(|node| node.name() == name).unwrap()
}

#[test]
fn every_format_and_version_gives_the_figure_neither_turned_nor_mirrored() {
    for (name, bytes) in figures() {
        let colors = match name.rsplit('.').next().unwrap() {
            "binvox" => [[200; 3]; 3],
            "schem" => [[0xa2, 0x28, 0x24], [0x54, 0x6c, 0x1e], [0x36, 0x38, 0x9c]],
            _ => COLORS,
        };
        let expected = cells([4, 3, 2], [0, 1, 2])
            .filter_map(|cell| Some((cell.map(|c| c as i32), colors[figure(cell)?])));
        assert_eq!(shape(&read(&name, &bytes)), expected.collect(), "{name}");
    }
}
