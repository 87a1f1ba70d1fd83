//! The two things that the reference VM needs from beneath `mlua`.
#![allow(unsafe_code)]

use std::ffi::c_int;

use mlua::{Function, Lua, ffi};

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

/// Luau's `^` calls the C library's `pow`, whose last bit differs from one library to the next. This
/// takes its place when the program is linked.
// SAFETY: it has the signature and meaning of the function that it replaces.
#[cfg(not(windows))]
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
