//! The values that `world` and handlers take and give.

use glam::Vec3;
use voxcade_defs::{Choice, ComponentKind, Difficulty, EntityId, nearest};
use voxcade_script::{Argument, Arguments, CallError, Datum, LuauType, Returned, tables, words};

use super::names::ComponentDefinitions;
use crate::entities::MAX_ENTITIES;
use crate::progress::Outcome;
use crate::space::bounded;

/// An entity as scripts see it: a number, so that it is plain data and sorts the same everywhere. Nil is
/// one that is gone.
#[derive(Clone, Copy, Default)]
pub struct Entity(pub EntityId);

/// None for the default id.
pub fn entity_number(id: EntityId) -> Option<f64> {
    (id != EntityId::default()).then(|| f64::from(id.generation) * MAX_ENTITIES as f64 + f64::from(id.index))
}

impl LuauType for Entity {
    fn luau_type() -> String {
        "Entity".to_owned()
    }
}

impl Returned for Entity {
    fn into_datum(self) -> Datum {
        entity_number(self.0).into_datum()
    }
}

impl Argument for Entity {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        let number = arguments.read::<Option<f64>>()?.unwrap_or_default() as u64;
        let index = (number % MAX_ENTITIES as u64) as u32;
        let generation = (number / MAX_ENTITIES as u64).try_into().unwrap_or(0);
        Ok(Self(EntityId { index, generation }))
    }
}

/// A type of component, by its name.
#[derive(Clone, Copy)]
pub struct Component(pub ComponentKind);

impl LuauType for Component {
    fn luau_type() -> String {
        "ComponentName".to_owned()
    }
}

impl Argument for Component {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        let name: String = arguments.read()?;
        if let Some(kind) = ComponentKind::parse(&name) {
            return Ok(Self(kind));
        }
        let mut message = format!("there is no component type `{name}`");
        if let Some(near) = nearest(&name, ComponentKind::ALL.iter().map(|kind| kind.name())) {
            message += &format!("; did you mean `{near}`?");
        }
        Err(CallError::Refused(message))
    }
}

/// How a script ends a level.
pub struct Ending(pub Outcome);

words!(Ending { "cleared" => Ending(Outcome::Cleared), "lost" => Ending(Outcome::Lost) });

/// A number that a 32-bit float can hold.
pub struct Float(pub f32);

impl LuauType for Float {
    fn luau_type() -> String {
        f64::luau_type()
    }
}

impl Argument for Float {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        Ok(Self(arguments.read::<f64>()?.clamp(-1e9, 1e9) as f32))
    }
}

/// From a script, it is within the limit of positions.
#[derive(Clone, Copy, Default)]
pub struct Vector(pub Vec3);

impl LuauType for Vector {
    fn luau_type() -> String {
        <[f32; 3]>::luau_type()
    }
}

impl Returned for Vector {
    fn into_datum(self) -> Datum {
        Datum::Vector(self.0.into())
    }
}

impl Argument for Vector {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        Ok(Self(bounded(arguments.read::<[f32; 3]>()?.into())))
    }
}

/// A declared enum, as its word.
pub struct Word<T>(pub T);

impl<T: Choice> LuauType for Word<T> {
    fn luau_type() -> String {
        let words: Vec<_> = T::WORDS.iter().map(|(word, _)| format!("{word:?}")).collect();
        words.join(" | ")
    }
}

impl<T: Choice> Returned for Word<T> {
    fn into_datum(self) -> Datum {
        self.0.word().into()
    }
}

tables!(
    /// What `world.spawn` overrides in its prefab.
    #[argument]
    pub struct SpawnOptions {
        /// In its parent's space.
        pub position: Option<Vector>,
        /// Degrees about X, Y and Z.
        pub rotation: Option<Vector>,
        /// The entity whose space it is in, and with which it goes.
        pub parent: Option<Entity>,
        /// What `world.find`, events and joints call it.
        pub name: Option<String>,
        /// As in a definition: a list of tables, each with a `type`.
        pub components: Option<ComponentDefinitions>,
    }

    /// What the `hit` handler is told.
    #[returned]
    pub struct Hit {
        /// The health that the shot takes.
        pub damage: f64,
        /// In world space.
        pub point: Vector,
        /// The shot's.
        pub velocity: Vector,
    }

    /// What an entity is, and how it is tied to others.
    #[returned]
    pub struct About {
        /// The prefab that it came from, or empty.
        pub prefab: String,
        /// What `world.find` calls it, or empty.
        pub name: String,
        /// The entity whose space it is in.
        pub parent: Option<Entity>,
        /// The entity that spawned it.
        pub owner: Option<Entity>,
        /// The entities in its space, oldest first.
        pub children: Vec<Entity>,
    }

    /// The buttons that went down in this tick.
    #[returned]
    pub struct Pressed {
        pub fire: bool,
        pub dash: bool,
        pub bomb: bool,
    }

    /// What a player does in this tick. A button is true while it is held.
    #[returned]
    pub struct Input {
        /// From -1 to 1 on X and Z.
        pub r#move: Vector,
        pub fire: bool,
        pub dash: bool,
        pub bomb: bool,
        /// Whether each went down in this tick.
        pub pressed: Pressed,
    }

    /// How the level stands.
    #[returned]
    pub struct Level {
        pub name: String,
        /// Ticks so far, at 60 a second.
        pub tick: f64,
        pub difficulty: Word<Difficulty>,
        pub outcome: Word<Outcome>,
        /// With the points of earlier levels.
        pub score: f64,
        /// Its width in X and its depth in Z.
        pub field: Vector,
        /// Whether its events are over and no objective is left.
        pub is_spent: bool,
        /// How many play.
        pub players: usize,
    }

    /// How one player stands.
    #[returned]
    pub struct Player {
        /// From 1.
        pub number: usize,
        /// Its entity, once it has one.
        pub entity: Option<Entity>,
        /// Whether that is in play, and not between lives.
        pub is_active: bool,
        pub score: f64,
        pub lives: usize,
    }

    /// What a ray has met.
    #[returned]
    pub struct RayHit {
        pub entity: Entity,
        /// In world space, as high as the ray's start.
        pub point: Vector,
        /// Out of the entity there.
        pub normal: Vector,
        /// From the ray's start.
        pub distance: f64,
    }
);
