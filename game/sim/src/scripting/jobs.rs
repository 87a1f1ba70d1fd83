//! Which handlers run when, and what becomes of what they change.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec3;
use voxcade_defs::components::Script;
use voxcade_defs::{EntityId, Name};
use voxcade_script::{CallError, Datum, Declaration, Host, Meter, PropertyType};

use super::members::Columns;
use super::{Runtime, api, entity_datum, table};
use crate::{TICK, World};

/// A search is one step to the VM however many entities there are, so searches have a budget of their own.
const MAX_SEARCHED: usize = 100_000_000;

/// Something that a script may have a handler for. It is handled in the tick in which it happens.
#[derive(Clone)]
pub enum Happening {
    Update(EntityId),
    Hit {
        target: EntityId,
        damage: f32,
        point: Vec3,
        velocity: Vec3,
    },
    Signal(Option<EntityId>, Name),
    /// An entity is gone, with the script that it had and where it was.
    Destroyed(EntityId, Script, Vec3),
    /// A system's turn; with a number, that member's turn in it.
    System(usize, Option<usize>),
}

/// What was handed to the handler that is running.
enum Lent {
    Properties(EntityId, Name, BTreeMap<String, Datum>),
    Row(usize, usize),
    Columns(usize, Columns),
}

struct Turn<'a> {
    world: &'a mut World,
    runtime: &'a Runtime,
    lent: Option<Lent>,
    /// How many entities the functions that search have had to look through.
    searched: usize,
    /// The script and entity to blame for an error.
    culprit: (Name, EntityId),
}

/// Gives every script and system its turn.
pub fn run_updates(world: &mut World) {
    if let Err(problem) = world.enrol_members() {
        return world.fail(problem);
    }
    let updates = world.tables.script.ids().iter().map(|&id| Happening::Update(id));
    world
        .scratch
        .happenings
        .extend(updates.chain((0..world.systems.len()).map(|system| Happening::System(system, None))));
    run_handlers(world);
}

/// Runs the handlers of all that has happened, and of what they then cause.
pub fn run_handlers(world: &mut World) {
    if world.scratch.happenings.is_empty() {
        return;
    }
    let runtime = match world.runtime() {
        Ok(runtime) => runtime,
        Err(problem) => return world.fail(problem),
    };
    let mut turn = Turn { world, runtime: &runtime, lent: None, searched: 0, culprit: Default::default() };
    if let Err(error) = runtime.modules.run(&mut turn) {
        let (script, id) = turn.culprit;
        let identity = world.identities.get(id).map(|identity| {
            format!(
                " (entity {} `{}`)",
                id.index,
                if identity.name.is_empty() { &identity.prefab } else { &identity.name }
            )
            .replace(" ``", "")
        });
        let advice = if error.message.contains("readonly") {
            "; a snapshot would miss a changed global or module table, so make it a property"
        } else {
            ""
        };
        let place = if error.place.is_none() && !error.message.starts_with(&*script) {
            format!("{script}: ")
        } else {
            String::new()
        };
        world.fail(format!("script {place}{error}{advice}{}", identity.unwrap_or_default()));
    }
}

impl Host for Turn<'_> {
    fn call(&mut self, name: &str, mut arguments: Vec<Datum>, _: &Meter) -> Result<Datum, CallError> {
        self.searched += if api::SEARCHES.contains(&name) { self.world.identities.ids().len() } else { 0 };
        let result = if self.searched > MAX_SEARCHED {
            Err(format!(
                "scripts searched more than {MAX_SEARCHED} entities in one tick; is there an endless loop?"
            ))
        } else if name == "[next]" {
            self.take_back(arguments.pop().unwrap_or_default()).and_then(|()| self.next_job())
        } else {
            api::call(self.world, self.runtime, name, arguments)
                .map_err(|problem| format!("world.{name}: {problem}"))
        };
        // A fault of the world, such as runaway spawning, ends the script too.
        self.world
            .scratch
            .fault
            .as_ref()
            .map_or(result, |fault| Err(fault.0.clone()))
            .map_err(CallError::Refused)
    }
}

impl World {
    /// The value of each property that a script declares.
    pub(super) fn properties(&self, script: &Script, declaration: &Declaration) -> BTreeMap<String, Datum> {
        let value = |name: &String, property: &voxcade_script::Property| {
            let stored = script.properties.get(name).map(Datum::from);
            // What another script of the same entity left under this name may be of another type.
            match stored.and_then(|stored| {
                if property.kind.admits(&stored) { Some(stored) } else { property.accept(stored).ok() }
            }) {
                Some(Datum::Text(name)) if property.kind == PropertyType::Entity => {
                    entity_datum(self.named(&name.as_str().into()).next().unwrap_or_default())
                }
                found => found.unwrap_or_else(|| property.default.clone()),
            }
        };
        declaration.properties.iter().map(|(name, property)| (name.clone(), value(name, property))).collect()
    }
}

fn put_first(queue: &mut VecDeque<Happening>, happenings: impl DoubleEndedIterator<Item = Happening>) {
    happenings.rev().for_each(|happening| queue.push_front(happening));
}

impl Turn<'_> {
    fn next_job(&mut self) -> Result<Datum, String> {
        while let Some(happening) = self.world.scratch.happenings.pop_front() {
            if let Some(job) = self.job(happening)? {
                return Ok(Datum::List(job));
            }
        }
        Ok(Datum::Nil)
    }

    fn job(&mut self, happening: Happening) -> Result<Option<Vec<Datum>>, String> {
        let (world, vector) = (&mut *self.world, |vector: Vec3| Datum::Vector(vector.into()));
        let (id, handler, argument) = match &happening {
            &Happening::System(system, member) => return self.system_job(system, member),
            Happening::Signal(None, name) => {
                put_first(
                    &mut world.scratch.happenings,
                    world.tables.script.ids().iter().map(|&id| Happening::Signal(Some(id), name.clone())),
                );
                return Ok(None);
            }
            Happening::Destroyed(id, script, position) => {
                return self.entity_job(*id, script, "destroy", vector(*position));
            }
            Happening::Signal(Some(id), name) => (*id, "signal", (**name).into()),
            &Happening::Update(id) if world.is_active(id) => (id, "update", f64::from(TICK).into()),
            Happening::Update(_) => return Ok(None),
            &Happening::Hit { target, damage, point, velocity } => (
                target,
                "hit",
                table([
                    ("damage", f64::from(damage).into()),
                    ("point", vector(point)),
                    ("velocity", vector(velocity)),
                ]),
            ),
        };
        let Some(script) = world.tables.script.get_mut(id) else { return Ok(None) };
        let (is_new, script) = (
            std::mem::replace(&mut script.running, (*script.script).clone()) != script.running,
            script.clone(),
        );
        if !is_new {
            return self.entity_job(id, &script, handler, argument);
        }
        world.scratch.happenings.push_front(happening);
        self.entity_job(id, &script, "spawn", Datum::Nil)
    }

    fn entity_job(
        &mut self,
        id: EntityId,
        script: &Script,
        handler: &str,
        argument: Datum,
    ) -> Result<Option<Vec<Datum>>, String> {
        let name = &*script.script;
        self.culprit = (name.clone(), id);
        let Some(declaration) = (!name.is_empty())
            .then(|| self.runtime.declaration(name))
            .transpose()?
            .filter(|own| own.handles(handler))
        else {
            return Ok(None);
        };
        let mut own = self.world.properties(script, declaration);
        self.lent = Some(Lent::Properties(id, name.clone(), own.clone()));
        own.insert("entity".to_owned(), entity_datum(id));
        Ok(Some(vec![(**name).into(), handler.into(), Datum::Map(own), argument]))
    }

    fn system_job(&mut self, index: usize, member: Option<usize>) -> Result<Option<Vec<Datum>>, String> {
        let (world, dt) = (&mut *self.world, Datum::Number(TICK.into()));
        let name = world.systems[index].script.clone();
        self.culprit = (
            name.clone(),
            member.and_then(|row| world.systems[index].members.get(row).copied()).unwrap_or_default(),
        );
        let (declaration, id) = (self.runtime.declaration(&name)?, self.culprit.1);
        if let Some(row) = member {
            self.lent = world.identities.has(id).then_some(Lent::Row(index, row));
            return Ok(self.lent.as_ref().map(|_| {
                vec![(*name).into(), "each".into(), world.systems[index].row(row, declaration), dt]
            }));
        }
        world.prune_members(index);
        let count = world.systems[index].members.len();
        if declaration.handles("each") {
            put_first(
                &mut world.scratch.happenings,
                (0..count).map(|row| Happening::System(index, Some(row))),
            );
        }
        if count == 0 || !declaration.handles("batch") {
            return Ok(None);
        }
        let (columns, buffers) = world.lend_columns(index, declaration)?;
        self.lent = Some(Lent::Columns(index, columns));
        Ok(Some(vec![(*name).into(), "batch".into(), buffers, (count as f64).into(), dt]))
    }

    fn take_back(&mut self, returned: Datum) -> Result<(), String> {
        let Some(lent) = self.lent.take() else { return Ok(()) };
        let mut returned = returned.into_fields().unwrap_or_default();
        returned.remove("entity");
        match lent {
            Lent::Columns(system, columns) => self.world.return_columns(system, &columns, returned),
            Lent::Row(system, row) => self.world.systems[system].set(
                row,
                self.culprit.1,
                returned,
                self.runtime.declaration(&self.culprit.0)?,
            ),
            Lent::Properties(id, script, before) => {
                for (name, property) in &self.runtime.declaration(&script)?.properties {
                    let value = returned.remove(name).unwrap_or_default();
                    if !property.kind.admits(&value) {
                        return Err(format!(
                            "the property `{name}` must be a {}, but it was set to a {}",
                            property.kind.word(),
                            value.type_name()
                        ));
                    } else if let Some(own) =
                        self.world.tables.script.get_mut(id).filter(|_| before.get(name) != Some(&value))
                    {
                        own.properties.insert(
                            name.clone(),
                            value.to_json(true).map_err(|cause| format!("the property `{name}`: {cause}"))?,
                        );
                    }
                }
                returned.keys().next().map_or(Ok(()), |name| {
                    Err(format!(
                        "`self.{name}` is not declared in `properties`, so no snapshot would save it"
                    ))
                })
            }
        }
    }
}
