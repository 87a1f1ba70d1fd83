//! Component fields to and from scripts. It follows from the declarations, and names no component.

use voxcade_defs::{Field, Override, Target, Value, ValueType, check, descend};
use voxcade_script::{CallError, DataError, Datum};

use crate::content::Content;

/// A field's value as scripts see it, with vectors where the declaration has three numbers.
pub fn to_datum(value_type: &ValueType, value: &Value) -> Datum {
    match (value_type, value) {
        (ValueType::Optional(inner), _) => to_datum(inner, value),
        (_, Value::Array(items)) if value_type.is_vector() => {
            Datum::Vector([0, 1, 2].map(|axis| items[axis].as_f64().unwrap_or_default() as f32))
        }
        _ => value.into(),
    }
}

fn name_field(written: &Datum, cause: DataError) -> CallError {
    if let Datum::Map(fields) = written
        && let Some((key, _)) = fields.iter().find(|(_, value)| value.to_json(false).is_err())
    {
        return CallError::Refused(format!("`{key}`: {cause}"));
    }
    cause.into()
}

/// What a script wrote for a component, with the checks that a definition gets.
pub fn to_override(content: &Content, written: &Datum) -> Result<Override, CallError> {
    let mut value = written.to_json(false).map_err(|cause| name_field(written, cause))?;
    let findings = check(&ValueType::Component, &mut value);
    if let Some(problem) = findings.problems.into_iter().next() {
        return Err(CallError::Refused(match problem.help {
            Some(help) => format!("{}; {help}", problem.message),
            None => problem.message,
        }));
    }
    for mention in findings.mentions {
        if let Target::Entry(kind) = mention.target
            && let Some(slot) = descend(&mut value, &mention.path)
        {
            *slot = content.resolve(kind, &mention.text).map_err(CallError::refused)?.to_value();
        }
    }
    Override::from_value(&value).map_err(CallError::refused)
}
