//! Scale, origin and facing, as flags and as rules.

use glam::Vec3;
use voxcade_harness::Sandbox;
use voxcade_voxel::{Model, Node, vox};

use crate::art::{model, placed, robot, scene, vox_of};
use crate::glb_file::{Glb, Triangle, bounds};
use crate::obj_file::Obj;
use crate::project::Project;

const FRONTS: [&str; 4] = ["+y", "+x", "-y", "-x"];

/// A red figure, 3 wide, 2 deep and 5 tall. It faces +Y, with a green eye on one side of its face.
fn figure() -> Model {
    model([3, 2, 5], |cell| if cell == [0, 1, 4] { 2 } else { 1 })
}

/// The same figure, drawn to face `front`, and off to one side.
fn figure_facing(front: &str) -> Vec<u8> {
    let mut drawn = figure();
    for _ in FRONTS.iter().take_while(|&&other| other != front) {
        let [width, depth, height] = drawn.size;
        drawn.size = [depth, width, height];
        for voxel in &mut drawn.voxels {
            let [x, y, z] = voxel.position;
            voxel.position = [y, width as u8 - 1 - x, z];
        }
    }
    vox::write(&scene(vec![drawn], vec![placed(Node::shape(0), "figure", [7, -3, 1])]))
}

fn export(sandbox: &Sandbox, arguments: &str) -> Glb {
    sandbox.run(&format!("voxbake export {arguments} -o out.glb")).ok();
    Glb::new(&sandbox.read("out.glb"))
}

fn eye(glb: &Glb) -> [[f32; 3]; 2] {
    let green: Vec<Triangle> = glb.triangles().into_iter().filter(|face| face.color == [0, 255, 0]).collect();
    bounds(&green)
}

#[test]
fn the_origin_and_the_scale_are_as_asked() {
    let sandbox = Sandbox::default();
    let mut pinned = scene(vec![model([4, 2, 6], |_| 1)], vec![placed(Node::shape(0), "box", [10, 0, 3])]);
    sandbox.write("loose.vox", vox::write(&pinned));
    pinned.root.set_pivot(Some([8.0, 1.0, 6.0]));
    sandbox.write("pinned.vox", vox::write(&pinned));
    let cases = [
        ("pinned.vox", [[8.0, 0.0, -1.0], [12.0, 6.0, 1.0]]),
        ("pinned.vox --scale 0.5", [[4.0, 0.0, -0.5], [6.0, 3.0, 0.5]]),
        ("pinned.vox --origin pivot", [[0.0, -6.0, 0.0], [4.0, 0.0, 2.0]]),
        ("loose.vox --origin pivot", [[-2.0, -3.0, -1.0], [2.0, 3.0, 1.0]]),
        ("pinned.vox --origin center", [[-2.0, -3.0, -1.0], [2.0, 3.0, 1.0]]),
        ("pinned.vox --origin bottom --scale 2", [[-4.0, 0.0, -2.0], [4.0, 12.0, 2.0]]),
    ];
    for (arguments, expected) in cases {
        assert_eq!(bounds(&export(&sandbox, arguments).triangles()), expected, "{arguments}");
    }
    sandbox.run("voxbake export pinned.vox -o a.obj --origin bottom --scale 2").ok();
    assert_eq!(Obj::read(&sandbox.path("a.obj")).bounds(), [[-4, 0, -2], [4, 12, 2]]);
    sandbox.run("voxbake export pinned.vox -o src/saved.vox --origin bottom").ok();
    sandbox.run("voxbake build src -o saved.vxpack").ok();
    assert_eq!(sandbox.pack("saved.vxpack").model("saved").unwrap().origin, [10.0, 0.0, 0.0]);
}

#[test]
fn one_rule_stands_a_figure_up_in_packs_pictures_and_exports() {
    let mut pictures = Vec::new();
    for front in FRONTS {
        let sandbox = Sandbox::default();
        sandbox.write("src/figure.vox", figure_facing(front));
        sandbox.run("voxbake build src -o plain.vxpack").ok();
        let keys =
            format!(r#""front": "{front}", "origin": "bottom", "render": [{{"name": "icon", "size": 16}}]"#);
        sandbox.write("src/voxbake.json", format!(r#"{{"rules": [{{"match": "figure", {keys}}}]}}"#));
        sandbox.run("voxbake build src -o ruled.vxpack --emit emitted").ok();
        sandbox.run("voxbake export src -o exported").ok();

        let flags = format!("--front {front} --origin bottom");
        let files = [
            Glb::new(&sandbox.read("emitted/figure.glb")),
            Glb::new(&sandbox.read("exported/figure.glb")),
            export(&sandbox, "ruled.vxpack"),
            export(&sandbox, &format!("ruled.vxpack {flags}")),
            export(&sandbox, &format!("plain.vxpack {flags}")),
            export(&sandbox, &format!("src/figure.vox {flags}")),
        ];
        for (number, glb) in files.iter().enumerate() {
            assert_eq!(bounds(&glb.triangles()), [[-1.5, 0.0, -1.0], [1.5, 5.0, 1.0]], "{front} {number}");
            assert_eq!(eye(glb), [[-1.5, 4.0, -1.0], [-0.5, 5.0, 0.0]], "{front} {number}");
        }

        let baked = sandbox.pack("ruled.vxpack").model("figure").unwrap();
        let from_origin =
            baked.bounds.map(|corner| Vec3::from(corner.map(|c| c as f32)) - Vec3::from(baked.origin));
        assert_eq!(from_origin.map(<[f32; 3]>::from), [[-1.5, 0.0, -1.0], [1.5, 5.0, 1.0]], "{front}");

        sandbox.run("voxbake export ruled.vxpack --asset figure/icon -o icon.png").ok();
        sandbox
            .run(&format!("voxbake export src/figure.vox -o face.png --size 20 --yaw 0 --pitch 0 {flags}"))
            .ok();
        pictures.push(["icon.png", "face.png"].map(|file| sandbox.picture(file)));
    }
    assert!(pictures[0][1].pixels().any(|pixel| pixel[1] > 100));
    assert!(pictures.iter().all(|pair| *pair == pictures[0]));
}

#[test]
fn a_picture_shows_the_face_once_the_front_is_set() {
    for front in FRONTS {
        let sandbox = Sandbox::default();
        sandbox.write("src/figure.vox", figure_facing(front));
        let export = |arguments: &str, file: &str| {
            sandbox.run(&format!("voxbake export {arguments} --size 24")).ok();
            sandbox.picture(file)
        };
        let face = export(&format!("src/figure.vox -o a.png --front {front} --yaw 35"), "a.png");
        assert!(export(&format!("src/figure.vox -o a.png --front {front}"), "a.png") == face, "{front}");
        assert!(
            export("src/figure.vox -o a.png", "a.png")
                == export("src/figure.vox -o a.png --yaw 215", "a.png")
        );
        if front != "+y" {
            sandbox.write(
                "src/voxbake.json",
                format!(r#"{{"rules": [{{"match": "figure", "front": "{front}"}}]}}"#),
            );
            sandbox.run("voxbake build src -o ruled.vxpack").ok();
            assert!(export("src -o out --format png", "out/figure.png") == face, "{front}");
            assert!(export("ruled.vxpack -o a.png", "a.png") == face, "{front}");
        }
    }
}

#[test]
fn attachment_points_and_animations_go_with_the_model() {
    let sandbox = Sandbox::default();
    sandbox.write("robot.vox", robot());
    let glb = export(&sandbox, "robot.vox --front -y --scale 0.5 --origin bottom");
    // The bounds were from (−2, −1, −4) to (5, 4, 1), and the muzzle at (1, 0, −5).
    assert_eq!(glb.placement("muzzle"), glam::Mat4::from_translation(Vec3::new(0.25, 0.5, 1.75)));
    let [_, path] = glb.track("lift", "lamp", "translation");
    assert_eq!(Vec3::from_slice(&path[3..]) - Vec3::from_slice(&path), Vec3::Y);
}

#[test]
fn a_model_that_states_too_large_a_size_is_turned_whole() {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", vox_of(Model { size: [600, 2, 5], ..figure() }));
    let glb = export(&sandbox, "a.vox --front -y --origin bottom");
    assert_eq!(eye(&glb), [[0.5, 4.0, 0.0], [1.5, 5.0, 1.0]]);
}

#[test]
fn a_flag_wins_over_a_rule() {
    let sandbox = Sandbox::default();
    sandbox.write("src/figure.vox", figure_facing("+y"));
    sandbox.write(
        "src/voxbake.json",
        r#"{"rules": [{"match": "figure", "front": "+x", "scale": 3, "origin": "bottom"}]}"#,
    );
    sandbox.run("voxbake build src -o game.vxpack").ok();
    for input in ["src", "game.vxpack"] {
        sandbox.run(&format!("voxbake export {input} -o out --front +y --scale 1")).ok();
        assert_eq!(eye(&Glb::new(&sandbox.read("out/figure.glb"))), [[-1.5, 4.0, -1.0], [-0.5, 5.0, 0.0]]);
    }
}

#[test]
fn wrong_values_are_refused_and_idle_flags_are_named() {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", vox_of(figure()));
    for flag in ["--scale 0", "--scale -1", "--scale nan", "--front z", "--origin top", "--lod 9"] {
        sandbox.run(&format!("voxbake export a.vox -o a.glb {flag}")).fails(2, &["invalid value"]);
    }
    sandbox
        .run("voxbake export a.vox -o a.obj --compress")
        .fails(0, &["`--compress` was ignored: it is for a .glb"]);
    for keys in
        [r#""scale": 0"#, r#""front": "z""#, r#""lods": 9"#, r#""lods": [1, "2"]"#, r#""collider": "box""#]
    {
        sandbox.manifest(&format!(r#"{{"rules": [{{"match": "a", {keys}}}]}}"#));
        sandbox.run("voxbake check").fails(1, &["voxbake.json:1:"]);
    }
}
