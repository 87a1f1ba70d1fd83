//! Component fields to and from scripts. It follows from the declarations, and names no component.

use voxcade_defs::{ComponentKind, Field, Override, Shape, Target, Value, check, nearest};
use voxcade_script::Datum;

use crate::Content;

pub fn component(name: &str) -> Result<ComponentKind, String> {
    ComponentKind::parse(name).ok_or_else(|| {
        let help = nearest(name, ComponentKind::ALL.iter().map(|kind| kind.name()))
            .map(|near| format!("; did you mean `{near}`?"));
        format!("there is no component type `{name}`{}", help.unwrap_or_default())
    })
}

/// A field's value as scripts see it, with vectors where the declaration has three numbers.
pub fn to_datum(shape: &Shape, value: &Value) -> Datum {
    match (shape, value) {
        (Shape::Optional(inner), _) => to_datum(inner, value),
        (_, Value::Array(items)) if shape.is_vector() => {
            Datum::Vector([0, 1, 2].map(|axis| items[axis].as_f64().unwrap_or_default() as f32))
        }
        _ => value.into(),
    }
}

/// What a script wrote for a component, with the checks that a definition gets.
pub fn to_override(content: &Content, written: &Datum) -> Result<Override, String> {
    let mut value = written.to_json(false).map_err(|error| error.to_string())?;
    let findings = check(&Shape::Component, &mut value);
    if let Some(problem) = findings.problems.into_iter().next() {
        return Err(problem.message + &problem.help.map(|help| format!("; {help}")).unwrap_or_default());
    }
    for mention in findings.mentions {
        if let (Target::Entry(kind), Some(slot)) =
            (mention.target, voxcade_defs::descend(&mut value, &mention.path))
        {
            *slot = content.resolve(kind, &mention.text)?.to_value();
        }
    }
    Override::from_value(&value).map_err(|error| error.to_string())
}
