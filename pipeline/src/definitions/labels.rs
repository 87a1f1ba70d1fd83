//! Checks the names of clips, attachment points, states and entities.
//!
//! Where a prefab shows which model or machine a name belongs to, it is checked against that. Elsewhere
//! (an effect on whoever collects it, say) it only has to exist somewhere in the project.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde_json::Value;
use voxcade_defs::{Label, Mention, Step, Target, check, definition_shape, nearest};
use voxcade_pack::Kind;

use super::Definition;
use super::inherit::items;
use crate::Diagnostic;
use crate::catalog::{Catalog, Id};

#[derive(Default)]
struct Known {
    names: BTreeMap<Label, BTreeSet<String>>,
    /// Whether some model or sprite could not be read, so that any name might be right.
    incomplete: bool,
}

impl Known {
    fn add_asset(&mut self, id: &Id, catalog: &Catalog) {
        if matches!(id.0, Kind::Model | Kind::Sprite) {
            let labels = catalog.labels(id);
            self.incomplete |= labels.is_none();
            let labels = labels.unwrap_or_default();
            self.names.entry(Label::Clip).or_default().extend(labels.clips);
            self.names.entry(Label::Attachment).or_default().extend(labels.attachments);
            self.names.entry(Label::Entity).or_default().extend(labels.parts);
        }
    }

    fn add_declared(&mut self, mentions: &[Mention]) {
        for mention in mentions {
            if let Target::Declaration(label) = mention.target {
                self.names.entry(label).or_default().insert(mention.text.clone());
            }
        }
    }
}

fn mentions_in(kind: Kind, mut value: Value) -> Vec<Mention> {
    definition_shape(kind).map(|shape| check(&shape, &mut value).mentions).unwrap_or_default()
}

fn everywhere(definitions: &[Definition], catalog: &Catalog) -> Known {
    let mut known = Known::default();
    catalog.assets.keys().chain(catalog.base.keys()).for_each(|id| known.add_asset(id, catalog));
    definitions.iter().for_each(|definition| known.add_declared(&definition.mentions));
    // A script can give an entity any name that it holds, and a level's own runs on `level`.
    for source in super::scripts::sources(catalog).values() {
        known
            .names
            .entry(Label::Entity)
            .or_default()
            .extend(super::scripts::quoted(source).chain(["level"]).map(str::to_owned));
    }
    for ((kind, name), pack) in
        catalog.base.iter().filter(|(id, _)| matches!(id.0, Kind::Prefab | Kind::Level))
    {
        let value = pack.text(*kind, name).ok().and_then(|text| serde_json::from_str(text).ok());
        known.add_declared(&mentions_in(*kind, value.unwrap_or_default()));
    }
    known
}

/// What a prefab's own components, in any of its states, show and declare.
fn within(prefab: &Value, catalog: &Catalog) -> Known {
    let own = items(&prefab["components"]).iter().filter(|component| component["type"] != "TimedEffect");
    let mentions = mentions_in(Kind::Prefab, serde_json::json!({"components": own.collect::<Vec<_>>()}));
    let mut known = Known::default();
    known.add_declared(&mentions);
    for mention in mentions {
        if let Target::Entry(kind) = mention.target {
            known.add_asset(&(kind, mention.text), catalog);
        }
    }
    known
}

/// Whether a mention in a prefab is about the prefab's own entity, and not a child or an effect's target.
fn is_own(mention: &Mention) -> bool {
    let keys: Vec<&str> = mention
        .path
        .iter()
        .filter_map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None })
        .collect();
    matches!(
        keys[..],
        ["children", "attach"] | ["components", _] | ["components", "states" | "transitions", ..]
    )
}

pub fn check_labels(definitions: &mut [Definition], catalog: &Catalog, diagnostics: &mut Vec<Diagnostic>) {
    let names_label = |definition: &Definition| {
        definition.mentions.iter().any(|mention| matches!(mention.target, Target::Label(_)))
    };
    if !definitions.iter().any(names_label) {
        return;
    }
    let everywhere = everywhere(definitions, catalog);
    let check_one = |definition: &mut Definition| {
        let mut errors = Vec::new();
        let own = (definition.kind == Kind::Prefab).then(|| within(&definition.value, catalog));
        for mention in &definition.mentions {
            let Target::Label(label) = mention.target else { continue };
            let local = own
                .as_ref()
                .filter(|own| label != Label::Entity && is_own(mention) && own.names.contains_key(&label));
            let known = local.unwrap_or(&everywhere);
            let names = || known.names.get(&label).into_iter().flatten().map(String::as_str);
            if !names().any(|name| name == mention.text) && (label == Label::State || !known.incomplete) {
                let (what, owner) = match label {
                    Label::Clip => ("clip", "model or sprite"),
                    Label::Attachment => ("attachment point", "model"),
                    Label::State => ("state", "state machine"),
                    Label::Entity => ("entity or part", "prefab, event or model"),
                };
                let message = match local {
                    Some(_) => format!("this prefab's {owner} has no {what} named `{}`", mention.text),
                    None => format!("no {owner} has any {what} named `{}`", mention.text),
                };
                let help = nearest(&mention.text, names()).map(|near| format!("did you mean `{near}`?"));
                errors.push(definition.error(&mention.path, message).with_help(help));
            }
        }
        definition.broken |= !errors.is_empty();
        errors
    };
    diagnostics.par_extend(
        definitions.par_iter_mut().filter(|definition| names_label(definition)).flat_map_iter(check_one),
    );
}
