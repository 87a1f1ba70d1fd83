//! The sandbox on the reference Luau VM, through `mlua`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::{Function, Lua, MultiValue, Table, Value, Variadic, VmState};

use crate::{Datum, Host, Limits, ScriptError, maths};

/// The deepest that data may nest, and the most values in it. Both stop tables that hold themselves.
const MAX_DEPTH: usize = 64;
const MAX_VALUES: usize = 1 << 22;
/// What a call to the host costs, in steps.
const HOST_STEPS: u64 = 10;

#[derive(Default)]
struct Budget {
    left: Cell<u64>,
    /// Once it is spent: the script and line where.
    spent_at: RefCell<Option<Option<(String, u32)>>>,
}

/// One VM, with a program's prelude in it.
pub struct Sandbox {
    lua: Lua,
    entry: Function,
    limits: Limits,
    budget: Rc<Budget>,
}

impl From<mlua::Error> for ScriptError {
    fn from(error: mlua::Error) -> Self {
        match error {
            mlua::Error::RuntimeError(text) | mlua::Error::SyntaxError { message: text, .. } => {
                Self::parse(text.lines().next().unwrap_or(""))
            }
            other => Self { place: None, message: other.to_string() },
        }
    }
}

impl Sandbox {
    /// `prelude` is Luau that is given the `core` of `core.luau`, and returns the function that
    /// [`Self::call`] calls.
    pub fn new(prelude: &str, limits: Limits) -> Result<Self, ScriptError> {
        let lua = Lua::new();
        let builtins = maths::FUNCTIONS.map(|(name, _)| format!("math.{name}"));
        lua.set_compiler(mlua::chunk::Compiler::new().set_disabled_builtins(builtins));
        let (natives, table) = (lua.create_table()?, lua.create_table()?);
        for (name, function) in maths::FUNCTIONS {
            table.set(name, lua.create_function(move |_, (a, b)| Ok(function(a, b)))?)?;
        }
        natives.set("maths", table)?;
        let compile = |lua: &Lua, (name, source, environment): (String, String, Table)| {
            let chunk = lua
                .load(source)
                .set_name(format!("={name}"))
                .set_mode(mlua::chunk::ChunkMode::Text)
                .set_environment(environment);
            Ok(chunk.into_function().map_or_else(
                |error| (None, Some(ScriptError::from(error).to_string())),
                |function| (Some(function), None),
            ))
        };
        natives.set("compile", lua.create_function(compile)?)?;
        let entry = lua.load(include_str!("core.luau")).set_name("=[core]").call((natives, prelude))?;
        lua.sandbox(true)?;
        lua.set_memory_limit(limits.memory)?;
        let budget = Rc::new(Budget::default());
        let counted = budget.clone();
        lua.set_interrupt(move |lua| match counted.left.get().checked_sub(1) {
            Some(left) => {
                counted.left.set(left);
                Ok(VmState::Continue)
            }
            // From now on every step fails, so no `pcall` or coroutine can go on.
            None => {
                counted.spent_at.borrow_mut().get_or_insert_with(|| user_line(lua));
                Err(mlua::Error::runtime("out of steps"))
            }
        });
        Ok(Self { lua, entry, limits, budget })
    }

    /// Calls the prelude's function, with a fresh step budget.
    pub fn call(&self, arguments: Vec<Datum>, host: &mut dyn Host) -> Result<Datum, ScriptError> {
        let (lua, budget) = (&self.lua, &self.budget);
        budget.left.set(self.limits.steps);
        let result = lua.scope(|scope| {
            let call_host =
                scope.create_function_mut(|lua, (name, values): (mlua::BorrowedStr, Variadic<Value>)| {
                    budget.left.set(budget.left.get().saturating_sub(HOST_STEPS));
                    let arguments =
                        values.iter().map(|value| export(value, 0, &mut 0)).collect::<Result<_, _>>();
                    match arguments.and_then(|arguments| host.call(&name, arguments)) {
                        Ok(datum) => Ok((import(lua, datum)?, None)),
                        Err(problem) => Ok((Value::Nil, Some(problem))),
                    }
                })?;
            let values = [Ok(Value::Function(call_host))]
                .into_iter()
                .chain(arguments.into_iter().map(|datum| import(lua, datum)));
            self.entry.call::<(bool, Value)>(values.collect::<mlua::Result<MultiValue>>()?)
        });
        let outcome = match (budget.spent_at.take(), result) {
            (Some(place), _) => Err(ScriptError {
                place,
                message: format!(
                    "it ran past its budget of {} steps; is there an endless loop?",
                    self.limits.steps
                ),
            }),
            (None, Ok((true, value))) => {
                export(&value, 0, &mut 0).map_err(|message| ScriptError { place: None, message })
            }
            (None, Ok((false, problem))) => Err(ScriptError::parse(
                &problem.as_string().map(|text| text.to_string_lossy()).unwrap_or_default(),
            )),
            (None, Err(error)) => Err(error.into()),
        };
        outcome.inspect_err(|_| drop(lua.gc_collect()))
    }
}

/// The innermost line of a user's script. Our own chunks have names in brackets.
fn user_line(lua: &Lua) -> Option<(String, u32)> {
    let frames = (0..200).map_while(|level| {
        lua.inspect_stack(level, |frame| {
            Some((frame.source().short_src?.into_owned(), frame.current_line()? as u32))
        })
    });
    frames.flatten().find(|(script, _)| !script.starts_with('['))
}

fn import(lua: &Lua, datum: Datum) -> mlua::Result<Value> {
    Ok(match datum {
        Datum::Nil => Value::Nil,
        Datum::Bool(flag) => Value::Boolean(flag),
        Datum::Number(number) => Value::Number(number),
        Datum::Vector([x, y, z]) => Value::Vector(mlua::Vector::new(x, y, z)),
        Datum::Text(text) => Value::String(lua.create_string(text)?),
        Datum::Buffer(bytes) => Value::Buffer(lua.create_buffer(bytes)?),
        Datum::List(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            items
                .into_iter()
                .zip(1..)
                .try_for_each(|(item, index)| table.raw_set(index, import(lua, item)?))?;
            Value::Table(table)
        }
        Datum::Map(fields) => {
            let table = lua.create_table_with_capacity(0, fields.len())?;
            fields.into_iter().try_for_each(|(key, item)| table.raw_set(key, import(lua, item)?))?;
            Value::Table(table)
        }
    })
}

fn export(value: &Value, depth: usize, values: &mut usize) -> Result<Datum, String> {
    *values += 1
        + value.as_string().map_or(0, |text| text.as_bytes().len() / 16)
        + value.as_buffer().map_or(0, |buffer| buffer.len() / 16);
    if depth > MAX_DEPTH || *values > MAX_VALUES {
        return Err(format!(
            "tables nest deeper than {MAX_DEPTH} or hold more than {MAX_VALUES} values; does one hold itself?"
        ));
    }
    Ok(match value {
        Value::Nil => Datum::Nil,
        Value::Boolean(flag) => Datum::Bool(*flag),
        Value::Integer(number) => Datum::Number(*number as f64),
        Value::Number(number) => Datum::Number(*number),
        Value::Vector(vector) => Datum::Vector([vector.x(), vector.y(), vector.z()]),
        Value::String(text) => Datum::Text(text.to_string_lossy()),
        Value::Buffer(buffer) => Datum::Buffer(buffer.to_vec()),
        Value::Table(table) => {
            let pairs = table.pairs::<Value, Value>().map(|pair| {
                let (key, item) = pair.map_err(|error| error.to_string())?;
                Ok((export(&key, depth + 1, values)?, export(&item, depth + 1, values)?))
            });
            Datum::from_pairs(pairs.collect::<Result<_, String>>()?)?
        }
        other => return Err(format!("a {} is not plain data", other.type_name())),
    })
}
