//! Changes to JSON, steered by a fuzzer's bytes. They know the declarations, so most get past the checks.

use std::sync::LazyLock;

use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, Field, MAX_NUMBER, RecordInfo, ValueType};

const MOST_CHANGES: usize = 4;

/// The bytes that are left to choose with.
pub struct Choices<'a>(&'a [u8]);

impl<'a> Choices<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// Makes a few changes, or as many as the bytes last for.
    pub fn change(&mut self, mut change: impl FnMut(&mut Self)) {
        for _ in 0..MOST_CHANGES {
            if !self.0.is_empty() {
                change(self);
            }
        }
    }

    /// A number below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        let width = if count > 256 { 2 } else { 1 };
        let bytes = (0..width).map(|_| self.0.split_off_first().map_or(0, |&byte| usize::from(byte)));
        bytes.fold(0, |number, byte| number << 8 | byte) % count.max(1)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }
}

static RECORDS: LazyLock<Vec<&RecordInfo>> = LazyLock::new(|| {
    fn gather(value_type: &ValueType, records: &mut Vec<&'static RecordInfo>) {
        match value_type {
            ValueType::Optional(inner) | ValueType::List(inner) | ValueType::Table(inner) => {
                gather(inner, records)
            }
            ValueType::Record(record) if !records.iter().any(|&known| std::ptr::eq(known, record())) => {
                records.push(record());
                for field in &record().fields {
                    gather(&field.value_type, records);
                }
            }
            _ => {}
        }
    }
    let mut records: Vec<_> = ComponentKind::ALL.iter().map(|kind| kind.record_info()).collect();
    let fields = records.clone().into_iter().flat_map(|record| &record.fields);
    for field in fields {
        gather(&field.value_type, &mut records);
    }
    let roots = [
        pipeline::Definitions::value_type,
        pipeline::Manifest::value_type,
        voxcade_sim::Progress::value_type,
    ];
    for root in roots {
        gather(&root(), &mut records);
    }
    records
});

/// Counts the values, and lists every piece of text.
fn survey(value: &Value, words: &mut Vec<String>) -> usize {
    let inner = match value {
        Value::Array(items) => items.iter().map(|item| survey(item, words)).sum(),
        Value::Object(fields) => fields.values().map(|item| survey(item, words)).sum(),
        Value::String(text) => {
            words.push(text.clone());
            0
        }
        _ => 0,
    };
    1 + inner
}

/// The value that comes after `skipped` others, in the order that they are written.
fn nth<'a>(value: &'a mut Value, skipped: &mut usize) -> Option<&'a mut Value> {
    if *skipped == 0 {
        return Some(value);
    }
    *skipped -= 1;
    match value {
        Value::Array(items) => items.iter_mut().find_map(|item| nth(item, skipped)),
        Value::Object(fields) => fields.values_mut().find_map(|item| nth(item, skipped)),
        _ => None,
    }
}

/// Makes one change somewhere in `root`.
pub fn edit(root: &mut Value, choices: &mut Choices) {
    let mut words = ["", "../x", "é\n\u{1b}"].map(String::from).to_vec();
    let count = survey(root, &mut words);
    let value = nth(root, &mut choices.below(count)).unwrap();
    let mut mutator = Mutator { choices, words: &words };
    match (mutator.choices.below(8), &mut *value) {
        (0, _) => {
            *value = mutator.choices.pick(&[json!(null), json!([]), json!({}), json!(0), json!("")]).unwrap()
        }
        (1, Value::Object(fields)) => {
            let doomed = mutator.choices.pick(&Vec::from_iter(fields.keys().cloned()));
            fields.retain(|key, _| Some(key) != doomed.as_ref());
        }
        (_, Value::Object(_)) => mutator.set_field(value),
        (1..4, Value::Array(items)) => items.extend(mutator.choices.pick(items)),
        (4, Value::Array(items)) => items.reverse(),
        (_, Value::Array(items)) if !items.is_empty() => {
            let index = mutator.choices.below(items.len());
            items.remove(index);
        }
        (_, Value::Number(number)) if number.is_f64() => *value = mutator.any(&ValueType::Number, None),
        (_, Value::Number(_)) => *value = mutator.any(&ValueType::Whole, None),
        (_, Value::Bool(flag)) => *flag = !*flag,
        _ => *value = mutator.any(&ValueType::Text, None),
    }
}

struct Mutator<'a, 'b> {
    choices: &'a mut Choices<'b>,
    words: &'a [String],
}

impl Mutator<'_, '_> {
    /// Sets a field of some record that `object` could be.
    fn set_field(&mut self, object: &mut Value) {
        let has = |record: &RecordInfo, key: &str| record.fields.iter().any(|field| field.key == key);
        let fits = |record: &&RecordInfo| match object["type"].as_str() {
            Some(name) => record.name == name,
            None => object.as_object().unwrap().keys().all(|key| has(record, key)),
        };
        let records: Vec<_> = RECORDS.iter().copied().filter(fits).collect();
        let fields = self.choices.pick(&records).map_or(&[][..], |record| &record.fields);
        if let Some(field) = fields.get(self.choices.below(fields.len())) {
            object[field.key] = self.any(&field.value_type, field.range);
        }
    }

    /// A value of this type. Numbers are at the ends of their range, or far past them.
    fn any(&mut self, value_type: &ValueType, range: Option<[f64; 2]>) -> Value {
        let [low, high] = range.unwrap_or([-MAX_NUMBER, MAX_NUMBER]);
        match value_type {
            ValueType::Bool => json!(self.choices.below(2) == 0),
            ValueType::Whole => {
                let wholes = [0, 1, 2, 7, 256, high as u64, i32::MAX as u64, u32::MAX.into(), u64::MAX];
                json!(self.choices.pick(&wholes))
            }
            ValueType::Number => {
                json!(self.choices.pick(&[low, high, 0.0, 1e-40, 0.5, -1.0, 3.0, 1e12, -1e12]))
            }
            ValueType::Text | ValueType::Reference(_) | ValueType::Any => {
                json!(self.choices.pick(self.words))
            }
            ValueType::Color => json!("#00000000"),
            ValueType::Choice(words) => json!(self.choices.pick(words).map(|word| word.0)),
            ValueType::Optional(inner) | ValueType::TextOr(_, inner) => self.any(inner, range),
            ValueType::List(inner) => (0..self.choices.below(4)).map(|_| self.any(inner, range)).collect(),
            ValueType::Tuple(inner, length) => (0..*length).map(|_| self.any(inner, range)).collect(),
            ValueType::Table(inner) => {
                json!({self.choices.pick(self.words).unwrap(): self.any(inner, range)})
            }
            ValueType::Record(record) => {
                let chosen = self.choices.below(record().fields.len());
                let fields = record().fields.iter().enumerate();
                let given = fields.filter(|(index, field)| field.required || *index == chosen);
                given.map(|(_, field)| (field.key, self.any(&field.value_type, field.range))).collect()
            }
            ValueType::ComponentType => json!(self.choices.pick(ComponentKind::ALL).map(ComponentKind::name)),
            ValueType::Component => {
                let mut component = json!({"type": self.any(&ValueType::ComponentType, None)});
                self.set_field(&mut component);
                component
            }
        }
    }
}
