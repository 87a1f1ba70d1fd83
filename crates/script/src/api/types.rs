//! Rust types as scripts see them.

use std::collections::BTreeMap;

use crate::datum::Datum;

/// A type that crosses between a script and the program.
pub trait LuauType {
    /// As it is written in Luau.
    fn luau_type() -> String;
}

/// What a function can give back to its script.
pub trait Returned: LuauType {
    /// As the script gets it.
    fn into_datum(self) -> Datum;
}

macro_rules! returned {
    ($($type:ty: $luau:literal, $convert:expr;)*) => {$(
        impl LuauType for $type {
            fn luau_type() -> String {
                $luau.to_owned()
            }
        }

        impl Returned for $type {
            fn into_datum(self) -> Datum {
                $convert(self)
            }
        }
    )*};
}

returned! {
    (): "()", |()| Datum::Nil;
    bool: "boolean", Datum::Bool;
    f64: "number", Datum::Number;
    usize: "number", |count| Datum::Number(count as f64);
    String: "string", Datum::Text;
    [f32; 3]: "vector", Datum::Vector;
    Datum: "any", std::convert::identity;
    BTreeMap<String, Datum>: "{ [string]: any }", Datum::Map;
}

impl<T: LuauType> LuauType for Option<T> {
    fn luau_type() -> String {
        let inner = T::luau_type();
        if inner.contains('|') { format!("({inner})?") } else { format!("{inner}?") }
    }
}

impl<T: Returned> Returned for Option<T> {
    fn into_datum(self) -> Datum {
        self.map_or(Datum::Nil, T::into_datum)
    }
}

impl<T: LuauType> LuauType for Vec<T> {
    fn luau_type() -> String {
        format!("{{ {} }}", T::luau_type())
    }
}

impl<T: Returned> Returned for Vec<T> {
    fn into_datum(self) -> Datum {
        Datum::List(self.into_iter().map(T::into_datum).collect())
    }
}
