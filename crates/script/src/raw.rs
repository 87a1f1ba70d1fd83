//! What the reference VM needs from beneath `mlua`: a view of upvalues and of buffers, and calls
//! that cost less than its own.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::rc::Rc;
use std::sync::OnceLock;

use mlua::{Buffer, Function, Lua, Table, ffi};

use crate::error::CallError;
use crate::maths::FUNCTIONS;
use crate::meter::Meter;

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

/// Lets `work` use the bytes of a buffer where they lie. It must not use the VM.
pub fn with_bytes(
    lua: &Lua,
    buffer: &Buffer,
    work: impl FnOnce(&mut [u8]) -> Result<(), CallError>,
) -> Result<(), CallError> {
    let mut start = std::ptr::null_mut();
    let mut length = 0;
    // SAFETY: within `exec_raw` the state is valid, and the buffer is on top of its stack.
    unsafe { lua.exec_raw::<()>(buffer, |state| start = ffi::lua_tobuffer(state, -1, &mut length)) }
        .map_err(CallError::refused)?;
    // SAFETY: a buffer never moves or changes its length, and `buffer` keeps it alive. Nothing else reads or
    // writes it meanwhile: a `Host` is never given a handle to the VM's values, and the script is waiting.
    work(unsafe { std::slice::from_raw_parts_mut(start.cast(), length) })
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
static MLUA_INTERRUPT: OnceLock<Interrupt> = OnceLock::new();

thread_local! {
    /// Null, or kept alive by a [`Metering`].
    static METER: Cell<*const Meter> = const { Cell::new(std::ptr::null()) };
}

/// While it lives, the VMs on this thread pay one meter. It must be a local, so that nested ones end in order.
pub struct Metering {
    _meter: Rc<Meter>,
    outer: *const Meter,
}

impl Metering {
    pub fn against(meter: &Rc<Meter>) -> Self {
        Self { _meter: meter.clone(), outer: METER.replace(Rc::as_ptr(meter)) }
    }
}

impl Drop for Metering {
    fn drop(&mut self) {
        METER.set(self.outer);
    }
}

#[inline]
fn with_meter<T>(pay: impl FnOnce(&Meter) -> T) -> Option<T> {
    // SAFETY: see `METER`. No `pay` ends a `Metering`.
    unsafe { METER.get().as_ref() }.map(pay)
}

/// [`Meter::charge_library_call`] as a Luau function.
pub fn library_charger(lua: &Lua) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn charge(state: *mut ffi::lua_State) -> c_int {
        // SAFETY: the VM calls this with a valid state, and any value or none reads as a number.
        let work = unsafe { ffi::lua_tonumber(state, 1) };
        // SAFETY: the same.
        let overhead = unsafe { ffi::lua_tonumber(state, 2) };
        with_meter(|meter| meter.charge_library_call(work, overhead as u32));
        0
    }
    // SAFETY: `charge` keeps to the rules of a C function, whatever its arguments are.
    unsafe { lua.create_c_function(charge) }
}

/// Counts steps and allocations. The interrupt that is set is then called only to stop a script, as going
/// through `mlua` costs more than a loop's round does.
pub fn install_metering(lua: &Lua) -> mlua::Result<()> {
    unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, collector_phase: c_int) {
        if collector_phase < 0
            && with_meter(Meter::take_step) == Some(false)
            && let Some(stop) = MLUA_INTERRUPT.get()
        {
            // SAFETY: it gets what the VM would have given it, and nothing here has a destructor.
            unsafe { stop(state, collector_phase) }
        }
    }
    extern "C-unwind" fn on_allocate(
        _state: *mut ffi::lua_State,
        _block: *mut c_void,
        _old_size: usize,
        size: usize,
        _category: u8,
        _type: c_int,
        _tag: c_int,
    ) {
        with_meter(|meter| meter.charge_allocation(size));
    }
    // SAFETY: the state is valid within `exec_raw`, and its callbacks are there to be set.
    unsafe {
        lua.exec_raw((), |state| {
            let callbacks = &mut *ffi::lua_callbacks(state);
            callbacks.onallocate = Some(on_allocate);
            if let Some(stop) = callbacks.interrupt.replace(interrupt) {
                MLUA_INTERRUPT.get_or_init(|| stop);
            }
        })
    }
}

/// Luau's `^` calls the C library's `pow`, whose last bit differs from one library to the next. This
/// takes its place when the program is linked.
// SAFETY: it has the signature and meaning of the function that it replaces.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

/// MinGW's own gives a negative whole number the fraction 0, where others give −0.
// SAFETY: it has the signature and meaning of the function that it replaces.
#[cfg(all(windows, target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn modf(number: f64, whole: &mut std::mem::MaybeUninit<f64>) -> f64 {
    let (fraction, integer) = libm::modf(number);
    whole.write(integer);
    fraction
}
