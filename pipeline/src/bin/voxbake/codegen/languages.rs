//! The text of the ids in each language.

use pipeline::GENERATED_MARK;
use voxcade_pack::name_hash;

use super::identifiers::{Id, Table, pascal_case};

/// Luau refuses to parse a union of more than 1,000 members, but takes a union of such unions.
const MAX_UNION: usize = 900;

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
    ids.iter().map(|id| line(&id.name, &id.words)).collect()
}

pub fn rust(tables: &[Table]) -> String {
    let one = |Table { kind, ids, .. }: &Table| {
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
    format!("// {GENERATED_MARK}. Do not edit.\n{}", tables.iter().map(one).collect::<String>())
}

pub fn c(tables: &[Table]) -> String {
    let one = |Table { kind, ids, .. }: &Table| {
        let upper = kind.name().to_uppercase();
        let type_name = pascal_case(&["vx", kind.name()]);
        let rows = lines(ids, |name, words| {
            let id = words.join("_").to_uppercase();
            let text = literal(name, |byte| format!("\\{byte:03o}"));
            format!(" \\\n    X(VX_{upper}_{id}, {text}, 0x{:016x}ULL)", name_hash(name))
        });
        format!(
            "\n#define VX_{upper}S(X){rows}\n\ntypedef enum {{ VX_{upper}S(VX_ENUMERATOR) VX_COUNT_{upper}S }} {type_name};\n"
        )
    };
    format!(
        "/* {GENERATED_MARK}. Do not edit. Each list calls X(id, name, hash of the name). */\n#ifndef VX_ASSETS_H\n#define VX_ASSETS_H\n\n\
         #define VX_ENUMERATOR(id, name, hash) id,\n{}\n#endif\n",
        tables.iter().map(one).collect::<String>()
    )
}

/// A build reads the rows back, to learn which assets a script names by their ids.
pub fn luau(tables: &[Table]) -> String {
    let mut types = String::new();
    let mut fields = String::new();
    for Table { kind, ids, .. } in tables {
        let type_name = pascal_case(&[kind.name()]);
        types += &format!("\nexport type {type_name} =\n{}", luau_union(ids));
        let rows = lines(ids, |name, words| {
            format!("\t\t{} = {} :: {type_name},\n", pascal_case(words), luau_string(name))
        });
        fields += &format!("\t{type_name} = {{\n{rows}\t}},\n");
    }
    format!("--!strict\n-- {GENERATED_MARK}. Do not edit.\n{types}\nreturn {{\n{fields}}}\n")
}

fn luau_string(name: &str) -> String {
    literal(name, |byte| format!("\\x{byte:02x}"))
}

fn luau_union(ids: &[Id]) -> String {
    let members = |ids: &[Id]| lines(ids, |name, _| format!("\t| {}\n", luau_string(name)));
    if ids.len() <= MAX_UNION {
        return members(ids);
    }
    ids.chunks(MAX_UNION).map(|group| format!("\t| (\n{}\t)\n", members(group))).collect()
}
