//! The declarations. Written in round brackets, their contents are formatted by rustfmt.

/// Declares script functions, and beside them `SIGNATURES` and `call(context, name, arguments)`.
///
/// Each has a doc comment, `#[luau = "itsName"]`, `&mut Context` as its first parameter and then any
/// [`Argument`](crate::Argument)s. It returns a `Result` of a [`Returned`](crate::Returned), with an error
/// that converts into a [`CallError`](crate::CallError). `tests/api.rs` has an example.
#[macro_export]
macro_rules! functions {
    (
        type Context = $context:ty;
        $(
            $(#[doc = $doc:literal])+
            #[luau = $name:literal]
            fn $function:ident($own:tt: &mut Context $(, $parameter:ident: $type:ty)* $(,)?)
                -> Result<$returned:ty, $error:ty> $body:block
        )*
    ) => {
        /// Every function, in the order of their declarations.
        pub const SIGNATURES: &[$crate::Signature] = &[$($crate::Signature {
            name: $name,
            doc: &[$($doc),+],
            parameters: &[$($crate::Parameter {
                name: stringify!($parameter),
                forms: <$type as $crate::Argument>::forms,
            }),*],
            returns: <$returned as $crate::LuauType>::luau_type,
        }),*];

        /// Reads the arguments of the function `name`, and runs it.
        pub fn call(
            context: &mut $context,
            name: &str,
            arguments: &mut $crate::Arguments,
        ) -> Result<$crate::Datum, $crate::CallError> {
            match name {
                $($name => {
                    let returned = $function(context $(, arguments.read::<$type>()?)*)?;
                    Ok($crate::Returned::into_datum(returned))
                })*
                _ => Err($crate::CallError::UnknownFunction),
            }
        }

        $(
            $(#[doc = $doc])+
            fn $function($own: &mut $context $(, $parameter: $type)*) -> Result<$returned, $error> $body
        )*
    };
}

/// Declares structs that scripts see as tables, and beside them `TABLES`. After its doc comment, each is
/// marked `#[returned]` or `#[argument]`.
#[macro_export]
macro_rules! tables {
    ($(
        $(#[doc = $doc:literal])+
        #[$direction:ident]
        pub struct $name:ident {
            $($(#[doc = $member_doc:literal])* pub $member:ident: $type:ty),* $(,)?
        }
    )*) => {
        /// Every table, in the order of their declarations.
        pub const TABLES: &[$crate::TableType] = &[$($name::TYPE),*];

        $(
            $(#[doc = $doc])+
            pub struct $name {
                $($(#[doc = $member_doc])* pub $member: $type),*
            }

            impl $name {
                const TYPE: $crate::TableType = $crate::TableType {
                    name: stringify!($name),
                    doc: &[$($doc),+],
                    members: &[$($crate::Member {
                        name: stringify!($member),
                        doc: &[$($member_doc),*],
                        luau_type: <$type as $crate::LuauType>::luau_type,
                    }),*],
                };
            }

            impl $crate::LuauType for $name {
                fn luau_type() -> String {
                    stringify!($name).to_owned()
                }
            }

            $crate::tables!(@$direction $name $($member)*);
        )*
    };
    (@returned $name:ident $($member:ident)*) => {
        impl $crate::Returned for $name {
            fn into_datum(self) -> $crate::Datum {
                let keys = Self::TYPE.members.iter().map($crate::Member::key);
                let values = [$($crate::Returned::into_datum(self.$member)),*];
                $crate::Datum::Map(keys.zip(values).collect())
            }
        }
    };
    (@argument $name:ident $($member:ident)*) => {
        impl $crate::Argument for $name {
            fn read(arguments: &mut $crate::Arguments) -> Result<Self, $crate::CallError> {
                let mut fields: ::std::collections::BTreeMap<String, $crate::Datum> = arguments.read()?;
                let members = Self::TYPE.members.iter();
                let values = members.map(|member| fields.remove(&member.key()).unwrap_or_default());
                let mut values = $crate::Arguments::new(values.collect());
                if let Some(unknown) = fields.keys().next() {
                    return Err($crate::CallError::Refused(Self::TYPE.unknown_key(unknown)));
                }
                Ok(Self { $($member: values.read()?),* })
            }
        }
    };
}

/// Lets a type of the calling crate be an argument that is one of some words:
/// `words!(Mode { "add" => Mode::Add, "erase" => Mode::Erase });`.
#[macro_export]
macro_rules! words {
    ($type:ty { $($word:literal => $value:expr),+ $(,)? }) => {
        impl $crate::LuauType for $type {
            fn luau_type() -> String {
                [$(stringify!($word)),+].join(" | ")
            }
        }

        impl $crate::Argument for $type {
            fn read(arguments: &mut $crate::Arguments) -> Result<Self, $crate::CallError> {
                arguments.take(format_args!("one of {:?}", [$($word),+]), |value| match value {
                    $($crate::Datum::Text(text) if text == $word => Some($value),)+
                    _ => None,
                })
            }
        }
    };
}
