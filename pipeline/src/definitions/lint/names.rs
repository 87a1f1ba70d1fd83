//! Looks up the names that scripts spell out.

use std::cell::OnceCell;

use voxcade_defs::Label;

use super::report::{Mention, Mistake, Named};
use crate::catalog::{Catalog, Lookup};
use crate::definitions::definition::Definition;
use crate::definitions::ids::{Sources, quoted};
use crate::definitions::labels::{Scope, missing};
use crate::definitions::written::NamedLabel;
use crate::names::{AdviceQuota, AssetId, list_some, suggest};

pub struct Names<'a> {
    definitions: &'a [Definition],
    sources: &'a Sources,
    catalog: &'a Catalog,
    /// Of the project and of its base packs.
    scopes: OnceCell<[Scope; 2]>,
    quota: AdviceQuota,
}

fn is_one_slip_apart(a: &str, b: &str) -> bool {
    a.len().abs_diff(b.len()) <= 1 && strsim::osa_distance(a, b) == 1
}

impl<'a> Names<'a> {
    pub fn new(definitions: &'a [Definition], sources: &'a Sources, catalog: &'a Catalog) -> Self {
        Self { definitions, sources, catalog, scopes: OnceCell::new(), quota: AdviceQuota::default() }
    }

    pub fn check(&mut self, mention: &Mention) -> Option<Mistake> {
        let (message, help) = match &mention.named {
            Named::Asset(id) => self.check_asset(id)?,
            Named::Label(label) => self.check_label(label)?,
        };
        Some(Mistake { span: mention.span, message, help })
    }

    fn check_asset(&mut self, AssetId { kind, name }: &AssetId) -> Option<(String, Option<String>)> {
        let catalog = self.catalog;
        match catalog.look_up(*kind, name) {
            Lookup::Found(_) => None,
            Lookup::Missing if catalog.may_be_unparsed(*kind, name) => None,
            Lookup::Missing => {
                let help = self.quota.advise(|| catalog.advice(*kind, name));
                Some((format!("there is no {kind} named `{name}`"), help))
            }
            Lookup::Ambiguous(names) => {
                let message =
                    format!("`{name}` is ambiguous: it could mean the {kind} {}", list_some(names.iter()));
                Some((message, Some("write the full name".to_owned())))
            }
        }
    }

    fn scopes(&self) -> &[Scope; 2] {
        self.scopes
            .get_or_init(|| [Scope::of_project(self.definitions, self.catalog), Scope::of_base(self.catalog)])
    }

    fn check_label(&mut self, label: &NamedLabel) -> Option<(String, Option<String>)> {
        // A script can make states and values of its own.
        if matches!(label.kind, Label::State | Label::Value)
            || self.scopes().iter().any(|scope| scope.may_have(label))
        {
            return None;
        }
        if !self.quota.allows() {
            return (label.kind != Label::Entity).then(|| (missing(label, false), None));
        }
        let mut known: Vec<&str> = self.scopes().iter().flat_map(|scope| scope.names(label.kind)).collect();
        // Finding no entity is no error, so only a slip of one letter is taken for a mistake.
        if label.kind == Label::Entity {
            known.retain(|name| is_one_slip_apart(name, &label.name));
            if known.is_empty() || self.may_be_named_in_play(&label.name) {
                return None;
            }
        }
        Some((missing(label, false), suggest(&label.name, known)))
    }

    /// A script can give an entity any name that it holds elsewhere, and any with a number.
    fn may_be_named_in_play(&self, name: &str) -> bool {
        let spellings = self.sources.values().flat_map(|source| quoted(source)).filter(|text| *text == name);
        name == "level" || name.contains(|letter: char| letter.is_ascii_digit()) || spellings.count() > 1
    }
}
