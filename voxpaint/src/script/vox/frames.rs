//! Frames and clips.

use voxcade_script::{CallError, functions};
use voxcade_voxel::Clip;

use super::rigs::as_written;
use crate::editor::{Editor, text_bytes};
use crate::script::arguments::Number;

const DEFAULT_FPS: f32 = 10.0;

fn count_frames(editor: &Editor) -> Result<u32, CallError> {
    editor.budget.charge_timeline(&editor.document.scene, 1)?;
    Ok(editor.document.scene.frame_count())
}

fn existing_frame(editor: &Editor, number: f64) -> Result<u32, CallError> {
    let last = count_frames(editor)? - 1;
    if !(0.0..=f64::from(last)).contains(&number) {
        let wanted = format!("a number from 0 to {last}");
        return Err(CallError::WrongArgument { wanted, found: number.to_string() });
    }
    Ok(number as u32)
}

functions!(
    type Context = Editor;

    /// Turns to a frame, counted from 0, and returns its number.
    #[luau = "frame"]
    fn frame(editor: &mut Context, frame: Option<f64>) -> Result<usize, CallError> {
        if let Some(number) = frame {
            editor.frame = existing_frame(editor, number)?;
        }
        Ok(editor.frame as usize)
    }

    /// Returns how many frames there are.
    #[luau = "frameCount"]
    fn frame_count(editor: &mut Context) -> Result<usize, CallError> {
        Ok(count_frames(editor)? as usize)
    }

    /// Adds a copy of the frame after it and turns to the copy.
    #[luau = "addFrame"]
    fn add_frame(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.add_frame()?)
    }

    /// Removes the frame.
    #[luau = "deleteFrame"]
    fn delete_frame(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.delete_frame()?)
    }

    /// Moves the frame to another place.
    #[luau = "moveFrame"]
    fn move_frame(editor: &mut Context, to: f64) -> Result<(), CallError> {
        Ok(editor.move_frame(existing_frame(editor, to)?)?)
    }

    /// Sets how long the frame lasts, and returns it. With 0 it follows its clip's rate again, and gives nil.
    #[luau = "frameDuration"]
    fn frame_duration(editor: &mut Context, seconds: Option<Number>) -> Result<Option<f64>, CallError> {
        if let Some(Number(seconds)) = seconds {
            editor.set_frame_duration((seconds != 0.0).then_some(seconds))?;
        }
        Ok(editor.frame_duration()?.map(as_written))
    }

    /// Makes drawing, and moving parts, apply to every frame.
    #[luau = "allFrames"]
    fn all_frames(editor: &mut Context, on: bool) -> Result<(), CallError> {
        editor.all_frames = on;
        Ok(())
    }

    /// Adds or replaces a clip. By default it loops at 10 frames a second.
    #[luau = "clip"]
    fn clip(
        editor: &mut Context,
        name: String,
        first: f64,
        last: f64,
        fps: Option<Number>,
        looping: Option<bool>,
    ) -> Result<(), CallError> {
        let first = existing_frame(editor, first)?;
        let last = existing_frame(editor, last)?;
        let Number(fps) = fps.unwrap_or(Number(DEFAULT_FPS));
        let mut clips = editor.document.scene.clips();
        if clips.iter().all(|other| other.name != name) {
            editor.budget.hold(text_bytes(&name))?;
        }
        clips.retain(|other| other.name != name);
        clips.push(Clip::new(name, first, last, fps, looping.unwrap_or(true)));
        Ok(editor.set_clips(&clips)?)
    }
);
