//! Meshes, scenes and clips.
//!
//! `robot.vox` has 21 voxels in the first of its three frames: a red body, a mirrored green arm that gains a
//! voxel in the second frame, a glass visor in a head, and a glowing lamp that turns and rises by 2 in the
//! third. Its clip `wave` loops frames 0 and 1 at 4 a second, and `lift` plays frames 1 and 2 once at 8.

use std::collections::BTreeSet;

use bevy_animation::{AnimationClip, AnimationPlayer};
use bevy_color::LinearRgba;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_mesh::{Mesh, Mesh3d, VertexAttributeValues};
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_voxcade::{AttachmentPoint, Finish, ModelClips, PackAsset, PlayClip};

use crate::game::{Game, Triangle, triangles, volume};

/// In sixteenths of a unit.
fn corners(points: impl IntoIterator<Item = Vec3>) -> BTreeSet<[i32; 3]> {
    points.into_iter().map(|point| (point * 16.0).round().as_ivec3().into()).collect()
}

/// Compares with where the pack itself puts each vertex at a frame.
#[track_caller]
fn assert_is_frame(game: &mut Game, drawn: &[Triangle], frame: u32) {
    let handle = game.load::<PackAsset>("");
    let pack = &game.asset(&handle).pack;
    let model = pack.model("models/robot").unwrap();
    let mut expected = Vec::new();
    for (_, shape, placement) in model.shapes_at(frame) {
        for vertex in pack.shape(shape).unwrap().mesh.triangles().vertices {
            expected
                .push(Vec3::from(placement.point(vertex.position.map(f32::from))) - Vec3::from(model.origin));
        }
    }
    assert_eq!(corners(drawn.concat()), corners(expected));
    assert_eq!(volume(drawn), if frame == 0 { 21.0 } else { 22.0 });
}

#[track_caller]
fn assert_shows_frame(game: &mut Game, frame: u32) {
    let drawn = game.drawn();
    assert_is_frame(game, &drawn, frame);
}

fn colors(mesh: &Mesh) -> &[[f32; 4]] {
    let Some(VertexAttributeValues::Float32x4(colors)) = mesh.attribute(Mesh::ATTRIBUTE_COLOR) else {
        panic!("it has no colours")
    };
    colors
}

#[test]
fn a_mesh_and_a_scene_have_every_voxel_facing_outwards_in_each_mesh_mode() {
    for mode in ["greedy", "optimal", "watertight", "textured"] {
        let mut game = Game::with_rules(&format!(r#"{{"match": "*.vox", "mesh": "{mode}"}},"#));
        let _pack = game.load::<PackAsset>("");
        let handle = game.load::<Mesh>("#mesh:models/robot");
        let mesh = game.asset(&handle);
        assert_eq!(volume(&triangles(mesh)), 21.0, "{mode}");
        for color in [[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 0.4], [1.0, 1.0, 0.0, 1.0]]
        {
            assert!(colors(mesh).contains(&color), "{mode} {color:?}");
        }
        let normals = mesh.attribute(Mesh::ATTRIBUTE_NORMAL).unwrap().as_float3().unwrap();
        for ([a, b, c], first) in triangles(mesh).into_iter().zip(mesh.indices().unwrap().iter().step_by(3)) {
            assert_eq!((b - a).cross(c - a).normalize().round(), Vec3::from(normals[first]), "{mode}");
        }
        game.spawn_robot(());
        assert_shows_frame(&mut game, 0);
    }
}

#[test]
fn parts_and_attachment_points_are_named_entities_at_their_pivots() {
    let mut game = Game::new();
    game.spawn_robot(());
    assert_eq!(game.position("muzzle") - game.position("lamp"), Vec3::new(1.0, 0.0, -2.0));
    assert_eq!(game.position("body") - game.position("head"), Vec3::new(0.0, -3.0, -0.5));
    let [head, visor, muzzle] = ["head", "visor", "muzzle"].map(|name| game.named(name).unwrap());
    assert_eq!(game.component::<ChildOf>(visor).parent(), head);
    let mut attachments = game.app.world_mut().query_filtered::<Entity, With<AttachmentPoint>>();
    assert_eq!(Vec::from_iter(attachments.iter(game.app.world())), [muzzle]);
    assert_eq!(game.named("sketch"), None);
}

#[test]
fn a_rule_turns_grounds_and_scales_a_model_but_not_what_a_game_attaches_to_it() {
    let mut game =
        Game::with_rules(r#"{"match": "*.vox", "front": "-y", "origin": "bottom", "scale": 0.5},"#);
    let _pack = game.load::<PackAsset>("");
    let mesh = game.load::<Mesh>("#mesh:models/robot");
    let robot = game.spawn_robot(());
    let drawn = game.drawn();
    assert_eq!(corners(drawn.concat()), corners(triangles(game.asset(&mesh)).concat()));
    assert_eq!(volume(&drawn), 21.0 / 8.0);
    assert_eq!(drawn.concat().into_iter().map(|corner| corner.y).reduce(f32::min), Some(0.0));
    let reach = game.position("muzzle") - game.position("lamp");
    assert_eq!(corners([reach]), corners([Vec3::new(-0.5, 0.0, 1.0)]));
    let muzzle = game.named("muzzle").unwrap();
    assert!(game.component::<GlobalTransform>(muzzle).scale().abs_diff_eq(Vec3::ONE, 1e-5));

    let low = game.position("lamp");
    game.insert(robot, PlayClip::new("lift"));
    game.play(200);
    assert_eq!(corners([game.position("lamp") - low]), corners([Vec3::Y]));
}

#[test]
fn glass_and_glow_have_meshes_of_their_own() {
    let mut game = Game::new();
    game.spawn_robot(());
    let mut surfaces = game.app.world_mut().query::<(Entity, &Mesh3d, &Finish)>();
    let mut special = Vec::new();
    for (_entity, mesh, finish) in surfaces.iter(game.app.world()) {
        if finish.is_glass || finish.emissive != LinearRgba::BLACK {
            special.push((finish.is_glass, finish.emissive, colors(game.asset(&mesh.0))[0]));
        }
        #[cfg(feature = "pbr")]
        {
            let material = game.component::<bevy_pbr::MeshMaterial3d<bevy_pbr::StandardMaterial>>(_entity);
            let material = game.asset(&material.0);
            assert_eq!(material.emissive, finish.emissive);
            assert_eq!(material.alpha_mode == bevy_material::AlphaMode::Blend, finish.is_glass);
        }
    }
    special.sort_by_key(|&(is_glass, ..)| is_glass);
    let lamp = (false, LinearRgba::rgb(1.0, 1.0, 0.0), [1.0, 1.0, 0.0, 1.0]);
    assert_eq!(special, [lamp, (true, LinearRgba::BLACK, [0.0, 0.0, 1.0, 0.4])]);
}

#[test]
fn a_clip_steps_through_its_frames_and_loops_or_stays_as_the_artist_said() {
    let mut game = Game::new();
    let _pack = game.load::<PackAsset>("");
    let robot = game.spawn_robot(PlayClip::new("wave"));
    for (milliseconds, frame) in [(100, 0), (200, 1), (300, 0), (200, 1)] {
        game.play(milliseconds);
        assert_shows_frame(&mut game, frame);
    }
    let low = game.position("lamp");
    game.insert(robot, PlayClip::new("lift"));
    for (milliseconds, frame) in [(50, 1), (100, 2), (1000, 2)] {
        game.play(milliseconds);
        assert_shows_frame(&mut game, frame);
    }
    assert_eq!(game.position("lamp") - low, Vec3::new(0.0, 2.0, 0.0));
    game.insert(robot, PlayClip::new("dance"));
    assert_shows_frame(&mut game, 2);
    game.insert(robot, PlayClip::new("wave"));
    assert_shows_frame(&mut game, 0);
}

#[test]
fn bevys_own_player_plays_a_clip_and_leaves_the_still_parts_to_the_game() {
    let mut game = Game::new();
    let _pack = game.load::<PackAsset>("");
    let clip = game.load::<AnimationClip>("#clip:models/robot:lift");
    assert_eq!(game.asset(&clip).duration(), 0.25);
    game.spawn_robot(());
    let [head, model] = ["head", "models/robot"].map(|name| game.named(name).unwrap());
    let raised = Transform::from_xyz(0.0, 50.0, 0.0);
    game.insert(head, raised);
    let low = game.position("lamp");
    let lift = game.component::<ModelClips>(model).node("lift").unwrap();
    game.app.world_mut().get_mut::<AnimationPlayer>(model).unwrap().play(lift);
    game.play(200);
    assert_eq!(game.position("lamp").y - low.y, 2.0);
    assert_eq!(*game.component::<Transform>(head), raised);
}

#[test]
fn an_app_that_has_no_use_for_models_still_loads_a_pack_with_some() {
    let mut game = Game::without_scenes("");
    game.app.finish();
    let handle = game.load::<PackAsset>("");
    assert_eq!(Vec::from_iter(game.asset(&handle).models["models/robot"].clips.keys()), ["lift", "wave"]);
}
