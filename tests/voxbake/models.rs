//! What reaches a pack from a model, in each mesh mode, and the sprites that are rendered from one.

use std::collections::BTreeSet;

use voxcade_harness::Sandbox;
use voxcade_pack::{Kind, MeshMode, Pack, Shape};
use voxcade_voxel::{Node, NodeContent, ShapeKey, Swatch, vox};

use crate::art::{cube, model, placed, robot, scene, vox_of};
use crate::obj_file::Obj;
use crate::project::{PACK, Project, names, pixels};

fn first_shape<'a>(pack: &'a Pack, model: &str) -> Shape<'a> {
    pack.shape(pack.model(model).unwrap().shapes().next().unwrap()).unwrap()
}

#[test]
fn parts_pivots_attachment_points_frames_and_clips_survive() {
    let sandbox = Sandbox::default();
    sandbox.write("models/robot.vox", robot());
    let pack = sandbox.bake();
    let model = pack.model("models/robot").unwrap();
    let tree: Vec<_> = model.parts.iter().map(|part| (&*part.name, part.parent, part.attachment)).collect();
    let part = |name, parent| (name, Some(parent), name == "muzzle");
    let parts = [
        part("body", 0),
        part("arm", 0),
        part("lamp", 0),
        part("head", 0),
        part("visor", 4),
        part("muzzle", 0),
    ];
    assert_eq!(tree[1..], parts);
    assert_eq!((model.frames, model.bounds), (3, [[-2, -1, -4], [5, 4, 1]]));
    assert_eq!(model.parts[1].pivot, [0.0, -1.0, -0.5]);
    assert_eq!(model.placements(0)[6].translation, [1, 0, -5]);
    assert!(model.placements(0)[2].rotation.mirrors());
    assert_eq!([1, 2].map(|frame| model.placements(frame)[3].translation), [[0, 0, -3], [0, 2, -3]]);
    let voxels_at = |frame| -> usize {
        model.shapes_at(frame).map(|(_, shape, _)| pack.shape(shape).unwrap().voxel_count()).sum()
    };
    assert_eq!([0, 1, 2].map(voxels_at), [21, 22, 22]);
    let clips: Vec<_> =
        model.clips.iter().map(|clip| (&*clip.name, clip.first, clip.last, clip.fps, clip.looping)).collect();
    assert_eq!(clips, [("wave", 0, 1, 4.0, true), ("lift", 1, 2, 8.0, false)]);
    let palette = pack.palette(&model.palette).unwrap();
    assert_eq!((palette[3].color, palette[4].emission), ([0, 0, 255, 102], 255));
}

#[test]
fn identical_models_are_stored_once() {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", robot());
    let alone = sandbox.bake();
    sandbox.write("b.vox", robot());
    let both = sandbox.bake();
    assert_eq!(names(&both, Kind::Model), ["a", "b"]);
    assert_eq!((names(&both, Kind::Shape).len(), names(&both, Kind::Palette).len()), (5, 1));
    assert!(both.size() - alone.size() <= 128, "a copy costs only its line of the index");
}

#[test]
fn rules_choose_mesh_modes_and_the_flag_overrides_them() {
    let sandbox = Sandbox::default();
    let models = ["a", "b", "more/c", "more/d"];
    models.iter().for_each(|name| sandbox.write(&format!("{name}.vox"), cube(2, 1)));
    sandbox.manifest(
        r#"{"rules": [{"match": "b", "mesh": "optimal"}, {"match": "more", "mesh": "watertight"},
                      {"match": "more/d.vox", "mesh": "textured", "occlusion": false}]}"#,
    );
    let pack = sandbox.bake();
    assert_eq!(models.map(|name| first_shape(&pack, name).mesh.mode), MeshMode::ALL);
    assert_eq!(models.map(|name| first_shape(&pack, name).mesh.occlusion), [true, true, true, false]);
    sandbox.run("voxbake build --mesh optimal").ok();
    assert_eq!(models.map(|name| first_shape(&sandbox.pack(PACK), name).mesh.mode), [MeshMode::Optimal; 4]);
}

#[test]
fn optimal_meshes_have_the_fewest_rectangles() {
    let sandbox = Sandbox::default();
    // An H and an I. Each is three rectangles on both faces, and twelve round its edge.
    sandbox.write("h.vox", vox_of(model([3, 3, 1], |[x, y, _]| u8::from(x != 1 || y == 1))));
    sandbox.write("i.vox", vox_of(model([3, 3, 1], |[x, y, _]| u8::from(y != 1 || x == 1))));
    let quads = |mode: &str| {
        sandbox
            .manifest(&format!(r#"{{"rules": [{{"match": "*", "mesh": "{mode}", "occlusion": false}}]}}"#));
        let pack = sandbox.bake();
        ["h", "i"].map(|name| first_shape(&pack, name).mesh.quads.len())
    };
    assert_eq!(quads("optimal"), [18, 18]);
    assert!(quads("greedy").iter().sum::<usize>() > 36);
}

#[test]
fn watertight_meshes_have_no_t_junctions() {
    let sandbox = Sandbox::default();
    let steps = model([5, 4, 3], |[x, y, z]| if x + y < 2 * z { 0 } else { 1 + u8::from(x > y) });
    let voxels = steps.voxels.len() as i64;
    sandbox.write("steps.vox", vox_of(steps));
    let [greedy, watertight] = ["greedy", "watertight"].map(|mode| {
        sandbox.run(&format!("voxbake build --mesh {mode}")).ok();
        sandbox.run("voxbake export baked/main.vxpack -o steps.obj").ok();
        Obj::read(&sandbox.path("steps.obj"))
    });
    assert_eq!((greedy.is_watertight(), watertight.is_watertight()), (false, true));
    assert_eq!((watertight.volume(), watertight.area_by_color()), (voxels, greedy.area_by_color()));
}

#[test]
fn textured_meshes_merge_across_colours_and_show_each_in_its_place() {
    let sandbox = Sandbox::default();
    let is_green = |x: u8, y: u8| (x + 2 * y).is_multiple_of(3);
    sandbox.write("tile.vox", vox_of(model([6, 4, 1], |[x, y, _]| 1 + u8::from(is_green(x, y)))));
    sandbox.run("voxbake export tile.vox -o tile.obj --mesh textured").ok();
    let obj = Obj::read(&sandbox.path("tile.obj"));
    let texture = sandbox.picture("tile.0.png");
    assert_eq!(obj.triangles.len(), 12);
    assert!(obj.materials.contains("map_Kd tile.0.png"));
    for triangle in &obj.triangles {
        for (a, b) in (0..6).flat_map(|a| (0..6 - a).map(move |b| (a, b))) {
            let [a, b] = [(a as f32 + 0.31) / 6.1, (b as f32 + 0.43) / 6.1];
            let [p, q, r] = triangle.corners.map(|corner| corner.as_vec3());
            let [s, t, u] = triangle.uvs;
            let within = p * a + q * b + r * (1.0 - a - b) - triangle.normal.as_vec3() / 2.0;
            let uv = s * a + t * b + u * (1.0 - a - b);
            let texel = texture
                [((uv.x * texture.width() as f32) as u32, ((1.0 - uv.y) * texture.height() as f32) as u32)];
            let green = is_green((within.x + 3.0) as u8, (2.0 - within.z) as u8);
            assert_eq!(texel.0, if green { [0, 255, 0, 255] } else { [255, 0, 0, 255] }, "at {within}");
        }
    }
}

/// Red on the side that faces forwards, which is +Y in the painter, and green behind.
fn two_faced() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("tank.vox", vox_of(model([4, 6, 3], |[_, y, _]| if y >= 3 { 1 } else { 2 })));
    sandbox.manifest(
        r#"{"rules": [{"match": "tank", "render": [
            {"size": 24, "yaw": 30}, {"name": "turn", "size": 16, "directions": 8, "pitch": 0, "smooth": false}]}]}"#,
    );
    sandbox
}

#[test]
fn a_rule_renders_an_icon_and_eight_directions() {
    let pack = two_faced().bake();
    assert_eq!(names(&pack, Kind::Sprite), ["tank/icon", "tank/turn"]);
    assert_eq!(pack.sprite("tank/icon").unwrap().frames[0].size, [24, 24]);
    let turn = pack.sprite("tank/turn").unwrap();
    let clips: Vec<_> = turn.clips.iter().map(|clip| (clip.name.clone(), clip.frames.clone())).collect();
    assert_eq!(clips, (0..8).map(|direction| (direction.to_string(), vec![direction])).collect::<Vec<_>>());
    let sides_seen = |direction: usize| -> BTreeSet<&str> {
        let solid = pixels(&pack, &turn.frames[direction]).into_iter().filter(|pixel| pixel[3] == 255);
        solid.map(|pixel| if pixel[0] > pixel[1] { "front" } else { "back" }).collect()
    };
    assert_eq!([0, 2, 4].map(sides_seen), [["front"].into(), ["back", "front"].into(), ["back"].into()]);
}

#[test]
fn rendered_sprites_are_the_same_on_every_machine() {
    let pack = two_faced().bake();
    let icon = pixels(&pack, &pack.sprite("tank/icon").unwrap().frames[0]);
    assert_eq!(&blake3::hash(icon.as_flattened()).to_hex()[..16], "dc8de94856fed170");
}

#[test]
fn a_part_too_heavy_to_draw_is_a_warning() {
    let sandbox = Sandbox::default();
    sandbox.write("chequer.vox", vox_of(model([142; 3], |[x, y, z]| (x ^ y ^ z) & 1)));
    sandbox.run("voxbake check").fails(0, &["chequer.vox: warning: a part has 17179728 triangles"]);
}

#[test]
fn an_obj_colour_that_readers_disagree_on_comes_from_a_texture() {
    let sandbox = Sandbox::default();
    let mut scene = scene(vec![model([2, 1, 1], |[x, ..]| x + 1)], vec![Node::shape(0)]);
    let mut brown = Swatch::matt([128, 64, 32]);
    brown.emission = 255;
    scene.set_swatch(2, brown);
    sandbox.write("a.vox", vox::write(&scene));
    sandbox.run("voxbake export a.vox -o a.obj").ok();
    let obj = Obj::read(&sandbox.path("a.obj"));
    assert_eq!(obj.area_by_color(), [([255, 0, 0], 5), ([128, 64, 32], 5)].into());
    for line in obj.materials.lines().filter(|line| line.starts_with("Kd ") || line.starts_with("Ke ")) {
        assert!(line.split(' ').skip(1).all(|number| number.parse() == Ok(1.0)), "{line}");
    }
    assert!(obj.materials.contains("map_Ke a.emission.png"));
    assert_eq!(sandbox.picture("a.emission.png")[(2, 0)].0, [128, 64, 32, 255]);
}

#[test]
fn a_part_whose_frames_span_more_than_a_vox_model_is_not_exported_as_one() {
    let sandbox = Sandbox::default();
    let far = voxcade_voxel::Model { size: [2048, 1, 1], ..model([1; 3], |_| 1) };
    let keys = [0, 1].map(|frame| ShapeKey { frame, model: frame as usize, ..ShapeKey::default() });
    let part = placed(Node::new(NodeContent::Shape(keys.into())), "arm", [0; 3]);
    sandbox.write("a.vox", vox::write(&scene(vec![far, model([1; 3], |_| 1)], vec![part])));
    sandbox.run("voxbake build -o a.vxpack").ok();
    sandbox.run("voxbake export a.vxpack -o out.vox").fails(1, &["the part `arm` together span more than"]);
}

#[test]
fn parts_that_nest_deeper_than_a_pack_allows_are_refused() {
    let nested = |depth: usize| {
        let node = (1..depth).fold(Node::shape(0), |node, _| Node::group(vec![node]));
        pipeline::pack_of_scene(&scene(vec![model([1; 3], |_| 1)], vec![node]), MeshMode::Greedy, true)
    };
    nested(500).unwrap().verify().unwrap();
    assert!(nested(501).is_err_and(|error| error.to_string().contains("deeper than the limit of 500")));
}
