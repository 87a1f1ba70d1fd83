//! The functions of `vox`, a file for each topic.
//!
//! Each declaration gives its function's dispatch, Luau type and row of the reference page. An operation of
//! the editor that returns a `Result` pays for itself. For any other, the function here pays first.

mod asking;
mod drawing;
mod frames;
mod lettering;
mod palette;
mod parts;
mod reading;
mod rigs;
mod selection;
mod several;
mod surface;

use voxcade_script::{Arguments, CallError, Datum, Signature, TableType};

use super::bridge::Bridge;
use crate::editor::Editor;

type Call<Context> = fn(&mut Context, &str, &mut Arguments) -> Result<Datum, CallError>;

/// What a topic's functions are given.
enum Needs {
    Editor(Call<Editor>),
    Bridge(fn(&mut Bridge, &str, &mut Arguments) -> Result<Datum, CallError>),
}

pub struct Topic {
    pub title: &'static str,
    pub signatures: &'static [Signature],
    call: Needs,
}

pub const TOPICS: &[Topic] = &[
    Topic { title: "Drawing", signatures: drawing::SIGNATURES, call: Needs::Editor(drawing::call) },
    Topic { title: "Reading", signatures: reading::SIGNATURES, call: Needs::Editor(reading::call) },
    Topic { title: "The selection", signatures: selection::SIGNATURES, call: Needs::Editor(selection::call) },
    Topic {
        title: "Sculpting and patterns",
        signatures: surface::SIGNATURES,
        call: Needs::Editor(surface::call),
    },
    Topic { title: "Text", signatures: lettering::SIGNATURES, call: Needs::Bridge(lettering::call) },
    Topic { title: "Parts", signatures: parts::SIGNATURES, call: Needs::Editor(parts::call) },
    Topic { title: "Several parts", signatures: several::SIGNATURES, call: Needs::Editor(several::call) },
    Topic { title: "Frames", signatures: frames::SIGNATURES, call: Needs::Editor(frames::call) },
    Topic { title: "The rig", signatures: rigs::SIGNATURES, call: Needs::Editor(rigs::call) },
    Topic { title: "The palette", signatures: palette::SIGNATURES, call: Needs::Editor(palette::call) },
    Topic { title: "Generators", signatures: asking::SIGNATURES, call: Needs::Bridge(asking::call) },
];

pub fn signatures() -> impl Iterator<Item = &'static Signature> {
    TOPICS.iter().flat_map(|topic| topic.signatures)
}

pub fn tables() -> impl Iterator<Item = &'static TableType> {
    reading::TABLES.iter().chain(rigs::TABLES)
}

pub fn call(bridge: &mut Bridge, name: &str, arguments: &mut Arguments) -> Result<Datum, CallError> {
    for topic in TOPICS {
        let result = match topic.call {
            Needs::Editor(call) => call(bridge.editor, name, arguments),
            Needs::Bridge(call) => call(bridge, name, arguments),
        };
        match result {
            Err(CallError::UnknownFunction) => {}
            result => return result,
        }
    }
    Err(CallError::UnknownFunction)
}
