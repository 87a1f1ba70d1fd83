//! Which handlers run when, and what becomes of what they change.

use std::collections::{BTreeMap, VecDeque};

use voxcade_defs::components::Script;
use voxcade_defs::{EntityId, Name};
use voxcade_script::{Arguments, CallError, Datum, Host, Meter, Returned, ScriptError};

use super::api;
use super::audience::Audience;
use super::call::{Call, Searched};
use super::columns::{self, Batch};
use super::context::Context;
use super::members::{self, Joining};
use super::properties::{self, LentProperties, read_property};
use super::runtime::Runtime;
use super::surroundings::Surroundings;
use super::values::{Entity, Hit, Vector};
use crate::cue::Cue;
use crate::entities::Entities;
use crate::outbox::{Cost, Outbox, ScriptEvent};
use crate::time::TICK;

/// The steps of work to queue an event, and to find whether it has a handler.
const EVENT_STEPS: u64 = 6;
/// The most characters of a line that `print` shows.
const MAX_PRINTED: usize = 1000;

/// A handler to run, as `Modules::run` takes it.
struct Job {
    script: Name,
    handler: &'static str,
    arguments: Vec<Datum>,
}

/// What was handed to the handler that is running.
enum Lent {
    Properties(LentProperties),
    Row { system: usize, row: usize },
    Columns { system: usize, batch: Batch },
}

/// Who is running, and so to blame for an error.
#[derive(Default)]
struct Running {
    script: Name,
    entity: EntityId,
}

/// One round of handlers, which share one set of limits.
struct Round<'a> {
    context: Context<'a>,
    runtime: &'a Runtime,
    running: Running,
    lent: Option<Lent>,
    searched: Searched,
    audience: Audience,
    surroundings: Surroundings,
}

/// Gives every script and system its turn.
pub fn run_updates(mut context: Context) {
    if let Err(error) = enrol_members(&mut context) {
        context.outbox.fail(format!("script {error}"));
        return;
    }
    let events = &mut context.outbox.script_events;
    events.extend(context.entities.tables.script.ids().iter().copied().map(ScriptEvent::Update));
    events.extend((0..context.scripts.systems.len()).map(ScriptEvent::System));
    run_handlers(context);
}

/// Makes members of the entities whose `Systems` name a system that they have not joined.
fn enrol_members(context: &mut Context) -> Result<(), CallError> {
    let Context { entities, scripts, outbox, .. } = context;
    scripts.members_changed = !entities.tables.systems.is_settled();
    if !scripts.members_changed {
        return Ok(());
    }
    let mut wanted = Vec::new();
    for (id, own) in entities.tables.systems.iter() {
        for membership in own.join.iter().filter(|membership| !own.joined.contains(&membership.system)) {
            wanted.push((id, membership.clone()));
        }
    }
    for (entity, membership) in wanted {
        let runtime = scripts.load(&entities.content).map_err(CallError::refused)?;
        let script = &*membership.system;
        let values = membership.fields.iter().map(|(name, value)| (name.clone(), value.into())).collect();
        let joining = Joining { entity, script, declaration: runtime.declaration(script)?, values };
        members::join(&mut scripts.systems, &mut entities.tables.systems, outbox, joining)?;
    }
    entities.tables.systems.settle();
    Ok(())
}

/// Runs the handlers of all that has happened, and of what they then cause.
pub fn run_handlers(context: Context) {
    if context.outbox.script_events.is_empty() {
        return;
    }
    let runtime = match context.scripts.load(&context.entities.content) {
        Ok(runtime) => runtime,
        Err(error) => return context.outbox.fail(error.to_string()),
    };
    // What other systems have done is not the scripts' to pay for.
    context.outbox.cost = Cost::default();
    let mut round = Round {
        context,
        runtime: &runtime,
        running: Running::default(),
        lent: None,
        searched: Searched::default(),
        audience: Audience::default(),
        surroundings: Surroundings::default(),
    };
    if let Err(mut error) = runtime.modules.run(&mut round) {
        if error.place.is_none() && round.context.outbox.fault.is_none() {
            error = round.place_error(error);
        }
        round.context.outbox.fail(describe(&error, &round.running, round.context.entities));
    }
}

fn describe(error: &ScriptError, running: &Running, entities: &Entities) -> String {
    let mut text = "script ".to_owned();
    if error.place.is_none() && !error.message.starts_with(&*running.script) {
        text += &format!("{}: ", running.script);
    }
    text += &error.to_string();
    if error.message.contains("readonly") {
        text += "; a snapshot would miss a changed global or module table, so make it a property";
    }
    if let Some(identity) = entities.identities.get(running.entity) {
        let index = running.entity.index;
        let label = if identity.name.is_empty() { &identity.prefab } else { &identity.name };
        text += &if label.is_empty() {
            format!(" (entity {index})")
        } else {
            format!(" (entity {index} `{label}`)")
        };
    }
    text
}

fn queued_bytes(outbox: &Outbox) -> usize {
    outbox.script_events.len() * size_of::<ScriptEvent>() + outbox.cues.len() * size_of::<Cue>()
}

fn put_first(queue: &mut VecDeque<ScriptEvent>, events: impl DoubleEndedIterator<Item = ScriptEvent>) {
    for event in events.rev() {
        queue.push_front(event);
    }
}

impl Host for Round<'_> {
    fn call(&mut self, name: &str, arguments: Vec<Datum>, meter: &Meter) -> Result<Datum, CallError> {
        self.searched.check()?;
        let mut arguments = Arguments::new(arguments);
        let result = if name == "[next]" {
            self.take_back(arguments.take_any()).and_then(|()| self.next_job(meter))
        } else if name == "[keeps]" {
            Ok(Datum::Bool(self.keeps(arguments.take_any(), arguments.take_any())))
        } else {
            self.call_function(name, &mut arguments, meter)
                .map_err(|error| CallError::Refused(format!("world.{name}: {error}")))
        };
        // A fault of the world, such as runaway spawning, ends the script too.
        if let Some(fault) = &self.context.outbox.fault {
            return Err(CallError::refused(fault));
        }
        // The job that was about to start is not to blame.
        self.pay(meter).inspect_err(|_| self.lent = None)?;
        result
    }

    fn fill(&mut self, name: &str, bytes: &mut [u8], meter: &Meter) -> Result<(), CallError> {
        let Some(Lent::Columns { system, batch }) = &self.lent else {
            return Err(CallError::UnknownFunction);
        };
        let Context { entities, scripts, .. } = &mut self.context;
        meter.charge(columns::steps(bytes))?;
        batch.fill(&scripts.systems[*system].table, &mut entities.tables, name, bytes);
        Ok(())
    }

    fn store(&mut self, name: &str, bytes: &[u8], meter: &Meter) -> Result<(), CallError> {
        let Some(Lent::Columns { system, batch }) = &self.lent else {
            return Err(CallError::UnknownFunction);
        };
        let Context { entities, scripts, .. } = &mut self.context;
        meter.charge(columns::steps(bytes))?;
        batch.store(&mut scripts.systems[*system].table, &mut entities.tables, name, bytes)
    }
}

impl Round<'_> {
    fn call_function(
        &mut self,
        name: &str,
        arguments: &mut Arguments,
        meter: &Meter,
    ) -> Result<Datum, CallError> {
        let Context { entities, progress, outbox, scripts, timeline, input } = &mut self.context;
        let queued_before = queued_bytes(outbox);
        let result = if name == "print" {
            let line: String = arguments.read::<String>()?.chars().take(MAX_PRINTED).collect();
            meter.hold(line.len())?;
            outbox.cues.push(Cue::Print(line));
            Ok(Datum::Nil)
        } else {
            let runtime = self.runtime;
            let searched = &mut self.searched;
            let mut call = Call {
                entities,
                progress,
                outbox,
                scripts,
                timeline,
                input: *input,
                runtime,
                meter,
                searched,
                surroundings: &mut self.surroundings,
            };
            api::call(&mut call, name, arguments)
        };
        meter.hold(queued_bytes(outbox).saturating_sub(queued_before))?;
        result
    }

    /// Charges the scripts for what the rules have counted.
    fn pay(&mut self, meter: &Meter) -> Result<(), CallError> {
        let Context { entities, outbox, scripts, .. } = &mut self.context;
        let cost = std::mem::take(&mut outbox.cost);
        meter.charge(cost.steps)?;
        meter.hold(cost.bytes)?;
        scripts.storage.add(cost.bytes);
        Ok(scripts.storage.check(entities, &scripts.systems, meter)?)
    }

    fn next_job(&mut self, meter: &Meter) -> Result<Datum, CallError> {
        while let Some(event) = self.context.outbox.script_events.pop_front() {
            meter.charge(EVENT_STEPS)?;
            if let Some(job) = self.job_for(event, meter)? {
                let head = [(*job.script).into(), job.handler.into()];
                return Ok(Datum::List(head.into_iter().chain(job.arguments).collect()));
            }
        }
        Ok(Datum::Nil)
    }

    fn job_for(&mut self, event: ScriptEvent, meter: &Meter) -> Result<Option<Job>, CallError> {
        match event {
            ScriptEvent::System(system) => self.batch_job(system, meter),
            ScriptEvent::Member { system, row } => self.member_job(system, row),
            ScriptEvent::Broadcast(name) => {
                self.audience.renew(&self.context.entities.tables.script, self.runtime);
                self.delivery_job(name, 0, meter)
            }
            ScriptEvent::Delivery { name, next } => self.delivery_job(name, next, meter),
            ScriptEvent::Destroyed { entity, script, position } => {
                self.entity_job(entity, Some(&script), "destroy", || Vector(position).into_datum())
            }
            ScriptEvent::Update(id) if !self.context.entities.is_active(id) => Ok(None),
            ScriptEvent::Update(id)
            | ScriptEvent::Hit { target: id, .. }
            | ScriptEvent::Signal { target: id, .. }
                if self.start_script(id) =>
            {
                self.context.outbox.script_events.push_front(event);
                self.entity_job(id, None, "spawn", || Datum::Nil)
            }
            ScriptEvent::Update(id) => self.entity_job(id, None, "update", || f64::from(TICK).into()),
            ScriptEvent::Signal { target, name } => {
                self.entity_job(target, None, "signal", || (*name).into())
            }
            ScriptEvent::Hit { target, damage, point, velocity } => {
                let hit = Hit { damage: damage.into(), point: Vector(point), velocity: Vector(velocity) };
                self.entity_job(target, None, "hit", || hit.into_datum())
            }
        }
    }

    /// Takes a signal to all on to the next script that may handle it. Those between are paid for too.
    fn delivery_job(&mut self, name: Name, from: usize, meter: &Meter) -> Result<Option<Job>, CallError> {
        let place = self.audience.next_place(&self.context.entities.tables.script, from);
        meter.charge(EVENT_STEPS * (place - from) as u64)?;
        let Some(target) = self.audience.at(place) else { return Ok(None) };
        self.context
            .outbox
            .script_events
            .push_front(ScriptEvent::Delivery { name: name.clone(), next: place + 1 });
        self.job_for(ScriptEvent::Signal { target, name }, meter)
    }

    /// Marks an entity's script as running, and says whether it was not.
    fn start_script(&mut self, id: EntityId) -> bool {
        let scripts = &mut self.context.entities.tables.script;
        let is_new = scripts.get(id).is_some_and(|script| script.running != *script.script);
        if is_new && let Some(script) = scripts.get_mut(id) {
            script.running = (*script.script).clone();
        }
        is_new
    }

    /// `last_script` is that of an entity that is gone.
    fn entity_job(
        &mut self,
        entity: EntityId,
        last_script: Option<&Script>,
        handler: &'static str,
        argument: impl FnOnce() -> Datum,
    ) -> Result<Option<Job>, CallError> {
        let Context { entities, outbox, .. } = &mut self.context;
        let Some(script) = last_script.or_else(|| entities.tables.script.get(entity)) else {
            return Ok(None);
        };
        let name = &*script.script;
        self.running = Running { script: name.clone(), entity };
        if name.is_empty() {
            return Ok(None);
        }
        let declaration = self.runtime.declaration(name)?;
        if !declaration.handles(handler) {
            return Ok(None);
        }
        let mut own = BTreeMap::new();
        for (key, property) in &declaration.properties {
            own.insert(key.clone(), read_property(entities, outbox, script, key, property));
        }
        self.lent = Some(Lent::Properties(LentProperties { entity, values: own.clone() }));
        own.insert("entity".to_owned(), Entity(entity).into_datum());
        Ok(Some(Job { script: name.clone(), handler, arguments: vec![Datum::Map(own), argument()] }))
    }

    fn member_job(&mut self, system: usize, row: usize) -> Result<Option<Job>, CallError> {
        let table = &self.context.scripts.systems[system].table;
        let entity = table.members.get(row).copied().unwrap_or_default();
        self.running = Running { script: table.script.clone(), entity };
        let declaration = self.runtime.declaration(&table.script)?;
        if !self.context.entities.identities.has(entity) {
            return Ok(None);
        }
        self.lent = Some(Lent::Row { system, row });
        let arguments = vec![Datum::Map(table.row(row, declaration)), f64::from(TICK).into()];
        Ok(Some(Job { script: table.script.clone(), handler: "each", arguments }))
    }

    /// Begins a system's turn: queues its members for `each`, and gives the job of its `batch`.
    fn batch_job(&mut self, system: usize, meter: &Meter) -> Result<Option<Job>, CallError> {
        let Context { entities, outbox, scripts, .. } = &mut self.context;
        if scripts.members_changed || !entities.tables.systems.is_settled() {
            scripts.systems[system].prune(&entities.tables.systems);
        }
        let table = &scripts.systems[system].table;
        self.running = Running { script: table.script.clone(), entity: EntityId::default() };
        let declaration = self.runtime.declaration(&table.script)?;
        let count = table.members.len();
        if declaration.handles("each") {
            put_first(&mut outbox.script_events, (0..count).map(|row| ScriptEvent::Member { system, row }));
        }
        if count == 0 || !declaration.handles("batch") {
            return Ok(None);
        }
        let batch = Batch::new(table, declaration, meter)?;
        let arguments =
            vec![batch.sizes(table), count.into_datum(), f64::from(TICK).into(), batch.written(table)];
        self.lent = Some(Lent::Columns { system, batch });
        Ok(Some(Job { script: table.script.clone(), handler: "batch", arguments }))
    }

    /// Keeps what the last handler left in its first argument.
    fn take_back(&mut self, returned: Datum) -> Result<(), CallError> {
        let Some(lent) = &self.lent else { return Ok(()) };
        let Context { entities, scripts, .. } = &mut self.context;
        let declaration = self.runtime.declaration(&self.running.script)?;
        let mut returned = returned.into_fields().unwrap_or_default();
        returned.remove("entity");
        match lent {
            // They have been stored already.
            Lent::Columns { .. } => {}
            Lent::Row { system, row } => scripts.systems[*system].table.set(*row, returned, declaration)?,
            Lent::Properties(lent) => {
                let table = &mut entities.tables.script;
                let was_current = self.audience.is_current(table);
                properties::write_back(table, &mut scripts.storage, declaration, lent, returned)?;
                if was_current {
                    self.audience.keep(table);
                }
            }
        }
        self.lent = None;
        Ok(())
    }
}

/// Errors in what a handler has left, which are found only once it has returned.
impl Round<'_> {
    fn place_error(&mut self, error: ScriptError) -> ScriptError {
        let Ok(declaration) = self.runtime.declaration(&self.running.script) else { return error };
        let Context { entities, progress, outbox, scripts, .. } = &self.context;
        let given = match &self.lent {
            None => return error,
            Some(Lent::Columns { .. }) => Datum::Nil,
            Some(Lent::Row { system, row }) => {
                Datum::Map(scripts.systems[*system].table.row(*row, declaration))
            }
            Some(Lent::Properties(lent)) => {
                let mut own = lent.values.clone();
                own.insert("entity".to_owned(), Entity(lent.entity).into_datum());
                Datum::Map(own)
            }
        };
        let before = ((**entities).clone(), (**progress).clone(), (**outbox).clone(), (**scripts).clone());
        let placed = self.runtime.modules.place_error(error, given, self);
        let Context { entities, progress, outbox, scripts, .. } = &mut self.context;
        (**entities, **progress, **outbox, **scripts) = before;
        placed
    }

    /// Whether the running handler may leave this in its first argument.
    fn keeps(&self, key: Datum, value: Datum) -> bool {
        let Ok(declaration) = self.runtime.declaration(&self.running.script) else { return true };
        let Datum::Text(key) = key else { return false };
        match self.lent {
            _ if key == "entity" => true,
            Some(Lent::Row { .. }) => members::keeps(declaration, &key, value),
            _ => properties::keeps(declaration, &key, &value),
        }
    }
}
