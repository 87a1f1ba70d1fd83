//! The rows of a user's table, as scripts see them.

use std::collections::{BTreeMap, HashMap, HashSet};

use voxcade_pack::{Table, TableRow, TableValue};

use crate::datum::Datum;
use crate::error::CallError;
use crate::meter::Meter;

type Fields = BTreeMap<String, Datum>;

/// What `world.table` is made from: the name of the key field, and the rows. `layers` holds the table of
/// each pack that has it, the base's first.
pub fn table_datum(layers: &[Table], meter: &Meter) -> Result<Datum, CallError> {
    let Some(last) = layers.last() else { return Ok(Datum::Nil) };
    let key = &last.schema().key_field().name;
    let can_be_patched =
        |pair: &[Table]| pair[1].patched_rows().is_some() && pair[0].schema().key_field().name == *key;
    let first = layers.windows(2).rposition(|pair| !can_be_patched(pair)).map_or(0, |index| index + 1);

    let mut rows = Vec::new();
    for row in layers[first].rows() {
        rows.push(fields(row, meter)?);
    }
    if first + 1 < layers.len() {
        let mut indices = layers[first].keys().map(|key| key.to_string()).zip(0..).collect();
        for layer in &layers[first + 1..] {
            patch(&mut rows, &mut indices, layer, meter)?;
        }
    }
    Ok(Datum::List(vec![key.as_str().into(), Datum::List(rows.into_iter().map(Datum::Map).collect())]))
}

/// Lays a mod's own rows over those before it. Its other rows are its base's as that was when the mod was
/// baked, so they only give the fields that the mod has added.
fn patch(
    rows: &mut Vec<Fields>,
    indices: &mut HashMap<String, usize>,
    layer: &Table,
    meter: &Meter,
) -> Result<(), CallError> {
    let key_name = &layer.schema().key_field().name;
    let own_keys = layer.patched_rows().into_iter().flatten().filter_map(|row| row.get(key_name));
    let own_keys: HashSet<String> = own_keys.map(|key| key.to_string()).collect();
    for (key, row) in layer.keys().map(|key| key.to_string()).zip(layer.rows()) {
        let given = fields(row, meter)?;
        match (indices.get(&key), own_keys.contains(&key)) {
            (Some(&index), true) => rows[index].extend(given),
            (Some(&index), false) => {
                for (name, value) in given {
                    rows[index].entry(name).or_insert(value);
                }
            }
            (None, true) => {
                indices.insert(key, rows.len());
                rows.push(given);
            }
            (None, false) => {}
        }
    }
    Ok(())
}

fn fields(row: TableRow, meter: &Meter) -> Result<Fields, CallError> {
    meter.reserve(Datum::MAP_BYTES)?;
    let mut fields = Fields::new();
    for (name, value) in row.iter() {
        meter.reserve(name.len())?;
        fields.insert(name.to_owned(), datum(value, meter)?);
    }
    Ok(fields)
}

fn datum(value: TableValue, meter: &Meter) -> Result<Datum, CallError> {
    meter.reserve(size_of::<Datum>() + value.as_str().map_or(0, str::len))?;
    Ok(match value {
        TableValue::Null => Datum::Nil,
        TableValue::Bool(flag) => Datum::Bool(flag),
        TableValue::Int(number) => Datum::Number(number as f64),
        TableValue::Float(number) => Datum::Number(number),
        TableValue::Vector(numbers) if numbers.iter().len() == 3 => {
            let mut numbers = numbers.iter().filter_map(TableValue::as_f64);
            Datum::Vector(std::array::from_fn(|_| numbers.next().unwrap_or_default() as f32))
        }
        TableValue::Vector(items) | TableValue::List(items) => {
            Datum::List(items.iter().map(|item| datum(item, meter)).collect::<Result<_, _>>()?)
        }
        TableValue::Record(record) => Datum::Map(fields(record, meter)?),
        text => Datum::Text(text.to_string()),
    })
}
