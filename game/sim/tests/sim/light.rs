//! Lights, atmospheres and cameras that change over time.

use voxcade_sim::{CameraView, View, World};

use crate::rig::{play, rounded};

fn view(world: &World) -> View {
    let mut view = View::default();
    view.capture(world);
    view
}

fn weights(world: &World) -> Vec<f32> {
    view(world).lights.atmospheres.iter().map(|layer| (layer.weight * 100.0).round() / 100.0).collect()
}

#[test]
fn a_blend_comes_holds_and_goes_while_the_clock_of_the_level_waits() {
    let mut play = play(
        r#"{"prefab": "target"}, {"time": 0.1, "waitUntilCleared": true},
      {"components": [{"type": "Atmosphere"}, {"type": "Light"}, {"type": "Blend", "fadeIn": 2, "hold": 1, "fadeOut": 1}]}"#,
    );
    let found = [60, 120, 180, 210, 300].map(|tick| weights(play.to(tick))[0]);
    assert_eq!(found, [0.5, 1.0, 1.0, 0.5, 0.0]);
    assert!(play.progress.clock < 10);
    assert_eq!(view(&play).lights.points[0].weight, 0.0);
}

#[test]
fn a_restored_world_has_its_light_and_its_camera_at_once() {
    let mut play = play(
        r#"{"position": [0, 20, 0], "components": [{"type": "Camera"}]},
      {"time": 1, "position": [8, 20, 0], "components": [
        {"type": "Camera", "priority": 1}, {"type": "Atmosphere"}, {"type": "Blend", "fadeIn": 4}]}"#,
    );
    let snapshot = play.to(180).snapshot();
    let restored = World::restore(play.content().clone(), &snapshot).unwrap();
    assert_eq!(weights(&restored), [0.5]);
    assert_eq!(rounded(CameraView::of(&restored).pose.position), [4.0, 20.0, 0.0]);
}

#[test]
fn atmospheres_lie_in_the_order_of_priority_and_then_of_age() {
    let mut play = play(
        r#"{"time": 2, "components": [{"type": "Atmosphere", "bloom": 3}, {"type": "Blend"}]},
      {"components": [{"type": "Atmosphere", "bloom": 4, "priority": 1}, {"type": "Blend", "hold": 9}]},
      {"time": 1, "components": [{"type": "Atmosphere", "bloom": 2}, {"type": "Blend", "fadeIn": 1, "hold": 9}]},
      {"time": 3, "components": [{"type": "Atmosphere", "bloom": 1}]}"#,
    );
    let layers = view(play.to(200)).lights.atmospheres;
    let found: Vec<_> =
        layers.iter().map(|layer| (layer.atmosphere.bloom.unwrap(), layer.is_flash)).collect();
    assert_eq!(found, [(1.0, false), (2.0, false), (3.0, false), (4.0, true)]);
}

#[test]
fn a_steady_camera_cuts_to_one_that_stays_and_passes_over_one_that_goes() {
    let mut play = play(
        r#"{"components": [{"type": "Camera", "fieldOfView": 40}]},
      {"components": [{"type": "Camera", "priority": 1, "fieldOfView": 60}, {"type": "Blend", "fadeIn": 2, "hold": 0}]},
      {"time": 3, "components": [{"type": "Camera", "priority": 2, "fieldOfView": 80}, {"type": "Blend", "fadeIn": 2}]}"#,
    );
    let angles = [60, 150, 240].map(|tick| {
        let View { camera, steady_camera, .. } = view(play.to(tick));
        [camera, steady_camera].map(|view| view.camera.field_of_view.round())
    });
    assert_eq!(angles, [[50.0, 40.0], [40.0, 40.0], [60.0, 80.0]]);
}

#[test]
fn a_message_is_where_its_event_puts_it() {
    let mut play = play(r#"{"message": "Low", "messageAt": 0.9}, {"time": 1, "message": "Usual"}"#);
    assert_eq!([30, 90].map(|tick| play.to(tick).message_at()), [0.9, 0.3]);
}
