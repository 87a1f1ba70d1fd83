//! `extends`: which definition comes from which, and what a prefab then holds.

use foldhash::HashMap;
use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, Map};

use super::definition::Definition;
use super::references::FullNames;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::json::{Pointer, items};
use crate::names::AssetId;

/// What a definition extends.
pub enum Parent {
    None,
    /// The definition with this index.
    Own(usize),
    /// A definition of a base pack.
    Base(Value),
}

/// Who extends whom.
pub struct Lineage {
    /// One for each definition.
    pub parents: Vec<Parent>,
    /// The indices of the definitions, each in the list after its parent's.
    pub generations: Vec<Vec<usize>>,
}

/// Refuses definitions that extend themselves. Those that extend a broken one are broken too.
pub fn lineage(
    definitions: &mut [Definition],
    names: &[FullNames],
    catalog: &Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) -> Lineage {
    let mut parents = find_parents(definitions, names, catalog, diagnostics);
    let (mut heirs, roots): (Vec<usize>, Vec<usize>) =
        (0..definitions.len()).partition(|&index| matches!(parents[index], Parent::Own(_)));
    // By name, so that a cycle is reported at the same prefab whichever files hold it.
    heirs.sort_by_key(|&index| definitions[index].id());
    let mut depths = vec![None; definitions.len()];
    let mut generations: Vec<Vec<usize>> = Vec::new();
    for start in roots.into_iter().chain(heirs) {
        let ancestry = Ancestry::climb(start, &parents, &depths);
        if let Some(first) = ancestry.cycle_start {
            diagnostics.push(cycle_error(definitions, &ancestry.line[first..]));
            for &index in &ancestry.line {
                definitions[index].is_broken = true;
                parents[index] = Parent::None;
            }
        }
        for index in ancestry.line.into_iter().rev() {
            let mut depth = 0;
            if let Parent::Own(parent) = parents[index] {
                definitions[index].is_broken |= definitions[parent].is_broken;
                depth = depths[parent].map_or(0, |depth| depth + 1);
            }
            depths[index] = Some(depth);
            generations.resize_with(generations.len().max(depth + 1), Vec::new);
            generations[depth].push(index);
        }
    }
    Lineage { parents, generations }
}

fn find_parents(
    definitions: &mut [Definition],
    names: &[FullNames],
    catalog: &Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Parent> {
    let extends = Pointer::to_key("extends");
    let indices: HashMap<&AssetId, usize> = definitions.iter().map(Definition::id).zip(0..).collect();
    let mut parents = Vec::new();
    let mut unreadable = Vec::new();
    for (index, (definition, names)) in definitions.iter().zip(names).enumerate() {
        let reference =
            definition.written().references.iter().position(|reference| reference.pointer == extends);
        let Some(name) = reference.and_then(|reference| names[reference]) else {
            parents.push(Parent::None);
            continue;
        };
        let id = AssetId::new(definition.id().kind, name);
        let own = indices.get(&id).copied();
        let base = catalog.base.get(&id);
        parents.push(match (own, base) {
            // In a mod, a definition that names itself means the base pack's.
            (Some(parent), _) if parent != index || base.is_none() => Parent::Own(parent),
            (_, Some(pack)) => read_base(pack, &id).map(Parent::Base).unwrap_or_else(|cause| {
                diagnostics
                    .push(definition.error(&extends, format!("cannot read it from the base pack: {cause}")));
                unreadable.push(index);
                Parent::None
            }),
            (_, None) => Parent::None,
        });
    }
    for index in unreadable {
        definitions[index].is_broken = true;
    }
    parents
}

fn read_base(pack: &voxcade_pack::Pack, id: &AssetId) -> Result<Value, Box<dyn std::error::Error>> {
    Ok(serde_json::from_str(pack.text(id.kind, &id.name)?)?)
}

/// A definition and its ancestors, as far as they have no depth yet.
struct Ancestry {
    /// The youngest first.
    line: Vec<usize>,
    /// The place in `line` that its last member leads back to.
    cycle_start: Option<usize>,
}

impl Ancestry {
    fn climb(start: usize, parents: &[Parent], depths: &[Option<usize>]) -> Self {
        let mut line = Vec::new();
        let mut places = HashMap::default();
        let mut next = start;
        while depths[next].is_none() {
            if let Some(&place) = places.get(&next) {
                return Self { line, cycle_start: Some(place) };
            }
            line.push(next);
            let Parent::Own(parent) = parents[next] else { break };
            places.insert(next, line.len() - 1);
            next = parent;
        }
        Self { line, cycle_start: None }
    }
}

fn cycle_error(definitions: &[Definition], cycle: &[usize]) -> Diagnostic {
    let names: Vec<&str> =
        cycle.iter().chain(&cycle[..1]).map(|&index| &*definitions[index].id().name).collect();
    let message = format!("inheritance cycle: {}", names.join(" → "));
    let help = "in a mod, its own name means the base pack's: give that pack with `--base`";
    let error = definitions[cycle[0]].error(&Pointer::to_key("extends"), message);
    error.with_help((cycle.len() == 1).then(|| help.to_owned()))
}

/// The prefab that `own` is once it has what it inherits.
pub fn flatten(inherited: &Value, own: &Value) -> Value {
    let removed = items(&own["remove"]);
    let kept =
        items(&inherited["components"]).iter().filter(|component| !removed.contains(&component["type"]));
    let mut components: Vec<Value> = kept.cloned().collect();
    for component in items(&own["components"]) {
        match components.iter_mut().find(|earlier| earlier["type"] == component["type"]) {
            Some(Value::Object(fields)) => override_fields(fields, component),
            _ => components.push(component.clone()),
        }
    }
    let mut flattened = json!({});
    flattened["components"] = components.into();
    if let Some(children) = own.get("children").or(inherited.get("children")) {
        flattened["children"] = children.clone();
    }
    flattened
}

fn override_fields(fields: &mut Map, component: &Value) {
    let kind = component["type"].as_str().and_then(ComponentKind::parse);
    for (name, value) in component.as_object().into_iter().flatten() {
        if let Some(Value::Object(old)) = fields.get_mut(name)
            && let Value::Object(new) = value
            && kind.is_some_and(|kind| kind.merges(name))
        {
            old.extend(new.clone());
        } else {
            fields.insert(name.clone(), value.clone());
        }
    }
}
