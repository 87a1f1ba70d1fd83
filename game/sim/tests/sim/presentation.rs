//! Components that are seen and heard.

use voxcade_sim::{CameraView, Cue, Effects, View};

use crate::rig::{Play, play, rounded};

fn view(play: &Play) -> View {
    let mut view = View::default();
    view.capture(play);
    view
}

#[test]
fn visible_mesh_renderers_and_sprites_are_in_the_view() {
    let mut play = play(
        r##"
      {"position": [1, 2, 3], "components": [{"type": "MeshRenderer", "mesh": "wall", "tint": "#ff8000", "voxelSize": 0.5}]},
      {"position": [4, 5, 6], "components": [{"type": "Sprite", "sprite": "turn", "size": 3, "frame": 2}]},
      {"components": [{"type": "MeshRenderer", "mesh": "boss", "visible": false}, {"type": "Sprite", "sprite": "turn", "visible": false}]}"##,
    );
    let View { models, sprites, .. } = view(play.to(1));
    let ([model], [sprite]) = (&models[..], &sprites[..]) else { panic!("one of each is visible") };
    assert_eq!(
        [model.pose, sprite.pose].map(|pose| rounded(pose.position)),
        [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]
    );
    assert_eq!(
        (&**model.renderer.mesh, model.renderer.tint.0, model.renderer.voxel_size),
        ("wall", [255, 128, 0, 255], 0.5)
    );
    assert_eq!((&**sprite.sprite.sprite, sprite.sprite.size, sprite.sprite.frame), ("walker/turn", 3.0, 2));
}

#[test]
fn an_animation_loops_a_clip_and_starts_another_that_holds_its_last_frame() {
    let mut play = play(
        r#"
      {"name": "it", "components": [{"type": "MeshRenderer", "mesh": "walker"}, {"type": "Animation", "clip": "walk"}]},
      {"time": 1, "target": "it", "components": [{"type": "Animation", "clip": "fall", "speed": 0.5}]}"#,
    );
    let frames = [10, 20, 35, 50, 85, 95, 200].map(|tick| view(play.to(tick)).models[0].renderer.frame);
    assert_eq!(frames, [0, 1, 0, 1, 1, 2, 2]);
}

#[test]
fn an_animation_without_a_clip_loops_all_frames_of_a_sprite() {
    let mut play = play(r#"{"components": [{"type": "Sprite", "sprite": "turn"}, {"type": "Animation"}]}"#);
    let mut frames: Vec<_> = (1..120).map(|tick| view(play.to(tick)).sprites[0].sprite.frame).collect();
    frames.dedup();
    assert_eq!(frames[..6], [0, 1, 2, 3, 0, 1]);
}

#[test]
fn the_camera_is_the_cued_entity_else_the_highest_priority_else_overhead() {
    let mut play = play(
        r#"
      {"name": "plain", "prefab": "dot", "position": [7, 0, 0]},
      {"time": 1, "position": [0, 20, 0], "components": [{"type": "Camera", "priority": 2, "fieldOfView": 70}]},
      {"time": 1, "position": [0, 30, 0], "components": [{"type": "Camera", "priority": 1}]},
      {"time": 2, "camera": "plain"}, {"time": 3, "camera": ""}"#,
    );
    let [overhead, highest, cued, again] = [1, 61, 121, 181].map(|tick| CameraView::of(play.to(tick)));
    assert!(overhead.id == Default::default() && overhead.pose.position.y > 20.0);
    assert_eq!((rounded(highest.pose.position), highest.camera.field_of_view), ([0.0, 20.0, 0.0], 70.0));
    assert_eq!((rounded(cued.pose.position), again.id), ([7.0, 0.0, 0.0], highest.id));
}

#[test]
fn a_sound_plays_once_or_at_its_interval() {
    let mut play = play(
        r#"
      {"components": [{"type": "Sound", "sound": "bang", "volume": 0.5}]},
      {"components": [{"type": "Sound", "sound": "ping", "interval": 0.5}]}"#,
    );
    assert_eq!(play.to(60).sounds(), ["bang", "ping", "ping"]);
    assert_eq!(play.to(61).sounds().len(), 4);
    assert!(matches!(play.cues[0], Cue::Sound { volume: 0.5, .. }));
}

#[test]
fn particles_burst_once_then_stream_and_die() {
    let mut play = play(
        r##"{"position": [3, 0, 0], "components": [{"type": "AutoDestroy", "lifeTime": 0.25},
      {"type": "Particles", "burst": 20, "rate": 120, "lifeTime": 1, "scatter": 0, "velocity": [0, 0, 2], "color": "#00ff00"}]}"##,
    );
    let mut effects = Effects::default();
    (1..=10).for_each(|tick| effects.step(play.to(tick)));
    let first = &effects.particles[0];
    assert_eq!(
        (effects.particles.len(), rounded(first.position), first.look().1[0]),
        (40, [3.0, 0.0, 0.3], 0)
    );
    (11..=80).for_each(|tick| effects.step(play.to(tick)));
    assert!(effects.particles.is_empty());
}
