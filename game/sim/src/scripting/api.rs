//! The functions of `world`. Their types and help are in `world.d.luau`, beside the prelude.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use voxcade_defs::{Choice, ComponentKind, EntityId, Field, Kind, Name, Override};
use voxcade_script::Datum;

use super::{Runtime, entity_datum, entity_of, fields, table};
use crate::space::bounded;
use crate::world::Recipe;
use crate::{Cue, Input, Outcome, World};

/// The functions that may look through every entity.
pub const SEARCHES: [&str; 6] = ["query", "find", "near", "level", "row", "leave"];

struct Arguments(std::vec::IntoIter<Datum>);

impl Arguments {
    fn maybe<T>(&mut self, wanted: &str, read: impl FnOnce(Datum) -> Option<T>) -> Result<Option<T>, String> {
        let datum = self.0.next().unwrap_or_default();
        let found = datum.type_name();
        (datum != Datum::Nil)
            .then(|| read(datum).ok_or_else(|| format!("expected {wanted}, got a {found}")))
            .transpose()
    }

    fn maybe_text(&mut self) -> Result<Option<String>, String> {
        self.maybe("a string", |datum| if let Datum::Text(text) = datum { Some(text) } else { None })
    }

    fn maybe_number(&mut self) -> Result<Option<f64>, String> {
        self.maybe("a finite number", |datum| {
            if let Datum::Number(number) = datum { number.is_finite().then_some(number) } else { None }
        })
    }

    fn maybe_vector(&mut self) -> Result<Option<Vec3>, String> {
        self.maybe("a finite vector", |datum| {
            if let Datum::Vector(vector) = datum {
                Some(Vec3::from(vector)).filter(|vector| vector.is_finite()).map(bounded)
            } else {
                None
            }
        })
    }

    fn text(&mut self) -> Result<String, String> {
        self.maybe_text()?.ok_or_else(|| "expected a string, got nil".to_owned())
    }

    fn number(&mut self) -> Result<f32, String> {
        Ok(self.maybe_number()?.ok_or("expected a number, got nil")?.clamp(-1e9, 1e9) as f32)
    }

    fn name(&mut self) -> Result<Name, String> {
        Ok(self.maybe_text()?.unwrap_or_default().as_str().into())
    }

    /// Nil is an entity that is gone.
    fn entity(&mut self) -> Result<EntityId, String> {
        Ok(self.maybe_number()?.map(entity_of).unwrap_or_default())
    }

    fn component(&mut self) -> Result<ComponentKind, String> {
        fields::component(&self.text()?)
    }

    fn fields(&mut self) -> Result<BTreeMap<String, Datum>, String> {
        Ok(self.maybe("a table of fields", Datum::into_fields)?.unwrap_or_default())
    }

    fn asset(&mut self, world: &World, kind: Kind) -> Result<Name, String> {
        self.maybe_text()?.map_or(Ok(Name::default()), |name| world.content.resolve(kind, &name))
    }
}

fn entities(ids: impl IntoIterator<Item = EntityId>) -> Datum {
    Datum::List(ids.into_iter().map(entity_datum).collect())
}

pub fn call(
    world: &mut World,
    runtime: &Runtime,
    name: &str,
    arguments: Vec<Datum>,
) -> Result<Datum, String> {
    let arguments = &mut Arguments(arguments.into_iter());
    match name {
        "spawn" => spawn(world, arguments),
        "random" => Ok(f64::from(world.random().unit()).into()),
        _ => ask(world, runtime, name, arguments)?
            .map_or_else(|| act(world, runtime, name, arguments).map(|()| Datum::Nil), Ok),
    }
}

/// The functions that only read.
fn ask(
    world: &World,
    runtime: &Runtime,
    name: &str,
    arguments: &mut Arguments,
) -> Result<Option<Datum>, String> {
    Ok(Some(match name {
        "exists" => Datum::Bool(world.identities.has(arguments.entity()?)),
        "has" => {
            let id = arguments.entity()?;
            Datum::Bool(world.tables.of(arguments.component()?).holds(id))
        }
        "get" => {
            let (id, kind, key) = (arguments.entity()?, arguments.component()?, arguments.text()?);
            let field = kind
                .record_shape()
                .fields
                .iter()
                .find(|field| field.key == key)
                .ok_or_else(|| format!("`{}` has no key `{key}`", kind.name()))?;
            world
                .tables
                .of(kind)
                .field(id, &key)
                .map_or(Datum::Nil, |value| fields::to_datum(&field.shape, &value))
        }
        "query" => {
            let kinds = (0..arguments.0.len().max(1))
                .map(|_| arguments.component())
                .collect::<Result<Vec<_>, _>>()?;
            entities(
                world
                    .tables
                    .of(kinds[0])
                    .entities()
                    .iter()
                    .copied()
                    .filter(|&id| kinds.iter().all(|&kind| world.tables.of(kind).holds(id))),
            )
        }
        "find" => entity_datum(world.named(&arguments.name()?).next().unwrap_or_default()),
        "near" => {
            let (from, reach) = (arguments.maybe_vector()?.unwrap_or_default().xz(), arguments.number()?);
            let all = world
                .tables
                .of(arguments.component()?)
                .entities()
                .iter()
                .map(|&id| (world.position(id).xz().distance(from), id));
            let mut near: Vec<_> = all.filter(|(distance, _)| *distance <= reach).collect();
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            entities(near.into_iter().map(|(_, id)| id))
        }
        "about" => world.identities.get(arguments.entity()?).map_or(Datum::Nil, |own| {
            let (parent, owner, children) =
                (entity_datum(own.parent), entity_datum(own.owner), entities(own.children.iter().copied()));
            table([
                ("prefab", (*own.prefab).into()),
                ("name", (*own.name).into()),
                ("parent", parent),
                ("owner", owner),
                ("children", children),
            ])
        }),
        "position" => Datum::Vector(world.position(arguments.entity()?).into()),
        "property" => match (world.tables.script.get(arguments.entity()?), arguments.text()?) {
            (Some(script), key) => world
                .properties(script, runtime.declaration(&script.script)?)
                .remove(&key)
                .unwrap_or_default(),
            (None, _) => Datum::Nil,
        },
        "row" => {
            let (id, script) = (arguments.entity()?, arguments.asset(world, Kind::Script)?);
            let (system, declaration) = (
                world.systems.iter().find(|system| system.script == script && world.tables.systems.has(id)),
                runtime.declaration(&script)?,
            );
            system.and_then(|system| Some(system.row(system.find(id)?, declaration))).unwrap_or_default()
        }
        "input" => {
            let input = world.scratch.input;
            let buttons = |bits: u8| {
                [("fire", Input::FIRE), ("dash", Input::DASH), ("bomb", Input::BOMB)]
                    .map(|(name, bit)| (name, Datum::Bool(bits & bit != 0)))
            };
            let ([fire, dash, bomb], pressed) =
                (buttons(input.buttons), table(buttons(input.buttons & !(world.progress.buttons as u8))));
            table([("move", Datum::Vector(input.direction().into())), fire, dash, bomb, ("pressed", pressed)])
        }
        "level" => table([
            ("name", (*world.progress.level).into()),
            ("tick", f64::from(world.progress.tick).into()),
            ("difficulty", world.progress.difficulty.word().into()),
            ("outcome", world.progress.outcome.word().into()),
            ("score", (world.progress.score as f64).into()),
            ("field", Datum::Vector([world.level().field[0], 0.0, world.level().field[1]])),
            ("isSpent", Datum::Bool(world.is_spent())),
        ]),
        _ => return Ok(None),
    }))
}

/// The functions that change the world and return nothing. Those given an entity that is gone do nothing.
fn act(world: &mut World, runtime: &Runtime, name: &str, arguments: &mut Arguments) -> Result<(), String> {
    match name {
        "destroy" => world.despawn(arguments.entity()?),
        "hurt" => world.hurt(arguments.entity()?, arguments.number()?.max(0.0), Vec3::ZERO),
        "add" => {
            let (id, kind) = (arguments.entity()?, arguments.component()?);
            world.apply(id, &[written(world, kind, arguments.fields()?)?], &[]);
        }
        "remove" => world.apply(arguments.entity()?, &[], &[arguments.component()?]),
        "set" => {
            let (id, kind, key) = (arguments.entity()?, arguments.component()?, arguments.text()?);
            let written =
                written(world, kind, [(key.clone(), arguments.0.next().unwrap_or_default())].into())?;
            world
                .tables
                .of_mut(kind)
                .set_field(id, &key, &written.fields[&key])
                .map_err(|error| error.to_string())?;
            if world.tables.health.get(id).is_some_and(|health| health.health <= 0.0) {
                world.destroy(id, Vec3::ZERO);
            }
        }
        "join" => {
            let (id, script, values) =
                (arguments.entity()?, arguments.asset(world, Kind::Script)?, arguments.fields()?);
            world
                .identities
                .has(id)
                .then(|| world.join(id, &script, values, runtime.declaration(&script)?))
                .transpose()?;
        }
        "leave" => world.leave(arguments.entity()?, &arguments.asset(world, Kind::Script)?),
        "signal" => {
            let signal = arguments.name()?;
            world.signal(arguments.maybe_number()?.map(entity_of), &signal);
        }
        "addScore" => {
            world.progress.score = world
                .progress
                .score
                .saturating_add_signed(arguments.maybe_number()?.unwrap_or_default() as i64)
        }
        "finish" => {
            let outcome = Outcome::from_value(&arguments.text()?.into())
                .ok()
                .filter(|&outcome| outcome != Outcome::Running);
            let outcome = outcome.ok_or("the outcome must be \"cleared\" or \"lost\"")?;
            world.progress.outcome =
                if world.progress.outcome == Outcome::Running { outcome } else { world.progress.outcome };
        }
        "sound" => world.play(
            &arguments.asset(world, Kind::Sound)?,
            arguments.maybe_number()?.unwrap_or(1.0).clamp(0.0, 4.0) as f32,
        ),
        "music" => world.progress.music = arguments.asset(world, Kind::Sound)?,
        "message" => world.progress.announce(&arguments.name()?),
        "camera" => world.progress.camera = arguments.name()?,
        "shake" => world.scratch.cues.push(Cue::Shake(arguments.number()?.clamp(0.0, 1.0))),
        "print" => world.scratch.cues.push(Cue::Print(arguments.text()?.chars().take(1000).collect())),
        _ => return Err("there is no such function".to_owned()),
    }
    Ok(())
}

fn written(
    world: &World,
    kind: ComponentKind,
    mut values: BTreeMap<String, Datum>,
) -> Result<Override, String> {
    values.insert("type".to_owned(), kind.name().into());
    fields::to_override(&world.content, &Datum::Map(values))
}

fn spawn(world: &mut World, arguments: &mut Arguments) -> Result<Datum, String> {
    let (prefab, mut options) = (arguments.asset(world, Kind::Prefab)?, arguments.fields()?);
    let values = ["position", "rotation", "parent", "name", "components"]
        .map(|key| options.remove(key).unwrap_or_default());
    if let Some(unknown) = options.keys().next() {
        return Err(format!("`{unknown}` is not one of position, rotation, parent, name and components"));
    }
    let options = &mut Arguments(Vec::from(values).into_iter());
    let (position, rotation, parent, name) =
        (options.maybe_vector()?, options.maybe_vector()?, options.entity()?, options.name()?);
    let components = options.maybe("a list of components", |datum| {
        if let Datum::List(items) = datum { Some(items) } else { None }
    })?;
    let components = components
        .iter()
        .flatten()
        .map(|written| fields::to_override(&world.content, written))
        .collect::<Result<Vec<_>, _>>()?;
    let mut recipe = Recipe {
        position,
        rotation,
        components: &components,
        ..Recipe::child_of(
            &prefab,
            Some(parent).filter(|&parent| world.identities.has(parent)).unwrap_or_default(),
        )
    };
    recipe.identity.name = name;
    Ok(entity_datum(world.spawn(recipe).unwrap_or_default()))
}
