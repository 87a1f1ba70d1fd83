//! The rows of a table as an X-macro. Each field is one argument, with any braces hidden in a macro.

use voxcade_pack::{TableRow, TableValue};

use super::types::Types;
use crate::codegen::literal::c_string;
use crate::codegen::module::{Record, Type};

pub fn row_list(types: &Types, index: usize) -> String {
    let table = &types.module.tables[index];
    let mut text = format!("\n#define {}(X)", types.row_lists[index]);
    for (key, row) in table.keys.iter().zip(table.table.rows()) {
        let key = types.enumerator(&Type::Key(index), &key.name).unwrap_or_default();
        text += &format!(" \\\n    X({key}, {})", fields(types, &types.module.records[table.row], row));
    }
    text + "\n"
}

fn fields(types: &Types, record: &Record, row: TableRow) -> String {
    let values = record.fields.iter().zip(row.iter());
    let values: Vec<_> =
        values.map(|(field, (_, value))| initializer(types, &field.field_type, value)).collect();
    values.join(", ")
}

fn initializer(types: &Types, field_type: &Type, value: TableValue) -> String {
    match (field_type, value) {
        (Type::Optional(inner), TableValue::Null) if **inner == Type::Text => "NULL".to_owned(),
        (Type::Optional(inner), _) if **inner == Type::Text => initializer(types, inner, value),
        (_, TableValue::Null) => "VX_BRACED(.has_value = false)".to_owned(),
        (Type::Optional(inner), _) => format!("VX_BRACED(true, {})", initializer(types, inner, value)),
        (Type::Enum(_) | Type::Key(_), _) => {
            // Only a pack that voxbake did not write can lack it.
            types.enumerator(field_type, &value.to_string()).unwrap_or("-1").to_owned()
        }
        (Type::Record(index), TableValue::Record(record)) => {
            format!("VX_BRACED({})", fields(types, &types.module.records[*index], record))
        }
        (Type::List(item), TableValue::List(items)) => {
            let items: Vec<_> = items.iter().map(|value| initializer(types, item, value)).collect();
            if items.is_empty() {
                return "VX_BRACED(NULL, 0)".to_owned();
            }
            format!("VX_LIST({}, {}, {})", types.name(item), items.len(), items.join(", "))
        }
        (_, TableValue::Vector(numbers)) => {
            let numbers: Vec<_> = numbers.iter().map(|number| number.to_string()).collect();
            format!("VX_BRACED({})", numbers.join(", "))
        }
        (_, TableValue::Color([red, green, blue, opacity])) => {
            format!("VX_BRACED({red}, {green}, {blue}, {opacity})")
        }
        (_, TableValue::Text(text)) => c_string(text),
        _ => value.to_string(),
    }
}
