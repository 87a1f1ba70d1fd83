//! Flattens `extends`, and refuses prefabs that extend or contain themselves.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use voxcade_defs::ComponentKind;
use voxcade_pack::Kind;

use super::Definition;
use crate::Diagnostic;
use crate::catalog::Catalog;
use crate::json::key;

type Indices = BTreeMap<String, usize>;

pub fn flatten(definitions: &mut [Definition], catalog: &Catalog, diagnostics: &mut Vec<Diagnostic>) {
    let prefabs = definitions.iter().enumerate().filter(|(_, definition)| definition.kind == Kind::Prefab);
    let indices: Indices = prefabs.map(|(index, definition)| (definition.name.clone(), index)).collect();
    let mut done = BTreeSet::new();
    for &start in indices.values() {
        // The line of ancestors that are not flattened yet, youngest first.
        let mut line = vec![start];
        while let Some(parent) = line
            .last()
            .filter(|last| !done.contains(*last))
            .and_then(|&last| own_parent(definitions, &indices, catalog, last))
        {
            if let Some(first) = line.iter().position(|&index| index == parent) {
                let names: Vec<_> = line[first..]
                    .iter()
                    .chain([&parent])
                    .map(|&index| definitions[index].name.as_str())
                    .collect();
                diagnostics.push(
                    definitions[parent]
                        .error(&[key("extends")], format!("inheritance cycle: {}", names.join(" → "))),
                );
                line.iter().for_each(|&index| definitions[index].broken = true);
                break;
            }
            line.push(parent);
        }
        for index in line.into_iter().rev().filter(|&index| done.insert(index)) {
            let inherited = match own_parent(definitions, &indices, catalog, index) {
                Some(parent) => {
                    Some(definitions[parent].value.clone()).filter(|_| !definitions[parent].broken)
                }
                None => from_base(&definitions[index], catalog).map_err(|error| diagnostics.push(error)).ok(),
            };
            let definition = &mut definitions[index];
            match inherited.filter(|_| !definition.broken) {
                Some(inherited) => definition.value = merge(&inherited, &definition.value),
                None => definition.broken = true,
            }
        }
    }
    refuse_containment(definitions, &indices, diagnostics);
}

/// The project's prefab that a prefab extends. In a mod, one that names itself means the base pack's.
fn own_parent(
    definitions: &[Definition],
    indices: &Indices,
    catalog: &Catalog,
    index: usize,
) -> Option<usize> {
    let name = definitions[index].value["extends"].as_str()?;
    indices
        .get(name)
        .copied()
        .filter(|&parent| parent != index || !catalog.base.contains_key(&(Kind::Prefab, name.to_owned())))
}

fn from_base(definition: &Definition, catalog: &Catalog) -> Result<Value, Diagnostic> {
    let name = definition.value["extends"].as_str().unwrap_or_default();
    let Some(pack) = catalog.base.get(&(Kind::Prefab, name.to_owned())) else { return Ok(Value::Null) };
    let text = pack.text(Kind::Prefab, name).map_err(|error| error.to_string());
    let value = text.and_then(|text| serde_json::from_str(text).map_err(|error| error.to_string()));
    value.map_err(|cause| {
        definition.error(&[key("extends")], format!("cannot read it from the base pack: {cause}"))
    })
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn merge(inherited: &Value, own: &Value) -> Value {
    let kept = items(&inherited["components"])
        .iter()
        .filter(|component| !items(&own["remove"]).contains(&component["type"]));
    let mut components: Vec<Value> = kept.cloned().collect();
    for component in items(&own["components"]) {
        match components
            .iter_mut()
            .find(|earlier| earlier["type"] == component["type"])
            .and_then(Value::as_object_mut)
        {
            Some(fields) => {
                let kind = component["type"].as_str().and_then(ComponentKind::parse);
                for (name, value) in component.as_object().into_iter().flatten() {
                    match (fields.get_mut(name), value) {
                        (Some(Value::Object(old)), Value::Object(new))
                            if kind.is_some_and(|kind| kind.merges(name)) =>
                        {
                            old.extend(new.clone())
                        }
                        _ => drop(fields.insert(name.clone(), value.clone())),
                    }
                }
            }
            None => components.push(component.clone()),
        }
    }
    let mut merged = json!({"components": components});
    if let Some(children) = own.get("children").or(inherited.get("children")) {
        merged["children"] = children.clone();
    }
    merged
}

/// The prefabs that the children of a prefab, and theirs, start from.
fn contained<'a>(prefab: &'a Value, names: &mut Vec<&'a str>) {
    for child in items(&prefab["children"]) {
        names.extend(child["prefab"].as_str());
        contained(child, names);
    }
}

fn refuse_containment(definitions: &mut [Definition], indices: &Indices, diagnostics: &mut Vec<Diagnostic>) {
    for (name, &index) in indices {
        let (mut pending, mut seen) = (Vec::new(), BTreeSet::new());
        contained(&definitions[index].value, &mut pending);
        while let Some(next) = pending.pop() {
            if let Some(&inner) = indices.get(next).filter(|_| seen.insert(next)) {
                contained(&definitions[inner].value, &mut pending);
            }
        }
        if seen.contains(name.as_str()) {
            diagnostics.push(definitions[index].error(
                &[key("children")],
                format!("cycle of children: the prefab `{name}` contains itself"),
            ));
            definitions[index].broken = true;
        }
    }
}
