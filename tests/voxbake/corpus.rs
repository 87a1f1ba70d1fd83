//! Public `.vox` files, from the folder that `VOX_CORPUS` names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::I64Vec3;
use rayon::prelude::*;
use serde_json::{Value, json};
use voxcade_harness::{Ran, Sandbox, corpus};
use voxcade_pack::{Face, Pack};
use voxcade_voxel::vox;

use crate::glb_file::Glb;
use crate::obj_file::Obj;
use crate::project::{PACK, Project};

/// Builds a folder that has bad files, and returns each file's diagnostics as lines.
fn build(sandbox: &Sandbox, folder: &str) -> BTreeMap<PathBuf, String> {
    let ran =
        Ran::from(sandbox.command("voxbake build --keep-going --json").arg(corpus(folder))).fails(1, &[]);
    let mut lines = BTreeMap::<PathBuf, String>::new();
    for diagnostic in ran.json()["diagnostics"].as_array().unwrap() {
        let [file, severity, message] =
            ["file", "severity", "message"].map(|key| diagnostic[key].as_str().unwrap());
        *lines.entry(file.into()).or_default() += &format!("{severity}: {message}\n");
    }
    lines
}

/// The number of voxels that a baked model shows in a frame, and the sums of their red, green and blue.
fn voxels_and_colors(pack: &Pack, name: &str, frame: u32) -> (u64, [u64; 3]) {
    let model = pack.model(name).unwrap();
    let palette = pack.palette(&model.palette).unwrap();
    let mut voxels = 0;
    let mut sums = [0; 3];
    for run in model.shapes_at(frame).flat_map(|(_, shape, _)| pack.shape(shape).unwrap().runs) {
        let length = u64::from(run.extra) + 1;
        voxels += length;
        sums.iter_mut()
            .zip(palette[run.color].color)
            .for_each(|(sum, channel)| *sum += length * u64::from(channel));
    }
    (voxels, sums)
}

/// Counts the open faces of each colour, one voxel at a time.
fn faces_by_color(file: &str) -> BTreeMap<[u8; 3], i64> {
    let scene = vox::read(&std::fs::read(corpus("real").join(file)).unwrap()).unwrap().scene;
    let cells = scene.flatten(0);
    let normals = Face::ALL.map(Face::normal);
    let mut faces = BTreeMap::new();
    for ([x, y, z], color) in cells.iter() {
        let [r, g, b, _] = scene.colors[usize::from(color)];
        for [dx, dy, dz] in normals {
            if cells.get([x + dx, y + dy, z + dz]) == 0 {
                *faces.entry([r, g, b]).or_default() += 1;
            }
        }
    }
    faces
}

fn check_obj(obj: &Obj, file: &str, facts: &Value) {
    let [low, high] = obj.bounds().map(I64Vec3::from);
    let size = high - low;
    assert_eq!(json!([size.x, size.z, size.y]), facts["size"], "{file}");
    if facts["see_through"] == true {
        // What lies behind glass has faces too.
        assert!(obj.area() >= facts["surface"].as_i64().unwrap(), "{file}");
        return;
    }
    assert_eq!(json!([obj.area(), obj.volume()]), json!([facts["surface"], facts["voxels"]]), "{file}");
    let from_low = (obj.double_moment() - (2 * low + 1) * obj.volume()) / 2;
    let position_sum = [from_low.x, (size.z - 1) * obj.volume() - from_low.z, from_low.y];
    assert_eq!(json!(position_sum), facts["position_sum"], "{file}");
    assert_eq!(obj.area_by_color(), faces_by_color(file), "{file}");
}

#[test]
#[ignore = "needs VOX_CORPUS"]
fn real_files_bake_and_export_to_their_facts() {
    let sandbox = Sandbox::default();
    let diagnostics = build(&sandbox, "real");
    sandbox.run("voxbake export baked/main.vxpack -o out --format obj").ok();
    let pack = sandbox.pack(PACK);
    let all: BTreeMap<String, Value> =
        serde_json::from_slice(&std::fs::read(corpus("facts.json")).unwrap()).unwrap();
    assert!(!all.is_empty());
    all.par_iter().for_each(|(file, facts)| {
        let name = &file[..file.len() - ".vox".len()];
        let said = diagnostics.get(&corpus("real").join(file)).map_or("", String::as_str);
        // The facts are those of MagicaVoxel's own format. The tests of other editors have these two.
        if file.contains("slab6") || file.contains("teardown") {
            assert!(said.is_empty() && voxels_and_colors(&pack, name, 0).0 > 0, "{file}: {said}");
            return;
        }
        assert_eq!(said.contains("error: "), facts["refused"] == true, "{file}: {said}");
        if facts["refused"] == true {
            assert!(said.contains("not a MagicaVoxel file"), "{file}: {said}");
            return;
        }
        let (voxels, colors) = voxels_and_colors(&pack, name, 0);
        assert_eq!(voxels - facts["overlaps"].as_u64().unwrap(), facts["voxels"], "{file}");
        assert_eq!(json!((facts["overlaps"] == 0).then_some(colors)), facts["color_sum"], "{file}");
        check_obj(&Obj::read(&sandbox.path(&format!("out/{name}.obj"))), file, facts);
    });
}

#[test]
#[ignore = "needs VOX_CORPUS"]
fn real_files_keep_every_triangle_when_compressed() {
    let sandbox = Sandbox::default();
    for command in ["voxbake export -o plain", "voxbake export -o compressed --compress"] {
        Ran::from(sandbox.command(command).arg(corpus("real"))).fails(1, &["not a MagicaVoxel file"]);
    }
    let files = crate::emit::listing(&sandbox, "plain");
    assert!(!files.is_empty());
    files.par_iter().for_each(|file| {
        let triangles = |folder: &str| Glb::new(&sandbox.read(&format!("{folder}/{file}"))).triangles();
        assert!(triangles("compressed") == triangles("plain"), "{file}");
    });
}

#[test]
#[ignore = "needs VOX_CORPUS"]
fn odd_files_give_their_stated_results() {
    let sandbox = Sandbox::default();
    let mut diagnostics = build(&sandbox, "odd");
    let results: [(&[&str], &[&str]); 6] = [
        (&["empty_main", "zero_size", "no_frames"], &["warning: the model is empty"]),
        (&["colour0", "outside"], &["warning: model 0: left out 1 voxel"]),
        (&["version999"], &["warning: format version 999"]),
        (&["main_len_zero", "short_palette"], &["warning: the "]),
        (
            &[
                "bad_child_len",
                "bad_rotation",
                "count_too_big",
                "cycle",
                "dangling",
                "huge_size",
                "nest20000",
                "truncated",
            ],
            &["error: chunk ", " at byte "],
        ),
        (&["lfs_pointer"], &["error: this is a Git LFS pointer", "git lfs pull"]),
    ];
    let pack = sandbox.pack(PACK);
    for (names, phrases) in results {
        for name in names {
            let said = diagnostics.remove(&corpus(&format!("odd/{name}.vox"))).unwrap();
            assert!(phrases.iter().all(|phrase| said.contains(phrase)), "{name}: {said}");
            assert_eq!(pack.model(name).is_ok(), phrases[0].starts_with("warning"), "{name}");
        }
    }
    assert_eq!(diagnostics, BTreeMap::new());
    assert_eq!([0, 1, 2].map(|frame| voxels_and_colors(&pack, "pack_frames", frame).0), [1, 2, 3]);
    assert_eq!(
        ["colour0", "outside", "layer_id5"].map(|name| voxels_and_colors(&pack, name, 0).0),
        [0, 0, 1]
    );
    assert_eq!(voxels_and_colors(&pack, "unknown_chunk", 0), (1, [10, 20, 30]));
    assert_eq!(voxels_and_colors(&pack, "dup", 0), (1, [255, 255, 204]));
    assert!(pack.model("latin1_name").unwrap().parts.iter().any(|part| part.name == "café"));
    assert_eq!(pack.model("out_of_order").unwrap().bounds, [[4, -1, 0], [5, 0, 1]]);
    Ran::from(sandbox.command("voxbake export -o saved.vox").arg(corpus("odd/unknown_chunk.vox"))).ok();
    assert_eq!(
        sandbox.run("voxbake inspect saved.vox --json").ok().json()["otherChunks"],
        json!({"ZZZZ": 1})
    );
}
