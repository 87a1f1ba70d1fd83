//! The sandbox on the reference Luau VM, through `mlua`. On x86-64 and AArch64 it compiles to machine code.

use std::io::{Read, Write};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{BorrowedStr, Buffer, Error, Function, Lua, MultiValue, Table, Value, Variadic, VmState};

use crate::convert::{Export, conversions, outcome};
use crate::datum::Datum;
use crate::error::{CallError, ScriptError};
use crate::host::Host;
use crate::meter::{Limits, Meter};
use crate::raw::with_bytes;
use crate::{BULK_SIGNATURES, maths, raw};

conversions!(&'lua Lua, Value, mlua::Result<Value>, mlua::Vector::new);

/// One VM, with a program's prelude in it.
pub struct Sandbox {
    lua: Lua,
    entry: Function,
    meter: Rc<Meter>,
}

fn cursor(buffer: &Buffer) -> Result<impl Read + Write, CallError> {
    Ok(buffer.clone().cursor())
}

/// The function, or else what is wrong with its source.
fn compile(
    lua: &Lua,
    (name, source, environment): (String, String, Table),
) -> mlua::Result<(Option<Function>, Option<String>)> {
    environment.set_safeenv(true);
    // Our `math` is not built in, so each call of it would be looked up by name.
    if environment != lua.globals() {
        let maths = environment.raw_get::<Table>("math").ok().filter(Table::is_readonly);
        lua.globals().raw_set("math", maths)?;
    }
    let chunk =
        lua.load(source).set_name(format!("={name}")).set_mode(ChunkMode::Text).set_environment(environment);
    Ok(match chunk.into_function() {
        Ok(function) => (Some(function), None),
        Err(error) => (None, Some(ScriptError::from(error).to_string())),
    })
}

/// The `Natives` of `core.luau`.
fn natives(lua: &Lua) -> mlua::Result<Table> {
    let natives = lua.create_table()?;
    natives.set("maths", raw::maths(lua)?)?;
    let parts = lua.create_table()?;
    for (name, part) in maths::parts() {
        parts.set(name, lua.create_function(move |_, (a, b, c)| Ok(part(a, b, c)))?)?;
    }
    natives.set("parts", parts)?;
    natives.set("bulk", lua.create_sequence_from(BULK_SIGNATURES.iter().map(|function| function.name))?)?;
    natives.set("compile", lua.create_function(compile)?)?;
    natives.set("charge", raw::library_charger(lua)?)?;
    natives.set("upvalue", raw::upvalue_reader(lua)?)?;
    Ok(natives)
}

impl Sandbox {
    /// `prelude` is Luau that is given the `core` of `core.luau`, and returns the function that
    /// [`Self::call`] calls.
    pub fn new(prelude: &str, limits: Limits) -> Result<Self, ScriptError> {
        let lua = Lua::new();
        lua.set_compiler(Compiler::new().set_debug_level(2).set_disabled_builtins(maths::builtins()));
        // `mlua` knows it only if it has compiled Luau itself.
        if let Some(version) = option_env!("LUAU_VERSION") {
            lua.globals().set("_VERSION", format!("Luau {version}"))?;
        }
        let core = lua.load(include_str!("core.luau")).set_name("=[core]");
        let entry = core.call((natives(&lua)?, prelude))?;
        lua.sandbox(true)?;
        // Loading binds a script's names to whatever it finds here, before the script's own globals.
        lua.globals().set_metatable(None)?;
        lua.set_memory_limit(limits.memory)?;
        let meter = Rc::new(Meter::new(limits));
        let stopped = meter.clone();
        lua.set_interrupt(move |lua| -> mlua::Result<VmState> {
            stopped.note_place(|level| {
                lua.inspect_stack(level, |frame| {
                    Some((frame.source().short_src?.into_owned(), frame.current_line()? as u32))
                })
            });
            Err(Error::runtime("out of steps"))
        });
        raw::install_metering(&lua)?;
        Ok(Self { lua, entry, meter })
    }

    /// From now on, a call ends soon after any thread sets `flag`.
    pub fn cancel_by(&self, flag: Arc<AtomicBool>) {
        self.meter.cancelled.replace(flag);
    }

    /// Calls the prelude's function, with the whole of its limits.
    pub fn call(&self, arguments: Vec<Datum>, host: &mut dyn Host) -> Result<Datum, ScriptError> {
        let meter = &*self.meter;
        meter.start();
        let _metering = raw::Metering::against(&self.meter);
        let returned = self.lua.scope(|scope| {
            let host = scope.create_function_mut(|lua, (name, values): (BorrowedStr, Variadic<Value>)| {
                match call_host(lua, host, &name, &values, meter) {
                    Ok(datum) => Ok((import(lua, datum, meter)?, None)),
                    Err(problem) => Ok((Value::Nil, Some(problem.to_string()))),
                }
            })?;
            let mut values = MultiValue::new();
            values.push_back(Value::Function(host));
            for datum in arguments {
                values.push_back(import(&self.lua, datum, meter)?);
            }
            self.entry.call::<(bool, Value)>(values)
        });
        let result = match returned {
            Ok((is_ok, value)) => outcome(is_ok, export(&value, 0, &mut Export::new(meter))),
            Err(error) => Err(error.into()),
        };
        let result = meter.finish(result);
        if result.is_err() {
            self.lua.gc_collect().ok();
        }
        result
    }
}
