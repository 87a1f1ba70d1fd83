//! The sandbox on the reference Luau VM, through `mlua`. On x86-64 and AArch64 it compiles to machine code.

use std::rc::Rc;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Lua, MultiValue, Table, Value, Variadic, VmState};

use crate::budget::Budget;
use crate::{CORE, Datum, Host, Limits, ScriptError, maths, raw};

crate::convert::conversions!(&'lua Lua, Value, mlua::Result<Value>, mlua::Vector::new);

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
            other => Self::from(other.to_string()),
        }
    }
}

impl Sandbox {
    /// `prelude` is Luau that is given the `core` of `core.luau`, and returns the function that
    /// [`Self::call`] calls.
    pub fn new(prelude: &str, limits: Limits) -> Result<Self, ScriptError> {
        let lua = Lua::new();
        lua.set_compiler(Compiler::new().set_debug_level(2).set_disabled_builtins(maths::builtins()));
        let natives = lua.create_table()?;
        natives.set("maths", raw::maths(&lua)?)?;
        let compile = |lua: &Lua, (name, source, environment): (String, String, Table)| {
            environment.set_safeenv(true);
            // Our `math` is not built in, so each call of it would be looked up by name.
            if environment != lua.globals() {
                let maths = environment.raw_get::<Table>("math").ok().filter(Table::is_readonly);
                lua.globals().raw_set("math", maths)?;
            }
            let chunk = lua
                .load(source)
                .set_name(format!("={name}"))
                .set_mode(ChunkMode::Text)
                .set_environment(environment);
            Ok(chunk.into_function().map_or_else(
                |error| (None, Some(ScriptError::from(error).to_string())),
                |function| (Some(function), None),
            ))
        };
        natives.set("compile", lua.create_function(compile)?)?;
        natives.set("upvalue", raw::upvalue_reader(&lua)?)?;
        let entry = lua.load(CORE).set_name("=[core]").call((natives, prelude))?;
        lua.sandbox(true)?;
        // Loading binds a script's names to whatever it finds here, before the script's own globals.
        lua.globals().set_metatable(None)?;
        lua.set_memory_limit(limits.memory)?;
        let budget = Rc::new(Budget::default());
        let counted = budget.clone();
        lua.set_interrupt(move |lua| {
            let frame = |level| {
                lua.inspect_stack(level, |frame| {
                    Some((frame.source().short_src?.into_owned(), frame.current_line()? as u32))
                })
            };
            if counted.step(|| lua.used_memory(), frame) {
                Ok(VmState::Continue)
            } else {
                Err(mlua::Error::runtime("out of steps"))
            }
        });
        raw::count_steps_quickly(&lua)?;
        Ok(Self { lua, entry, limits, budget })
    }

    /// Calls the prelude's function, with a fresh step budget.
    pub fn call(&self, arguments: Vec<Datum>, host: &mut dyn Host) -> Result<Datum, ScriptError> {
        let (lua, budget) = (&self.lua, &self.budget);
        budget.refill(self.limits.steps);
        let _counting = raw::Counting::against(budget);
        let result = lua.scope(|scope| {
            let call_host =
                scope.create_function_mut(|lua, (name, values): (mlua::BorrowedStr, Variadic<Value>)| {
                    budget.pay_for_host_call();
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
        let outcome = result
            .map_err(ScriptError::from)
            .and_then(|(is_ok, value)| ScriptError::unless(is_ok, export(&value, 0, &mut 0)?));
        budget.settle(outcome, self.limits).inspect_err(|_| drop(lua.gc_collect()))
    }
}
