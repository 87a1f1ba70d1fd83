//! The functions of `vox`, a file for each topic.
//!
//! Each declaration gives its function's dispatch, Luau type and row of the reference page. An operation of
//! the editor that returns a `Result` pays for itself. For any other, the function here pays first.

mod drawing;
mod frames;
mod palette;
mod parts;
mod reading;
mod selection;

pub use reading::TABLES;
use voxcade_script::{Arguments, CallError, Datum, Signature};

use crate::editor::Editor;

pub struct Topic {
    pub title: &'static str,
    pub signatures: &'static [Signature],
    call: fn(&mut Editor, &str, &mut Arguments) -> Result<Datum, CallError>,
}

pub const TOPICS: &[Topic] = &[
    Topic { title: "Drawing", signatures: drawing::SIGNATURES, call: drawing::call },
    Topic { title: "Reading", signatures: reading::SIGNATURES, call: reading::call },
    Topic { title: "The selection", signatures: selection::SIGNATURES, call: selection::call },
    Topic { title: "Parts", signatures: parts::SIGNATURES, call: parts::call },
    Topic { title: "Frames", signatures: frames::SIGNATURES, call: frames::call },
    Topic { title: "The palette", signatures: palette::SIGNATURES, call: palette::call },
];

pub fn signatures() -> impl Iterator<Item = &'static Signature> {
    TOPICS.iter().flat_map(|topic| topic.signatures)
}

pub fn call(editor: &mut Editor, name: &str, arguments: &mut Arguments) -> Result<Datum, CallError> {
    for topic in TOPICS {
        match (topic.call)(editor, name, arguments) {
            Err(CallError::UnknownFunction) => {}
            result => return result,
        }
    }
    Err(CallError::UnknownFunction)
}
