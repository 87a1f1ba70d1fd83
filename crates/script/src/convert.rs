//! Data into and out of a VM, paid for value by value. A table that is reached twice is copied twice, so a
//! few tables in the VM can stand for a great many outside it.

use crate::datum::Datum;
use crate::error::{CallError, DataError, Exceeded, ScriptError};
use crate::meter::Meter;

/// The deepest that data may nest, and the most values in it. Both stop tables that hold themselves.
const MAX_DEPTH: usize = 32;
const MAX_VALUES: usize = 1 << 22;
/// A string or a buffer counts as a value for every so many bytes.
const BYTES_PER_VALUE: usize = 16;
/// Steps of work for a value. On the way out they cover the host's checks of it too.
const EXPORT_STEPS: u64 = 10;
const IMPORT_STEPS: u64 = 5;

/// The values that leave the VM in one call.
pub struct Export<'a> {
    meter: &'a Meter,
    values: usize,
}

impl<'a> Export<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        Self { meter, values: 0 }
    }

    /// Pays for a value that is `depth` tables deep, with `bytes` of text or buffer.
    pub fn pay_for_value(&mut self, depth: usize, bytes: usize) -> Result<(), CallError> {
        let bulk = bytes / BYTES_PER_VALUE;
        self.values += 1 + bulk;
        if depth > MAX_DEPTH || self.values > MAX_VALUES {
            return Err(DataError::TooLarge { depth: MAX_DEPTH, values: MAX_VALUES }.into());
        }
        self.meter.charge(EXPORT_STEPS + bulk as u64)?;
        Ok(self.meter.reserve(size_of::<Datum>() + bytes)?)
    }

    pub fn table(&mut self, pairs: Vec<(Datum, Datum)>) -> Result<Datum, CallError> {
        if let Some((Datum::Text(_), _)) = pairs.first() {
            self.meter.charge(EXPORT_STEPS)?;
            self.meter.reserve(Datum::MAP_BYTES)?;
        }
        Ok(Datum::from_pairs(pairs)?)
    }
}

/// Pays for the values of a table that enters the VM. Their memory is paid for as it is allocated.
pub fn pay_for_import(meter: &Meter, values: usize) -> Result<(), Exceeded> {
    meter.charge(values as u64 * IMPORT_STEPS)
}

/// What `xpcall` returned, as a result.
pub fn outcome(is_ok: bool, returned: Result<Datum, CallError>) -> Result<Datum, ScriptError> {
    match returned? {
        datum if is_ok => Ok(datum),
        Datum::Text(text) => Err(ScriptError::parse(&text)),
        _ => Err("it failed without saying why".to_owned().into()),
    }
}

/// The two VMs' types have the same shape, so one text serves both.
macro_rules! conversions {
    ($lua:ty, $value:ty, $result:ty, $vector:path) => {
        impl From<Error> for ScriptError {
            fn from(error: Error) -> Self {
                match error {
                    Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => {
                        Self::parse(text.lines().next().unwrap_or(""))
                    }
                    other => Self::from(other.to_string()),
                }
            }
        }

        fn import<'lua>(lua: $lua, datum: Datum, meter: &Meter) -> $result {
            import_value(lua, datum, meter).inspect_err(|error| {
                if matches!(error, Error::MemoryError(_)) {
                    meter.stop_for_memory();
                }
            })
        }

        fn import_value<'lua>(lua: $lua, datum: Datum, meter: &Meter) -> $result {
            let pay = |values| {
                $crate::convert::pay_for_import(meter, values)
                    .map_err(|exceeded| Error::runtime(exceeded.to_string()))
            };
            Ok(match datum {
                Datum::Nil => Value::Nil,
                Datum::Bool(flag) => Value::Boolean(flag),
                Datum::Number(number) => Value::Number(number),
                Datum::Vector([x, y, z]) => Value::Vector($vector(x, y, z)),
                Datum::Text(text) => {
                    // A string that the VM has already is copied and hashed, but not allocated.
                    meter.charge_allocation(text.len());
                    Value::String(lua.create_string(text)?)
                }
                Datum::Buffer(bytes) => Value::Buffer(lua.create_buffer(bytes)?),
                Datum::List(items) => {
                    pay(items.len())?;
                    let table = lua.create_table_with_capacity(items.len(), 0)?;
                    for (item, index) in items.into_iter().zip(1..) {
                        table.raw_set(f64::from(index), import_value(lua, item, meter)?)?;
                    }
                    Value::Table(table)
                }
                Datum::Map(fields) => {
                    pay(2 * fields.len())?;
                    let table = lua.create_table_with_capacity(0, fields.len())?;
                    for (key, item) in fields {
                        table.raw_set(key, import_value(lua, item, meter)?)?;
                    }
                    Value::Table(table)
                }
            })
        }

        fn export(value: &$value, depth: usize, call: &mut Export) -> Result<Datum, CallError> {
            let bytes = match value {
                Value::String(text) => text.as_bytes().len(),
                Value::Buffer(buffer) => buffer.len(),
                _ => 0,
            };
            call.pay_for_value(depth, bytes)?;
            Ok(match value {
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
                    let mut pairs = Vec::new();
                    for pair in table.pairs::<$value, $value>() {
                        let (key, item) = pair.map_err(CallError::refused)?;
                        pairs.push((export(&key, depth + 1, call)?, export(&item, depth + 1, call)?));
                    }
                    call.table(pairs)?
                }
                other => return Err($crate::error::DataError::NotPlain(other.type_name()).into()),
            })
        }

        /// A script's call to the program.
        fn call_host<'lua>(
            lua: $lua,
            host: &mut dyn Host,
            name: &str,
            values: &[$value],
            meter: &Meter,
        ) -> Result<Datum, CallError> {
            meter.begin_host_call();
            if let ("[fill]" | "[store]" | "[bulk]", [Value::String(subject), rest @ ..]) = (name, values) {
                let subject = String::from_utf8_lossy(&subject.as_bytes()[..]).into_owned();
                match (name, rest) {
                    ("[fill]", [Value::Buffer(buffer)]) => {
                        with_bytes(lua, buffer, |bytes| host.fill(&subject, bytes, meter))?
                    }
                    ("[store]", [Value::Buffer(buffer)]) => {
                        with_bytes(lua, buffer, |bytes| host.store(&subject, bytes, meter))?
                    }
                    ("[bulk]", _) => call_bulk(&subject, rest, meter)?,
                    _ => return Err(CallError::UnknownFunction),
                }
                return Ok(Datum::Nil);
            }
            let mut call = Export::new(meter);
            let arguments = values.iter().map(|value| export(value, 0, &mut call));
            host.call(name, arguments.collect::<Result<_, _>>()?, meter)
        }

        fn call_bulk(name: &str, values: &[$value], meter: &Meter) -> Result<(), CallError> {
            use $crate::bulk::Given;
            let mut arguments = Vec::new();
            for value in values {
                arguments.push(match value {
                    Value::Integer(number) => Given::Number(*number as f64),
                    Value::Number(number) => Given::Number(*number),
                    Value::Vector(vector) => Given::Vector([vector.x(), vector.y(), vector.z()]),
                    Value::Buffer(buffer) => Given::Buffer { cursor: cursor(buffer)?, bytes: buffer.len() },
                    other => Given::Other(other.type_name()),
                });
            }
            $crate::bulk::call(name, arguments, meter)
                .map_err(|error| CallError::Refused(format!("bulk.{name}: {error}")))
        }
    };
}
pub(crate) use conversions;
