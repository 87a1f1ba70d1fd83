//! The nodes of a model's parts, and what frames and keys do to them.
//!
//! Keys are along the model's axes, and a node moves along its parent's. While no frame moves a part or turns
//! anything above it, the one is a fixed turn of the other, and the part's own node takes its keys. Otherwise
//! the part gets two nameless nodes above it: frames step the upper one to the pivot and the model's axes, keys
//! drive the lower one, and frames step the part's own node back to the part's axes.

use std::collections::BTreeSet;

use glam::{Vec3, Vec4};
use voxcade_pack::{Channel, Model, Part, Rotation};

use super::curve::KeyBudget;
use super::document::Document;
use super::pose::Place;
use crate::formats::baked::ExportError;

#[derive(Default)]
pub struct Skeleton<'a> {
    /// The node of each part.
    pub nodes: Vec<usize>,
    pub stepped: Vec<Stepped>,
    pub joints: Vec<Joint<'a>>,
}

/// A property of a node that differs from frame to frame.
pub struct Stepped {
    pub node: usize,
    pub channel: Channel,
    /// The first frame for which each value holds. There are at least two.
    pub keys: Vec<(u32, Vec4)>,
}

/// A node that a part's keys drive.
pub struct Joint<'a> {
    pub node: usize,
    pub part: &'a Part,
    pub rest: Place,
    /// From the axes of the node's parent to the model's.
    pub above: Rotation,
}

impl<'a> Skeleton<'a> {
    pub fn new(document: &mut Document, model: &'a Model) -> Result<Self, ExportError> {
        let mut skeleton = Self::default();
        let mut budget = KeyBudget::default();
        let turning: Vec<_> = model.parts.iter().map(turning_frames).collect();
        for part in &model.parts {
            let parent = part.parent.map(|parent| skeleton.nodes[parent]);
            let place_at = |frame| Place::of(model, part, part.key_at(frame).unwrap_or(&part.keys[0]));
            let own_frames = part.keys.iter().skip(1).map(|key| key.frame).chain([0]);
            let mut frames: BTreeSet<u32> = own_frames.collect();
            if part.tracks.is_empty() {
                let node = skeleton.add_stepped(document, &part.name, parent, &frames, place_at);
                skeleton.nodes.push(node);
                continue;
            }
            let ancestors = || std::iter::successors(part.parent, |&above| model.parts[above].parent);
            let above_at = |frame| {
                let keys = ancestors().filter_map(|above| model.parts[above].key_at(frame));
                keys.fold(Rotation::IDENTITY, |below, key| key.placement().rotation * below)
            };
            let is_still = part.keys.iter().all(|key| key.placement() == part.keys[0].placement());
            frames.extend(ancestors().flat_map(|above| &turning[above]));
            budget.spend(frames.len() * (1 + ancestors().count()))?;
            if is_still && ancestors().all(|above| turning[above].is_empty()) {
                let node = document.add_node(place_at(0).node(&part.name), parent);
                skeleton.joints.push(Joint { node, part, rest: place_at(0), above: above_at(0) });
                skeleton.nodes.push(node);
                continue;
            }
            let to_model = |frame| Place { turn: above_at(frame).inverse(), ..place_at(frame) };
            let to_part =
                |frame| Place { translation: Vec3::ZERO, turn: above_at(frame) * place_at(frame).turn };
            let upper = skeleton.add_stepped(document, "", parent, &frames, to_model);
            let lower = document.add_node(Place::default().node(""), Some(upper));
            skeleton.joints.push(Joint {
                node: lower,
                part,
                rest: Place::default(),
                above: Rotation::IDENTITY,
            });
            let node = skeleton.add_stepped(document, &part.name, Some(lower), &frames, to_part);
            skeleton.nodes.push(node);
        }
        Ok(skeleton)
    }

    /// Adds a node that may go to another place at each of `frames`.
    fn add_stepped(
        &mut self,
        document: &mut Document,
        name: &str,
        parent: Option<usize>,
        frames: &BTreeSet<u32>,
        place_at: impl Fn(u32) -> Place,
    ) -> usize {
        let node = document.add_node(place_at(0).node(name), parent);
        for channel in Channel::ALL {
            let mut keys: Vec<_> =
                frames.iter().map(|&frame| (frame, place_at(frame).value(channel))).collect();
            keys.dedup_by_key(|&mut (_, value)| value);
            if keys.len() > 1 {
                self.stepped.push(Stepped { node, channel, keys });
            }
        }
        node
    }

    /// Has a node show or not, from each of some frames on.
    pub fn add_switch(&mut self, node: usize, changes: &[(u32, bool)]) {
        let keys = changes.iter().map(|&(frame, shows)| (frame, Vec4::splat(shows.into()))).collect();
        self.stepped.push(Stepped { node, channel: Channel::Scale, keys });
    }
}

/// The frames at which a part turns in its parent.
fn turning_frames(part: &Part) -> Vec<u32> {
    let turns = part.keys.windows(2).filter(|pair| pair[0].rotation != pair[1].rotation);
    turns.map(|pair| pair[1].frame).collect()
}
