//! A crowd of rigs, every part of which is keyed.

use serde_json::json;
use voxcade_sim::{Input, TICK, View, World};
use voxcade_voxel::{Channel, Ease, Keyframe, Node, RigClip, Scene, Track};

use crate::measure::{best_of, cpu_time, show};
use crate::project::{level, scene};
use crate::random::Random;

const ENTITIES: u32 = 1000;
const PARTS: usize = 10;
const KEYS: u32 = 8;
const TICKS: u32 = 10;

pub fn run() {
    for (what, fade) in [("playing", 0.0), ("all in a cross-fade", 3600.0)] {
        let components =
            json!([{"type": "MeshRenderer", "mesh": "model"}, {"type": "Animation", "clip": "walk"}]);
        let change = json!([{"type": "Animation", "clip": "run", "fade": fade}]);
        let crowd = (0..ENTITIES)
            .map(|index| json!({"time": index as f32 / 1000.0, "name": "it", "components": components}));
        let events = crowd.chain([json!({"time": 1.5, "target": "it", "components": change})]);
        let mut world = level(events.collect(), Some(creature()));
        for _ in 0..120 {
            world.step(Input::default()).unwrap();
        }
        let layers = if fade > 0.0 { 2 } else { 1 };
        assert!(world.entities.tables.mesh_renderer.iter().all(|(_, own)| own.pose.len() == layers));
        let mut view = View::default();
        let [time] = best_of(100, [&mut || cpu_time(|| play(&mut world, &mut view)) / f64::from(TICKS)]);
        let share = 100.0 * time / f64::from(TICK);
        show(&format!("1,000 rigs of 10 parts, {what}"), time, format!("{share:.1}% of a tick"));
    }
}

/// Steps the world, and poses every part as a frame does.
fn play(world: &mut World, view: &mut View) {
    let mut deformations = Vec::new();
    for _ in 0..TICKS {
        world.step(Input::default()).unwrap();
        view.capture(world);
        for model in &view.models {
            world.content().model(&model.renderer.mesh).unwrap().pose_parts(
                &model.renderer,
                0.0,
                &mut deformations,
            );
            std::hint::black_box(&deformations);
        }
    }
}

/// A chain of limbs, each of which moves, and turns about all three axes.
fn creature() -> Scene {
    let mut random = Random(1);
    let mut creature = scene([4, 4, 4], |_| 1);
    let mut chain = Vec::new();
    for _ in 0..PARTS {
        chain.push(Node::shape(0));
        let mut limb = Node::group(chain);
        limb.keys[0].placement.translation = [4, 0, 0];
        for clip in ["walk", "run"] {
            limb.set_track(clip, &wobble(&mut random));
        }
        chain = vec![limb];
    }
    creature.root = Node::group(chain);
    creature.set_rig_clips(&[RigClip::new("walk", 1.0, true), RigClip::new("run", 1.0, true)]);
    creature
}

fn wobble(random: &mut Random) -> Track {
    let mut track = Track::default();
    for (channel, most) in [(Channel::Position, 2.0), (Channel::Rotation, 60.0)] {
        for key in 0..=KEYS {
            let value = [(); 3].map(|()| most * random.signed());
            track.set_key(channel, Keyframe::new(key as f32 / KEYS as f32, value, Ease::InOut));
        }
    }
    track
}
