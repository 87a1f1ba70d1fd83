//! The sandbox on the `luau` crate, which is plain Rust and so builds for the browser.
//!
//! It cannot read upvalues, so it does not notice a script that changes one.

use std::io::{Read, Write};
use std::rc::Rc;

use luau::{
    Buffer, Compiler, Error, Function, InterruptAction, InterruptHooks, Lua, LuaRef, MultiValue, RegistryKey,
    Table, Value,
};

use crate::allocator::MeteredAllocator;
use crate::convert::{Export, conversions, outcome};
use crate::datum::Datum;
use crate::error::{CallError, Place, ScriptError};
use crate::host::Host;
use crate::meter::{Limits, Meter};
use crate::{BULK_SIGNATURES, maths};

conversions!(LuaRef<'lua>, Value<'_>, luau::Result<Value<'lua>>, luau::Vector::new);

/// One VM, with a program's prelude in it.
pub struct Sandbox {
    entry: RegistryKey,
    lua: Lua,
    meter: Rc<Meter>,
}

fn cursor(buffer: &Buffer) -> Result<impl Read + Write, CallError> {
    Ok(buffer.try_clone().map_err(CallError::refused)?.cursor())
}

/// This VM does not lend a buffer's bytes, so `work` gets a copy that is then written back.
fn with_bytes(
    _: LuaRef,
    buffer: &Buffer,
    work: impl FnOnce(&mut [u8]) -> Result<(), CallError>,
) -> Result<(), CallError> {
    let mut bytes = buffer.to_vec();
    work(&mut bytes)?;
    buffer.write_bytes(0, bytes);
    Ok(())
}

fn place(frame: &luau::StackInfo) -> Place {
    Some((frame.short_source().to_string(), frame.current_line()? as u32))
}

/// The `Natives` of `core.luau`.
fn natives(lua: &Lua, meter: Rc<Meter>) -> luau::Result<Table<'_>> {
    let functions = lua.create_table()?;
    for (name, function) in maths::FUNCTIONS {
        let native = lua.create_function(move |_, mut arguments| {
            let result = function(arguments.next()?, arguments.next()?);
            arguments.finish(result)
        })?;
        functions.set(name, native)?;
    }
    let parts = lua.create_table()?;
    for (name, part) in maths::parts() {
        let native = lua.create_function(move |_, mut arguments| {
            let result = part(arguments.next()?, arguments.next()?, arguments.next()?);
            arguments.finish(result)
        })?;
        parts.set(name, native)?;
    }
    let compile = lua.create_function(|lua, mut arguments| {
        let name: String = arguments.next()?;
        let source: String = arguments.next()?;
        let environment: Table = arguments.next()?;
        environment.set_safe_env(true);
        match lua.load(source).set_name(format!("={name}")).set_environment(environment).into_function() {
            Ok(function) => arguments.finish(function),
            Err(error) => arguments.finish((Value::Nil, ScriptError::from(error).to_string())),
        }
    })?;
    let charge = lua.create_function(move |_, mut arguments| {
        meter.charge_library_call(arguments.next()?, arguments.next()?);
        arguments.finish(())
    })?;
    let natives = lua.create_table()?;
    natives.set("maths", functions)?;
    natives.set("parts", parts)?;
    natives.set("bulk", lua.create_sequence_from(BULK_SIGNATURES.iter().map(|function| function.name))?)?;
    natives.set("compile", compile)?;
    natives.set("charge", charge)?;
    Ok(natives)
}

fn load_core(lua: &Lua, prelude: &str, meter: Rc<Meter>) -> luau::Result<RegistryKey> {
    lua.set_compiler(Compiler::new().set_disabled_builtins(maths::builtins()));
    // With globals that count as safe, the core's calls of built-in functions take no steps, as natively.
    let environment = lua.create_table()?;
    lua.globals()?.for_each(|name: Value, value: Value| environment.raw_set(name, value))?;
    environment.set_safe_env(true);
    let core = lua.load(include_str!("core.luau")).set_name("=[core]").set_environment(environment);
    let entry: Function = core.call((natives(lua, meter)?, prelude))?;
    lua.sandbox(true)?;
    // While the true globals count as safe, loading binds a script's names to them and not to its own.
    lua.globals()?.set_safe_env(false);
    lua.create_registry_value(entry)
}

fn step_counter(meter: &Rc<Meter>) -> InterruptHooks {
    let in_code = meter.clone();
    let in_patterns = meter.clone();
    InterruptHooks::new()
        .on_execution(move |context| {
            if in_code.take_step() {
                return Ok(InterruptAction::Continue);
            }
            in_code.note_place(|level| context.lua().inspect_stack(level, place).ok()?);
            Err(Error::runtime("out of steps"))
        })
        .on_pattern(
            move |_| if in_patterns.take_step() { Ok(()) } else { Err(Error::runtime("out of steps")) },
        )
}

impl Sandbox {
    /// `prelude` is Luau that is given the `core` of `core.luau`, and returns the function that
    /// [`Self::call`] calls.
    pub fn new(prelude: &str, limits: Limits) -> Result<Self, ScriptError> {
        let meter = Rc::new(Meter::new(limits));
        let mut lua = Lua::new_with_allocator(MeteredAllocator(meter.clone()))?;
        let entry = load_core(&lua, prelude, meter.clone())?;
        lua.set_memory_limit(limits.memory);
        lua.set_interrupt_handler(step_counter(&meter));
        Ok(Self { entry, lua, meter })
    }

    /// Calls the prelude's function, with the whole of its limits.
    pub fn call(&self, arguments: Vec<Datum>, host: &mut dyn Host) -> Result<Datum, ScriptError> {
        let meter = &*self.meter;
        meter.start();
        let returned = self.lua.scope(|scope| {
            let host = scope.create_function_mut(|lua, mut arguments| {
                let name: String = arguments.next()?;
                let values: Vec<_> = arguments.take_varargs().materialize()?.into_iter().collect();
                match call_host(lua, host, &name, &values, meter) {
                    Ok(datum) => arguments.finish(import(lua, datum, meter)?),
                    Err(problem) => arguments.finish((Value::Nil, problem.to_string())),
                }
            })?;
            let mut values = vec![Value::Function(host)];
            for datum in arguments {
                values.push(import(self.lua.as_ref(), datum, meter)?);
            }
            let entry: Function = self.lua.registry_value(&self.entry)?;
            let (is_ok, value): (bool, Value) = entry.call(MultiValue::from_iter(values))?;
            Ok(outcome(is_ok, export(&value, 0, &mut Export::new(meter))))
        });
        let result = meter.finish(returned.unwrap_or_else(|error| Err(error.into())));
        if result.is_err() {
            self.lua.gc_collect().ok();
        }
        result
    }
}
