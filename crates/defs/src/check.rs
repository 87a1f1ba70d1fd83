//! Checks JSON against a type, finding every mistake in one pass.

use std::collections::BTreeSet;

use crate::{
    Color, ComponentKind, Field, FieldInfo, Kind, Label, MAX_NUMBER, Map, RecordInfo, Value, ValueType,
    nearest,
};

/// One step from a JSON value into it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// The value at `path` within `value`.
pub fn descend<'a>(value: &'a mut Value, path: &[Step]) -> Option<&'a mut Value> {
    path.iter().try_fold(value, |value, step| match step {
        Step::Key(key) => value.get_mut(key),
        Step::Index(index) => value.get_mut(index),
    })
}

/// A mistake.
#[derive(Debug)]
pub struct Problem {
    /// The value that it is in.
    pub path: Vec<Step>,
    /// Whether it is in that value's key.
    pub in_key: bool,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

/// What a piece of text stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// It names a pack entry.
    Entry(Kind),
    /// It names a label.
    Label(Label),
    /// It makes a label.
    Declaration(Label),
}

/// A name that only the whole project can check.
#[derive(Clone, Debug)]
pub struct Mention {
    pub path: Vec<Step>,
    pub target: Target,
    pub text: String,
}

/// The result of [`check`].
#[derive(Debug, Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    pub mentions: Vec<Mention>,
}

/// Checks `value`, and spells it one way: numbers, colours and component types that mean the same
/// become the same.
pub fn check(value_type: &ValueType, value: &mut Value) -> Findings {
    let mut checker = Checker::default();
    checker.value(value_type, None, value);
    checker.findings
}

fn suggest<'a>(wrong: &str, candidates: impl Iterator<Item = &'a str> + Clone) -> String {
    match nearest(wrong, candidates.clone()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("it can be one of: {}", candidates.collect::<Vec<_>>().join(", ")),
    }
}

#[derive(Default)]
struct Checker {
    path: Vec<Step>,
    findings: Findings,
}

impl Checker {
    fn report(&mut self, message: String, help: Option<String>) {
        self.findings.problems.push(Problem { path: self.path.clone(), in_key: false, message, help });
    }

    fn report_key(&mut self, message: String, help: String) {
        self.findings.problems.push(Problem {
            path: self.path.clone(),
            in_key: true,
            message,
            help: Some(help),
        });
    }

    /// What a message calls the present value.
    fn subject(&self) -> String {
        let key = self.path.iter().rev().find_map(|step| match step {
            Step::Key(key) => Some(key),
            Step::Index(_) => None,
        });
        match (key, self.path.last()) {
            (None, _) => "this".to_owned(),
            (Some(key), Some(Step::Index(_))) => format!("each item of `{key}`"),
            (Some(key), _) => format!("`{key}`"),
        }
    }

    /// Reports that the present value "must be" something that it is not.
    fn expect(&mut self, wanted: &str, found: &Value, help: Option<String>) {
        let subject = self.subject();
        let found = match found {
            Value::Array(items) => format!("a list of {}", items.len()),
            Value::Object(_) => "an object".to_owned(),
            other => other.to_string(),
        };
        self.report(format!("{subject} must be {wanted}, but it is {found}"), help);
    }

    fn within(&mut self, step: Step, visit: impl FnOnce(&mut Self)) {
        self.path.push(step);
        visit(self);
        self.path.pop();
    }

    fn mention(&mut self, target: Option<Target>, text: &str) {
        if let Some(target) = target
            && !text.is_empty()
        {
            self.findings.mentions.push(Mention { path: self.path.clone(), target, text: text.to_owned() });
        }
    }

    fn value(&mut self, value_type: &ValueType, field: Option<&FieldInfo>, value: &mut Value) {
        match (value_type, &mut *value) {
            (ValueType::Any, _)
            | (ValueType::Bool, Value::Bool(_))
            | (ValueType::Optional(_), Value::Null) => {}
            (ValueType::Optional(inner), _) => self.value(inner, field, value),
            (ValueType::TextOr(text, _), Value::String(_)) => self.value(text, field, value),
            (ValueType::TextOr(_, other), Value::Array(_) | Value::Object(_)) => {
                self.value(other, field, value)
            }
            (ValueType::Whole | ValueType::Number, Value::Number(_)) => self.number(value_type, field, value),
            (ValueType::Text, Value::String(text)) => {
                self.mention(field.and_then(|field| field.names).map(Target::Label), text);
                self.mention(field.and_then(|field| field.declares).map(Target::Declaration), text);
            }
            (ValueType::Reference(_), Value::Null) => *value = "".into(),
            (ValueType::Reference(kind), Value::String(text)) => {
                self.mention(Some(Target::Entry(*kind)), text)
            }
            (ValueType::Color, Value::String(text)) if let Some(color) = Color::parse(text) => {
                *value = color.to_value()
            }
            (ValueType::Choice(words), Value::String(text)) => {
                if !words.iter().any(|(word, _)| word == text) {
                    let help = suggest(text, words.iter().map(|&(word, _)| word));
                    self.expect("a known choice", value, Some(help));
                }
            }
            (ValueType::Tuple(inner, length), Value::Array(items)) if items.len() == *length => {
                self.items(inner, field, items)
            }
            (ValueType::List(_), Value::Array(items))
                if let Some(most) = field.and_then(|field| field.most)
                    && items.len() > most =>
            {
                self.expect(&format!("a list of at most {most}"), value, None)
            }
            (ValueType::List(inner), Value::Array(items)) => self.items(inner, field, items),
            (ValueType::Table(inner), Value::Object(map)) => {
                for (key, item) in map {
                    self.within(Step::Key(key.clone()), |checker| checker.value(inner, field, item));
                }
            }
            (ValueType::Record(record), Value::Object(map)) => self.record(record(), map, false),
            (ValueType::Component, Value::Object(map)) => self.component(map),
            (ValueType::ComponentType, Value::String(text)) => self.component_type(text),
            _ => self.expect(&describe(value_type), value, None),
        }
    }

    fn component_type(&mut self, text: &mut String) {
        if let Some(kind) = ComponentKind::parse(text) {
            *text = kind.name().to_owned();
        } else {
            let names = ComponentKind::ALL.iter().map(|kind| kind.name());
            let help = suggest(text.trim_end_matches("Component"), names);
            self.report(format!("there is no component type `{text}`"), Some(help));
        }
    }

    fn number(&mut self, value_type: &ValueType, field: Option<&FieldInfo>, value: &mut Value) {
        let number = value.as_f64().unwrap_or_default();
        let whole = matches!(value_type, ValueType::Whole);
        let widest = [if whole { 0.0 } else { -MAX_NUMBER }, MAX_NUMBER];
        let [low, high] = field.and_then(|field| field.range).unwrap_or(widest);
        if whole && number.fract() != 0.0 {
            self.expect("a whole number", value, None);
        } else if !(low..=high).contains(&number) {
            self.expect(&format!("from {low} to {high}"), value, None);
        } else if number.fract() == 0.0 {
            *value = (number as i64).into();
        }
    }

    fn items(&mut self, value_type: &ValueType, field: Option<&FieldInfo>, items: &mut [Value]) {
        let mut types = BTreeSet::new();
        for (index, item) in items.iter_mut().enumerate() {
            self.within(Step::Index(index), |checker| {
                checker.value(value_type, field, item);
                if matches!(value_type, ValueType::Component)
                    && let Some(name) = item["type"].as_str()
                    && !types.insert(name.to_owned())
                {
                    let help = "an entity has one of each type; put a second on a child".to_owned();
                    checker.report(format!("this list already has a `{name}`"), Some(help));
                }
            });
        }
    }

    fn component(&mut self, map: &mut Map) {
        let Some(name) = map.get_mut("type") else {
            return self.report("a component needs a `type`".to_owned(), None);
        };
        self.within(Step::Key("type".to_owned()), |checker| {
            checker.value(&ValueType::ComponentType, None, name)
        });
        if let Some(kind) = name.as_str().and_then(ComponentKind::parse) {
            self.record(kind.record_info(), map, true);
        }
    }

    fn record(&mut self, record: &RecordInfo, map: &mut Map, is_component: bool) {
        let mut suggested = Vec::new();
        for (key, item) in map.iter_mut() {
            if is_component && key == "type" {
                continue;
            }
            self.within(Step::Key(key.clone()), |checker| {
                match record.authored().find(|field| field.key == key) {
                    Some(field) => checker.value(&field.value_type, Some(field), item),
                    None => {
                        let keys = record.authored().map(|field| field.key);
                        suggested.extend(nearest(key, keys.clone()));
                        let message = format!("`{}` has no key `{key}`", record.name);
                        checker.report_key(message, suggest(key, keys));
                    }
                }
            });
        }
        // A misspelt key has had its error already.
        let given = |field: &&FieldInfo| map.contains_key(field.key) || suggested.contains(&field.key);
        for field in record.authored().filter(|field| field.required && !given(field)) {
            self.report(format!("`{}` needs the key `{}`", record.name, field.key), None);
        }
        let verbs: Vec<_> = record.authored().filter(|field| field.verb).collect();
        if !verbs.is_empty() && verbs.iter().copied().filter(given).count() != 1 {
            let keys = verbs.iter().map(|field| field.key).collect::<Vec<_>>().join(", ");
            self.report(format!("`{}` needs exactly one of: {keys}", record.name), None);
        }
    }
}

fn describe(value_type: &ValueType) -> String {
    match value_type {
        ValueType::Bool => "true or false".to_owned(),
        ValueType::Whole => "a whole number".to_owned(),
        ValueType::Number => "a number".to_owned(),
        ValueType::Text | ValueType::Choice(_) | ValueType::ComponentType => "text in quotes".to_owned(),
        ValueType::Color => "a colour such as \"#ff8800\"".to_owned(),
        ValueType::Reference(kind) => format!("the name of a {kind}"),
        ValueType::Optional(inner) => describe(inner),
        ValueType::TextOr(text, other) => format!("{} or {}", describe(text), describe(other)),
        ValueType::List(_) => "a list".to_owned(),
        ValueType::Tuple(inner, length) if matches!(**inner, ValueType::Number | ValueType::Whole) => {
            format!("a list of {length} numbers")
        }
        ValueType::Tuple(_, length) => format!("a list of {length}"),
        ValueType::Table(_) | ValueType::Record(_) | ValueType::Component | ValueType::Any => {
            "an object".to_owned()
        }
    }
}
