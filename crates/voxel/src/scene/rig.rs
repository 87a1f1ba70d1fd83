//! A rig as attributes: its clips and events on the root, and each node's keys on that node.

use std::collections::{BTreeMap, BTreeSet};

use super::attributes::set;
use super::document::Scene;
use super::node::Node;
use crate::{
    Affine, Bone, Channel, Ease, Keyframe, PartPose, Placement, RigClip, RigEvent, RotationOrder, Track,
    deform,
};

const CLIP: &str = "voxcade_rig_";
const EVENT: &str = "voxcade_event_";

/// What the name of an attribute with keys starts with. The clip's name follows.
fn prefix(channel: Channel) -> &'static str {
    match channel {
        Channel::Position => "voxcade_position_",
        Channel::Rotation => "voxcade_rotation_",
        Channel::Scale => "voxcade_scale_",
    }
}

fn parse_key(text: &str) -> Option<Keyframe> {
    let mut words = text.split_whitespace();
    let mut number = || words.next()?.parse().ok();
    let time = number()?;
    let value = [number()?, number()?, number()?];
    let ease = words.next().map_or(Some(Ease::Linear), Ease::from_name)?;
    Some(Keyframe::new(time, value, ease))
}

fn parse_keys(channel: Channel, text: &str) -> Option<(RotationOrder, Vec<Keyframe>)> {
    let mut items = text.split(';').peekable();
    let first = items.peek()?.trim();
    let order = RotationOrder::ALL.into_iter().find(|order| order.name() == first);
    let keys: Vec<_> = items.skip(usize::from(order.is_some())).map(parse_key).collect::<Option<_>>()?;
    channel.allows(&keys).then_some((order.unwrap_or_default(), keys))
}

fn keys_text(track: &Track, channel: Channel) -> Option<String> {
    let keys = track.keys(channel);
    let mut items = Vec::new();
    if channel == Channel::Rotation && track.order != RotationOrder::default() {
        items.push(track.order.name().to_owned());
    }
    for &Keyframe { time, value: [x, y, z], ease } in keys {
        items.push(match ease {
            Ease::Linear => format!("{time} {x} {y} {z}"),
            _ => format!("{time} {x} {y} {z} {}", ease.name()),
        });
    }
    (!keys.is_empty()).then(|| items.join(";"))
}

fn parse_clip(text: &str) -> Option<RigClip> {
    let mut words = text.splitn(3, ' ');
    let seconds = words.next()?.parse().ok()?;
    let looping = words.next()? == "loop";
    Some(RigClip::new(words.next()?, seconds, looping)).filter(RigClip::is_valid)
}

/// The number of the event's clip, and the event.
fn parse_event(text: &str) -> Option<(usize, RigEvent)> {
    let mut words = text.splitn(3, ' ');
    let clip = words.next()?.parse().ok()?;
    let time = words.next()?.parse().ok()?;
    let name = words.next()?;
    (0.0..=crate::MAX_CLIP_SECONDS).contains(&time).then(|| (clip, RigEvent::new(time, name)))
}

impl Node {
    /// Its keys in a clip, which may be none.
    pub fn track(&self, clip: &str) -> Track {
        let mut track = Track::default();
        for channel in Channel::ALL {
            let text = self.attributes.get(&format!("{}{clip}", prefix(channel)));
            if let Some((order, keys)) = text.and_then(|text| parse_keys(channel, text)) {
                *track.keys_mut(channel) = keys;
                if channel == Channel::Rotation {
                    track.order = order;
                }
            }
        }
        track
    }

    /// An empty track removes its keys.
    pub fn set_track(&mut self, clip: &str, track: &Track) {
        for channel in Channel::ALL {
            set(&mut self.attributes, &format!("{}{clip}", prefix(channel)), keys_text(track, channel));
        }
    }

    /// The channel, the clip and the text of each attribute with keys.
    fn key_texts(&self) -> impl Iterator<Item = (Channel, &str, &str)> {
        self.attributes.iter().filter_map(|(name, text)| {
            let of_channel = |channel| Some((channel, name.strip_prefix(prefix(channel))?, text.as_str()));
            Channel::ALL.into_iter().find_map(of_channel)
        })
    }

    /// All its keys, by the name of their clip.
    pub fn tracks(&self) -> BTreeMap<String, Track> {
        let clips: BTreeSet<&str> = self.key_texts().map(|(_, clip, _)| clip).collect();
        let tracks = clips.into_iter().map(|clip| (clip.to_owned(), self.track(clip)));
        tracks.filter(|(_, track)| !track.is_empty()).collect()
    }
}

impl Scene {
    /// Of several with one name, only the first.
    pub fn rig_clips(&self) -> Vec<RigClip> {
        let mut clips: Vec<_> = self.numbered_texts(CLIP).map(parse_clip).collect();
        for (number, event) in self.numbered_texts(EVENT).filter_map(parse_event) {
            if let Some(Some(clip)) = clips.get_mut(number) {
                clip.events.push(event);
            }
        }
        let mut names = BTreeSet::new();
        let mut clips: Vec<_> =
            clips.into_iter().flatten().filter(|clip| names.insert(clip.name.clone())).collect();
        for clip in &mut clips {
            clip.events.sort_by(|a, b| a.time.total_cmp(&b.time));
        }
        clips
    }

    /// The nodes' keys stay as they are.
    pub fn set_rig_clips(&mut self, clips: &[RigClip]) {
        let attributes = &mut self.root.attributes;
        attributes.retain(|key, _| !key.starts_with(CLIP) && !key.starts_with(EVENT));
        let mut event_count = 0;
        for (number, RigClip { name, seconds, looping, events }) in clips.iter().enumerate() {
            let repeat = if *looping { "loop" } else { "once" };
            attributes.insert(format!("{CLIP}{number}"), format!("{seconds} {repeat} {name}"));
            for RigEvent { time, name } in events {
                attributes.insert(format!("{EVENT}{event_count}"), format!("{number} {time} {name}"));
                event_count += 1;
            }
        }
    }

    /// For each of the root's [descendants](Node::descendants) at `frame`, the way from where it rests in
    /// the scene to where `pose_of` puts it.
    pub fn deformations(&self, frame: u32, mut pose_of: impl FnMut(&Node) -> PartPose) -> Vec<Affine> {
        let mut bones = Vec::new();
        let mut pending = vec![(&self.root, None, Placement::default())];
        while let Some((node, parent, above)) = pending.pop() {
            let placed = above * node.placement_at(frame);
            let index = bones.len();
            pending.extend(node.children().iter().rev().map(|child| (child, Some(index), placed)));
            bones.push(Bone {
                parent,
                pivot: placed.point(node.pivot().unwrap_or_default()),
                pose: pose_of(node),
            });
        }
        let mut deformations = Vec::new();
        deform(bones, &mut deformations);
        deformations
    }

    /// A warning for each part of the rig that the attributes state and the scene does not have.
    #[cfg(feature = "vox")]
    pub(crate) fn rig_warnings(&self) -> Vec<String> {
        use super::durations::{DURATIONS, FrameDurations};

        let limit = crate::MAX_CLIP_SECONDS;
        let mut warnings = Vec::new();
        if self.root.attributes.get(DURATIONS).is_some_and(|text| FrameDurations::parse(text).is_none()) {
            warnings.push(format!(
                "the frames' durations were left out: each needs a frame number and 0.001 to {limit} seconds"
            ));
        }
        for text in self.numbered_texts(CLIP).filter(|text| parse_clip(text).is_none()) {
            warnings.push(format!(
                "the rig clip {text:?} was left out: it needs 0 to {limit} seconds, `loop` or `once`, and a name"
            ));
        }
        for text in self.numbered_texts(EVENT).filter(|text| parse_event(text).is_none()) {
            warnings.push(format!(
                "the event {text:?} was left out: it needs a clip's number, 0 to {limit} seconds and a name"
            ));
        }
        for node in self.root.descendants() {
            for (channel, clip, text) in node.key_texts() {
                if parse_keys(channel, text).is_none() {
                    let (low, high) = channel.range().into_inner();
                    warnings.push(format!(
                        "the {} keys of {:?} in the clip {clip:?} were left out: each needs a time later than \
                         the one before, three numbers from {low} to {high}, and perhaps an ease",
                        channel.name(),
                        node.name(),
                    ));
                }
            }
        }
        warnings
    }
}
