//! Components of any type, overrides of them, and the components that hold overrides.
//!
//! They share a file because each needs the other: an override can set a state machine, whose states
//! hold overrides.

use super::behaviour::*;
use super::combat::*;
use super::light::*;
use super::movement::*;
use super::presentation::*;
use crate::reflect::digest_map;
use crate::{
    Condition, Digest, Field, Finish, Map, Mismatch, Name, Record, RecordInfo, Ref, Shared, Value, ValueType,
    name_hash, to,
};

macro_rules! declare {
    ($($table:ident: $type:ident,)*) => {
        /// A type of component.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        pub enum ComponentKind {
            $($type,)*
        }

        /// A component of any type.
        #[derive(Clone, Debug)]
        #[allow(missing_docs)]
        pub enum Component {
            $($type($type),)*
        }

        impl ComponentKind {
            /// Every type.
            pub const ALL: &[Self] = &[$(Self::$type,)*];

            /// Its declaration.
            pub fn record_info(self) -> &'static RecordInfo {
                match self {
                    $(Self::$type => $type::record_info(),)*
                }
            }
        }

        impl Override {
            /// The component that has these fields, and its defaults for the rest.
            pub fn build(&self) -> Result<Component, Mismatch> {
                match self.kind {
                    $(ComponentKind::$type => {
                        let mut component = $type::default();
                        component.patch(&self.fields).map(|()| Component::$type(component))
                    })*
                }
            }
        }
    };
}
crate::with_components!(declare);

impl ComponentKind {
    /// What definitions call it.
    pub fn name(self) -> &'static str {
        self.record_info().name
    }

    /// Whether an override of the field `key` merges with it name by name, instead of replacing it.
    pub fn merges(self, key: &str) -> bool {
        self.record_info()
            .authored()
            .any(|field| field.key == key && matches!(field.value_type, ValueType::Table(_)))
    }

    /// The type with this name, which may end in `Component`.
    pub fn parse(name: &str) -> Option<Self> {
        let name = name.strip_suffix("Component").unwrap_or(name);
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}

impl Field for ComponentKind {
    fn value_type() -> ValueType {
        ValueType::ComponentType
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        value.as_str().and_then(Self::parse).ok_or_else(|| Mismatch::new("is not a component type"))
    }

    fn to_value(&self) -> Value {
        self.name().into()
    }

    fn same(&self, other: &Self) -> bool {
        self == other
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(name_hash(self.name()));
    }
}

/// Some fields of one component, to set on an entity. It adds the component if that is missing.
#[derive(Clone, Debug)]
pub struct Override {
    /// The component.
    pub kind: ComponentKind,
    /// The fields, by their JSON keys.
    pub fields: Map,
}

impl Field for Override {
    fn value_type() -> ValueType {
        ValueType::Component
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        let mut fields = value.as_object().cloned().unwrap_or_default();
        let name = fields.remove("type").unwrap_or_default();
        let kind = ComponentKind::from_value(&name).map_err(|error| error.within("type"))?;
        let read = Self { kind, fields };
        read.build().map_err(|error| error.within(kind.name()))?;
        Ok(read)
    }

    fn to_value(&self) -> Value {
        let mut fields = self.fields.clone();
        fields.insert("type".to_owned(), self.kind.to_value());
        Value::Object(fields)
    }

    fn same(&self, other: &Self) -> bool {
        self.kind == other.kind && self.fields == other.fields
    }

    fn digest(&self, digest: &mut Digest) {
        self.kind.digest(digest);
        digest_map(&self.fields, digest);
    }
}

/// What puts an entity back as it was before some overrides.
#[derive(Clone, Debug, Record)]
pub struct Undo {
    /// The old values of fields, and whole components that were removed.
    pub restore: Shared<Override>,
    /// Components that were added.
    pub remove: Shared<ComponentKind>,
}

/// Changes the entity's parent for a while, then puts it back and removes the entity. Effects that
/// overlap unwind in any order. A player loses its effects with a life.
#[derive(Clone, Debug, Record)]
pub struct TimedEffect {
    /// Seconds that it lasts.
    #[field(default = 5.0, range = 0..=100000)]
    pub duration: f32,
    /// What the HUD calls it, beside the time that is left. Without a label it is not shown.
    pub label: Name,
    /// What it sets on the parent.
    pub components: Shared<Override>,
    /// What it takes from the parent.
    pub remove: Shared<ComponentKind>,
    /// Ticks that it has lasted.
    #[field(state)]
    pub age: u32,
    /// How to end it, once it has begun.
    #[field(state)]
    pub undo: Option<Undo>,
}

/// A way from one state to another, taken when all its conditions hold.
#[derive(Clone, Debug, Record)]
pub struct Transition {
    /// The state to enter.
    #[field(required, names = State)]
    pub to: Name,
    /// Seconds in the present state.
    #[field(range = 0..=100000)]
    pub after: f32,
    /// Health is below this share of the maximum.
    #[field(range = 0..=1)]
    pub health_below: Option<f32>,
    /// A player is within this distance.
    #[field(range = 0..=100000)]
    pub player_within: Option<f32>,
    /// No player is within this distance.
    #[field(range = 0..=100000)]
    pub player_beyond: Option<f32>,
    /// All these children, or parts of the model, are gone.
    #[field(names = Entity)]
    pub lost_parts: Vec<Name>,
    /// This signal has just come.
    pub signal: Name,
    /// The `PathFollower` has reached its end.
    pub path_ended: bool,
    /// The `Animation` has played its clip once through.
    pub clip_ended: bool,
    /// This action has just been pressed: by the entity's own player, if it is or is beneath one, or else by any.
    #[field(names = Action)]
    pub pressed: Name,
    /// The same player holds this action, or pushes this axis.
    #[field(names = Action)]
    pub held: Name,
    /// That is not so of this one.
    #[field(names = Action)]
    pub not_held: Name,
    /// The runs in which it can be taken.
    pub when: Condition,
}

/// One way for an entity to be. What it sets is put back when it ends, except position, health,
/// lives, bombs and a weapon's delay.
#[derive(Clone, Debug, Record)]
pub struct State {
    /// What transitions call it.
    #[field(required, declares = State)]
    pub name: Name,
    /// What it sets: movement, weapon, model, script or anything else.
    pub components: Vec<Override>,
    /// What it takes away.
    pub remove: Vec<ComponentKind>,
    /// Created on entering it.
    pub spawn: Vec<Spawn>,
    /// Sent to every state machine on entering it.
    pub signal: Name,
    /// Played on entering it.
    pub sound: Ref<to::Sound>,
    /// The ways out. The first that holds is taken.
    pub transitions: Vec<Transition>,
    /// Entering it ends the level.
    pub finish: Option<Finish>,
}

/// Switches the entity between states, at most once a tick.
#[derive(Clone, Debug, Record)]
pub struct StateMachine {
    /// The states. It starts in the first.
    pub states: Shared<State>,
    /// Ways out of every state, tried before the state's own. Each is taken at most once.
    pub transitions: Shared<Transition>,
    /// The present state.
    #[field(state)]
    pub current: Option<Name>,
    /// Ticks in it.
    #[field(state)]
    pub age: u32,
    /// How to leave it.
    #[field(state)]
    pub undo: Undo,
    /// Which of `transitions` have been taken.
    #[field(state)]
    pub taken: Vec<u32>,
    /// Signals that came since its last turn.
    #[field(state)]
    pub inbox: Vec<Name>,
}
