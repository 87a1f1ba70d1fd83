//! Luau that a developer types into a running game, and the properties that the inspector shows.

use std::rc::Rc;

use glam::Vec3;
use voxcade_defs::components::Script;
use voxcade_defs::{EntityId, Name};
use voxcade_script::{Datum, Property, ScriptError};

use crate::content::Content;
use crate::cue::Cue;
use crate::input::Input;
use crate::outbox::{Fault, Outbox, ScriptEvent};
use crate::scripting::{Runtime, entity_number, read_property, run_handlers};
use crate::world::World;

const NAME: &str = "console";

/// A property that an entity's script declares.
pub struct ScriptProperty {
    /// Its key in `self`.
    pub name: String,
    /// Its type, default and range.
    pub declared: Property,
    /// What the entity has now.
    pub value: Datum,
}

/// The game's scripts, and one whose `destroy` runs `body`. That is the one handler that needs no live entity.
fn load(content: &Content, body: &str, picked: EntityId) -> Result<Runtime, ScriptError> {
    let picked = entity_number(picked).map_or("nil".to_owned(), |number| number.to_string());
    let source = format!(
        "local function show(...) if select('#', ...) > 0 then print(...) end end \
         return {{ destroy = function() local picked = {picked} show((function() {body}\nend)()) end }}"
    );
    let runtime = Runtime::load(content, Some((NAME, source)))?;
    runtime.declaration(&NAME.into())?;
    Ok(runtime)
}

/// Runs an expression or some statements, in which `picked` is an entity, and returns what they print or
/// give. After an error the world is as it was.
pub fn evaluate(world: &mut World, code: &str, picked: EntityId) -> Result<Vec<String>, Fault> {
    let as_expression = load(world.content(), &format!("return {code}"), picked);
    let loaded = as_expression.or_else(|_| load(world.content(), code, picked));
    let runtime = loaded.map_err(|error| Fault(error.to_string()))?;
    let mut copy = world.clone();
    copy.scripts.runtime = Some(Rc::new(runtime));
    copy.input = Input::default();
    copy.outbox = Outbox::default();
    copy.outbox.script_events.push_back(ScriptEvent::Destroyed {
        entity: EntityId::default(),
        script: Script { script: Name::from(NAME).into(), ..Script::default() },
        position: Vec3::ZERO,
    });
    run_handlers(copy.script_context());
    copy.outbox.take_fault()?;
    let mut lines = Vec::new();
    for cue in copy.outbox.cues.drain(..) {
        if let Cue::Print(line) = cue {
            lines.push(line);
        }
    }
    copy.scripts.runtime = world.scripts.runtime.take();
    *world = copy;
    Ok(lines)
}

/// The properties of an entity's script. One that does not load has none.
pub fn script_properties(world: &mut World, id: EntityId) -> Vec<ScriptProperty> {
    let World { entities, scripts, outbox, .. } = world;
    let Some(script) = entities.tables.script.get(id) else { return Vec::new() };
    let Ok(runtime) = scripts.load(&entities.content) else { return Vec::new() };
    let Ok(declaration) = runtime.declaration(&script.script) else { return Vec::new() };
    let mut properties = Vec::new();
    for (name, declared) in &declaration.properties {
        let value = read_property(entities, outbox, script, name, declared);
        properties.push(ScriptProperty { name: name.clone(), declared: declared.clone(), value });
    }
    properties
}
