//! The sandbox on the `luau` crate, which is plain Rust and so builds for the browser.
//!
//! It cannot read upvalues, so it does not notice a script that changes one.

use std::rc::Rc;

use luau::{
    Compiler, Error, Function, InterruptAction, InterruptHooks, Lua, LuaRef, MultiValue, RegistryKey, Table,
    Value,
};

use crate::budget::{Budget, Place};
use crate::{CORE, Datum, Host, Limits, ScriptError, maths};

crate::convert::conversions!(LuaRef<'lua>, Value<'_>, luau::Result<Value<'lua>>, luau::Vector::new);

/// One VM, with a program's prelude in it.
pub struct Sandbox {
    entry: RegistryKey,
    lua: Lua,
    limits: Limits,
    budget: Rc<Budget>,
}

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

fn place(frame: &luau::StackInfo) -> Place {
    Some((frame.short_source().to_string(), frame.current_line()? as u32))
}

fn start(lua: &Lua, prelude: &str) -> luau::Result<RegistryKey> {
    lua.set_compiler(Compiler::new().set_disabled_builtins(maths::builtins()));
    let (natives, table) = (lua.create_table()?, lua.create_table()?);
    for (name, function) in maths::FUNCTIONS {
        let native = lua.create_function(move |_, mut arguments| {
            let result = function(arguments.next()?, arguments.next()?);
            arguments.finish(result)
        });
        table.set(name, native?)?;
    }
    natives.set("maths", table)?;
    let compile = lua.create_function(|lua, mut arguments| {
        let (name, source, environment): (String, String, Table) =
            (arguments.next()?, arguments.next()?, arguments.next()?);
        environment.set_safe_env(true);
        match lua.load(source).set_name(format!("={name}")).set_environment(environment).into_function() {
            Ok(function) => arguments.finish(function),
            Err(error) => arguments.finish((Value::Nil, ScriptError::from(error).to_string())),
        }
    });
    natives.set("compile", compile?)?;
    let entry: Function = lua.load(CORE).set_name("=[core]").call((natives, prelude))?;
    lua.sandbox(true)?;
    // While the true globals count as safe, loading binds a script's names to them and not to its own.
    lua.globals()?.set_safe_env(false);
    lua.create_registry_value(entry)
}

impl Sandbox {
    /// `prelude` is Luau that is given the `core` of `core.luau`, and returns the function that
    /// [`Self::call`] calls.
    pub fn new(prelude: &str, limits: Limits) -> Result<Self, ScriptError> {
        let (mut lua, budget) = (Lua::new()?, Rc::new(Budget::default()));
        let entry = start(&lua, prelude)?;
        lua.set_memory_limit(limits.memory);
        let (in_code, in_patterns) = (budget.clone(), budget.clone());
        let verdict = |has_step: bool| if has_step { Ok(()) } else { Err(Error::runtime("out of steps")) };
        let hooks = InterruptHooks::new()
            .on_execution(move |context| {
                verdict(in_code.step(
                    || context.lua().used_memory(),
                    |level| context.lua().inspect_stack(level, place).ok()?,
                ))
                .map(|()| InterruptAction::Continue)
            })
            .on_pattern(move |_| verdict(in_patterns.step(|| 0, |_| None)));
        lua.set_interrupt_handler(hooks);
        Ok(Self { entry, lua, limits, budget })
    }

    /// Calls the prelude's function, with a fresh step budget.
    pub fn call(&self, arguments: Vec<Datum>, host: &mut dyn Host) -> Result<Datum, ScriptError> {
        let (lua, budget) = (&self.lua, &self.budget);
        budget.refill(self.limits.steps);
        let result = lua.scope(|scope| {
            let call_host = scope.create_function_mut(|lua, mut arguments| {
                budget.pay_for_host_call();
                let name: String = arguments.next()?;
                let values = arguments.take_varargs().materialize()?;
                let data =
                    values.into_iter().map(|value| export(&value, 0, &mut 0)).collect::<Result<_, _>>();
                match data.and_then(|data| host.call(&name, data)) {
                    Ok(datum) => arguments.finish(import(lua, datum)?),
                    Err(problem) => arguments.finish((Value::Nil, problem)),
                }
            })?;
            let values = [Ok(Value::Function(call_host))]
                .into_iter()
                .chain(arguments.into_iter().map(|datum| import(lua.as_ref(), datum)));
            let (is_ok, value): (bool, Value) = lua
                .registry_value::<Function>(&self.entry)?
                .call(values.collect::<luau::Result<MultiValue>>()?)?;
            Ok((is_ok, export(&value, 0, &mut 0)))
        });
        let outcome =
            result.map_err(ScriptError::from).and_then(|(is_ok, datum)| ScriptError::unless(is_ok, datum?));
        budget.settle(outcome, self.limits).inspect_err(|_| drop(lua.gc_collect()))
    }
}
