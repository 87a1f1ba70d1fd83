//! Made-up source folders, and their packs.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;
use voxcade_pack::Pack;
use voxcade_sim::{Content, Setup, World};
use voxcade_voxel::{Bounds, Cell, Model, Node, Scene, Voxel, vox};

use crate::random::Random;

/// A scene of one model, with the colour that `paint` gives each cell.
pub fn scene(size: [u32; 3], mut paint: impl FnMut(Cell) -> u8) -> Scene {
    let cells = Bounds { min: [0; 3], max: size.map(|side| side as i32 - 1) }.cells();
    let voxels = cells.map(|cell| Voxel { position: cell.map(|c| c as u8), color: paint(cell) });
    Scene {
        models: vec![Model { size, voxels: voxels.filter(|voxel| voxel.color != 0).collect() }],
        root: Node::group(vec![Node::shape(0)]),
        colors: vox::default_colors(),
        ..Scene::default()
    }
}

/// The file of a striped and speckled egg.
pub fn egg(size: [u32; 3], random: &mut Random) -> Vec<u8> {
    let first = random.within(1..200);
    vox::write(&scene(size, |cell| {
        let from_middle = |axis: usize| (2 * cell[axis] + 1) as f32 / size[axis] as f32 - 1.0;
        let is_inside = (0..3).map(|axis| from_middle(axis).powi(2)).sum::<f32>() <= 1.0;
        let color = first + if random.within(0..16) == 0 { 5 } else { cell[2] as u32 / 3 % 4 };
        if is_inside { color as u8 } else { 0 }
    }))
}

/// An egg of 8 to 40 cells a side.
pub fn small_egg(random: &mut Random) -> Vec<u8> {
    egg([(); 3].map(|()| random.within(8..41)), random)
}

/// A PNG file of a speckled disc, 16 to 64 pixels across.
pub fn disc(random: &mut Random) -> Vec<u8> {
    disc_of(random.within(16..65), random)
}

pub fn disc_of(side: u32, random: &mut Random) -> Vec<u8> {
    let red = random.within(0..256) as u8;
    let green = random.within(0..256) as u8;
    let pixel = |index: u32| {
        let [x, y] = [index % side, index / side].map(|c| (2 * c + 1).abs_diff(side));
        if x * x + y * y <= side * side { [red, green, 60 * random.within(0..4) as u8, 255] } else { [0; 4] }
    };
    without_mark(pipeline::export::encode_png([side; 2], &(0..side * side).map(pixel).collect::<Vec<_>>()))
}

pub fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

/// A folder whose `src` holds `count` files, no two alike: 70% models, 25% sprites and 5% prefabs.
pub fn mixed(count: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut random = Random(1);
    for index in 0..count {
        let (extension, bytes) = match index % 20 {
            0..14 => ("vox", small_egg(&mut random)),
            14..19 => ("png", disc(&mut random)),
            _ => {
                let components =
                    json!([{"type": "MeshRenderer", "mesh": format!("a{}", index - 19)}, {"type": "Health"}]);
                let definitions = json!({"prefabs": {format!("a{index}"): {"components": components}}});
                ("json", definitions.to_string().into())
            }
        };
        write(folder.path(), &format!("src/{}/a{index}.{extension}", index / 100), bytes);
    }
    folder
}

/// voxbake passes over the pictures that say that it wrote them.
fn without_mark(mut png: Vec<u8>) -> Vec<u8> {
    let start = png.windows(4).position(|kind| kind == b"tEXt").expect("the mark is in a text chunk") - 4;
    let length = u32::from_be_bytes(*png[start..].first_chunk().unwrap());
    png.drain(start..start + 12 + length as usize);
    png
}

pub fn bake(folder: &Path) -> Vec<u8> {
    let outcome = pipeline::bake(&pipeline::Options { dir: folder.into(), ..Default::default() }, &|_, _| {});
    if let Some(error) = outcome.diagnostics.iter().find(|found| found.is_error()) {
        panic!("{error}");
    }
    outcome.packs[0].file.to_vec().unwrap()
}

/// The level `name` of a folder, at its start.
pub fn start(folder: &Path, name: &str) -> World {
    let content = Content::load(vec![Arc::new(Pack::from_vec(bake(folder)).unwrap())]).unwrap();
    World::new(Arc::new(content), &Setup { level: name.into(), ..Setup::default() }).unwrap()
}

/// A level of `events`, at its start. They can show `model`.
pub fn level(events: Value, model: Option<Scene>) -> World {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "game.json", json!({"levels": {"bench": {"events": events}}}).to_string());
    if let Some(scene) = &model {
        write(folder.path(), "model.vox", vox::write(scene));
    }
    start(folder.path(), "bench")
}
