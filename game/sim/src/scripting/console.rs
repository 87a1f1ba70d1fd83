//! Luau that a developer types into a running game.

use std::rc::Rc;

use glam::Vec3;
use voxcade_defs::components::Script;
use voxcade_defs::{EntityId, Name};
use voxcade_script::{Datum, Property};

use super::{Happening, Runtime, entity_datum, run_handlers};
use crate::{Cue, World};

const NAME: &str = "console";

impl World {
    /// Runs an expression or some statements, in which `picked` is an entity, and returns what they print
    /// or give. After an error the world is as it was.
    pub fn evaluate(&mut self, code: &str, picked: EntityId) -> Result<Vec<String>, String> {
        let picked =
            if let Datum::Number(number) = entity_datum(picked) { number.to_string() } else { "nil".into() };
        let load = |body: String| {
            let source = format!(
                "local function show(...) if select('#', ...) > 0 then print(...) end end \
                 return {{ destroy = function() local picked = {picked} show((function() {body}\nend)()) end }}"
            );
            let runtime =
                Runtime::load(&self.content, Some((NAME, source))).map_err(|error| error.to_string())?;
            runtime.declaration(&NAME.into())?;
            Ok::<_, String>(runtime)
        };
        let runtime = load(format!("return {code}")).or_else(|_| load(code.to_owned()))?;
        let mut world = self.clone();
        (world.runtime, world.scratch) = (Some(Rc::new(runtime)), Default::default());
        // `destroy` is the one handler that needs no live entity.
        let script = Script { script: Name::from(NAME).into(), ..Script::default() };
        world.scratch.happenings.push_back(Happening::Destroyed(EntityId::default(), script, Vec3::ZERO));
        run_handlers(&mut world);
        if let Some(fault) = world.scratch.fault {
            return Err(fault.0);
        }
        let printed = |cue: Cue| if let Cue::Print(line) = cue { Some(line) } else { None };
        let lines = world.scratch.cues.drain(..).filter_map(printed).collect();
        world.runtime = self.runtime.take();
        *self = world;
        Ok(lines)
    }

    /// The properties that an entity's script declares, each with its name and its present value.
    pub fn script_properties(&mut self, id: EntityId) -> Vec<(String, Property, Datum)> {
        let Some((runtime, script)) = self.runtime().ok().zip(self.tables.script.get(id)) else {
            return Vec::new();
        };
        let Ok(declaration) = runtime.declaration(&script.script) else { return Vec::new() };
        let values = self.properties(script, declaration).into_values();
        let declared = declaration.properties.iter().zip(values);
        declared.map(|((name, property), value)| (name.clone(), property.clone(), value)).collect()
    }
}
