//! glTF animations. Each drives all that any of them does, so that no clip leaves its pose behind.

use std::collections::BTreeSet;

use glam::{Quat, Vec4};
use serde_json::{Value, json};
use voxcade_pack::{Channel, Model, ModelClip, RigClip, Track};

use super::curve::{Curve, Interpolation, KeyBudget};
use super::document::Document;
use super::layout::Layout;
use super::pose::{Place, path_of};
use super::schedule::Schedule;
use super::skeleton::{Joint, Skeleton};
use crate::formats::baked::{BakedModel, ExportError, scale_of};
use crate::takes::unnamed_clip;

/// The most channels in all the animations of a file. Each takes about 4 kB until the file is written.
const MAX_CHANNELS: usize = 1 << 19;

/// Adds an animation for each chosen clip. Frames that have no clip get one of them all.
pub fn add_all(document: &mut Document, source: &BakedModel, skeleton: &Skeleton) -> Result<(), ExportError> {
    let model = source.model;
    let chosen: BTreeSet<&str> = source.playback.names(model)?.into_iter().collect();
    let unnamed = unnamed_clip(model);
    let of_frames = model.clips.iter().map(|clip| (&clip.name, Some(clip), model.rig_clip(&clip.name)));
    let mut named: BTreeSet<&String> = model.clips.iter().map(|clip| &clip.name).collect();
    let of_rig = model.rig_clips.iter().filter(|clip| named.insert(&clip.name));
    let mut clips: Vec<_> = of_frames.chain(of_rig.map(|clip| (&clip.name, None, Some(clip)))).collect();
    clips.retain(|(name, ..)| chosen.contains(name.as_str()));
    if model.clips.is_empty()
        && source.playback.clips.is_empty()
        && !chosen.contains(unnamed.name.as_str())
        && !skeleton.stepped.is_empty()
    {
        clips.push((&unnamed.name, Some(&unnamed), None));
    }
    let mut keyed = Vec::new();
    for joint in &skeleton.joints {
        let is_keyed =
            |&channel: &Channel| joint.part.tracks.values().any(|track| !track.keys(channel).is_empty());
        keyed.extend(Channel::ALL.into_iter().filter(is_keyed).map(|channel| (joint, channel)));
    }
    if clips.len().saturating_mul(keyed.len() + skeleton.stepped.len()) > MAX_CHANNELS {
        return Err(ExportError::TooManyChannels { limit: MAX_CHANNELS });
    }
    let mut writer = Writer { document, model, skeleton, keyed, budget: KeyBudget::default() };
    clips.into_iter().try_for_each(|(name, frames, rig)| writer.add(name, frames, rig))
}

struct Writer<'a> {
    document: &'a mut Document,
    model: &'a Model,
    skeleton: &'a Skeleton<'a>,
    /// What has keys in any clip.
    keyed: Vec<(&'a Joint<'a>, Channel)>,
    budget: KeyBudget,
}

impl Writer<'_> {
    fn add(
        &mut self,
        name: &str,
        frames: Option<&ModelClip>,
        rig: Option<&RigClip>,
    ) -> Result<(), ExportError> {
        let schedule = Schedule::new(self.model, frames, rig);
        let seconds = schedule.seconds();
        let mut curves = Vec::new();
        for stepped in &self.skeleton.stepped {
            curves.push((stepped.node, stepped.channel, schedule.curve(&stepped.keys, &mut self.budget)?));
        }
        for &(joint, channel) in &self.keyed {
            let curve = match rig.and(joint.part.tracks.get(name)) {
                Some(track) => joint_curve(self.model, joint, track, channel, seconds, &mut self.budget)?,
                None => Curve::constant(joint.rest.value(channel), seconds, &mut self.budget)?,
            };
            curves.push((joint.node, channel, curve));
        }
        if curves.is_empty() {
            if rig.is_none() {
                return Ok(());
            }
            // An animation needs a channel, and this one is wanted for its length and its events.
            let root = &self.model.parts[0];
            let rest = Place::of(self.model, root, &root.keys[0]).value(Channel::Scale);
            curves.push((
                self.skeleton.nodes[0],
                Channel::Scale,
                Curve::constant(rest, seconds, &mut self.budget)?,
            ));
        }
        let mut samplers = Vec::new();
        let mut channels = Vec::new();
        for (node, channel, curve) in curves {
            channels
                .push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path_of(channel)}}));
            samplers.push(sampler(self.document, channel, &curve));
        }
        let mut extras = json!({"loop": schedule.is_looping()});
        let events = rig.iter().flat_map(|rig| &rig.events).filter(|event| event.time <= seconds);
        let events: Vec<_> = events.map(|event| json!({"name": event.name, "time": event.time})).collect();
        if !events.is_empty() {
            extras["events"] = events.into();
        }
        let animation = json!({"name": name, "samplers": samplers, "channels": channels, "extras": extras});
        self.document.add("animations", animation);
        Ok(())
    }
}

/// A node moves and turns along its parent's axes, and scales along its own.
fn joint_curve(
    model: &Model,
    joint: &Joint,
    track: &Track,
    channel: Channel,
    seconds: f32,
    budget: &mut KeyBudget,
) -> Result<Curve, ExportError> {
    let to_model = if channel == Channel::Scale { joint.above * joint.rest.turn } else { joint.above };
    let mut curve = Curve::of_keys(&track.turned(to_model.inverse()), channel, seconds, budget)?;
    let rest = joint.rest.value(channel);
    if channel == Channel::Rotation {
        let mut before = rest;
        for value in &mut curve.values {
            let turned = Vec4::from((Quat::from_vec4(*value) * Quat::from_vec4(rest)).normalize());
            // Not every reader finds the short way round by itself.
            *value = if turned.dot(before) < 0.0 { -turned } else { turned };
            before = *value;
        }
        return Ok(curve);
    }
    let (start, unit) =
        if channel == Channel::Scale { (Vec4::ZERO, rest) } else { (rest, Vec4::splat(scale_of(model))) };
    for value in &mut curve.values {
        *value = start + *value * unit;
    }
    for tangent in curve.tangents.as_flattened_mut() {
        *tangent *= unit;
    }
    Ok(curve)
}

fn sampler(document: &mut Document, channel: Channel, curve: &Curve) -> Value {
    let input = document.add_bounded(Layout::keys(1), curve.times.iter().map(|&time| [time]));
    let items = match curve.interpolation {
        Interpolation::Cubic => {
            let keys = curve.values.iter().zip(&curve.tangents);
            &keys.flat_map(|(&value, &[before, after])| [before, value, after]).collect()
        }
        _ => &curve.values,
    };
    let output = match channel {
        Channel::Rotation => document.add_accessor(Layout::keys(4), items.iter().map(Vec4::to_array)),
        _ => document.add_accessor(Layout::keys(3), items.iter().map(|item| item.truncate().to_array())),
    };
    json!({"input": input, "output": output, "interpolation": curve.interpolation.name()})
}
