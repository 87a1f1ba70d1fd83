//! Reading the arguments of a script's call.

use std::collections::BTreeMap;
use std::vec;

use super::types::LuauType;
use crate::datum::Datum;
use crate::error::CallError;

/// The most characters of a wrong argument that an error shows.
const MAX_SHOWN: usize = 60;

/// What a function can take from its script.
pub trait Argument: LuauType + Sized {
    /// Takes its value, or its several values, from the front of `arguments`.
    fn read(arguments: &mut Arguments) -> Result<Self, CallError>;

    /// Each way to write a parameter called `name`, as the `name: type` of each of its values. A function's
    /// type has an overload for each.
    fn forms(name: &str) -> Vec<Vec<String>> {
        vec![vec![format!("{name}: {}", Self::luau_type())]]
    }
}

/// The arguments that have not been read yet. Past the last, every one is nil.
pub struct Arguments(vec::IntoIter<Datum>);

impl Arguments {
    /// The values of a call, as they are.
    pub fn new(values: Vec<Datum>) -> Self {
        Self(values.into_iter())
    }

    /// Reads the next argument.
    pub fn read<T: Argument>(&mut self) -> Result<T, CallError> {
        T::read(self)
    }

    /// The next value, without taking it.
    pub fn peek(&self) -> &Datum {
        self.0.as_slice().first().unwrap_or(&Datum::Nil)
    }

    /// Takes the next value, whatever it is.
    pub fn take_any(&mut self) -> Datum {
        self.0.next().unwrap_or_default()
    }

    /// Takes the next value if `accept` makes something of it. `wanted` completes "expected …".
    pub fn take<T>(
        &mut self,
        wanted: impl std::fmt::Display,
        accept: impl FnOnce(&Datum) -> Option<T>,
    ) -> Result<T, CallError> {
        let value = self.take_any();
        accept(&value).ok_or_else(|| wrong_argument(wanted, &value))
    }

    /// Refuses any value that is left, for an API that is strict about them.
    pub fn end(&self) -> Result<(), CallError> {
        if self.0.as_slice().iter().any(|value| *value != Datum::Nil) {
            return Err(CallError::TooManyArguments);
        }
        Ok(())
    }
}

fn wrong_argument(wanted: impl std::fmt::Display, value: &Datum) -> CallError {
    let found = match value {
        Datum::Number(number) => number.to_string(),
        Datum::Text(text) => format!("{:?}", text.chars().take(MAX_SHOWN).collect::<String>()),
        other => other.type_name().to_owned(),
    };
    CallError::WrongArgument { wanted: wanted.to_string(), found }
}

impl Argument for Datum {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        Ok(arguments.take_any())
    }
}

impl Argument for bool {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        arguments.take("true or false", |value| match value {
            Datum::Bool(flag) => Some(*flag),
            _ => None,
        })
    }
}

impl Argument for f64 {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        arguments.take("a finite number", |value| match value {
            Datum::Number(number) if number.is_finite() => Some(*number),
            _ => None,
        })
    }
}

impl Argument for [f32; 3] {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        arguments.take("a finite vector", |value| match value {
            Datum::Vector(vector) if vector.iter().all(|axis| axis.is_finite()) => Some(*vector),
            _ => None,
        })
    }
}

impl Argument for String {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        match arguments.take_any() {
            Datum::Text(text) => Ok(text),
            other => Err(wrong_argument("a string", &other)),
        }
    }
}

impl Argument for Vec<Datum> {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        match arguments.take_any() {
            Datum::List(items) => Ok(items),
            other => Err(wrong_argument("a list", &other)),
        }
    }
}

impl Argument for BTreeMap<String, Datum> {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        match arguments.take_any() {
            Datum::Map(fields) => Ok(fields),
            Datum::List(items) if items.is_empty() => Ok(Self::new()),
            other => Err(wrong_argument("a table of fields", &other)),
        }
    }
}

impl<T: Argument> Argument for Option<T> {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        if *arguments.peek() == Datum::Nil {
            arguments.take_any();
            return Ok(None);
        }
        T::read(arguments).map(Some)
    }

    fn forms(name: &str) -> Vec<Vec<String>> {
        let mut forms = vec![vec![format!("{name}: {}", Self::luau_type())]];
        forms.extend(T::forms(name).into_iter().filter(|values| values.len() > 1));
        forms
    }
}

/// An argument that editors ask for, and that is `T`'s default if a script passes nil all the same.
pub struct OrDefault<T>(pub T);

impl<T: LuauType> LuauType for OrDefault<T> {
    fn luau_type() -> String {
        T::luau_type()
    }
}

impl<T: Argument + Default> Argument for OrDefault<T> {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        Ok(Self(arguments.read::<Option<T>>()?.unwrap_or_default()))
    }
}

/// All the arguments that are left, of which there must be at least one.
pub struct Rest<T>(pub Vec<T>);

impl<T: LuauType> LuauType for Rest<T> {
    fn luau_type() -> String {
        format!("...{}", T::luau_type())
    }
}

impl<T: Argument> Argument for Rest<T> {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        let mut all = vec![T::read(arguments)?];
        while arguments.0.len() > 0 {
            all.push(T::read(arguments)?);
        }
        Ok(Self(all))
    }

    fn forms(_: &str) -> Vec<Vec<String>> {
        vec![vec![Self::luau_type()]]
    }
}
