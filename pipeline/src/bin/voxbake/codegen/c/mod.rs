//! A C99 header of X-macros. A table's rows are in it, so there is nothing to load.

mod rows;
mod types;

use pipeline::GENERATED_MARK;
use types::Types;
use voxcade_pack::name_hash;

use super::identifiers::{Namer, pascal_case};
use super::literal::c_string;
use super::module::{IdList, Module};

const TABLE_MACROS: &str = "
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A table's list calls X(key, each field). `{ VX_ITEMS_ROWS(VX_ROW) }` fills an array that keys index. */
#define VX_ROW(key, ...) {__VA_ARGS__},
#define VX_KEY(key, ...) key,
#define VX_BRACED(...) {__VA_ARGS__}
#define VX_LIST(type, count, ...) {(type const[]){__VA_ARGS__}, count}
";

pub fn write(module: &Module) -> String {
    // C has one space for all these names.
    let mut namer = Namer::default();
    let mut text: String = module.id_lists.iter().map(|list| id_list(list, &mut namer)).collect();
    if !module.tables.is_empty() {
        let types = Types::declare(module, namer);
        text += TABLE_MACROS;
        for index in 0..module.tables.len() {
            text += &rows::row_list(&types, index);
        }
        text += &types.text;
    }
    format!(
        "/* {GENERATED_MARK}. Do not edit. Each list calls X(id, name, hash of the name). */
#ifndef VX_ASSETS_H
#define VX_ASSETS_H

#define VX_ENUMERATOR(id, name, hash) id,
{text}
#endif
"
    )
}

fn id_list(list: &IdList, namer: &mut Namer) -> String {
    let upper = list.noun.to_uppercase();
    let type_name = namer.claim(&pascal_case(&["vx", list.noun]));
    let count = namer.claim(&format!("VX_COUNT_{upper}S"));
    let mut rows = String::new();
    for id in &list.ids {
        let enumerator = namer.claim(&format!("VX_{upper}_{}", id.upper_case()));
        rows +=
            &format!(" \\\n    X({enumerator}, {}, 0x{:016x}ULL)", c_string(&id.name), name_hash(&id.name));
    }
    format!(
        "
#define VX_{upper}S(X){rows}

typedef enum {{ VX_{upper}S(VX_ENUMERATOR) {count} }} {type_name};
"
    )
}
