//! What a generator asks the artist for.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Flag(bool),
    Color([u8; 3]),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scale {
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub value: Value,
    /// Of a number.
    pub scale: Scale,
}

/// The values that a script is given, and the parameters that it has declared so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters {
    pub given: BTreeMap<String, Value>,
    pub declared: Vec<Parameter>,
}

impl Parameters {
    /// Returns the value that was given for it, if that is of its kind, or else `default`.
    pub fn declare(&mut self, name: String, default: Value, scale: Scale) -> Value {
        let value = match (default, self.given.get(&name).copied().unwrap_or(default)) {
            (Value::Number(_), Value::Number(number)) => Value::Number(number.clamp(scale.min, scale.max)),
            (Value::Flag(_), given @ Value::Flag(_)) | (Value::Color(_), given @ Value::Color(_)) => given,
            _ => default,
        };
        if self.declared.iter().all(|other| other.name != name) {
            self.declared.push(Parameter { name, value, scale });
        }
        value
    }
}
