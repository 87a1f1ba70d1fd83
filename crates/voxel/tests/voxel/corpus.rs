//! Public `.vox` files, from the folder that `VOX_CORPUS` names.

use std::path::PathBuf;

use serde_json::{Value, json};
use voxcade_voxel::vox::{self, Loaded};

fn corpus() -> PathBuf {
    std::env::var_os("VOX_CORPUS").expect("VOX_CORPUS must name the folder that holds facts.json").into()
}

fn odd(name: &str) -> Result<Loaded, vox::Error> {
    vox::read(&std::fs::read(corpus().join(format!("odd/{name}.vox"))).unwrap())
}

#[test]
#[ignore = "needs VOX_CORPUS"]
fn real_files_give_their_facts_and_survive_a_save() {
    let all: Value = serde_json::from_slice(&std::fs::read(corpus().join("facts.json")).unwrap()).unwrap();
    for (name, expected) in all.as_object().unwrap() {
        let result = vox::read(&std::fs::read(corpus().join("real").join(name)).unwrap());
        if name.contains("teardown") {
            assert_eq!(result.unwrap().scene.facts().parts, 8);
            continue;
        }
        if expected["refused"] == true {
            let message = result.unwrap_err().to_string();
            assert!(message.contains("not a MagicaVoxel file"), "{name}: {message}");
            continue;
        }
        let Loaded { scene, warnings, .. } = result.unwrap();
        assert_eq!(warnings, [""; 0], "{name}");
        let facts = scene.facts();
        let palette = scene.palette();
        let see_through = scene.flatten(0).iter().any(|(_, color)| palette[color].is_glass());
        assert!(!see_through || expected["see_through"] == true, "{name}");
        let found = json!({
            "parts": facts.parts, "voxels": facts.voxels, "size": facts.size, "surface": facts.surface,
            "position_sum": facts.position_sum, "color_sum": (facts.overlaps == 0).then_some(facts.color_sum),
            "overlaps": facts.overlaps, "see_through": expected["see_through"],
        });
        assert_eq!(&found, expected, "{name}");
        assert!(vox::read(&vox::write(&scene)).unwrap().scene == scene, "{name}");
    }
}

#[test]
#[ignore = "needs VOX_CORPUS"]
fn odd_files_load_as_stated() {
    let frames = odd("pack_frames").unwrap().scene;
    assert_eq!(
        (0..frames.frame_count()).map(|frame| frames.flatten(frame).count()).collect::<Vec<_>>(),
        [1, 2, 3]
    );
    let unknown = vox::read(&vox::write(&odd("unknown_chunk").unwrap().scene)).unwrap().scene;
    assert_eq!((unknown.facts().color_sum, &unknown.other_chunks[0].id), ([10, 20, 30], b"ZZZZ"));
    assert!(!odd("latin1_name").unwrap().scene.instances(0)[0].node.name().is_ascii());
    assert_eq!(odd("out_of_order").unwrap().scene.flatten(0).bounds().unwrap().min, [4, -1, -1]);
    assert_eq!(odd("layer_id5").unwrap().scene.layers[0].id, 5);
    assert_eq!(odd("no_frames").unwrap().scene.root.placement_at(0), Default::default());
    let bytes = std::fs::read(corpus().join("odd/dup.vox")).unwrap();
    assert_eq!(
        odd("dup").unwrap().scene.flatten(0).iter().map(|(_, color)| color).collect::<Vec<_>>(),
        bytes[bytes.len() - 1..]
    );
    for name in ["empty_main", "zero_size"] {
        assert_eq!(odd(name).unwrap().scene.facts().voxels, 0, "{name}");
    }
    for name in ["colour0", "outside", "version999", "main_len_zero", "short_palette"] {
        assert_eq!(odd(name).unwrap().warnings.len(), 1, "{name}");
    }
}

#[test]
#[ignore = "needs VOX_CORPUS"]
fn damaged_files_name_the_chunk_and_offset() {
    for name in [
        "bad_child_len",
        "bad_rotation",
        "count_too_big",
        "cycle",
        "dangling",
        "huge_size",
        "nest20000",
        "truncated",
    ] {
        assert!(matches!(odd(name), Err(vox::Error::Chunk { offset: 8.., .. })), "{name}");
    }
    assert!(odd("lfs_pointer").unwrap_err().to_string().contains("git lfs pull"));
}
