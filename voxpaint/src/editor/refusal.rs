//! Why an operation cannot be done, in words for the artist.

use voxcade_voxel::{MAX_CLIP_SECONDS, MAX_FRAMES, MAX_SIDE};

use super::budget::OverBudget;
use super::rig::MAX_NAME_CHARACTERS;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("This part is locked. Unlock it in the outliner.")]
    Locked,
    #[error("This part is hidden. Show it in the outliner.")]
    Hidden,
    #[error("Choose a part in the outliner: a group or a point has no voxels of its own.")]
    NotAPart,
    #[error("Choose a part or a group, not the whole scene.")]
    WholeScene,
    #[error("That is too far from the origin.")]
    TooFar,

    #[error("Nothing is selected.")]
    NothingSelected,
    #[error("There are no voxels here to work on.")]
    NoVoxels,
    #[error("There are no voxels to crop to.")]
    NothingToCrop,
    #[error("There are no voxels here to centre on.")]
    NothingToCentreOn,
    #[error("Nothing has been copied yet.")]
    NothingToPaste,
    #[error("Copy something first: the stamp puts down what is on the clipboard.")]
    NothingToStamp,

    #[error("That would make the part more than {MAX_SIDE} cells a side.")]
    PartTooLarge,
    #[error("A canvas is from 1 to {MAX_SIDE} cells a side.")]
    CanvasSize,
    #[error("A scale must be above 0, and leave the part at most {MAX_SIDE} cells a side.")]
    Scale,

    #[error("The scene has too many parts.")]
    TooManyParts,
    #[error("Groups cannot nest any deeper.")]
    TooDeep,
    #[error("A group cannot go into itself.")]
    GroupIntoItself,
    #[error("Only a group can hold parts.")]
    NotAGroup,
    #[error("Choose a part to merge.")]
    NothingToMerge,
    #[error("There is no part above this one in its group to merge into.")]
    NothingToMergeInto,
    #[error("Together they would be more than {MAX_SIDE} cells a side.")]
    MergeTooLarge,
    #[error("Choose a part, then Ctrl+click the others that are to be combined with it.")]
    NothingToCombine,
    #[error("Nothing that is chosen is linked.")]
    NotLinked,
    #[error("The scene has too many layers.")]
    TooManyLayers,

    #[error("A scene has at most {MAX_FRAMES} frames.")]
    TooManyFrames,
    #[error("The only frame cannot be removed.")]
    OnlyFrame,
    #[error("A clip must lie within the {frame_count} frames, and play at 0.01 to 1000 a second.")]
    Clip { frame_count: u32 },
    #[error("A frame lasts from 0.001 to {MAX_CLIP_SECONDS} seconds.")]
    FrameDuration,

    #[error("Go into pose mode first.")]
    NotPosing,
    #[error("The rig has no clip called {0:?}.")]
    NoSuchClip(String),
    #[error("There is a clip called {0:?} already.")]
    ClipNameTaken(String),
    #[error("The name of a clip or an event has 1 to {MAX_NAME_CHARACTERS} characters.")]
    RigName,
    #[error("A clip's times are from 0 to {MAX_CLIP_SECONDS} seconds.")]
    ClipTime,
    #[error("A scale is from 0 to 1000, and a position or an angle at most a million.")]
    KeyValue,
    #[error("No part here has the name of one that was copied.")]
    NoMatchingParts,
    #[error("Choose a limb: a part that carries just one other, with their pivots at the joints.")]
    NotALimb,
    #[error("This part is scaled to nothing here. Go to another time of the clip.")]
    ScaledToNothing,
    #[error("Choose the parts that are to follow, then Ctrl+click the one that they follow.")]
    NothingToParent,
    #[error("Choose a group, or a part that carries others.")]
    NothingToUngroup,
    #[error("Nothing has keys, so there is no rig to bake.")]
    NothingToBake,
    #[error("The rig cannot be baked: {0}.")]
    Bake(String),

    #[error("A ramp needs two colours with room between them: click one, and Shift+click the other.")]
    RampTooShort,
    #[error("A strip of {length} pixels does not divide into {slices} slices.")]
    UnevenSlices { length: u32, slices: u32 },
    #[error("The picture is {width}×{height}, and a part is at most {MAX_SIDE} cells a side. Scale it down.")]
    PictureTooLarge { width: u32, height: u32 },
    #[error("The picture is wholly clear.")]
    PictureIsClear,
    #[error("The model has no voxels.")]
    ModelIsEmpty,
    #[error("The text cannot be written: {0}.")]
    Text(String),

    #[error(transparent)]
    OverBudget(#[from] OverBudget),
}
