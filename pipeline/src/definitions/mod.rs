//! The fifth stage: definition files are parsed, linked, checked and put into the catalog.
//!
//! The costly steps are remembered. A file is parsed again only if its bytes change, and a definition is
//! linked again only if it, what its references mean or its parent does. Those steps leave short lists of
//! what each definition names, and the checks across the project look at the lists alone.

mod amend;
mod cycles;
mod definition;
mod edit;
mod entities;
mod entry;
mod file;
mod fonts;
mod ids;
mod inherit;
mod labels;
mod languages;
mod link;
mod linked;
#[cfg(feature = "lint")]
mod lint;
mod parse;
mod patch;
mod read;
mod references;
mod scripts;
mod shown;
mod written;

use std::sync::Arc;

pub use amend::Entered;
use amend::EnteredFile;
use definition::Definition;
pub use edit::set_field;
pub use file::Definitions;
use foldhash::{HashMap, HashSet};
use linked::Linked;
use parse::ParsedFile;
use rayon::prelude::*;
use read::{parse_inputs, read};
use serde::{Deserialize, Serialize};
use voxcade_pack::Kind;

use crate::cache::Cache;
use crate::catalog::{Asset, Catalog, Origin};
use crate::diagnostic::Diagnostic;
use crate::digest::{Digest, Memo};
use crate::job::Import;
use crate::json::JsonFile;
use crate::select::Input;
use crate::stamp::FileDigests;
use crate::tables::{self, Declared, RowFiles, TableState};

/// What this stage keeps for the next build.
#[derive(Default, Serialize, Deserialize)]
pub struct DefinitionState {
    pub files: FileDigests,
    /// By the name and the bytes of a file. One with errors or warnings is not kept.
    parsed: Memo<ParsedFile>,
    linked: Memo<Linked>,
    /// The inputs of each check by Luau that has passed.
    script_checks: HashSet<Digest>,
    /// By the text of a script.
    #[cfg(feature = "lint")]
    script_reports: Memo<lint::Report>,
    pub tables: TableState,
}

/// Adds the definitions and tables in `inputs` to the catalog, and those of `generated_scripts` that other
/// scripts require. Whatever has errors is marked as broken.
pub fn enter_all(
    inputs: &[Input],
    row_files: &RowFiles,
    generated_scripts: &[Arc<Import>],
    catalog: &mut Catalog,
    state: &mut DefinitionState,
    cache: Option<&Cache>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Entered {
    let AllRead { mut definitions, table_files, files } = read_all(inputs, catalog, state, diagnostics);
    let declared: Vec<Declared> = table_files.iter().flat_map(TableFile::declared).collect();
    let row_files = tables::enter_all(&declared, row_files, catalog, &mut state.tables, cache, diagnostics);
    let links = link::link_all(&mut definitions, catalog, &mut state.linked, diagnostics);
    cycles::refuse_containment(&mut definitions, diagnostics);
    let mut sources = scripts::sources(catalog, cache, diagnostics);
    ids::enter_required(generated_scripts, &mut sources, catalog, cache, diagnostics);
    scripts::note_uses(&sources, catalog);
    scripts::check(&mut definitions, &sources, catalog, &mut state.script_checks, diagnostics);
    #[cfg(feature = "lint")]
    diagnostics.extend(lint::check(&definitions, &sources, catalog, &mut state.script_reports));
    labels::check(&mut definitions, &sources, catalog, diagnostics);
    diagnostics.extend(languages::check(&definitions, catalog));
    diagnostics.extend(patch::dropped_game_keys(&definitions, catalog));
    entry::finish_all(&definitions, catalog, diagnostics);
    Entered { definitions, links, files, sources, row_files }
}

/// A file that declares tables.
struct TableFile<'a> {
    file: Arc<JsonFile>,
    relative: &'a str,
    parsed: Arc<ParsedFile>,
}

impl TableFile<'_> {
    fn declared(&self) -> impl Iterator<Item = Declared<'_>> {
        let declared = |declaration| Declared { file: &self.file, relative: self.relative, declaration };
        self.parsed.tables.iter().map(declared)
    }
}

struct AllRead<'a> {
    definitions: Vec<Definition>,
    table_files: Vec<TableFile<'a>>,
    files: HashMap<String, EnteredFile>,
}

/// Gives every definition its name in the catalog, so that references can find it.
fn read_all<'a>(
    inputs: &'a [Input],
    catalog: &mut Catalog,
    state: &mut DefinitionState,
    diagnostics: &mut Vec<Diagnostic>,
) -> AllRead<'a> {
    let last_files = std::mem::take(&mut state.files);
    let last_parsed = state.parsed.take();
    let all_read: Vec<_> =
        inputs.par_iter().map(|input| read(&input.source, &last_files, &last_parsed)).collect();
    let mut definitions = Vec::new();
    let mut table_files = Vec::new();
    let mut files = HashMap::default();
    for (input, read) in inputs.iter().zip(all_read) {
        let Ok(read) = read.map_err(|error| diagnostics.push(error)) else { continue };
        let parsed = match read.parsed {
            Ok(parsed) => parsed,
            Err(error) => {
                catalog.add_unparsed(read.file.apparent_keys());
                diagnostics.push(error);
                continue;
            }
        };
        if let Some(stamp) = input.source.stamp {
            state.files.insert(stamp, read.bytes);
        }
        if read.diagnostics.is_empty() {
            state.parsed.insert(parse_inputs(&input.source, read.bytes), &parsed);
        }
        diagnostics.extend(read.diagnostics);
        let first = definitions.len();
        for index in 0..parsed.definitions.len() {
            let definition = Definition::new(&read.file, &parsed, index, input.settings.rule.notes);
            match catalog.add(definition.id().clone(), asset_of(&definition, input)) {
                Ok(()) => definitions.push(definition),
                Err(error) => diagnostics.push(error),
            }
        }
        let has_tables = !parsed.tables.is_empty();
        let entered = EnteredFile { bytes: read.bytes, definitions: first..definitions.len(), has_tables };
        files.insert(input.source.relative.clone(), entered);
        if has_tables {
            table_files.push(TableFile { file: read.file, relative: &input.source.relative, parsed });
        }
    }
    AllRead { definitions, table_files, files }
}

fn asset_of(definition: &Definition, input: &Input) -> Asset {
    let written = definition.written();
    let file = Arc::clone(&definition.file);
    Asset {
        origin: Origin::Definition { file, pointer: written.pointer.clone(), entry: None },
        relative: input.source.relative.clone(),
        alias: format!("{}/{}", written.table, written.id.name),
        uses: Vec::new(),
        keep: input.settings.rule.keep || written.id.kind != Kind::Sound,
        is_broken: true,
    }
}

#[cfg(test)]
mod tests {
    use voxcade_harness::Sandbox;

    use super::*;
    use crate::manifest::Plan;
    use crate::scan::Scan;
    use crate::select::select;

    fn link(sandbox: &Sandbox, state: &mut DefinitionState) -> Vec<Definition> {
        let dir = sandbox.path("");
        let selection = select(Scan::new(&dir, &[]), &Plan::load(&dir).unwrap(), None);
        let mut catalog = Catalog::default();
        let mut diagnostics = Vec::new();
        let mut definitions =
            read_all(&selection.definitions, &mut catalog, state, &mut diagnostics).definitions;
        link::link_all(&mut definitions, &catalog, &mut state.linked, &mut diagnostics);
        assert_eq!(diagnostics, []);
        definitions
    }

    #[test]
    fn an_edit_parses_its_own_file_and_links_only_what_inherits_it() {
        let base = |health: u8| {
            format!(
                r#"{{"prefabs": {{"base": {{"components": [{{"type": "Health", "maxHealth": {health}}}]}}, "other": {{}}}}}}"#
            )
        };
        let sandbox = Sandbox::default();
        sandbox.write("a.json", base(1));
        sandbox.write(
            "b.json",
            r#"{"prefabs": {"heir": {"extends": "base"}, "user": {"children": [{"prefab": "base"}]}}}"#,
        );
        let mut state = DefinitionState::default();
        let before = link(&sandbox, &mut state);
        sandbox.write("a.json", base(2));
        let after = link(&sandbox, &mut state);
        let redone = |is_same: fn(&Definition, &Definition) -> bool| -> Vec<&str> {
            let pairs = before.iter().zip(&after).filter(|(old, new)| !is_same(old, new));
            pairs.map(|(_, new)| &*new.id().name).collect()
        };
        assert_eq!(redone(|old, new| std::ptr::eq(old.written(), new.written())), ["base", "other"]);
        assert_eq!(redone(|old, new| Arc::ptr_eq(&old.linked, &new.linked)), ["base", "heir"]);
    }
}
