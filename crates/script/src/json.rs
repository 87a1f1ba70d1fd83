//! Data as it is written in definitions and kept in snapshots.

use serde_json::{Value, json};

use crate::datum::Datum;
use crate::error::DataError;

/// The key that tells a stored vector from a list of three numbers.
const VECTOR: &str = "$vector";

impl From<&Value> for Datum {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Nil,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => Self::Number(number.as_f64().unwrap_or_default()),
            Value::String(text) => Self::Text(text.clone()),
            Value::Array(items) => Self::List(items.iter().map(Self::from).collect()),
            Value::Object(fields) if fields.is_empty() => Self::List(Vec::new()),
            Value::Object(fields) => match fields.get(VECTOR) {
                Some(vector) => {
                    Self::Vector([0, 1, 2].map(|axis| vector[axis].as_f64().unwrap_or_default() as f32))
                }
                None => Self::Map(fields.iter().map(|(key, item)| (key.clone(), item.into())).collect()),
            },
        }
    }
}

impl Datum {
    /// As JSON. With `exact`, converting back gives the same; without, a vector is a plain list.
    pub fn to_json(&self, exact: bool) -> Result<Value, DataError> {
        let number = |number: f64| {
            serde_json::Number::from_f64(number).map(Value::Number).ok_or(DataError::NotFinite(number))
        };
        Ok(match self {
            Self::Nil => Value::Null,
            Self::Bool(flag) => (*flag).into(),
            Self::Number(value) => number(*value)?,
            Self::Text(text) => text.as_str().into(),
            Self::Vector(vector) => {
                let list = vector.iter().map(|&value| number(value.into())).collect::<Result<Value, _>>()?;
                if exact { json!({VECTOR: list}) } else { list }
            }
            Self::Buffer(_) => return Err(DataError::Buffer),
            Self::List(items) => items.iter().map(|item| item.to_json(exact)).collect::<Result<_, _>>()?,
            Self::Map(fields) if fields.contains_key(VECTOR) => {
                return Err(DataError::ReservedKey(VECTOR));
            }
            Self::Map(fields) => Value::Object(
                fields.iter().map(|(key, item)| Ok((key.clone(), item.to_json(exact)?))).collect::<Result<
                    _,
                    DataError,
                >>(
                )?,
            ),
        })
    }
}
