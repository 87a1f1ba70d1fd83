//! What a script says of itself.

use std::collections::BTreeMap;

use crate::Datum;

const HANDLERS: [&str; 7] = ["spawn", "update", "hit", "signal", "destroy", "each", "batch"];

/// The type of a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropertyType {
    /// A finite number.
    Number,
    /// A string.
    String,
    /// A boolean.
    Boolean,
    /// A vector.
    Vector,
    /// An entity, or nil.
    Entity,
    /// A list of plain data.
    List,
    /// Plain data by strings.
    Map,
}

impl PropertyType {
    const ALL: [Self; 7] =
        [Self::Number, Self::String, Self::Boolean, Self::Vector, Self::Entity, Self::List, Self::Map];

    /// What a declaration calls it.
    pub fn word(self) -> &'static str {
        ["number", "string", "boolean", "vector", "entity", "list", "map"][self as usize]
    }

    /// Whether a property of this type can hold `value`.
    pub fn admits(self, value: &Datum) -> bool {
        match (self, value) {
            (Self::Map, Datum::List(items)) => items.is_empty(),
            (Self::Entity, _) => matches!(value, Datum::Nil | Datum::Number(_)),
            _ => Self::of(value) == Some(self),
        }
    }

    fn of(value: &Datum) -> Option<Self> {
        match value {
            Datum::List(_) => Some(Self::List),
            Datum::Map(_) => Some(Self::Map),
            _ => Self::ALL.into_iter().find(|kind| kind.word() == value.type_name()),
        }
    }

    fn empty(self) -> Datum {
        match self {
            Self::Number => Datum::Number(0.0),
            Self::String => "".into(),
            Self::Boolean => Datum::Bool(false),
            Self::Vector => Datum::Vector([0.0; 3]),
            Self::Entity => Datum::Nil,
            Self::List | Self::Map => Datum::List(Vec::new()),
        }
    }
}

/// One property of an entity script, or one field of a system.
#[derive(Clone, Debug)]
pub struct Property {
    /// Its type.
    pub kind: PropertyType,
    /// Its value until it is set.
    pub default: Datum,
    /// The least and the most that a definition may set a number to.
    pub range: [f64; 2],
}

/// The table that a script returns, without its code.
#[derive(Clone, Debug, Default)]
pub struct Declaration {
    /// What an entity that runs it keeps.
    pub properties: BTreeMap<String, Property>,
    /// As a system, what it keeps for each member: numbers and vectors.
    pub fields: BTreeMap<String, Property>,
    /// As a system, the component fields that it is handed, such as `Transform.position`.
    pub columns: Vec<String>,
    handlers: Vec<String>,
}

impl Property {
    /// A bare value is its own default. A table with a known `type` spells things out.
    fn read(written: Datum) -> Result<Self, String> {
        let spelled = |fields: &BTreeMap<String, Datum>| {
            PropertyType::ALL.into_iter().find(|kind| fields.get("type") == Some(&kind.word().into()))
        };
        let (kind, mut fields) = match written {
            Datum::Map(fields) if let Some(kind) = spelled(&fields) => (kind, fields),
            bare => (
                PropertyType::of(&bare).ok_or("it is not plain data")?,
                [("default".to_owned(), bare)].into(),
            ),
        };
        let mut bound = |key: &str, otherwise: f64| match fields.remove(key) {
            None => Ok(otherwise),
            Some(Datum::Number(number)) => Ok(number),
            Some(_) => Err(format!("its `{key}` must be a number")),
        };
        let range = [bound("min", f64::MIN)?, bound("max", f64::MAX)?];
        let property = Self { kind, default: fields.remove("default").unwrap_or(kind.empty()), range };
        match fields.keys().find(|key| *key != "type") {
            Some(key) => Err(format!("`{key}` is not one of type, default, min and max")),
            None if kind.admits(&property.default) => Ok(property),
            None => Err(format!("its default is not a {}", kind.word())),
        }
    }

    /// The value that a definition's `written` one stands for, or what it should have been. A vector
    /// is written as three numbers, and an entity as its name.
    pub fn accept(&self, written: Datum) -> Result<Datum, String> {
        let [low, high] = self.range;
        match (self.kind, &written) {
            (PropertyType::Vector, Datum::List(items))
                if let [Datum::Number(x), Datum::Number(y), Datum::Number(z)] = items[..] =>
            {
                Ok(Datum::Vector([x, y, z].map(|c| c as f32)))
            }
            (PropertyType::Entity, Datum::Text(_)) => Ok(written),
            (PropertyType::Number, Datum::Number(number)) if !(low..=high).contains(number) => {
                Err(match (low == f64::MIN, high == f64::MAX) {
                    (true, _) => format!("at most {high}"),
                    (_, true) => format!("at least {low}"),
                    _ => format!("from {low} to {high}"),
                })
            }
            (kind, _) if kind.admits(&written) => Ok(written),
            (PropertyType::Entity, _) => Err("the name of an entity".to_owned()),
            (kind, _) => Err(format!("a {}", kind.word())),
        }
    }
}

fn properties(written: Datum, noun: &str) -> Result<BTreeMap<String, Property>, String> {
    let read = |(name, written): (String, Datum)| {
        let property = if name == "entity" {
            Err("that name is taken by the entity itself".to_owned())
        } else {
            Property::read(written)
        };
        property
            .map(|property| (name.clone(), property))
            .map_err(|cause| format!("the {noun} `{name}`: {cause}"))
    };
    written
        .into_fields()
        .ok_or_else(|| format!("each {noun} must have a name"))?
        .into_iter()
        .map(read)
        .collect()
}

impl Declaration {
    pub(super) fn read(table: Datum) -> Result<Self, String> {
        let mut table = table.into_fields().unwrap_or_default();
        let mut take = |key: &str| table.remove(key).unwrap_or_default();
        let texts = |list: Datum| match list {
            Datum::Nil => Some(Vec::new()),
            Datum::List(items) => items
                .into_iter()
                .map(|item| if let Datum::Text(text) = item { Some(text) } else { None })
                .collect(),
            _ => None,
        };
        let declaration = Self {
            properties: properties(take("properties"), "property")?,
            fields: properties(take("fields"), "field")?,
            columns: texts(take("columns")).ok_or("`columns` must be a list of strings")?,
            handlers: texts(take("functions")).unwrap_or_default(),
        };
        // The table may hold helpers of its own, but a handler with a slip in its name would never run.
        for name in declaration.handlers.iter().filter(|name| !HANDLERS.contains(&name.as_str())) {
            let plain = name.to_lowercase();
            let is_near = |known: &&str| {
                strsim::osa_distance(plain.trim_start_matches("on"), known) <= usize::from(known.len() > 5)
            };
            if let Some(known) = HANDLERS.into_iter().find(is_near) {
                return Err(format!("`{name}` is not a handler; did you mean `{known}`?"));
            }
        }
        match declaration
            .fields
            .iter()
            .find(|(_, field)| !matches!(field.kind, PropertyType::Number | PropertyType::Vector))
        {
            Some((name, _)) => Err(format!("the field `{name}` must be a number or a vector")),
            None => Ok(declaration),
        }
    }

    /// Whether it has this handler.
    pub fn handles(&self, handler: &str) -> bool {
        self.handlers.iter().any(|own| own == handler)
    }
}
