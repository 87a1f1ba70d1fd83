//! What a script says of itself.

use std::collections::BTreeMap;

use crate::datum::Datum;

/// The keys of the functions that the game calls.
pub const HANDLERS: [&str; 7] = ["spawn", "update", "hit", "signal", "destroy", "each", "batch"];

/// What is wrong with the table that a script returns.
#[derive(Debug, thiserror::Error)]
pub enum DeclarationError {
    #[error("each {noun} must have a name")]
    Unnamed { noun: &'static str },
    #[error("the {noun} `{name}`: {cause}")]
    Property { noun: &'static str, name: String, cause: PropertyError },
    #[error("`columns` must be a list of strings")]
    Columns,
    #[error("`{name}` is not a handler; did you mean `{known}`?")]
    MisspeltHandler { name: String, known: &'static str },
    #[error("the field `{0}` must be a number or a vector")]
    FieldType(String),
}

impl DeclarationError {
    /// The line of `source` that names what is wrong, from 1.
    pub(super) fn line_in(&self, source: &str) -> Option<u32> {
        let list = |noun: &str| if noun == "field" { "fields" } else { "properties" };
        let words = match self {
            Self::Unnamed { noun } => vec![list(noun)],
            Self::Property { noun, name, .. } => vec![list(noun), name],
            Self::FieldType(name) => vec!["fields", name],
            Self::Columns => vec!["columns"],
            Self::MisspeltHandler { name, .. } => vec![&**name],
        };
        let mut lines = source.lines().zip(1..).peekable();
        for word in words {
            while lines.next_if(|(line, _)| !has_word(line, word)).is_some() {}
        }
        lines.next().map(|(_, number)| number)
    }
}

fn has_word(line: &str, word: &str) -> bool {
    let code = line.split("--").next().unwrap_or_default();
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|own| own == word)
}

#[derive(Debug, thiserror::Error)]
pub enum PropertyError {
    #[error("that name is taken by the entity itself")]
    NameTaken,
    #[error("it is not plain data")]
    NotPlain,
    #[error("its `{0}` must be a number")]
    Bound(&'static str),
    #[error("`{0}` is not one of type, default, min and max")]
    UnknownKey(String),
    #[error("its default is not a {}", .0.word())]
    Default(PropertyType),
}

/// What a definition should have set a property to. It completes "must be …".
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Wanted {
    #[error("at most {0}")]
    AtMost(f64),
    #[error("at least {0}")]
    AtLeast(f64),
    #[error("from {0} to {1}")]
    Between(f64, f64),
    #[error("the name of an entity")]
    EntityName,
    #[error("a {}", .0.word())]
    Type(PropertyType),
}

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
    /// What it can hold.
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
    /// For each of `HANDLERS`.
    has_handler: [bool; HANDLERS.len()],
}

impl Property {
    /// A bare value is its own default. A table with a known `type` spells things out.
    fn read(written: Datum) -> Result<Self, PropertyError> {
        let spelled = |fields: &BTreeMap<String, Datum>| {
            PropertyType::ALL.into_iter().find(|kind| fields.get("type") == Some(&kind.word().into()))
        };
        let (kind, mut fields) = match written {
            Datum::Map(fields) if let Some(kind) = spelled(&fields) => (kind, fields),
            bare => (
                PropertyType::of(&bare).ok_or(PropertyError::NotPlain)?,
                [("default".to_owned(), bare)].into(),
            ),
        };
        let mut bound = |key: &'static str, otherwise: f64| match fields.remove(key) {
            None => Ok(otherwise),
            Some(Datum::Number(number)) => Ok(number),
            Some(_) => Err(PropertyError::Bound(key)),
        };
        let range = [bound("min", f64::MIN)?, bound("max", f64::MAX)?];
        let property = Self { kind, default: fields.remove("default").unwrap_or(kind.empty()), range };
        match fields.keys().find(|key| *key != "type") {
            Some(key) => Err(PropertyError::UnknownKey(key.clone())),
            None if kind.admits(&property.default) => Ok(property),
            None => Err(PropertyError::Default(kind)),
        }
    }

    /// The value that a definition's `written` one stands for, or what it should have been. A vector
    /// is written as three numbers, and an entity as its name.
    pub fn accept(&self, written: Datum) -> Result<Datum, Wanted> {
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
                    (true, _) => Wanted::AtMost(high),
                    (_, true) => Wanted::AtLeast(low),
                    _ => Wanted::Between(low, high),
                })
            }
            (kind, _) if kind.admits(&written) => Ok(written),
            (PropertyType::Entity, _) => Err(Wanted::EntityName),
            (kind, _) => Err(Wanted::Type(kind)),
        }
    }
}

fn read_properties(
    written: Datum,
    noun: &'static str,
) -> Result<BTreeMap<String, Property>, DeclarationError> {
    let mut properties = BTreeMap::new();
    for (name, written) in written.into_fields().ok_or(DeclarationError::Unnamed { noun })? {
        let property = if name == "entity" { Err(PropertyError::NameTaken) } else { Property::read(written) };
        match property {
            Ok(property) => properties.insert(name, property),
            Err(cause) => return Err(DeclarationError::Property { noun, name, cause }),
        };
    }
    Ok(properties)
}

pub(super) fn read_texts(list: Datum) -> Option<Vec<String>> {
    let text = |item| match item {
        Datum::Text(text) => Some(text),
        _ => None,
    };
    match list {
        Datum::Nil => Some(Vec::new()),
        Datum::List(items) => items.into_iter().map(text).collect(),
        _ => None,
    }
}

/// The handler that `name` is a slip for.
fn meant_handler(name: &str) -> Option<&'static str> {
    if HANDLERS.contains(&name) {
        return None;
    }
    let lowercase = name.to_lowercase();
    let plain = lowercase.trim_start_matches("on");
    HANDLERS.into_iter().find(|known| {
        let slips = usize::from(known.len() > 5);
        plain.chars().count().abs_diff(known.len()) <= slips && strsim::osa_distance(plain, known) <= slips
    })
}

impl Declaration {
    pub(super) fn read(table: Datum) -> Result<Self, DeclarationError> {
        let mut table = table.into_fields().unwrap_or_default();
        let mut take = |key: &str| table.remove(key).unwrap_or_default();
        let functions = read_texts(take("functions")).unwrap_or_default();
        let declaration = Self {
            properties: read_properties(take("properties"), "property")?,
            fields: read_properties(take("fields"), "field")?,
            columns: read_texts(take("columns")).ok_or(DeclarationError::Columns)?,
            has_handler: HANDLERS.map(|handler| functions.iter().any(|name| name == handler)),
        };
        // The table may hold helpers of its own, but a handler with a slip in its name would never run.
        for name in &functions {
            if let Some(known) = meant_handler(name) {
                return Err(DeclarationError::MisspeltHandler { name: name.clone(), known });
            }
        }
        for (name, field) in &declaration.fields {
            if !matches!(field.kind, PropertyType::Number | PropertyType::Vector) {
                return Err(DeclarationError::FieldType(name.clone()));
            }
        }
        Ok(declaration)
    }

    /// Whether it has this handler.
    pub fn handles(&self, handler: &str) -> bool {
        HANDLERS.iter().zip(self.has_handler).any(|(known, has)| has && *known == handler)
    }
}
