//! A rig's clips and their events.

use voxcade_voxel::{Channel, MAX_CLIP_SECONDS, RigClip, RigEvent, Track};

use super::keys::{SAME_TIME, tidy_time};
use crate::editor::budget::text_bytes;
use crate::editor::refusal::Refusal;
use crate::editor::state::Editor;

/// Of a clip or an event. Each keyed part holds its clip's name again.
pub const MAX_NAME_CHARACTERS: usize = 200;
/// The memory of the attribute of a clip or an event, without its name.
const ENTRY_BYTES: usize = 256;

fn check_name(name: &str) -> Result<(), Refusal> {
    if name.is_empty() || name.chars().nth(MAX_NAME_CHARACTERS).is_some() {
        return Err(Refusal::RigName);
    }
    Ok(())
}

fn bytes_of(clips: &[RigClip]) -> usize {
    let events = clips.iter().flat_map(|clip| &clip.events).map(|event| &event.name);
    clips.iter().map(|clip| &clip.name).chain(events).map(|name| ENTRY_BYTES + text_bytes(name)).sum()
}

impl Editor {
    pub fn rig_clips(&self) -> Result<Vec<RigClip>, Refusal> {
        self.budget.charge_root(&self.document.scene, 1)?;
        Ok(self.document.scene.rig_clips())
    }

    pub fn rig_clip(&self, name: &str) -> Result<RigClip, Refusal> {
        let found = self.rig_clips()?.into_iter().find(|clip| clip.name == name);
        found.ok_or_else(|| Refusal::NoSuchClip(name.chars().take(MAX_NAME_CHARACTERS).collect()))
    }

    /// Those of the rig, and then those that have only frames.
    pub fn clip_names(&self) -> Vec<String> {
        let scene = &self.document.scene;
        let mut names: Vec<String> = scene.rig_clips().into_iter().map(|clip| clip.name).collect();
        for frames in scene.clips() {
            if !frames.name.is_empty() && !names.contains(&frames.name) {
                names.push(frames.name);
            }
        }
        names
    }

    fn edit_rig_clips(&mut self, change: impl FnOnce(&mut Vec<RigClip>)) -> Result<(), Refusal> {
        let before = self.rig_clips()?;
        let mut clips = before.clone();
        change(&mut clips);
        if clips == before {
            return Ok(());
        }
        if !clips.iter().all(RigClip::is_valid) {
            return Err(Refusal::ClipTime);
        }
        self.budget.charge_root(&self.document.scene, 2)?;
        self.budget.resize(bytes_of(&before), bytes_of(&clips))?;
        for clip in &mut clips {
            clip.events.sort_by(|a, b| a.time.total_cmp(&b.time));
        }
        self.document.scene_mut().set_rig_clips(&clips);
        Ok(())
    }

    /// Changes a clip's length, looping or events. A new one starts as a loop of no length.
    pub fn edit_rig_clip(&mut self, name: &str, change: impl FnOnce(&mut RigClip)) -> Result<(), Refusal> {
        check_name(name)?;
        let new_clip = self.new_clip(name);
        self.edit_rig_clips(|clips| {
            let index = clips.iter().position(|clip| clip.name == name).unwrap_or(clips.len());
            if index == clips.len() {
                clips.push(new_clip);
            }
            change(&mut clips[index]);
        })?;
        if let Some(clip) = self.posed_clip()
            && let Some(playhead) = &mut self.playhead
        {
            playhead.time = playhead.time.min(clip.seconds);
        }
        Ok(())
    }

    /// Makes sure that there is such a clip, and that it reaches to `time`.
    pub(super) fn extend_clip(&mut self, name: &str, time: f32) -> Result<(), Refusal> {
        if !(0.0..=MAX_CLIP_SECONDS).contains(&time) {
            return Err(Refusal::ClipTime);
        }
        self.edit_rig_clip(name, |clip| clip.seconds = clip.seconds.max(time))
    }

    /// The clip grows to reach it. Returns its place among the clip's events.
    pub fn add_event(&mut self, clip: &str, time: f32, name: &str) -> Result<usize, Refusal> {
        check_name(name)?;
        self.extend_clip(clip, time)?;
        let mut place = 0;
        self.edit_rig_clip(clip, |clip| {
            clip.events.retain(|event| event.name != name || (event.time - time).abs() > SAME_TIME);
            place = clip.events.partition_point(|event| event.time <= time);
            clip.events.insert(place, RigEvent::new(time, name));
        })?;
        Ok(place)
    }

    pub fn remove_event(&mut self, clip: &str, place: usize) -> Result<RigEvent, Refusal> {
        let event = self.rig_clip(clip)?.events.get(place).cloned().ok_or(Refusal::NothingSelected)?;
        self.edit_rig_clip(clip, |clip| drop(clip.events.remove(place)))?;
        Ok(event)
    }

    pub fn rename_event(&mut self, clip: &str, place: usize, name: &str) -> Result<(), Refusal> {
        check_name(name)?;
        self.edit_rig_clip(clip, |clip| {
            if let Some(event) = clip.events.get_mut(place) {
                event.name = name.to_owned();
            }
        })
    }

    /// `wanted`, or with a number after it if a rig clip has that name.
    pub fn unused_clip_name(&self, wanted: &str) -> String {
        let clips = self.document.scene.rig_clips();
        let stem = wanted.trim_end_matches(|character: char| character.is_ascii_digit()).trim_end();
        let numbered = (2usize..).map(|number| format!("{stem} {number}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names.find(|name| clips.iter().all(|clip| clip.name != *name)).unwrap_or_default()
    }

    fn check_free(&self, name: &str) -> Result<(), Refusal> {
        check_name(name)?;
        if self.rig_clips()?.iter().any(|clip| clip.name == name) {
            return Err(Refusal::ClipNameTaken(name.to_owned()));
        }
        Ok(())
    }

    /// Gives each node's keys in the clip `to` what `change` makes of those in `from`.
    fn map_tracks(&mut self, from: &str, to: &str, change: impl Fn(Track) -> Track) -> Result<(), Refusal> {
        let old_bytes = self.charge_tracks(&[])?;
        self.document.each_node(|node| node.set_track(to, &change(node.track(from))));
        let new_bytes = self.charge_tracks(&[])?;
        Ok(self.budget.resize(old_bytes, new_bytes)?)
    }

    /// The copy has the keys and events, but no frames.
    pub fn duplicate_rig_clip(&mut self, name: &str, copy_name: &str) -> Result<(), Refusal> {
        let mut copy = self.rig_clip(name)?;
        self.check_free(copy_name)?;
        copy.name = copy_name.to_owned();
        self.edit_rig_clips(|clips| clips.push(copy))?;
        self.map_tracks(name, copy_name, |track| track)
    }

    /// A clip of frames with its name stays.
    pub fn delete_rig_clip(&mut self, name: &str) -> Result<(), Refusal> {
        self.rig_clip(name)?;
        self.edit_rig_clips(|clips| clips.retain(|clip| clip.name != name))?;
        self.map_tracks(name, name, |_| Track::default())?;
        if self.playhead.as_ref().is_some_and(|playhead| playhead.clip == name) {
            let next = self.first_clip_name();
            self.set_playhead(&next, 0.0);
        }
        Ok(())
    }

    /// Renames a rig clip and the clip of frames that plays along with it. Either may be missing.
    pub fn rename_clip(&mut self, old: &str, new: &str) -> Result<(), Refusal> {
        self.budget.charge_timeline(&self.document.scene, 1)?;
        let mut frame_clips = self.document.scene.clips();
        let has_frames = frame_clips.iter().any(|clip| clip.name == old);
        let rig_clip = self.rig_clip(old);
        if !has_frames {
            rig_clip.clone()?;
        }
        if old == new {
            return Ok(());
        }
        if has_frames && frame_clips.iter().any(|clip| clip.name == new) {
            return Err(Refusal::ClipNameTaken(new.chars().take(MAX_NAME_CHARACTERS).collect()));
        }
        check_name(new)?;
        if rig_clip.is_ok() {
            self.check_free(new)?;
            self.edit_rig_clips(|clips| {
                for clip in clips.iter_mut().filter(|clip| clip.name == old) {
                    clip.name = new.to_owned();
                }
            })?;
            self.map_tracks(old, new, |track| track)?;
            self.map_tracks(old, old, |_| Track::default())?;
        }
        if has_frames {
            for clip in frame_clips.iter_mut().filter(|clip| clip.name == old) {
                clip.name = new.to_owned();
            }
            self.document.scene_mut().set_clips(&frame_clips);
        }
        if let Some(playhead) = self.playhead.as_mut().filter(|playhead| playhead.clip == old) {
            playhead.clip = new.to_owned();
        }
        Ok(())
    }

    /// Makes a clip slower or faster: its keys and events keep their shares of its length.
    pub fn stretch_clip(&mut self, name: &str, seconds: f32) -> Result<(), Refusal> {
        let old_seconds = self.rig_clip(name).map_or(0.0, |clip| clip.seconds);
        if old_seconds == 0.0 || seconds <= 0.0 {
            return self.edit_rig_clip(name, |clip| clip.seconds = seconds);
        }
        let stretched = |time: f32| {
            if time == old_seconds { seconds } else { tidy_time(time * seconds / old_seconds) }
        };
        if let Some(playhead) = self.playhead.as_mut().filter(|playhead| playhead.clip == name) {
            playhead.time = stretched(playhead.time);
        }
        self.edit_rig_clip(name, |clip| {
            clip.seconds = seconds;
            for event in &mut clip.events {
                event.time = stretched(event.time);
            }
        })?;
        self.map_tracks(name, name, |mut track| {
            for channel in Channel::ALL {
                for mut key in std::mem::take(track.keys_mut(channel)) {
                    key.time = stretched(key.time);
                    track.set_key(channel, key);
                }
            }
            track
        })
    }
}
