//! `schema`.

use std::path::Path;

use pipeline::{
    Definitions, Diagnostic, GENERATED_MARK, Manifest, last_part, normalize, rows_schema, suggest,
};
use serde_json::Value;
use voxcade_defs::{Record, json_schema, reference_page};
use voxcade_pack::Kind;

use crate::arguments::{Schema, source_dir};
use crate::contents::Contents;
use crate::reply::Reply;

pub fn run(arguments: Schema) -> Result<Reply, Diagnostic> {
    let output = arguments.output.as_deref();
    if arguments.luau {
        return Reply::document(luau_types(), output, None);
    }
    if let Some(table) = &arguments.table {
        let input = source_dir(arguments.input);
        let contents = Contents::open(&input, arguments.base)?;
        return match of_table(&contents, &input, &normalize(table)) {
            Ok(schema) => Reply::document(format!("{schema:#}\n"), output, Some(schema)),
            Err(diagnostics) => Ok(Reply { diagnostics, ..Reply::default() }),
        };
    }
    let root = if arguments.manifest { Manifest::record_info() } else { Definitions::record_info() };
    if arguments.markdown {
        return Reply::document(reference_page(&[root]), output, None);
    }
    let schema = json_schema(root);
    Reply::document(format!("{schema:#}\n"), output, Some(schema))
}

fn luau_types() -> String {
    let world = voxcade_script::WORLD_TYPES;
    let components = voxcade_defs::luau_types();
    format!(
        "-- {GENERATED_MARK}. Do not edit.\n\n{world}\n{components}\ndeclare world: WorldFunctions & WorldComponents\n\
         declare bulk: BulkFunctions\n"
    )
}

/// Mistakes elsewhere in a folder do not stand in its way.
fn of_table(contents: &Contents, input: &Path, wanted: &str) -> Result<Value, Vec<Diagnostic>> {
    let assets = contents.assets().map_err(|error| vec![error])?;
    let names = || assets.iter().filter(|id| id.kind == Kind::Table).map(|id| &*id.name);
    let name =
        names().find(|name| *name == wanted).or_else(|| names().find(|name| last_part(name) == wanted));
    if let Some(name) = name
        && let Some(table) = contents.table(name).map_err(|error| vec![error])?
    {
        return Ok(rows_schema(name, table.schema()));
    }
    let mut errors: Vec<_> = contents.errors().cloned().collect();
    if name.is_none() {
        let error = Diagnostic::error(input, format!("there is no table named `{wanted}`"));
        errors.push(error.with_help(suggest(wanted, names())));
    }
    Err(errors)
}
