//! Arguments whose Luau types say what they name. voxbake checks what a script spells out for them, by
//! those types: `meaning` in its `definitions/lint/api.rs` lists the ones that it knows.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use voxcade_defs::{Kind, Referent};
use voxcade_script::{Argument, Arguments, CallError, Datum, LuauType};

/// The name of an asset as a script wrote it, such as an `Asset<to::Sound>`. Editors ask for one, but nil is
/// taken, and means none.
#[derive(Default)]
pub struct Asset<K> {
    pub written: Option<String>,
    kind: PhantomData<K>,
}

impl<K: Referent> LuauType for Asset<K> {
    fn luau_type() -> String {
        format!("{:?}Name", K::KIND)
    }
}

impl<K: Referent> Argument for Asset<K> {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        Ok(Self { written: arguments.read()?, kind: PhantomData })
    }
}

macro_rules! aliases {
    ($(#[doc = $doc:literal] $name:ident($inner:ty);)*) => {
        $(
            #[doc = $doc]
            #[derive(Default)]
            pub struct $name(pub $inner);

            impl LuauType for $name {
                fn luau_type() -> String {
                    stringify!($name).to_owned()
                }
            }

            impl Argument for $name {
                fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
                    arguments.read().map(Self)
                }
            }
        )*

        /// The name, the meaning and the Luau type of each.
        fn aliases() -> Vec<(&'static str, &'static str, String)> {
            vec![$((stringify!($name), $doc, <$inner>::luau_type())),*]
        }
    };
}

aliases! {
    /// What a definition or `world.spawn` calls an entity.
    EntityName(String);
    /// The name of a clip of a model or a sprite.
    ClipName(String);
    /// The name of an attachment point of a model.
    AttachmentName(String);
    /// The name of one of the game's actions or axes.
    ActionName(String);
    /// The key of a field of the component that is named before it.
    FieldName(String);
    /// Fields of the component that is named before them.
    ComponentFields(BTreeMap<String, Datum>);
}

/// A list of components as a definition has them.
#[derive(Default)]
pub struct ComponentDefinitions(pub Vec<Datum>);

impl LuauType for ComponentDefinitions {
    fn luau_type() -> String {
        "{ ComponentDefinition }".to_owned()
    }
}

impl Argument for ComponentDefinitions {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        arguments.read().map(Self)
    }
}

/// The `export type` of each.
pub fn luau_aliases() -> String {
    let alias =
        |name: &str, doc: &str, luau: &str| format!("--- {}\nexport type {name} = {luau}\n", doc.trim());
    let mut text = String::new();
    for kind in Kind::ALL.iter().filter(|&&kind| kind.is_asset() && kind != Kind::Game) {
        let doc = format!("The full name of a {kind}, or its last part.");
        text += &alias(&format!("{kind:?}Name"), &doc, "string");
    }
    text += &alias("ComponentName", "The `type` of a component, such as `Health`.", "string");
    text += &alias(
        "ComponentDefinition",
        "A table with the `type` of a component and some of its fields.",
        "any",
    );
    for (name, doc, luau) in aliases() {
        text += &alias(name, doc, &luau);
    }
    text
}
