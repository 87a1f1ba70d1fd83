//! Checks the names of clips, attachment points, states, entities, actions, keys and the HUD's values.
//!
//! Where a prefab shows which model or machine a name belongs to, it is checked against that. Elsewhere
//! (an effect on whoever collects it, say) it only has to exist somewhere in the project.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use foldhash::HashSet;
use voxcade_defs::{Label, Target, built_in_labels};
use voxcade_pack::Kind;

use super::definition::{Definition, base_value};
use super::ids::{Sources, quoted};
use super::linked::{OwnLabels, mentions_in};
use super::written::NamedLabel;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::imported::Labels;
use crate::names::{AdviceQuota, AssetId, suggest};

/// The labels that exist somewhere.
#[derive(Default)]
pub struct Scope {
    names: BTreeMap<Label, HashSet<String>>,
    /// Whether some model or sprite could not be read, so that any name might be right.
    is_incomplete: bool,
}

impl Scope {
    fn of_prefab(own: &OwnLabels, catalog: &Catalog) -> Self {
        let mut scope = Self::default();
        scope.add_declared(&own.declared);
        scope.add_assets(own.assets.iter(), catalog);
        scope
    }

    pub fn of_project(definitions: &[Definition], catalog: &Catalog) -> Self {
        let mut scope = Self::default();
        for (_, asset) in [Kind::Model, Kind::Sprite].into_iter().flat_map(|kind| catalog.own_of_kind(kind)) {
            scope.add_labels(asset.import().map(|import| &import.result.labels));
        }
        for kind in [Label::Action, Label::Key, Label::Value] {
            scope.add(kind, built_in_labels(kind));
        }
        for definition in definitions {
            scope.add_declared(&definition.written().declared);
        }
        scope
    }

    /// A script can give an entity or a value any name that it holds, and a level's own runs on `level`.
    fn of_scripts(scripts: &Sources) -> Self {
        let mut scope = Self::default();
        for source in scripts.values() {
            scope.add(Label::Entity, quoted(source).chain(["level"]));
            scope.add(Label::Value, quoted(source));
        }
        scope
    }

    pub fn of_base(catalog: &Catalog) -> Self {
        let mut scope = Self::default();
        scope.add_assets(catalog.base.keys(), catalog);
        for id in catalog.base.keys().filter(|id| matches!(id.kind, Kind::Prefab | Kind::Level | Kind::Game))
        {
            for mention in mentions_in(id.kind, &mut base_value(catalog, id).unwrap_or_default()) {
                // The base's scripts set whatever values it shows.
                if let Target::Declaration(kind) | Target::Label(kind @ Label::Value) = mention.target {
                    scope.add(kind, [&mention.text]);
                }
            }
        }
        scope
    }

    fn add(&mut self, kind: Label, names: impl IntoIterator<Item = impl AsRef<str>>) {
        let known = self.names.entry(kind).or_default();
        for name in names {
            if !known.contains(name.as_ref()) {
                known.insert(name.as_ref().to_owned());
            }
        }
    }

    fn add_declared(&mut self, labels: &[NamedLabel]) {
        for label in labels {
            self.add(label.kind, [&label.name]);
        }
    }

    fn add_assets<'a>(&mut self, ids: impl Iterator<Item = &'a AssetId>, catalog: &Catalog) {
        for id in ids.filter(|id| matches!(id.kind, Kind::Model | Kind::Sprite)) {
            self.add_labels(catalog.labels(id).as_deref());
        }
    }

    /// None for an asset that could not be read.
    fn add_labels(&mut self, labels: Option<&Labels>) {
        self.is_incomplete |= labels.is_none();
        let unknown = Labels::default();
        let labels = labels.unwrap_or(&unknown);
        self.add(Label::Clip, &labels.clips);
        self.add(Label::Attachment, &labels.attachments);
        self.add(Label::Entity, &labels.parts);
    }

    pub fn may_have(&self, label: &NamedLabel) -> bool {
        self.is_incomplete && matches!(label.kind, Label::Clip | Label::Attachment | Label::Entity)
            || self.names.get(&label.kind).is_some_and(|names| names.contains(&label.name))
    }

    pub fn names(&self, kind: Label) -> impl Iterator<Item = &str> {
        self.names.get(&kind).into_iter().flatten().map(String::as_str)
    }
}

pub fn check(
    definitions: &mut [Definition],
    scripts: &Sources,
    catalog: &Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut errors = Vec::new();
    let mut broken = Vec::new();
    let mut quota = AdviceQuota::default();
    let all: &[Definition] = definitions;
    let project = LazyCell::new(|| Scope::of_project(all, catalog));
    let in_scripts = LazyCell::new(|| Scope::of_scripts(scripts));
    let base = LazyCell::new(|| Scope::of_base(catalog));
    for (index, definition) in all.iter().enumerate() {
        let own = LazyCell::new(|| Scope::of_prefab(&definition.linked.own, catalog));
        for used in &definition.written().label_uses {
            let label = &used.label;
            let is_local = used.is_own && label.kind != Label::Entity && own.names.contains_key(&label.kind);
            let scopes: &[&Scope] = match is_local {
                true if own.may_have(label) => continue,
                true => &[&own],
                false if project.may_have(label) || in_scripts.may_have(label) || base.may_have(label) => {
                    continue;
                }
                false => &[&project, &in_scripts, &base],
            };
            let mut error = definition.error(&used.pointer, missing(label, is_local));
            if quota.allows() {
                error.help = suggest(&label.name, scopes.iter().flat_map(|scope| scope.names(label.kind)));
            }
            errors.push(error);
            broken.push(index);
        }
    }

    for index in broken {
        definitions[index].is_broken = true;
    }
    diagnostics.extend(errors);
}

/// The message for a label that does not exist: in one prefab if it `is_local`, and else anywhere.
pub fn missing(label: &NamedLabel, is_local: bool) -> String {
    let name = &label.name;
    let (what, owner) = match label.kind {
        Label::Action => return format!("the game has no action or axis named `{name}`"),
        Label::Key => return format!("there is no key or button named `{name}`"),
        Label::Value => return format!("the HUD has no value named `{name}`, and no script sets one"),
        Label::Clip => ("clip", "model or sprite"),
        Label::Attachment => ("attachment point", "model"),
        Label::State => ("state", "state machine"),
        Label::Entity => ("entity or part", "prefab, event or model"),
    };
    if is_local {
        format!("this prefab's {owner} has no {what} named `{name}`")
    } else {
        format!("no {owner} has any {what} named `{name}`")
    }
}
