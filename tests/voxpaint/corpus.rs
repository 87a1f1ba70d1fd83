//! Public `.vox` files, from the folder that `VOX_CORPUS` names.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use voxcade_harness::{Sandbox, corpus};
use voxcade_voxel::{Mesher, Scene, Triangles};
use voxpaint::meshes::BlockMeshes;
use voxpaint::{Editor, files};

use crate::documents::{bytes, scene};
use crate::painter::Painter;

/// What each file shows, by its name.
fn facts() -> BTreeMap<String, Value> {
    let all: BTreeMap<_, _> = serde_json::from_slice(&std::fs::read(corpus("facts.json")).unwrap()).unwrap();
    assert!(all.len() > 90);
    all
}

/// The order of a model's voxels means nothing.
fn sorted(mut scene: Scene) -> Scene {
    scene.models.iter_mut().for_each(|model| model.voxels.sort_unstable_by_key(|voxel| voxel.position));
    scene
}

#[test]
#[ignore = "needs VOX_CORPUS"]
fn every_readable_file_survives_open_and_save() {
    let sandbox = Sandbox::default();
    for (name, expected) in facts() {
        let path = corpus("real").join(&name);
        if name.contains("slab6") || name.contains("teardown") {
            assert!(files::open(&path).unwrap().document.bounds(&[], 0).is_some(), "{name}");
            continue;
        }
        if expected.get("refused").is_some() {
            assert!(files::open(&path).unwrap_err().to_string().contains(&*path.to_string_lossy()));
            continue;
        }
        files::save(&files::open(&path).unwrap().document, &sandbox.path("saved.vox")).unwrap();
        let file = sandbox.read("saved.vox");
        let (saved, facts) = (scene(&file), scene(&file).facts());
        let found = json!({
            "parts": facts.parts, "voxels": facts.voxels, "overlaps": facts.overlaps, "size": facts.size,
            "surface": facts.surface, "position_sum": facts.position_sum, "color_sum": facts.color_sum,
        });
        for (key, value) in found.as_object().unwrap() {
            assert!(
                expected[key] == *value || key == "color_sum" && expected[key].is_null(),
                "{name}: {key}"
            );
        }
        assert!(bytes(&saved.clone().into()) == file, "{name} saves to other bytes the second time");
        // This compares the models, the tree, keyframes, layers, materials and every other chunk.
        assert!(sorted(saved) == sorted(scene(&std::fs::read(path).unwrap())), "{name}");
    }
}

#[test]
#[ignore = "needs VOX_CORPUS"]
fn a_stroke_on_a_large_scene_remeshes_only_the_blocks_that_it_touches() {
    let mut editor =
        Editor::new(files::open(&corpus("real/vox-models/#phantom_mansion.vox")).unwrap().document);
    let (palette, mut mesher) = (editor.document.scene.palette(), Mesher::default());
    let mut update = |meshes: &mut Vec<BlockMeshes<usize>>, editor: &Editor| -> usize {
        meshes.resize_with(editor.document.cels.len(), Default::default);
        let size = |triangles: &Triangles| Some(triangles.indices.len());
        let pairs = meshes.iter_mut().zip(&editor.document.cels);
        pairs.map(|(meshes, cel)| meshes.update(&cel.cells, None, &palette, &mut mesher, size)).sum()
    };
    let (mut meshes, mut fresh) = (Vec::new(), Vec::new());
    assert!(update(&mut meshes, &editor) > 200);
    assert_eq!(update(&mut meshes, &editor), 0);
    editor.mode = voxpaint::Mode::Erase;
    for part in editor.document.visible_parts(0) {
        editor.choose(part.path);
        editor.commit("Choose");
        let voxel = editor.voxels().next();
        editor.transaction("Erase", |editor| editor.stroke(voxel)).unwrap();
        // A voxel at a corner of its block shades faces in seven others.
        let meshed = update(&mut meshes, &editor);
        assert!((1..=8).contains(&meshed), "{meshed}");
    }
    update(&mut fresh, &editor);
    assert!(meshes.iter().zip(&fresh).all(|(kept, fresh)| kept.meshes().eq(fresh.meshes())));
}

#[test]
#[ignore = "needs VOX_CORPUS"]
fn a_click_in_the_middle_of_the_window_adds_one_voxel_to_any_file() {
    let (mut painter, mut wrong) = (Painter::start(Sandbox::default()), Vec::new());
    for (name, _) in facts().into_iter().filter(|(_, facts)| facts.get("refused").is_none()) {
        painter.drop_file(corpus("real").join(&name));
        assert!(painter.app().path().unwrap().ends_with(&name));
        let before = painter.cells().count();
        painter.stroke(&[[640.0, 390.0].into()]);
        let (editor, added) = (&painter.app().workspace.editor, painter.cells().count() - before);
        // Every instance of a model shows the new voxel.
        let parts = editor.committed().visible_parts(0);
        let painted = parts.iter().find(|part| part.path == editor.part).map(|part| part.cel);
        let instances = parts.iter().filter(|part| Some(part.cel) == painted).count();
        if !(1..=instances).contains(&added) {
            wrong.push(format!("{name}: {added} {}", painter.app().workspace.message));
        }
        painter.keys("Ctrl+Z Ctrl+W");
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
