//! glTF animations.

use serde_json::json;
use voxcade_pack::{Model, Part, PartKey};

use super::document::Document;
use super::{Shown, TRANSFORM_KEYS, shown, transform};

/// Frames a second of a model that has no clips.
const DEFAULT_FPS: f32 = 10.0;

/// A node that shows one of the shapes of a part.
pub struct Switch<'a> {
    pub node: usize,
    pub part: &'a Part,
    pub shape: Shown<'a>,
}

/// Adds an animation for each clip, or one of all frames if there are no clips.
pub fn add_all(document: &mut Document, model: &Model, switches: &[Switch]) {
    let clips = model
        .clips
        .iter()
        .map(|clip| (clip.name.as_str(), clip.first, clip.last, clip.fps.clamp(0.01, 1000.0)));
    let everything = model.clips.is_empty().then_some(("frames", 0, model.frames - 1, DEFAULT_FPS));
    for (name, first, last, fps) in clips.chain(everything) {
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        let mut animate = |node: usize, path: &str, part: &Part, value: &dyn Fn(&PartKey) -> Vec<f32>| {
            if part.keys.iter().all(|key| value(key) == value(&part.keys[0])) {
                return;
            }
            let changes =
                part.keys.iter().map(|key| key.frame).filter(|frame| (first + 1..=last).contains(frame));
            // One more key at the end gives the last frame its time.
            let frames: Vec<u32> = [first].into_iter().chain(changes).chain([last + 1]).collect();
            let times: Vec<f32> = frames.iter().map(|frame| (frame - first) as f32 / fps).collect();
            let values: Vec<f32> =
                frames.iter().filter_map(|&frame| part.key_at(frame.min(last))).flat_map(value).collect();
            let (input, output) = (
                document.add_bounded(times.as_chunks::<1>().0, None),
                document.add_floats(&values, values.len() / times.len(), None),
            );
            channels.push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
            samplers.push(json!({"input": input, "output": output, "interpolation": "STEP"}));
        };
        for (node, part) in model.parts.iter().enumerate() {
            for (index, path) in TRANSFORM_KEYS.into_iter().enumerate() {
                animate(node, path, part, &|key| transform(model, part, key)[index].clone());
            }
        }
        for switch in switches {
            animate(switch.node, "scale", switch.part, &|key| {
                vec![f32::from(shown(key) == Some(switch.shape)); 3]
            });
        }
        if !channels.is_empty() {
            document.add("animations", json!({"name": name, "samplers": samplers, "channels": channels}));
        }
    }
}
