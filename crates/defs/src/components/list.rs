//! The one list of components, and the types that follow from it.

use super::*;
use crate::reflect::digest_map;
use crate::{Digest, Field, Map, Mismatch, Record, RecordShape, Shape, Value, name_hash};

/// Calls a macro with every component, as `table_name: Type,`. State hashes follow this order, so a
/// new component goes last.
#[macro_export]
macro_rules! with_components {
    ($then:ident) => {
        $then! {
            transform: Transform,
            mesh_renderer: MeshRenderer,
            sprite: Sprite,
            animation: Animation,
            camera: Camera,
            sound: Sound,
            particles: Particles,
            linear_velocity: LinearVelocity,
            angular_velocity: AngularVelocity,
            path_follower: PathFollower,
            homing: Homing,
            formation: Formation,
            screen_wrap: ScreenWrap,
            joint: Joint,
            health: Health,
            target_handler: TargetHandler,
            destructible: Destructible,
            weapon: Weapon,
            projectile: Projectile,
            pickup: Pickup,
            score: Score,
            player_control: PlayerControl,
            auto_destroy: AutoDestroy,
            timed_effect: TimedEffect,
            state_machine: StateMachine,
            script: Script,
            systems: Systems,
            text: Text,
            ship: Ship,
            health_bar: HealthBar,
        }
    };
}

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
            pub fn record_shape(self) -> &'static RecordShape {
                match self {
                    $(Self::$type => $type::record_shape(),)*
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
with_components!(declare);

impl ComponentKind {
    /// What definitions call it.
    pub fn name(self) -> &'static str {
        self.record_shape().name
    }

    /// Whether an override of the field `key` merges with it name by name, instead of replacing it.
    pub fn merges(self, key: &str) -> bool {
        self.record_shape().authored().any(|field| field.key == key && matches!(field.shape, Shape::Table(_)))
    }

    /// The type with this name, which may end in `Component`.
    pub fn parse(name: &str) -> Option<Self> {
        let name = name.strip_suffix("Component").unwrap_or(name);
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}

impl Field for ComponentKind {
    fn shape() -> Shape {
        Shape::ComponentType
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
    fn shape() -> Shape {
        Shape::Component
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        let mut fields = value.as_object().cloned().unwrap_or_default();
        let kind = ComponentKind::from_value(&fields.remove("type").unwrap_or_default())
            .map_err(|error| error.within("type"))?;
        let read = Self { kind, fields };
        read.build().map_err(|error| error.within(kind.name()))?;
        Ok(read)
    }

    fn to_value(&self) -> Value {
        self.fields.clone().into_iter().chain([("type".to_owned(), self.kind.to_value())]).collect()
    }

    fn same(&self, other: &Self) -> bool {
        self.kind == other.kind && self.fields == other.fields
    }

    fn digest(&self, digest: &mut Digest) {
        self.kind.digest(digest);
        digest_map(&self.fields, digest);
    }
}
