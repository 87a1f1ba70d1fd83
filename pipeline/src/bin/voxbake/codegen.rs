//! `codegen`: typed ids for assets, valid whatever the assets are called.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pipeline::{Diagnostic, GENERATED_MARK, Options};
use unicode_normalization::UnicodeNormalization;
use voxcade_pack::{Kind, Pack, name_hash};

use crate::arguments::{Language, cache_dir, source_dir};
use crate::reply::Reply;

/// An asset's name, and the words of its identifier in lower-case ASCII.
type Id = (String, Vec<String>);

pub fn run(
    language: Language,
    input: Option<PathBuf>,
    output: Option<&Path>,
    base: Vec<PathBuf>,
) -> Result<Reply, Diagnostic> {
    let input = source_dir(input);
    let assets: Vec<(Kind, String)> = if input.is_file() {
        let entries = Pack::open(&input)
            .and_then(|pack| pack.entries())
            .map_err(|error| Diagnostic::error(&input, error))?;
        entries.into_iter().map(|entry| (entry.kind, entry.name)).collect()
    } else {
        let outcome = pipeline::bake(
            &Options { dir: input, cache: cache_dir(None), base, ..Options::default() },
            &|_, _| {},
        );
        if outcome.diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(Reply { diagnostics: outcome.diagnostics, ..Reply::default() });
        }
        outcome.assets.into_iter().map(|asset| (asset.kind, asset.name)).collect()
    };
    let mut by_kind = BTreeMap::<Kind, Vec<String>>::new();
    assets
        .into_iter()
        .filter(|(kind, _)| kind.is_asset() && *kind != Kind::Game)
        .for_each(|(kind, name)| by_kind.entry(kind).or_default().push(name));
    let kinds: Vec<(Kind, Vec<Id>)> =
        by_kind.into_iter().map(|(kind, names)| (kind, identify(names))).collect();
    let write = match language {
        Language::Rust => rust,
        Language::C => c,
        Language::Luau => luau,
    };
    Reply::document(write(&kinds), output, None)
}

/// Names whose words are not theirs alone get their hash as one more word.
fn identify(names: Vec<String>) -> Vec<Id> {
    let words = |name: &str| {
        let plain: String = name
            .nfkd()
            .filter(|&character| !unicode_normalization::char::is_combining_mark(character))
            .collect();
        let mut words: Vec<_> = plain
            .split(|character: char| !character.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect();
        if words.first().is_none_or(|first| {
            first.starts_with(|character: char| character.is_ascii_digit()) || first == "self"
        }) || pascal_case(&words) == "ALL"
        {
            words.insert(0, "asset".to_owned());
        }
        words
    };
    let mut uses = BTreeMap::<String, usize>::new();
    names.iter().for_each(|name| *uses.entry(words(name).concat()).or_default() += 1);
    let id = |name: String| {
        let mut words = words(&name);
        if uses[&words.concat()] > 1 {
            words.push(format!("x{:016x}", name_hash(&name)));
        }
        (name, words)
    };
    names.into_iter().map(id).collect()
}

fn pascal_case<S: AsRef<str>>(words: &[S]) -> String {
    words.iter().map(|word| word.as_ref()[..1].to_uppercase() + &word.as_ref()[1..]).collect()
}

/// A string literal in which every byte that is not plainly safe is written by `escape`.
fn literal(name: &str, escape: fn(u8) -> String) -> String {
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b" /_-.#".contains(&byte);
    format!(
        "\"{}\"",
        name.bytes()
            .map(|byte| if is_safe(byte) { char::from(byte).into() } else { escape(byte) })
            .collect::<String>()
    )
}

fn lines(ids: &[Id], line: impl Fn(&str, &[String]) -> String) -> String {
    ids.iter().map(|(name, words)| line(name, words)).collect()
}

fn rust(kinds: &[(Kind, Vec<Id>)]) -> String {
    let one = |(kind, ids): &(Kind, Vec<Id>)| {
        let type_name = pascal_case(&[kind.name(), "id"]);
        let variants = lines(ids, |_, words| format!("    {},\n", pascal_case(words)));
        let all = lines(ids, |_, words| format!("        Self::{},\n", pascal_case(words)));
        let names = lines(ids, |name, words| {
            format!("            Self::{} => \"{}\",\n", pascal_case(words), name.escape_default())
        });
        format!(
            "\n/// Every {kind}.\n#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]\n\
             #[allow(dead_code, missing_docs, clippy::enum_variant_names)]\npub enum {type_name} {{\n{variants}}}\n\n\
             #[allow(dead_code)]\nimpl {type_name} {{\n    /// All of them, sorted by name.\n    pub const ALL: &'static [Self] = &[\n{all}    ];\n\n    \
             /// Its name in a pack.\n    pub const fn name(self) -> &'static str {{\n        match self {{\n{names}        }}\n    }}\n}}\n"
        )
    };
    format!("// {GENERATED_MARK}. Do not edit.\n{}", kinds.iter().map(one).collect::<String>())
}

fn c(kinds: &[(Kind, Vec<Id>)]) -> String {
    let one = |(kind, ids): &(Kind, Vec<Id>)| {
        let (upper, type_name) = (kind.name().to_uppercase(), pascal_case(&["vx", kind.name()]));
        let rows = lines(ids, |name, words| {
            let (id, text) = (words.join("_").to_uppercase(), literal(name, |byte| format!("\\{byte:03o}")));
            format!(" \\\n    X(VX_{upper}_{id}, {text}, 0x{:016x}ULL)", name_hash(name))
        });
        format!(
            "\n#define VX_{upper}S(X){rows}\n\ntypedef enum {{ VX_{upper}S(VX_ENUMERATOR) VX_COUNT_{upper}S }} {type_name};\n"
        )
    };
    format!(
        "/* {GENERATED_MARK}. Do not edit. Each list calls X(id, name, hash of the name). */\n#ifndef VX_ASSETS_H\n#define VX_ASSETS_H\n\n\
         #define VX_ENUMERATOR(id, name, hash) id,\n{}\n#endif\n",
        kinds.iter().map(one).collect::<String>()
    )
}

fn luau(kinds: &[(Kind, Vec<Id>)]) -> String {
    let text = |name: &str| literal(name, |byte| format!("\\x{byte:02x}"));
    let (mut types, mut tables) = (String::new(), String::new());
    for (kind, ids) in kinds {
        let type_name = pascal_case(&[kind.name()]);
        types += &format!(
            "\nexport type {type_name} =\n{}",
            lines(ids, |name, _| format!("\t| {}\n", text(name)))
        );
        let rows = lines(ids, |name, words| {
            format!("\t\t{} = {} :: {type_name},\n", pascal_case(words), text(name))
        });
        tables += &format!("\t{type_name} = {{\n{rows}\t}},\n");
    }
    format!("--!strict\n-- {GENERATED_MARK}. Do not edit.\n{types}\nreturn {{\n{tables}}}\n")
}
