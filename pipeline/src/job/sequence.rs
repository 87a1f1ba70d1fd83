//! Numbered pictures that are the frames of one sprite.

use std::collections::BTreeMap;

use foldhash::HashSet;

use crate::formats::Content;
use crate::select::Input;

/// The files of one asset, in order.
pub struct Group {
    pub name: String,
    pub inputs: Vec<Input>,
}

/// What a file's name says of its place in a sequence.
pub struct FrameName<'a> {
    sequence: &'a str,
    number: u64,
    is_in_brackets: bool,
}

impl<'a> FrameName<'a> {
    /// `walk_07` is frame 7 of `walk`, and so are `walk/7` and `walk (7)`.
    pub fn parse(name: &'a str) -> Option<Self> {
        let brackets = [('(', ')'), ('[', ']')].into_iter().find(|&(_, close)| name.ends_with(close));
        let numbered = if brackets.is_some() { &name[..name.len() - 1] } else { name };
        let mut stem = numbered.trim_end_matches(|character: char| character.is_ascii_digit());
        let number = numbered[stem.len()..].parse().ok()?;
        if let Some((open, _)) = brackets {
            stem = stem.strip_suffix(open)?;
        }
        let sequence = stem.trim_end_matches(['_', '-', ' ', '.', '/']);
        (!sequence.is_empty()).then_some(Self { sequence, number, is_in_brackets: brackets.is_some() })
    }
}

struct Frame {
    number: u64,
    input: Input,
}

type Sequences = BTreeMap<String, Vec<Frame>>;

fn can_be_frame(input: &Input) -> bool {
    input.settings.rule.sequence && input.source.format.holds(Content::Picture) && !input.source.is_optional
}

fn alone(input: Input) -> Group {
    Group { name: input.source.name().to_owned(), inputs: vec![input] }
}

/// The files that stand alone in the order given, and then the sequences.
pub fn group(inputs: Vec<Input>) -> Vec<Group> {
    let mut groups = Vec::new();
    let mut plain = Sequences::new();
    let mut bracketed = Sequences::new();
    for input in inputs {
        match can_be_frame(&input).then(|| FrameName::parse(input.source.name())).flatten() {
            Some(frame) => {
                let sequences = if frame.is_in_brackets { &mut bracketed } else { &mut plain };
                let number = frame.number;
                sequences.entry(frame.sequence.to_owned()).or_default().push(Frame { number, input });
            }
            None => groups.push(alone(input)),
        }
    }
    if !bracketed.is_empty() {
        add_bracketed(bracketed, &mut plain, &mut groups);
    }
    for (name, mut frames) in plain {
        frames.sort_by_key(|frame| frame.number);
        groups.push(Group { name, inputs: frames.into_iter().map(|frame| frame.input).collect() });
    }
    groups
}

/// Brackets also mark stray copies, such as `walk_1 (2)`. So they make a sequence only of several files,
/// and only under a name that is free.
fn add_bracketed(mut bracketed: Sequences, sequences: &mut Sequences, groups: &mut Vec<Group>) {
    // A file manager numbers files from the second on: `walk`, `walk (2)`, `walk (3)`.
    for group in std::mem::take(groups) {
        match bracketed.get_mut(&group.name) {
            Some(frames) if group.inputs.iter().all(can_be_frame) => {
                frames.splice(..0, group.inputs.into_iter().map(|input| Frame { number: 0, input }));
            }
            _ => groups.push(group),
        }
    }
    let is_sprite = |group: &&Group| {
        let source = &group.inputs[0].source;
        (source.format.holds(Content::Picture) || source.format.holds(Content::Sprite)) && !source.is_optional
    };
    let sprite_names = groups.iter().filter(is_sprite).map(|group| &group.name);
    let mut taken: HashSet<String> =
        sprite_names.chain(sequences.keys()).map(|name| name.to_lowercase()).collect();
    for (name, frames) in bracketed {
        if frames.len() > 1 && taken.insert(name.to_lowercase()) {
            sequences.insert(name, frames);
        } else {
            groups.extend(frames.into_iter().map(|frame| alone(frame.input)));
        }
    }
}
