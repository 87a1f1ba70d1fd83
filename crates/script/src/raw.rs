//! What the reference VM needs from beneath `mlua`: a view of upvalues, and calls that cost less than its own.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_int;
use std::rc::Rc;
use std::sync::OnceLock;

use mlua::{Function, Lua, Table, ffi};

use crate::budget::Budget;
use crate::maths::FUNCTIONS;

/// A Luau function that takes a function and a number, and returns the name and value of that upvalue.
pub fn upvalue_reader(lua: &Lua) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn read(state: *mut ffi::lua_State) -> c_int {
        // SAFETY: the VM calls this with a valid state and room for two more values. The type is checked
        // first, and nothing here has a destructor for an error to skip.
        unsafe {
            ffi::luaL_checktype(state, 1, ffi::LUA_TFUNCTION);
            let name = ffi::lua_getupvalue(state, 1, ffi::lua_tonumber(state, 2) as c_int);
            if name.is_null() {
                return 0;
            }
            ffi::lua_pushstring(state, name);
            ffi::lua_insert(state, -2);
        }
        2
    }
    // SAFETY: `read` keeps to the rules of a C function, and only our own prelude is given it.
    unsafe { lua.create_c_function(read) }
}

/// Our functions of `math`, by name.
pub fn maths(lua: &Lua) -> mlua::Result<Table> {
    unsafe extern "C-unwind" fn call<const INDEX: usize>(state: *mut ffi::lua_State) -> c_int {
        // SAFETY: the VM calls this with a valid state and room for a result. Nothing here has a destructor
        // for an error to skip.
        unsafe {
            let first = ffi::luaL_checknumber(state, 1);
            let second = (ffi::lua_type(state, 2) > ffi::LUA_TNIL).then(|| ffi::luaL_checknumber(state, 2));
            ffi::lua_pushnumber(state, FUNCTIONS[INDEX].1(first, second));
        }
        1
    }
    macro_rules! calls {
        ($($index:literal)*) => { [$(call::<$index>),*] };
    }
    let calls: [ffi::lua_CFunction; FUNCTIONS.len()] = calls!(0 1 2 3 4 5 6 7 8 9 10 11 12 13);
    let table = lua.create_table()?;
    for ((name, _), call) in FUNCTIONS.into_iter().zip(calls) {
        // SAFETY: `call` keeps to the rules of a C function, whatever its arguments are.
        table.set(name, unsafe { lua.create_c_function(call) }?)?;
    }
    Ok(table)
}

type Interrupt = unsafe extern "C-unwind" fn(*mut ffi::lua_State, c_int);

/// The function through which `mlua` calls the closure of `set_interrupt`. It is the same for every VM.
static FULL_INTERRUPT: OnceLock<Interrupt> = OnceLock::new();

thread_local! {
    /// Null, or kept alive by a [`Counting`].
    static BUDGET: Cell<*const Budget> = const { Cell::new(std::ptr::null()) };
}

/// While it lives, the steps on this thread are taken from one budget. It must be a local, so that nested
/// ones end in order.
pub struct Counting {
    _budget: Rc<Budget>,
    outer: *const Budget,
}

impl Counting {
    pub fn against(budget: &Rc<Budget>) -> Self {
        Self { _budget: budget.clone(), outer: BUDGET.replace(Rc::as_ptr(budget)) }
    }
}

impl Drop for Counting {
    fn drop(&mut self) {
        BUDGET.set(self.outer);
    }
}

/// Puts [`Budget::quick_step`] before the interrupt that is set. `mlua`'s costs more than a loop's round does.
pub fn count_steps_quickly(lua: &Lua) -> mlua::Result<()> {
    unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, collector_phase: c_int) {
        // SAFETY: see `BUDGET`.
        let budget = unsafe { BUDGET.get().as_ref() };
        if collector_phase < 0
            && !budget.is_some_and(Budget::quick_step)
            && let Some(full) = FULL_INTERRUPT.get()
        {
            // SAFETY: it gets what the VM would have given it, and nothing here has a destructor.
            unsafe { full(state, collector_phase) }
        }
    }
    // SAFETY: the state is valid within `exec_raw`, and its callbacks are there to be set.
    unsafe {
        lua.exec_raw((), |state| {
            if let Some(full) = (*ffi::lua_callbacks(state)).interrupt.replace(interrupt) {
                FULL_INTERRUPT.get_or_init(|| full);
            }
        })
    }
}

/// Luau's `^` calls the C library's `pow`, whose last bit differs from one library to the next. This
/// takes its place when the program is linked.
// SAFETY: it has the signature and meaning of the function that it replaces.
#[cfg(not(windows))]
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
