//! The functions of `world`. Their Luau types and their reference page are made from these declarations.
//!
//! Those that are given an entity that is gone do nothing. A parameter that names something has its type from
//! `names.rs`, and voxbake then checks what scripts pass to it.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use voxcade_defs::{ComponentKind, EntityId, Name, Override, to};
use voxcade_script::{CallError, Datum, OrDefault, Rest, functions};

use super::call::Call;
use super::fields;
use super::members::{self, Joining};
use super::names::{ActionName, Asset, AttachmentName, ClipName, ComponentFields, EntityName, FieldName};
use super::properties::{find_named, read_property};
use super::values::{
    About, Component, Ending, Entity, Float, Input, Level, Player, Pressed, RayHit, SpawnOptions, Vector,
    Word,
};
use crate::cue::Cue;
use crate::entities::spawn::SpawnRequest;
use crate::entities::{self, lifecycle, overrides};
use crate::input::Input as Buttons;
use crate::journal::Cause;
use crate::rules::area::Area;
use crate::rules::{clips, damage, objectives, signals};
use crate::world::Standing;

type Fields = BTreeMap<String, Datum>;

/// Components that are looked up in a step of work.
const LOOKUPS_PER_STEP: usize = 2;
/// The most values that scripts can set, and the most bytes in the name or the text of one.
const MAX_VALUES: usize = 1024;
const MAX_VALUE_BYTES: usize = 1024;

fn to_override(call: &Call, kind: ComponentKind, mut values: Fields) -> Result<Override, CallError> {
    values.insert("type".to_owned(), kind.name().into());
    fields::to_override(&call.entities.content, &Datum::Map(values))
}

fn no_such_key(kind: ComponentKind, key: &str) -> CallError {
    CallError::Refused(format!("`{}` has no key `{key}`", kind.name()))
}

/// A sum of layers; all of them for nil.
fn to_mask(layers: Option<f64>) -> u32 {
    layers.map_or(u32::MAX, |layers| layers as u32)
}

fn to_name(text: Option<String>) -> Name {
    text.as_deref().unwrap_or_default().into()
}

functions!(
    type Context = Call<'_>;

    /// Creates a prefab, or with nil an entity that has only a Transform.
    #[luau = "spawn"]
    fn spawn(
        call: &mut Context,
        prefab: Option<Asset<to::Prefab>>,
        options: Option<SpawnOptions>,
    ) -> Result<Entity, CallError> {
        let prefab = call.asset(prefab.unwrap_or_default())?;
        let mut request = SpawnRequest::of(&prefab, Default::default());
        let mut components = Vec::new();
        if let Some(options) = options {
            if let Some(Entity(parent)) = options.parent
                && call.entities.identities.has(parent)
            {
                request = SpawnRequest::child_of(&prefab, parent);
            }
            request.position = options.position.map(|Vector(position)| position);
            request.rotation = options.rotation.map(|Vector(rotation)| rotation);
            request.identity.name = to_name(options.name);
            for written in options.components.unwrap_or_default().0 {
                components.push(fields::to_override(&call.entities.content, &written)?);
            }
        }
        request.components = &components;
        call.scripts.storage.add(request.identity.name.len());
        let id = entities::spawn::spawn(call.entities, call.outbox, request).unwrap_or_default();
        for written in &components {
            call.scripts.storage.add_component(id, written);
        }
        Ok(Entity(id))
    }

    /// Removes an entity and its children quietly.
    #[luau = "destroy"]
    fn destroy(call: &mut Context, entity: Entity) -> Result<(), CallError> {
        if call.entities.identities.has(entity.0) {
            call.outbox.journal.end(entity.0, Cause::Scripted);
        }
        lifecycle::despawn(call.entities, call.outbox, entity.0);
        Ok(())
    }

    /// Takes health from an entity, as a shot does.
    #[luau = "hurt"]
    fn hurt(call: &mut Context, entity: Entity, damage: Float) -> Result<(), CallError> {
        damage::hurt(call.entities, call.progress, call.outbox, entity.0, damage.0.max(0.0), Vec3::ZERO);
        Ok(())
    }

    /// Whether an entity is alive.
    #[luau = "exists"]
    fn exists(call: &mut Context, entity: Option<Entity>) -> Result<bool, CallError> {
        Ok(entity.is_some_and(|Entity(id)| call.entities.identities.has(id)))
    }

    /// Adds a component, or sets fields of the one that is there, as a definition does: so a `health` of 0
    /// means full.
    #[luau = "add"]
    fn add(
        call: &mut Context,
        entity: Entity,
        component: Component,
        fields: Option<ComponentFields>,
    ) -> Result<(), CallError> {
        let written = to_override(call, component.0, fields.unwrap_or_default().0)?;
        call.scripts.storage.add_component(entity.0, &written);
        overrides::apply(call.entities, call.outbox, entity.0, &[written], &[]);
        Ok(())
    }

    /// Removes a component. A Transform stays.
    #[luau = "remove"]
    fn remove(call: &mut Context, entity: Entity, component: Component) -> Result<(), CallError> {
        overrides::apply(call.entities, call.outbox, entity.0, &[], &[component.0]);
        Ok(())
    }

    /// Whether an entity has a component.
    #[luau = "has"]
    fn has(call: &mut Context, entity: Option<Entity>, component: Component) -> Result<bool, CallError> {
        Ok(entity.is_some_and(|Entity(id)| call.entities.tables.of(component.0).holds(id)))
    }

    /// A field of a component, or nil if the entity has no such component.
    #[luau = "get"]
    fn get(
        call: &mut Context,
        entity: Entity,
        component: Component,
        field: FieldName,
    ) -> Result<Datum, CallError> {
        let Component(kind) = component;
        let FieldName(field) = field;
        let declared = kind.record_info().fields.iter().find(|declared| declared.key == field);
        let declared = declared.ok_or_else(|| no_such_key(kind, &field))?;
        let value = call.entities.field(entity.0, kind, &field);
        Ok(value.map_or(Datum::Nil, |value| fields::to_datum(&declared.value_type, &value)))
    }

    /// Sets a field of a component that the entity has. An entity that is left with no health, or less, is
    /// destroyed as by a shot.
    #[luau = "set"]
    fn set(
        call: &mut Context,
        entity: Entity,
        component: Component,
        field: FieldName,
        value: Datum,
    ) -> Result<(), CallError> {
        let Component(kind) = component;
        let FieldName(field) = field;
        let value = match value {
            // A definition may not give less than no health, but a blow may take more than is left.
            Datum::Number(health) if kind == ComponentKind::Health && field == "health" && health < 0.0 => {
                Datum::Number(0.0)
            }
            value => value,
        };
        let written = to_override(call, kind, Fields::from([(field.clone(), value)]))?;
        let value = written.fields.get(&field).ok_or_else(|| no_such_key(kind, &field))?;
        call.scripts.storage.add_component(entity.0, &written);
        call.entities.tables.of_mut(kind).set_field(entity.0, &field, value).map_err(CallError::refused)?;
        damage::destroy_if_dead(call.entities, call.progress, call.outbox, entity.0);
        Ok(())
    }

    /// The entities that have all these components.
    #[luau = "query"]
    fn query(call: &mut Context, components: Rest<Component>) -> Result<Vec<Entity>, CallError> {
        call.begin_search()?;
        let tables = &call.entities.tables;
        let Rest(components) = components;
        let mut found = tables.of(components[0].0).entities().to_vec();
        for &Component(kind) in &components[1..] {
            call.meter.charge((found.len() / LOOKUPS_PER_STEP) as u64)?;
            let table = tables.of(kind);
            found.retain(|&id| table.holds(id));
        }
        Ok(found.into_iter().map(Entity).collect())
    }

    /// The first entity with this name.
    #[luau = "find"]
    fn find(call: &mut Context, name: OrDefault<EntityName>) -> Result<Option<Entity>, CallError> {
        call.begin_search()?;
        let OrDefault(EntityName(name)) = name;
        Ok(Some(Entity(find_named(call.entities, call.outbox, &name.as_str().into()))))
    }

    /// The entities with a component that are within a distance on the play plane, nearest first.
    #[luau = "near"]
    fn near(
        call: &mut Context,
        position: OrDefault<Vector>,
        distance: Float,
        component: Component,
    ) -> Result<Vec<Entity>, CallError> {
        call.begin_search()?;
        let OrDefault(Vector(from)) = position;
        let holders = call.surroundings.holders(call.entities, component.0, call.meter)?;
        let mut found = Vec::new();
        for holder in holders.near(Area::swept(from.xz(), from.xz(), distance.0.max(0.0))) {
            let apart = holder.middle.distance(from.xz());
            if apart <= distance.0 {
                found.push((apart, holder.id));
            }
        }
        call.meter.charge(found.len() as u64 * u64::from(found.len().max(1).ilog2()) / 4)?;
        found.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        Ok(found.into_iter().map(|(_, id)| Entity(id)).collect())
    }

    /// What an entity is and how it is tied to others, or nil if it is gone.
    #[luau = "about"]
    fn about(call: &mut Context, entity: Entity) -> Result<Option<About>, CallError> {
        let is_alive = |&child: &EntityId| call.entities.identities.has(child);
        Ok(call.entities.identities.get(entity.0).map(|identity| About {
            prefab: identity.prefab.to_string(),
            name: identity.name.to_string(),
            parent: Some(Entity(identity.parent)),
            owner: Some(Entity(identity.owner)),
            children: identity.children.iter().copied().filter(is_alive).map(Entity).collect(),
        }))
    }

    /// An entity's position in world space, or the zero vector if it is gone.
    #[luau = "position"]
    fn position(call: &mut Context, entity: Entity) -> Result<Vector, CallError> {
        call.meter.charge(call.entities.position_steps(entity.0) as u64)?;
        Ok(Vector(call.entities.position(entity.0)))
    }

    /// Where an attachment point of an entity's model is in world space, or nil if it has no such point.
    #[luau = "attachment"]
    fn attachment(
        call: &mut Context,
        entity: Entity,
        name: AttachmentName,
    ) -> Result<Option<Vector>, CallError> {
        let entities = &*call.entities;
        call.meter
            .charge((entities.position_steps(entity.0) + entities.attachment_steps(entity.0)) as u64)?;
        let point = entities.attachment(entity.0, &name.0.as_str().into());
        Ok(point.map(|point| Vector(entities.pose(entity.0).point(point.position))))
    }

    /// Plays a clip of an entity's model or sprite from its start, even if it is playing. `fade` sets that
    /// field of the `Animation`, which is added if it is missing.
    #[luau = "play"]
    fn play(
        call: &mut Context,
        entity: Entity,
        clip: ClipName,
        fade: Option<Float>,
    ) -> Result<(), CallError> {
        let ClipName(clip) = clip;
        let Entity(id) = entity;
        if !call.entities.identities.has(id) {
            return Ok(());
        }
        if clips::seconds(call.entities, id, &clip.as_str().into()).is_none() {
            return Err(CallError::Refused(format!("the entity's model or sprite has no clip `{clip}`")));
        }
        let mut values = Fields::from([("clip".to_owned(), clip.as_str().into())]);
        if let Some(Float(seconds)) = fade {
            values.insert("fade".to_owned(), Datum::Number(seconds.into()));
        }
        let written = to_override(call, ComponentKind::Animation, values)?;
        call.scripts.storage.add_component(id, &written);
        overrides::apply(call.entities, call.outbox, id, &[written], &[]);
        if let Some(animation) = call.entities.tables.animation.get_mut(id) {
            animation.time = 0.0;
            animation.playing = None;
        }
        Ok(())
    }

    /// A property of another entity's script. To change one, use `add` with `Script`.
    #[luau = "property"]
    fn property(call: &mut Context, entity: Entity, name: String) -> Result<Datum, CallError> {
        let Some(script) = call.entities.tables.script.get(entity.0) else { return Ok(Datum::Nil) };
        let declaration = call.runtime.declaration(&script.script)?;
        let Some(property) = declaration.properties.get(&name) else { return Ok(Datum::Nil) };
        Ok(read_property(call.entities, call.outbox, script, &name, property))
    }

    /// Makes an entity a member of a system, or sets fields of a member.
    #[luau = "join"]
    fn join(
        call: &mut Context,
        entity: Entity,
        system: Asset<to::Script>,
        fields: Option<Fields>,
    ) -> Result<(), CallError> {
        let script = &call.asset(system)?;
        if !call.entities.identities.has(entity.0) {
            return Ok(());
        }
        let declaration = call.runtime.declaration(script)?;
        let joining = Joining { entity: entity.0, script, declaration, values: fields.unwrap_or_default() };
        members::join(&mut call.scripts.systems, &mut call.entities.tables.systems, call.outbox, joining)
    }

    /// Takes an entity out of a system.
    #[luau = "leave"]
    fn leave(call: &mut Context, entity: Entity, system: Asset<to::Script>) -> Result<(), CallError> {
        call.begin_search()?;
        let script = call.asset(system)?;
        let memberships = &mut call.entities.tables.systems;
        members::leave(&mut call.scripts.systems, memberships, call.outbox, entity.0, &script);
        Ok(())
    }

    /// A system's fields for an entity, or nil if it is no member.
    #[luau = "row"]
    fn row(
        call: &mut Context,
        entity: Entity,
        system: Asset<to::Script>,
    ) -> Result<Option<Fields>, CallError> {
        call.begin_search()?;
        let script = call.asset(system)?;
        let declaration = call.runtime.declaration(&script)?;
        if call.entities.tables.systems.has(entity.0)
            && let Some(system) = call.scripts.systems.iter_mut().find(|system| system.table.script == script)
            && let Some(row) = system.find(call.outbox, entity.0)
        {
            return Ok(Some(system.table.row(row, declaration)));
        }
        Ok(None)
    }

    /// Sends a signal to one entity's script and state machine, or to all.
    #[luau = "signal"]
    fn signal(call: &mut Context, name: OrDefault<String>, entity: Option<Entity>) -> Result<(), CallError> {
        let name = Name::from(name.0.as_str());
        call.outbox.count_bytes(name.len());
        match entity {
            Some(Entity(target)) => signals::send(&mut call.entities.tables, call.outbox, target, &name),
            None => signals::broadcast(&call.entities.tables, call.outbox, &name),
        }
        Ok(())
    }

    /// Whether a player holds an action, or pushes an axis. Players count from 1, which is the default.
    #[luau = "held"]
    fn held(call: &mut Context, action: ActionName, player: Option<f64>) -> Result<bool, CallError> {
        let input = call.input.of(call.player(player)?);
        Ok(call.entities.content.scheme().is_held(&call.control(&action.0)?, input))
    }

    /// Whether a player has pressed an action in this tick.
    #[luau = "pressed"]
    fn pressed(call: &mut Context, action: ActionName, player: Option<f64>) -> Result<bool, CallError> {
        let player = call.player(player)?;
        let bit = call.entities.content.scheme().bit(&call.control(&action.0)?);
        Ok(call.progress.newly_pressed(player, call.input.of(player).buttons) & bit != 0)
    }

    /// How a player pushes an axis, from -1 to 1 on X and Z.
    #[luau = "axis"]
    fn axis(call: &mut Context, axis: ActionName, player: Option<f64>) -> Result<Vector, CallError> {
        let ActionName(axis) = axis;
        let input = call.input.of(call.player(player)?);
        let bound = call.entities.content.scheme().axis(&call.control(&axis)?);
        let bound = bound.ok_or_else(|| CallError::Refused(format!("`{axis}` is an action, not an axis")))?;
        Ok(Vector(input.axis(bound.index)))
    }

    /// Every player, in order.
    #[luau = "players"]
    fn players(call: &mut Context) -> Result<Vec<Player>, CallError> {
        call.meter.charge(call.entities.tables.player_control.ids().len() as u64)?;
        let describe = |index: usize| {
            let Standing { entity, score, lives, .. } = Standing::of(call.entities, call.progress, index);
            let is_active = call.entities.is_active(entity);
            Player {
                number: index + 1,
                entity: Some(Entity(entity)),
                is_active,
                score: score as f64,
                lives: lives as usize,
            }
        };
        Ok((0..call.progress.players()).map(describe).collect())
    }

    /// The number of the player that an entity is, is beneath or was fired by; else 1.
    #[luau = "playerOf"]
    fn player_of(call: &mut Context, entity: Entity) -> Result<usize, CallError> {
        Ok(call.entities.player_of(entity.0) + 1)
    }

    /// The targets on some layers, and the walls that stop those, that a circle on the play plane touches, nearest
    /// first. `layers` is a sum of bits, and by default all.
    #[luau = "overlap"]
    fn overlap(
        call: &mut Context,
        position: Vector,
        radius: Float,
        layers: Option<f64>,
    ) -> Result<Vec<Entity>, CallError> {
        let colliders = call.surroundings.colliders(call.entities, call.meter)?;
        let found =
            colliders.overlap(call.entities, position.0.xz(), radius.0.clamp(0.0, 1e6), to_mask(layers));
        Ok(found.into_iter().map(Entity).collect())
    }

    /// The first of the same on the way from one point to another, apart from `ignore` and all beneath it.
    #[luau = "raycast"]
    fn raycast(
        call: &mut Context,
        from: Vector,
        to: Vector,
        layers: Option<f64>,
        ignore: Option<Entity>,
    ) -> Result<Option<RayHit>, CallError> {
        let colliders = call.surroundings.colliders(call.entities, call.meter)?;
        let [start, end] = [from.0.xz(), to.0.xz()];
        let touch =
            colliders.cast(call.entities, [start, end], to_mask(layers), ignore.unwrap_or_default().0);
        Ok(touch.map(|touch| {
            let point = start.lerp(end, touch.time);
            RayHit {
                entity: Entity(touch.id),
                point: Vector(Vec3::new(point.x, from.0.y, point.y)),
                normal: Vector(Vec3::new(touch.normal.x, 0.0, touch.normal.y)),
                distance: start.distance(point).into(),
            }
        }))
    }

    /// Sets a number, a text or a boolean for the HUD and messages to show, and for the game's `carries` to take
    /// to the next level. Nil removes it.
    #[luau = "setValue"]
    fn set_value(call: &mut Context, name: String, value: Datum) -> Result<(), CallError> {
        let values = &mut call.progress.values;
        let value = match value {
            Datum::Nil => {
                values.remove(&name);
                return Ok(());
            }
            Datum::Bool(flag) => flag.into(),
            Datum::Number(number) if number.is_finite() => number.into(),
            Datum::Text(text) if text.len() <= MAX_VALUE_BYTES => text.into(),
            _ => {
                let wanted =
                    format!("a finite number, a boolean, or a text of at most {MAX_VALUE_BYTES} bytes");
                return Err(CallError::Refused(format!("a value must be {wanted}")));
            }
        };
        if name.len() > MAX_VALUE_BYTES || (values.len() >= MAX_VALUES && !values.contains_key(&name)) {
            let limits = format!("{MAX_VALUES} values, with names of at most {MAX_VALUE_BYTES} bytes");
            return Err(CallError::Refused(format!("a run can have {limits}")));
        }
        values.insert(name, value);
        Ok(())
    }

    /// What `setValue` has set, or nil.
    #[luau = "value"]
    fn value(call: &mut Context, name: String) -> Result<Datum, CallError> {
        Ok(call.progress.values.get(&name).map_or(Datum::Nil, Datum::from))
    }

    /// A player's `move`, `fire`, `dash` and `bomb` in this tick.
    #[luau = "input"]
    fn input(call: &mut Context, player: Option<f64>) -> Result<Input, CallError> {
        let player = call.player(player)?;
        let held = call.input.of(player).buttons;
        let pressed = call.progress.newly_pressed(player, held);
        Ok(Input {
            r#move: Vector(call.input.of(player).direction()),
            fire: held & Buttons::FIRE != 0,
            dash: held & Buttons::DASH != 0,
            bomb: held & Buttons::BOMB != 0,
            pressed: Pressed {
                fire: pressed & Buttons::FIRE != 0,
                dash: pressed & Buttons::DASH != 0,
                bomb: pressed & Buttons::BOMB != 0,
            },
        })
    }

    /// From 0 up to 1, from the run's seeded generator. `math.random` uses it too.
    #[luau = "random"]
    fn random(call: &mut Context) -> Result<f64, CallError> {
        Ok(call.progress.random().unit().into())
    }

    /// How the level stands.
    #[luau = "level"]
    fn level(call: &mut Context) -> Result<Level, CallError> {
        call.begin_search()?;
        let progress = &*call.progress;
        let [width, depth] = call.timeline.level().field;
        Ok(Level {
            name: progress.level.to_string(),
            tick: progress.tick.into(),
            difficulty: Word(progress.difficulty),
            outcome: Word(progress.outcome),
            score: progress.score as f64,
            field: Vector(Vec3::new(width, 0.0, depth)),
            is_spent: objectives::is_spent(call.entities, progress, call.timeline),
            players: progress.players(),
        })
    }

    /// One of your tables, read-only: `rows` in order, and `byKey`. Call it at the top of a script, since
    /// in a handler each call makes a copy.
    #[luau = "table"]
    fn table(call: &mut Context, name: Asset<to::Table>) -> Result<Datum, CallError> {
        call.entities.content.read_table(&name.written.unwrap_or_default(), call.meter)
    }

    /// Adds points to a player's score. By default all players share them.
    #[luau = "addScore"]
    fn add_score(call: &mut Context, points: OrDefault<f64>, player: Option<f64>) -> Result<(), CallError> {
        let mut points = points.0 as i64;
        let count = call.progress.players();
        let takers = match player {
            Some(_) => call.player(player).map(|index| index..index + 1)?,
            None => 0..count,
        };
        for (index, left) in takers.clone().zip((1..=takers.len() as i64).rev()) {
            let share = points / left;
            points -= share;
            if index < count {
                call.progress.add_score(index, share);
            }
        }
        Ok(())
    }

    /// Ends the level as "cleared" or "lost".
    #[luau = "finish"]
    fn finish(call: &mut Context, outcome: Ending) -> Result<(), CallError> {
        call.progress.finish(outcome.0);
        Ok(())
    }

    /// Plays a sound, at a volume from 0 to 4. By default it is 1.
    #[luau = "sound"]
    fn sound(call: &mut Context, name: Asset<to::Sound>, volume: Option<f64>) -> Result<(), CallError> {
        let sound = call.asset(name)?;
        call.outbox.play(&sound, volume.unwrap_or(1.0).clamp(0.0, 4.0) as f32);
        Ok(())
    }

    /// Changes the music; nil for silence.
    #[luau = "music"]
    fn music(call: &mut Context, name: Option<Asset<to::Sound>>) -> Result<(), CallError> {
        call.progress.music = call.asset(name.unwrap_or_default())?;
        Ok(())
    }

    /// Shows a message for a moment. For text that stays, use a `Text` component.
    #[luau = "message"]
    fn message(call: &mut Context, text: OrDefault<String>) -> Result<(), CallError> {
        call.progress.announce(&text.0.as_str().into());
        Ok(())
    }

    /// Looks through the entity with this name; nil to go by priority again.
    #[luau = "camera"]
    fn camera(call: &mut Context, name: Option<EntityName>) -> Result<(), CallError> {
        call.progress.camera = name.unwrap_or_default().0.as_str().into();
        Ok(())
    }

    /// Shakes the camera, from 0 to 1.
    #[luau = "shake"]
    fn shake(call: &mut Context, amount: Float) -> Result<(), CallError> {
        call.outbox.cues.push(Cue::Shake(amount.0.clamp(0.0, 1.0)));
        Ok(())
    }
);
