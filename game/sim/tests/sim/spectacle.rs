//! Debris, trails, the light of bursts, and wrecks.

use glam::Vec3;
use voxcade_sim::{Effects, Shape, VoxelCollider};

use crate::rig::{Play, play, play_with, rounded};

/// Plays on to `tick`, with effects.
fn show(play: &mut Play, effects: &mut Effects, tick: u32) {
    for tick in play.progress.tick + 1..=tick {
        effects.step(play.to(tick));
    }
}

/// The model `boss`, of 320 voxels, which is shot within half a second.
fn doomed(components: &str) -> String {
    format!(
        r#"{{"prefab": "bolt", "position": [0, 0, 6]}},
        {{"components": [{{"type": "MeshRenderer", "mesh": "boss"}}, {{"type": "Health"}}, {{"type": "TargetHandler"}} {components}]}}"#
    )
}

/// A slab of 64 by 16 units whose top is 3 below the field, and which moves to the right.
fn floor(catches: bool) -> String {
    format!(
        r#"{{"position": [0, -5, 0], "components": [{{"type": "LinearVelocity", "velocity": [2, 0, 0]}},
        {{"type": "MeshRenderer", "mesh": "wall", "voxelSize": 2, "catchesDebris": {catches}}}]}}"#
    )
}

#[test]
fn debris_bounces_on_what_catches_it_and_then_lies_there_cold_and_moves_with_it() {
    let mut play = play(&format!("{}, {}", doomed(""), floor(true)));
    let mut effects = Effects::default();
    show(&mut play, &mut effects, 20);
    assert!(effects.debris.len() == 320 && effects.debris.iter().any(|cube| cube.heat > 0.7));
    show(&mut play, &mut effects, 70);
    assert!(effects.debris.iter().any(|cube| cube.position.y < -2.0 && cube.velocity.y > 1.0));
    show(&mut play, &mut effects, 165);
    let settled: Vec<_> = effects.debris.iter().filter(|cube| cube.is_settled).collect();
    assert!(settled.len() > 30, "{}", settled.len());
    for cube in settled {
        assert!((-3.0..-2.8).contains(&cube.position.y) && cube.heat < 0.4, "{cube:?}");
        assert_eq!(rounded(cube.velocity), [2.0, 0.0, 0.0]);
    }
    show(&mut play, &mut effects, 300);
    assert!(effects.debris.is_empty());
}

#[test]
fn debris_falls_through_other_models() {
    let mut play = play(&format!("{}, {}", doomed(""), floor(false)));
    let mut effects = Effects::default();
    show(&mut play, &mut effects, 165);
    assert!(!effects.debris.is_empty() && effects.debris.iter().all(|cube| cube.position.y < -8.0));
}

#[test]
fn a_wreck_is_the_whole_model_in_pieces_that_burst_one_by_one() {
    let mut play = play_with(
        r#""prefabs": {"fire": {"components": [{"type": "Particles", "burst": 1, "light": 5, "lifeTime": 9}],
          "children": [{"prefab": "fire-child", "components": [{"type": "Particles", "burst": 2}]}]},
          "fire-child": {"components": [{"type": "Particles", "lifeTime": 9}]}}"#,
        &doomed(r#", {"type": "Wreck", "pieces": 4, "duration": 1, "particles": "fire"}"#),
    );
    let mut effects = Effects::default();
    show(&mut play, &mut effects, 20);
    let voxels = play.content().model(&"boss".into()).unwrap().voxels_at(0).clone();
    let pieces: Vec<_> =
        effects.fragments.iter().map(|piece| VoxelCollider::without(&voxels, &piece.model.carved)).collect();
    assert!(pieces.len() == 4 && effects.debris.is_empty());
    for (index, &color) in voxels.cells().iter().enumerate() {
        assert_eq!(pieces.iter().map(|piece| piece.cells()[index]).sum::<u8>(), color);
    }

    let mut left = Vec::new();
    for tick in 21..=80 {
        show(&mut play, &mut effects, tick);
        left.push(effects.fragments.len());
    }
    left.dedup();
    assert_eq!(left, [4, 3, 2, 1, 0]);
    assert_eq!([effects.flares.len(), effects.particles.len()], [4, 12]);
    assert!(effects.debris.len() > 120);
}

#[test]
fn a_trail_is_unbroken_along_its_way_and_does_not_span_a_jump() {
    let mut play = play(
        r#"{"name": "it", "components": [{"type": "Trail", "lifeTime": 1}, {"type": "LinearVelocity", "velocity": [30, 0, 0]}]},
        {"time": 0.2, "target": "it", "position": [0, 0, 9]}"#,
    );
    let mut effects = Effects::default();
    show(&mut play, &mut effects, 20);
    let stretches: Vec<_> = effects
        .particles
        .iter()
        .map(|particle| match particle.shape {
            Shape::Ribbon(span) => [particle.position, particle.position + span],
            _ => panic!("a trail is ribbons"),
        })
        .collect();
    assert!(stretches.iter().all(|[from, to]| from.distance(*to) < 0.51));
    let gaps = stretches.array_windows().filter(|[[_, end], [start, _]]| end.distance(*start) > 0.001);
    assert_eq!([stretches.len(), gaps.count()], [20, 1]);
}

#[test]
fn the_light_and_the_ripple_of_a_burst_outlast_its_entity_and_fade() {
    let mut play = play(
        r#"{"components": [{"type": "AutoDestroy", "lifeTime": 0.05}, {"type": "Transform", "scale": 2},
        {"type": "Particles", "burst": 1, "lifeTime": 1, "glow": 4, "light": 5, "ripple": 3}]}"#,
    );
    let mut effects = Effects::default();
    show(&mut play, &mut effects, 31);
    let [flare] = &effects.flares[..] else { panic!("one burst has one flare") };
    let (radius, _) = flare.ripple().unwrap();
    assert_eq!(rounded(Vec3::new(flare.reach, flare.light().1, radius)), [10.0, 2.0, 4.5]);
    show(&mut play, &mut effects, 70);
    assert!(effects.flares.is_empty());
}

#[test]
fn a_world_that_is_met_in_the_middle_has_about_as_much_snow_as_one_that_was_followed() {
    let mut play = play(r#"{"components": [{"type": "Particles", "rate": 200, "lifeTime": 2}]}"#);
    assert!(Effects::new(&play).particles.is_empty());
    let mut followed = Effects::default();
    show(&mut play, &mut followed, 200);
    assert!(Effects::new(&play).particles.len().abs_diff(followed.particles.len()) < 30);
}
