//! The properties of entity scripts, out of the `Script` component and back in.

use std::collections::BTreeMap;

use voxcade_defs::components::Script;
use voxcade_defs::{EntityId, Name};
use voxcade_script::{CallError, Datum, Declaration, Property, PropertyType, Returned};

use super::storage::Storage;
use super::values::Entity;
use crate::entities::{Entities, Table};
use crate::footprint::entry_bytes;
use crate::outbox::Outbox;

/// Finding a name costs a step of work for so many entities before it.
const NAMES_PER_STEP: usize = 8;

/// The value of a property that `script` declares.
pub fn read_property(
    entities: &Entities,
    outbox: &mut Outbox,
    script: &Script,
    name: &str,
    property: &Property,
) -> Datum {
    let stored = script.properties.get(name).map(Datum::from);
    // What another script of the same entity left under this name may be of another type.
    let value = match stored {
        Some(stored) if property.kind.admits(&stored) => Some(stored),
        Some(stored) => property.accept(stored).ok(),
        None => None,
    };
    match value {
        Some(Datum::Text(wanted)) if property.kind == PropertyType::Entity => {
            Entity(find_named(entities, outbox, &wanted.as_str().into())).into_datum()
        }
        Some(value) => value,
        None => property.default.clone(),
    }
}

/// The first entity with this name, or the default id.
pub fn find_named(entities: &Entities, outbox: &mut Outbox, name: &Name) -> EntityId {
    if name.is_empty() {
        return EntityId::default();
    }
    let found = entities.named(name).next().unwrap_or_default();
    let before = entities.identities.row(found).unwrap_or(entities.identities.ids().len());
    outbox.count_steps(before / NAMES_PER_STEP);
    found
}

/// The properties that a handler was given.
pub struct LentProperties {
    pub entity: EntityId,
    pub values: BTreeMap<String, Datum>,
}

/// Whether [`write_back`] would take this property.
pub fn keeps(declaration: &Declaration, name: &str, value: &Datum) -> bool {
    match declaration.properties.get(name) {
        Some(property) => property.kind.admits(value) && value.to_json(true).is_ok(),
        None => *value == Datum::Nil,
    }
}

/// Checks what a handler left in `self`, and keeps what it changed.
pub fn write_back(
    scripts: &mut Table<Script>,
    storage: &mut Storage,
    declaration: &Declaration,
    lent: &LentProperties,
    mut returned: BTreeMap<String, Datum>,
) -> Result<(), CallError> {
    for (name, property) in &declaration.properties {
        let value = returned.remove(name).unwrap_or_default();
        if !property.kind.admits(&value) {
            return Err(CallError::Refused(format!(
                "the property `{name}` must be a {}, but it was set to a {}",
                property.kind.word(),
                value.type_name()
            )));
        }
        if lent.values.get(name) != Some(&value)
            && let Some(script) = scripts.get_mut(lent.entity)
        {
            let json = value.to_json(true);
            let json = json.map_err(|cause| CallError::Refused(format!("the property `{name}`: {cause}")))?;
            storage.add(entry_bytes(name, &json));
            script.properties.insert(name.clone(), json);
        }
    }
    match returned.keys().next() {
        Some(name) => Err(CallError::Refused(format!(
            "`self.{name}` is not declared in `properties`, so no snapshot would save it"
        ))),
        None => Ok(()),
    }
}
