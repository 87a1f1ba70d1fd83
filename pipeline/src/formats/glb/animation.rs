//! glTF animations.

use serde_json::{Value, json};
use voxcade_pack::{Model, ModelClip, Part, PartKey};

use super::document::Document;
use super::layout::Layout;
use super::pose::{Property, Shown};

/// Frames a second of a model that has no clips.
const DEFAULT_FPS: f32 = 10.0;

/// A node that shows one of the shapes of a part.
pub struct Switch<'a> {
    pub node: usize,
    pub part: &'a Part,
    pub shown: Shown<'a>,
}

/// Adds an animation for each clip, or one of all frames if there are no clips.
pub fn add_all(document: &mut Document, model: &Model, switches: &[Switch]) {
    for clip in &model.clips {
        add(document, model, switches, clip);
    }
    if model.clips.is_empty() {
        let mut everything = ModelClip::default();
        everything.name = "frames".to_owned();
        everything.last = model.frames - 1;
        everything.fps = DEFAULT_FPS;
        everything.looping = true;
        add(document, model, switches, &everything);
    }
}

fn add(document: &mut Document, model: &Model, switches: &[Switch], clip: &ModelClip) {
    let mut animation = Animation { document, clip, samplers: Vec::new(), channels: Vec::new() };
    for (node, part) in model.parts.iter().enumerate() {
        for property in Property::ALL {
            animation.add_channel(node, property, part, |key| property.value(model, part, key));
        }
    }
    for switch in switches {
        let scale = |key: &PartKey| vec![f32::from(Shown::at(key) == Some(switch.shown)); 3];
        animation.add_channel(switch.node, Property::Scale, switch.part, scale);
    }
    let Animation { samplers, channels, .. } = animation;
    if !channels.is_empty() {
        let extras = json!({"loop": clip.looping});
        document.add(
            "animations",
            json!({"name": clip.name, "samplers": samplers, "channels": channels, "extras": extras}),
        );
    }
}

struct Animation<'a> {
    document: &'a mut Document,
    clip: &'a ModelClip,
    samplers: Vec<Value>,
    channels: Vec<Value>,
}

impl Animation<'_> {
    /// Animates a property of a node, unless it has one value at all of the part's keys.
    fn add_channel(
        &mut self,
        node: usize,
        property: Property,
        part: &Part,
        value: impl Fn(&PartKey) -> Vec<f32>,
    ) {
        let resting = value(&part.keys[0]);
        if part.keys.iter().all(|key| value(key) == resting) {
            return;
        }
        let ModelClip { first, last, fps, .. } = *self.clip;
        let mut frames = vec![first];
        frames
            .extend(part.keys.iter().map(|key| key.frame).filter(|frame| (first + 1..=last).contains(frame)));
        // One more key at the end gives the last frame its time.
        frames.push(last + 1);
        let times = frames.iter().map(|frame| [(frame - first) as f32 / fps.clamp(0.01, 1000.0)]);
        let input = self.document.add_bounded(Layout::keys(1), times);
        let keys = frames.iter().filter_map(|&frame| part.key_at(frame.min(last)));
        let values: Vec<f32> = keys.flat_map(value).collect();
        let output = match property {
            Property::Rotation => {
                self.document.add_accessor(Layout::keys(4), values.as_chunks::<4>().0.iter().copied())
            }
            _ => self.document.add_accessor(Layout::keys(3), values.as_chunks::<3>().0.iter().copied()),
        };
        let target = json!({"node": node, "path": property.name()});
        self.channels.push(json!({"sampler": self.samplers.len(), "target": target}));
        self.samplers.push(json!({"input": input, "output": output, "interpolation": "STEP"}));
    }
}
