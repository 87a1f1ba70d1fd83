//! The Luau types and the reference page of `world`. A test keeps the files that are made of them current.

use voxcade_script::{BULK_SIGNATURES, luau_members, markdown_table};

use super::api::SIGNATURES;
use super::names::luau_aliases;
use super::values::TABLES;

const ENTITY_TYPE: &str = "\
--- An entity is a number. Once it is gone, the number means nothing.
export type Entity = number
";

const INTRODUCTION: &str = "\
# Game script functions

These are the functions of the table `world`. [Scripting](../scripting.md) says how a script is written and run, \
and [`world.d.luau`](world.d.luau) has the same for an editor, with the fields of every component.

An `Entity` is a number; [Scripting](../scripting.md#entities-that-are-gone) says how one that is gone reads. A \
type that ends in `Name` is a string, which [the bake checks](../scripting.md#mistakes). A parameter with `?` may \
be left out.
";

const OPERAND_TYPE: &str = "\
--- One number or vector for all, a buffer as long as `out`, or a buffer with one number for each vector of `out`.
export type Operand = number | vector | buffer
";

const BULK_INTRODUCTION: &str = "\
## Whole columns

Each function of the table `bulk` sets every number of the buffer `out` by its formula. \
[Scripting](../scripting.md#whole-columns) says what an `Operand` can be.
";

/// The Luau types of `world` and `bulk`, without those of the components.
pub fn script_types() -> String {
    let mut text = format!("{ENTITY_TYPE}\n{}", luau_aliases());
    for table in TABLES {
        text += &format!("\n{}", table.luau());
    }
    text +=
        &format!("\n{OPERAND_TYPE}\nexport type BulkFunctions = {{\n{}}}\n", luau_members(BULK_SIGNATURES));
    text + &format!("\nexport type WorldFunctions = {{\n{}}}\n", luau_members(SIGNATURES))
}

/// The reference page of `world`, in Markdown.
pub fn script_reference() -> String {
    let mut text =
        format!("{INTRODUCTION}\n## Functions\n\n{}\n## Tables\n", markdown_table("world", SIGNATURES));
    for table in TABLES {
        text += &format!("\n{}", table.markdown());
    }
    text + &format!("\n{BULK_INTRODUCTION}\n{}", markdown_table("bulk", BULK_SIGNATURES))
}
