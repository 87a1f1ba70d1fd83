//! Pose mode: the playhead, the pose that it shows, and changing that pose.

use glam::{DQuat, DVec3, Vec3};
use voxcade_voxel::{Channel, Ease, Keyframe, Node, RigClip, Track};

use super::angles::{angles_of, turn_of};
use super::keys::{key_near, tidy_time, within_range};
use crate::document::{Document, NodePath, Pose};
use crate::editor::refusal::Refusal;
use crate::editor::state::Editor;
use crate::history::Playhead;

const FIRST_CLIP: &str = "idle";
/// The length of a clip that is begun in pose mode.
const NEW_CLIP_SECONDS: f32 = 1.0;

/// How posing makes keys.
#[derive(Clone, Copy, Debug)]
pub struct Keying {
    /// Whether a change sets a key at once. Otherwise it waits for [`Editor::key_pose`].
    pub is_automatic: bool,
    /// Of new keys.
    pub ease: Ease,
}

impl Default for Keying {
    fn default() -> Self {
        Self { is_automatic: true, ease: Ease::Linear }
    }
}

impl Playhead {
    /// A node's keys, with what is not keyed yet in place of them.
    fn shown_track(&self, path: &[usize], node: &Node) -> Track {
        let mut track = node.track(&self.clip);
        for (&channel, &value) in self.unkeyed.get(path).into_iter().flatten() {
            *track.keys_mut(channel) = vec![Keyframe::new(0.0, value, Ease::Linear)];
        }
        track
    }
}

fn pose_of(document: &Document, frame: u32, playhead: Option<&Playhead>) -> Pose {
    let Some(playhead) = playhead else { return Pose::default() };
    document.pose(frame, |path, node| playhead.shown_track(path, node).sample(playhead.time))
}

impl Editor {
    /// The clip that pose mode starts in. Where there is none, the first key makes it.
    pub fn first_clip_name(&self) -> String {
        self.clip_names().into_iter().next().unwrap_or_else(|| FIRST_CLIP.to_owned())
    }

    /// What a clip is before anything has been put into it. One that is being posed has room for keys, and
    /// is as long as its frames if it has any.
    pub(super) fn new_clip(&self, name: &str) -> RigClip {
        if self.playhead.as_ref().is_none_or(|playhead| playhead.clip != name) {
            return RigClip::new(name, 0.0, true);
        }
        let scene = &self.document.scene;
        match scene.clips().into_iter().find(|frames| frames.name == name && frames.fps > 0.0) {
            Some(frames) => {
                let seconds = frames.start_of(frames.last + 1, &scene.durations());
                RigClip::new(name, tidy_time(seconds), frames.looping)
            }
            None => RigClip::new(name, NEW_CLIP_SECONDS, true),
        }
    }

    /// The clip that the playhead is in.
    pub fn posed_clip(&self) -> Option<RigClip> {
        let name = &self.playhead.as_ref()?.clip;
        Some(self.rig_clip(name).unwrap_or_else(|_| self.new_clip(name)))
    }

    /// The frame that plays along at a time of a clip. A clip without frames leaves the present one.
    pub fn frame_at_time(&self, clip: &str, time: f32) -> u32 {
        let scene = &self.document.scene;
        let frames = scene.clips().into_iter().find(|frames| frames.name == clip);
        frames.map_or(self.frame, |frames| frames.timed_frame_at(time, &scene.durations()))
    }

    /// Moves the playhead within an edit. What was not keyed is dropped.
    pub fn set_playhead(&mut self, clip: &str, time: f32) {
        self.playhead = Some(Playhead { clip: clip.to_owned(), time, ..Playhead::default() });
        self.frame = self.frame_at_time(clip, time);
    }

    /// That is no undo step.
    pub fn turn_to_time(&mut self, clip: &str, time: f32) {
        self.revert();
        self.set_playhead(clip, time);
        self.commit("");
    }

    /// Leaves pose mode.
    pub fn turn_to_rest(&mut self) {
        self.revert();
        self.playhead = None;
        self.commit("");
    }

    /// What the viewport shows.
    pub fn pose(&self) -> Pose {
        pose_of(&self.document, self.frame, self.playhead.as_ref())
    }

    /// The same as of the last step, which is what the pointer meets.
    pub fn committed_pose(&self) -> Pose {
        pose_of(self.committed(), self.frame, self.playhead.as_ref())
    }

    pub fn pose_at(&self, clip: &str, time: f32) -> Pose {
        self.document.pose(self.frame_at_time(clip, time), |_, node| node.track(clip).sample(time))
    }

    pub(super) fn posing(&self) -> Result<&Playhead, Refusal> {
        self.playhead.as_ref().ok_or(Refusal::NotPosing)
    }

    pub(super) fn shown_track(&self, path: &[usize]) -> Track {
        match (&self.playhead, self.document.node(path)) {
            (Some(playhead), Some(node)) => playhead.shown_track(path, node),
            _ => Track::default(),
        }
    }

    /// A channel of a node at the playhead.
    pub fn posed_value(&self, path: &[usize], channel: Channel) -> [f32; 3] {
        self.shown_track(path).value(channel, self.playhead.as_ref().map_or(0.0, |playhead| playhead.time))
    }

    /// The node whose keys are the present one's.
    pub fn bone(&self) -> NodePath {
        self.document.joint_of(&self.part).to_vec()
    }

    /// The same for all that are chosen, with those inside another.
    pub fn chosen_bones(&self) -> Vec<NodePath> {
        let chosen = self.others.iter().chain([&self.part]);
        let mut bones: Vec<_> = chosen.map(|path| self.document.joint_of(path).to_vec()).collect();
        bones.sort();
        bones.dedup();
        bones
    }

    /// Sets a channel of a node at the playhead.
    pub fn pose_channel(&mut self, path: &[usize], channel: Channel, value: [f32; 3]) -> Result<(), Refusal> {
        let value = within_range(channel, value);
        if self.keying.is_automatic {
            return self.key_channel(path, channel, value);
        }
        if self.document.lineage(path).any(Node::locked) {
            return Err(Refusal::Locked);
        }
        let playhead = self.playhead.as_mut().ok_or(Refusal::NotPosing)?;
        playhead.unkeyed.entry(path.to_vec()).or_default().insert(channel, value);
        Ok(())
    }

    /// A channel's first key would hold for the whole clip, so one after the start gets the rest pose
    /// before it.
    fn key_channel(&mut self, path: &[usize], channel: Channel, value: [f32; 3]) -> Result<(), Refusal> {
        let playhead = self.playhead.as_mut().ok_or(Refusal::NotPosing)?;
        if let Some(unkeyed) = playhead.unkeyed.get_mut(path) {
            unkeyed.remove(&channel);
        }
        playhead.unkeyed.retain(|_, unkeyed| !unkeyed.is_empty());
        let clip = playhead.clip.clone();
        let time = playhead.time;

        let track = self.track(path, &clip);
        let mut keys = Vec::new();
        if track.keys(channel).is_empty() {
            keys.push((channel, Keyframe::new(0.0, channel.rest(), self.keying.ease)));
        }
        let old = key_near(&track, channel, time).unwrap_or(Keyframe::new(time, value, self.keying.ease));
        keys.push((channel, Keyframe::new(old.time, value, old.ease)));
        self.set_keys(path, &clip, &keys)
    }

    /// Keys one channel of a node as it is seen.
    pub fn hold_channel(&mut self, path: &[usize], channel: Channel) -> Result<(), Refusal> {
        self.key_channel(path, channel, self.posed_value(path, channel))
    }

    /// Keys all that is not keyed yet. With nothing of the kind, it keys the chosen nodes as they are seen:
    /// the channels that have keys, or else position and rotation.
    pub fn key_pose(&mut self) -> Result<(), Refusal> {
        let mut wanted = Vec::new();
        for (path, unkeyed) in &self.posing()?.unkeyed {
            wanted.extend(unkeyed.keys().map(|&channel| (path.clone(), channel)));
        }
        if wanted.is_empty() {
            for path in self.chosen_bones() {
                let track = self.shown_track(&path);
                let is_wanted = |channel: &Channel| match track.is_empty() {
                    true => *channel != Channel::Scale,
                    false => !track.keys(*channel).is_empty(),
                };
                wanted.extend(
                    Channel::ALL.into_iter().filter(is_wanted).map(|channel| (path.clone(), channel)),
                );
            }
        }
        wanted.into_iter().try_for_each(|(path, channel)| self.hold_channel(&path, channel))
    }

    /// Says whether there was anything to drop.
    pub fn drop_unkeyed(&mut self) -> bool {
        self.revert();
        let unkeyed = self.playhead.as_mut().map(|playhead| std::mem::take(&mut playhead.unkeyed));
        self.commit("");
        unkeyed.is_some_and(|unkeyed| !unkeyed.is_empty())
    }

    /// Changes a channel of each chosen node, unless it stays the same.
    fn pose_chosen(
        &mut self,
        channel: Channel,
        change: impl Fn(&Track, [f32; 3]) -> [f32; 3],
    ) -> Result<(), Refusal> {
        self.posing()?;
        for path in self.chosen_bones() {
            let old = self.posed_value(&path, channel);
            let new = change(&self.shown_track(&path), old);
            if within_range(channel, new) != within_range(channel, old) {
                self.pose_channel(&path, channel, new)?;
            }
        }
        Ok(())
    }

    /// Along the axes of each chosen node's parent.
    pub fn move_pose(&mut self, by: Vec3) -> Result<(), Refusal> {
        self.pose_chosen(Channel::Position, |_, old| (Vec3::from(old) + by).into())
    }

    /// About an axis of each chosen node's parent.
    pub fn turn_pose(&mut self, axis: usize, degrees: f32) -> Result<(), Refusal> {
        let turn = DQuat::from_axis_angle(DVec3::AXES[axis], f64::from(degrees).to_radians());
        self.pose_chosen(Channel::Rotation, |track, old| {
            let mut near = old;
            near[axis] += degrees;
            angles_of(turn * turn_of(old, track.order), track.order, near)
        })
    }

    pub fn scale_pose(&mut self, factors: Vec3) -> Result<(), Refusal> {
        self.pose_chosen(Channel::Scale, |_, old| (Vec3::from(old) * factors).into())
    }

    /// Puts the chosen nodes back as they rest.
    pub fn reset_pose(&mut self) -> Result<(), Refusal> {
        Channel::ALL.into_iter().try_for_each(|channel| self.pose_chosen(channel, |_, _| channel.rest()))
    }
}
