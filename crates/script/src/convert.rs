//! Data into and out of a VM. The two VMs' value types have the same shape, so one text serves both.

macro_rules! conversions {
    ($lua:ty, $value:ty, $result:ty, $vector:path) => {
        fn import<'lua>(lua: $lua, datum: Datum) -> $result {
            Ok(match datum {
                Datum::Nil => Value::Nil,
                Datum::Bool(flag) => Value::Boolean(flag),
                Datum::Number(number) => Value::Number(number),
                Datum::Vector([x, y, z]) => Value::Vector($vector(x, y, z)),
                Datum::Text(text) => Value::String(lua.create_string(text)?),
                Datum::Buffer(bytes) => Value::Buffer(lua.create_buffer(bytes)?),
                Datum::List(items) => {
                    let table = lua.create_table_with_capacity(items.len(), 0)?;
                    items
                        .into_iter()
                        .zip(1..)
                        .try_for_each(|(item, index)| table.raw_set(f64::from(index), import(lua, item)?))?;
                    Value::Table(table)
                }
                Datum::Map(fields) => {
                    let table = lua.create_table_with_capacity(0, fields.len())?;
                    fields.into_iter().try_for_each(|(key, item)| table.raw_set(key, import(lua, item)?))?;
                    Value::Table(table)
                }
            })
        }

        fn export(value: &$value, depth: usize, values: &mut usize) -> Result<Datum, String> {
            let datum = match value {
                Value::Nil => Datum::Nil,
                Value::Boolean(flag) => Datum::Bool(*flag),
                Value::Integer(number) => Datum::Number(*number as f64),
                Value::Number(number) => Datum::Number(*number),
                Value::Vector(vector) => Datum::Vector([vector.x(), vector.y(), vector.z()]),
                Value::String(text) => {
                    Datum::Text(String::from_utf8_lossy(&text.as_bytes()[..]).into_owned())
                }
                Value::Buffer(buffer) => Datum::Buffer(buffer.to_vec()),
                Value::Table(table) => {
                    $crate::budget::count_value(values, depth, 0)?;
                    let pairs = table.pairs::<$value, $value>().map(|pair| {
                        let (key, item) = pair.map_err(|error| error.to_string())?;
                        Ok((export(&key, depth + 1, values)?, export(&item, depth + 1, values)?))
                    });
                    return Datum::from_pairs(pairs.collect::<Result<_, String>>()?);
                }
                other => return Err(format!("a {} is not plain data", other.type_name())),
            };
            $crate::budget::count_value(values, depth, datum.bulk()).map(|()| datum)
        }
    };
}
pub(crate) use conversions;
