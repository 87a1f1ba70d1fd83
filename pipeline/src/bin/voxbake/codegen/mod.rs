//! `codegen`: typed ids for assets, and types and loaders for tables, valid whatever those are called.

// From names and schemas to a module that is the same for every language.
mod identifiers;
mod literal;
mod module;

mod gather;

// Its text in each. What every loader of a language shares is in `runtime/`.
mod c;
mod csharp;
mod gdscript;
mod luau;
mod rust;
mod typescript;

use std::path::{Path, PathBuf};

use pipeline::Diagnostic;
use pipeline::formats::{Content, Format};

use crate::arguments::{Language, source_dir};
use crate::contents::Contents;
use crate::reply::Reply;

pub fn run(
    language: Language,
    input: Option<PathBuf>,
    output: Option<&Path>,
    base: Vec<PathBuf>,
) -> Result<Reply, Diagnostic> {
    let input = source_dir(input);
    let contents = Contents::open(&input, base)?;
    // A script may fail only because it requires the very ids that are about to be written.
    if contents.errors().any(|error| !matches!(language, Language::Luau) || !is_script(&error.path)) {
        return Ok(Reply { diagnostics: contents.diagnostics().to_vec(), ..Reply::default() });
    }
    let mut diagnostics: Vec<_> = contents.errors().cloned().map(Diagnostic::into_warning).collect();
    let module = gather::gather(&contents)?;
    for list in module.id_lists.iter().filter(|list| list.is_of_assets) {
        diagnostics.extend(list.clashes.iter().map(|clash| clash.warning(list.noun, &input)));
    }
    let text = match language {
        Language::Rust => rust::write(&module),
        Language::C => c::write(&module),
        Language::Luau => luau::write(&module),
        Language::Ts => typescript::write(&module),
        Language::Csharp => csharp::write(&module),
        Language::Gdscript => gdscript::write(&module),
    };
    Ok(Reply { diagnostics, ..Reply::document(text, output, None)? })
}

fn is_script(path: &Path) -> bool {
    let format = path.extension().and_then(|extension| Format::of_source(&extension.to_string_lossy()));
    format.is_some_and(|format| format.holds(Content::Script))
}
