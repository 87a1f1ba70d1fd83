//! Rigs, on the crane of `tests/fixtures/rig`. Its clip `work` loops for 2 seconds, with frames and the events
//! `grab` at 0.5 and `drop` at 1.5. `spin` lasts a second, and `held` is one pose.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::GlobalTransform;
use bevy_voxcade::voxcade_pack::{Model, ModelPose};
use bevy_voxcade::{ClipEvent, CrossFade, PackAsset, PlayClip};
use bevy_world_serialization::WorldAssetRoot;

use crate::game::Game;

#[derive(Resource, Default)]
struct Heard(Vec<String>);

fn spawn_crane(game: &mut Game, bundle: impl Bundle) -> (Entity, Model) {
    let pack = game.load::<PackAsset>("");
    let scene = game.asset(&pack).models["models/crane"].scene.clone();
    let model = game.asset(&pack).pack.model("models/crane").unwrap();
    let root = game.spawn((WorldAssetRoot(scene), bundle));
    game.until(|game| game.named("hook").is_some());
    game.app.update();
    (root, model)
}

/// Compares the place and the axes of each part and attachment point with the pack's.
#[track_caller]
fn assert_has_pose(game: &mut Game, model: &Model, pose: &ModelPose, tolerance: f32) {
    let scale = model.scale.unwrap_or(1.0);
    for (part, posed) in model.parts.iter().zip(model.transforms(pose)) {
        let Some(entity) = game.named(&part.name) else { continue };
        for offset in [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z] {
            let found = game.component::<GlobalTransform>(entity).transform_point(offset * scale) / scale;
            let wanted =
                Vec3::from(posed.point((Vec3::from(part.pivot) + offset).into())) - Vec3::from(model.origin);
            assert!(found.distance(wanted) < tolerance, "{}: {found} is not {wanted}", part.name);
        }
    }
}

#[test]
fn parts_and_attachment_points_are_where_the_pack_poses_them() {
    for rules in ["", r#"{"match": "crane", "front": "+x", "origin": "bottom", "scale": 0.5},"#] {
        let mut game = Game::with_rules(rules);
        let (crane, model) = spawn_crane(&mut game, ());
        assert_has_pose(&mut game, &model, &ModelPose::at_frame(0), 1e-4);
        for clip in ["work", "spin", "held", "blink"] {
            game.insert(crane, PlayClip::new(clip));
            for step in 1..=7 {
                game.play(330);
                assert_has_pose(&mut game, &model, &model.pose(clip, step as f32 * 0.33), 2e-3);
            }
        }
    }
}

#[test]
fn a_new_clip_fades_in_over_the_last() {
    let mut game = Game::new();
    let (crane, model) =
        spawn_crane(&mut game, (PlayClip::new("held"), CrossFade(Duration::from_millis(400))));
    game.play(100);
    game.insert(crane, PlayClip::new("spin"));
    let held = model.pose("held", 0.0);
    assert_has_pose(&mut game, &model, &held, 1e-3);
    game.play(200);
    assert_has_pose(&mut game, &model, &held.blend(&model.pose("spin", 0.2), 0.5), 2e-3);
    game.play(300);
    assert_has_pose(&mut game, &model, &model.pose("spin", 0.5), 2e-3);
}

#[test]
fn events_reach_the_root_in_each_round_but_not_from_a_clip_that_fades_out() {
    let mut game = Game::new();
    game.app.init_resource::<Heard>();
    let (crane, _) = spawn_crane(&mut game, (PlayClip::new("work"), CrossFade(Duration::from_secs(1))));
    game.app.world_mut().entity_mut(crane).observe(|event: On<ClipEvent>, mut heard: ResMut<Heard>| {
        heard.0.push(format!("{} {}", event.clip, event.name));
    });
    game.play(3300);
    game.insert(crane, PlayClip::new("spin"));
    game.play(2000);
    assert_eq!(game.app.world().resource::<Heard>().0, ["work grab", "work drop", "work grab"]);
}
