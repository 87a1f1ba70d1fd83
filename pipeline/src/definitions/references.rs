//! Finds the full name that each reference means.

use rayon::prelude::*;

use super::definition::Definition;
use super::written::Reference;
use crate::catalog::{Catalog, Lookup};
use crate::diagnostic::Diagnostic;
use crate::names::{AdviceQuota, list_some};

/// For each reference of one definition, the name that it means, if it means one.
pub type FullNames<'a> = Vec<Option<&'a str>>;

pub fn resolve<'a>(definition: &Definition, catalog: &'a Catalog) -> FullNames<'a> {
    let references = definition.written().references.iter();
    references.map(|Reference { wanted, .. }| catalog.find(wanted.kind, &wanted.name)).collect()
}

pub fn resolve_all<'a>(
    definitions: &mut [Definition],
    catalog: &'a Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<FullNames<'a>> {
    let all_names: Vec<FullNames> =
        definitions.par_iter().map(|definition| resolve(definition, catalog)).collect();
    let mut quota = AdviceQuota::default();
    for (definition, names) in definitions.iter_mut().zip(&all_names) {
        definition.is_broken |= names.contains(&None);
        for (reference, name) in definition.written().references.iter().zip(names) {
            // A file's syntax error is the mistake to report, not each reference into it.
            if name.is_none() && !catalog.may_be_unparsed(reference.wanted.kind, &reference.wanted.name) {
                diagnostics.push(explain(definition, reference, catalog, &mut quota));
            }
        }
    }
    all_names
}

fn explain(
    definition: &Definition,
    reference: &Reference,
    catalog: &Catalog,
    quota: &mut AdviceQuota,
) -> Diagnostic {
    let Reference { pointer, text, wanted } = reference;
    let kind = wanted.kind;
    if let Lookup::Ambiguous(names) = catalog.look_up(kind, &wanted.name) {
        let message = format!("`{text}` is ambiguous: it could mean the {kind} {}", list_some(names.iter()));
        return definition.error(pointer, message).with_help("write the full name".to_owned());
    }
    let error = definition.error(pointer, format!("there is no {kind} named `{text}`"));
    error.with_help(quota.advise(|| catalog.advice(kind, &wanted.name)))
}
