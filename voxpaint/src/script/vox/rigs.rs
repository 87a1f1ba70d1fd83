//! The rig: keys, clips and events.

use voxcade_script::{Argument, Arguments, CallError, Datum, LuauType, functions, tables, words};
use voxcade_voxel::{Channel, Ease, Keyframe, MAX_CLIP_SECONDS};

use super::parts::find;
use crate::editor::{Editor, Refusal, SAME_TIME};
use crate::script::arguments::{Factors, Point, number_within, spread};

/// The steps to list a key or an event, and for the VM to make its table.
const LISTED_STEPS: usize = 100;

struct Seconds(f32);

impl LuauType for Seconds {
    fn luau_type() -> String {
        f64::luau_type()
    }
}

impl Argument for Seconds {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        Ok(Self(number_within(arguments, 0.0..=MAX_CLIP_SECONDS.into())? as f32 + 0.0))
    }
}

/// A point or factors as one value, which is how a table holds them.
pub struct Field<T>(T);

impl LuauType for Field<Point> {
    fn luau_type() -> String {
        "Point".to_owned()
    }
}

impl LuauType for Field<Factors> {
    fn luau_type() -> String {
        "Point | number".to_owned()
    }
}

impl<T: Argument> Argument for Field<T>
where
    Self: LuauType,
{
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        let mut numbers = Arguments::new(spread(vec![arguments.take_any()]));
        let value = numbers.read()?;
        numbers.end()?;
        Ok(Self(value))
    }
}

pub struct EaseName(Ease);
words!(EaseName {
    "linear" => EaseName(Ease::Linear),
    "step" => EaseName(Ease::Step),
    "easeIn" => EaseName(Ease::In),
    "easeOut" => EaseName(Ease::Out),
    "easeInOut" => EaseName(Ease::InOut),
});

struct ChannelName(Channel);
words!(ChannelName {
    "position" => ChannelName(Channel::Position),
    "rotation" => ChannelName(Channel::Rotation),
    "scale" => ChannelName(Channel::Scale),
});

tables!(
    /// What `vox.key` sets. Each is a change from the rest pose, along the scene's axes.
    #[argument]
    pub struct KeyValues {
        /// In cells.
        pub position: Option<Field<Point>>,
        /// Degrees about X, then Y, then Z, around the pivot.
        pub rotation: Option<Field<Point>>,
        /// From 0 to 1000, around the pivot.
        pub scale: Option<Field<Factors>>,
        /// The way to the next key: by default `"linear"`. Alone, it changes the keys that are there.
        pub ease: Option<EaseName>,
    }

    /// One key of one channel.
    #[returned]
    pub struct Key {
        /// In seconds.
        pub time: f64,
        /// `"position"`, `"rotation"` or `"scale"`.
        pub channel: String,
        /// For X, Y and Z.
        pub value: [f32; 3],
        /// The way to the next key.
        pub ease: String,
    }

    /// A named moment of a clip.
    #[returned]
    pub struct ClipEvent {
        /// In seconds.
        pub time: f64,
        /// In the game, the signal that it sends.
        pub name: String,
    }
);

/// The number that a script wrote, and not what is left of it in single precision.
pub fn as_written(seconds: f32) -> f64 {
    seconds.to_string().parse().unwrap_or(seconds.into())
}

fn charge_list(editor: &Editor, length: usize) -> Result<(), CallError> {
    editor.budget.charge(length * LISTED_STEPS)?;
    Ok(editor.budget.check_memory(length * Datum::MAP_BYTES)?)
}

/// Runs an operation of pose mode, with the playhead at a time of a clip.
fn at_time<T>(
    editor: &mut Editor,
    clip: &str,
    time: f32,
    operation: impl FnOnce(&mut Editor) -> Result<T, Refusal>,
) -> Result<T, CallError> {
    editor.edit_rig_clip(clip, |clip| clip.seconds = clip.seconds.max(time))?;
    editor.budget.charge_timeline(&editor.document.scene, 2)?;
    let frame = editor.frame;
    let keying = std::mem::take(&mut editor.keying);
    editor.set_playhead(clip, time);
    let result = operation(editor);
    editor.playhead = None;
    editor.keying = keying;
    editor.frame = frame;
    Ok(result?)
}

functions!(
    type Context = Editor;

    /// Makes the part follow another part or a group. It stays where it is.
    #[luau = "parent"]
    fn parent(editor: &mut Context, name: String) -> Result<(), CallError> {
        Ok(editor.parent_to(&find(editor, &name)?)?)
    }

    /// Sets a key for the part or group, on the channels that are given. A new clip loops, and a clip grows
    /// to reach the key.
    #[luau = "key"]
    fn key(editor: &mut Context, clip: String, seconds: Seconds, values: KeyValues) -> Result<(), CallError> {
        let bone = editor.bone();
        let ease = values.ease.as_ref().map_or(Ease::Linear, |ease| ease.0);
        let given = [
            values.position.map(|Field(Point(value))| value),
            values.rotation.map(|Field(Point(value))| value),
            values.scale.map(|Field(Factors(value))| value),
        ];
        let mut keys = Vec::new();
        for (channel, value) in Channel::ALL.into_iter().zip(given) {
            keys.extend(value.map(|value| (channel, Keyframe::new(seconds.0, value, ease))));
        }
        if keys.is_empty() && values.ease.is_some() {
            let track = editor.track(&bone, &clip);
            for channel in Channel::ALL {
                let there =
                    track.keys(channel).iter().filter(|key| (key.time - seconds.0).abs() <= SAME_TIME);
                keys.extend(there.map(|key| (channel, Keyframe::new(key.time, key.value, ease))));
            }
        }
        Ok(editor.set_keys(&bone, &clip, &keys)?)
    }

    /// Returns the part's keys in a clip, in order of time.
    #[luau = "keys"]
    fn keys(editor: &mut Context, clip: String) -> Result<Vec<Key>, CallError> {
        let track = editor.track(&editor.bone(), &clip);
        let mut listed = Vec::new();
        for channel in Channel::ALL {
            charge_list(editor, track.keys(channel).len())?;
            listed.extend(track.keys(channel).iter().map(|key| Key {
                time: as_written(key.time),
                channel: channel.name().to_owned(),
                value: key.value,
                ease: key.ease.name().to_owned(),
            }));
        }
        listed.sort_by(|a, b| a.time.total_cmp(&b.time));
        Ok(listed)
    }

    /// Removes the part's keys in a clip: all of them, or those of one time or one channel.
    #[luau = "removeKeys"]
    fn remove_keys(
        editor: &mut Context,
        clip: String,
        seconds: Option<Seconds>,
        channel: Option<ChannelName>,
    ) -> Result<(), CallError> {
        editor.rig_clip(&clip)?;
        let channels = channel.map_or(Channel::ALL.to_vec(), |ChannelName(only)| vec![only]);
        let stays =
            |key: &Keyframe| seconds.as_ref().is_some_and(|time| (key.time - time.0).abs() > SAME_TIME);
        Ok(editor.edit_track(&editor.bone(), &clip, |track| {
            for channel in channels {
                track.keys_mut(channel).retain(stays);
            }
        })?)
    }

    /// Keys the two bones of the part's limb, so that its end is at a point or points at it. A straight
    /// limb bends as a knee or an elbow does, or with `flip` the other way.
    #[luau = "reach"]
    fn reach(
        editor: &mut Context,
        clip: String,
        seconds: Seconds,
        target: Point,
        flip: Option<bool>,
    ) -> Result<(), CallError> {
        editor.charge_all_voxels(1)?;
        let limb = editor.limb_of(&editor.part).ok_or(Refusal::NotALimb)?;
        at_time(editor, &clip, seconds.0, |editor| {
            editor.reach(&limb, target.0.into(), flip.unwrap_or(false))
        })
    }

    /// Keys the whole model at the time `to` as it is at `from`, or with `mirror` as its mirror image.
    #[luau = "copyPose"]
    fn copy_pose(
        editor: &mut Context,
        clip: String,
        from: Seconds,
        to: Seconds,
        mirror: Option<bool>,
    ) -> Result<(), CallError> {
        editor.rig_clip(&clip)?;
        let pose = at_time(editor, &clip, from.0, |editor| editor.copy_pose())?;
        at_time(editor, &clip, to.0, |editor| editor.paste_keys(&pose, mirror.unwrap_or(false)).map(drop))
    }

    /// Makes a rig clip or changes it, and returns its length. With `looping` off, its last pose holds.
    #[luau = "rigClip"]
    fn rig_clip(
        editor: &mut Context,
        name: String,
        seconds: Option<Seconds>,
        looping: Option<bool>,
    ) -> Result<f64, CallError> {
        editor.edit_rig_clip(&name, |clip| {
            clip.seconds = seconds.map_or(clip.seconds, |seconds| seconds.0);
            clip.looping = looping.unwrap_or(clip.looping);
        })?;
        Ok(as_written(editor.rig_clip(&name)?.seconds))
    }

    /// Returns the names of the rig's clips.
    #[luau = "rigClips"]
    fn rig_clips(editor: &mut Context) -> Result<Vec<String>, CallError> {
        Ok(editor.rig_clips()?.into_iter().map(|clip| clip.name).collect())
    }

    /// Copies a rig clip, with its keys and events.
    #[luau = "duplicateClip"]
    fn duplicate_clip(editor: &mut Context, name: String, copy: String) -> Result<(), CallError> {
        Ok(editor.duplicate_rig_clip(&name, &copy)?)
    }

    /// Renames a rig clip, and the clip of frames with its name.
    #[luau = "renameClip"]
    fn rename_clip(editor: &mut Context, old: String, new: String) -> Result<(), CallError> {
        Ok(editor.rename_clip(&old, &new)?)
    }

    /// Removes a rig clip, with its keys and events.
    #[luau = "deleteClip"]
    fn delete_clip(editor: &mut Context, name: String) -> Result<(), CallError> {
        Ok(editor.delete_rig_clip(&name)?)
    }

    /// Adds an event to a rig clip, which grows to reach it.
    #[luau = "event"]
    fn event(editor: &mut Context, clip: String, seconds: Seconds, name: String) -> Result<(), CallError> {
        editor.add_event(&clip, seconds.0, &name)?;
        Ok(())
    }

    /// Returns a clip's events, in order of time.
    #[luau = "events"]
    fn events(editor: &mut Context, clip: String) -> Result<Vec<ClipEvent>, CallError> {
        let events = editor.rig_clip(&clip)?.events;
        charge_list(editor, events.len())?;
        Ok(events
            .into_iter()
            .map(|event| ClipEvent { time: as_written(event.time), name: event.name })
            .collect())
    }

    /// Removes a clip's events: all of them, or those of one name.
    #[luau = "removeEvents"]
    fn remove_events(editor: &mut Context, clip: String, name: Option<String>) -> Result<(), CallError> {
        editor.rig_clip(&clip)?;
        let stays = |own: &String| name.as_ref().is_some_and(|name| name != own);
        Ok(editor.edit_rig_clip(&clip, |clip| clip.events.retain(|event| stays(&event.name)))?)
    }
);
