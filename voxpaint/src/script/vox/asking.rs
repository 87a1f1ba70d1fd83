//! Generators' parameters, and progress.

use std::collections::BTreeMap;

use voxcade_defs::Color;
use voxcade_script::{CallError, Datum, LuauType, Returned, functions};

use crate::document::hex_color;
use crate::editor::{Noise, text_bytes};
use crate::script::arguments::{Number, Point, Rgb, Share};
use crate::script::bridge::Bridge;
use crate::script::generators::Generator;
use crate::script::parameters::{Scale, Value};

const MAX_PARAMETERS: usize = 64;
const PARAMETER_STEPS: usize = 100;
/// The steps to compile a built-in generator.
const GENERATOR_STEPS: usize = 30_000;

/// A generator's source, which `prelude.luau` runs.
struct Source(&'static str);

impl LuauType for Source {
    fn luau_type() -> String {
        <()>::luau_type()
    }
}

impl Returned for Source {
    fn into_datum(self) -> Datum {
        self.0.into()
    }
}

fn declare(bridge: &mut Bridge, name: String, default: Value, scale: Scale) -> Result<Value, CallError> {
    let declared = &bridge.session.parameters.declared;
    bridge.editor.budget.charge(PARAMETER_STEPS)?;
    if declared.iter().all(|other| other.name != name) {
        if declared.len() >= MAX_PARAMETERS {
            return Err(CallError::Refused(format!("a script has at most {MAX_PARAMETERS} parameters")));
        }
        bridge.editor.budget.hold(text_bytes(&name))?;
    }
    Ok(bridge.session.parameters.declare(name, default, scale))
}

fn value_of(name: &str, datum: &Datum) -> Result<Value, CallError> {
    let value = match datum {
        Datum::Number(number) if number.is_finite() => Some(Value::Number(*number)),
        Datum::Bool(flag) => Some(Value::Flag(*flag)),
        Datum::Text(text) => Color::parse(text).map(|Color([r, g, b, _])| Value::Color([r, g, b])),
        _ => None,
    };
    value.ok_or_else(|| CallError::Refused(format!("`{name}` must be a number, true or false, or a colour")))
}

functions!(
    type Context = Bridge;

    /// Declares a slider, and returns its value. By default it moves in steps of 1.
    #[luau = "slider"]
    fn slider(
        bridge: &mut Context,
        name: String,
        default: f64,
        min: f64,
        max: f64,
        step: Option<f64>,
    ) -> Result<f64, CallError> {
        let step = step.unwrap_or(1.0);
        if min > max || step <= 0.0 {
            return Err(CallError::refused("`min` must be at most `max`, and `step` above 0"));
        }
        match declare(bridge, name, Value::Number(default), Scale { min, max, step })? {
            Value::Number(number) => Ok(number),
            _ => Ok(default),
        }
    }

    /// Declares a tick box, and returns its value.
    #[luau = "toggle"]
    fn toggle(bridge: &mut Context, name: String, default: bool) -> Result<bool, CallError> {
        Ok(declare(bridge, name, Value::Flag(default), Scale::default())? == Value::Flag(true))
    }

    /// Declares a colour that can be picked, and returns it as `"#rrggbb"`.
    #[luau = "pick"]
    fn pick(bridge: &mut Context, name: String, default: Rgb) -> Result<String, CallError> {
        match declare(bridge, name, Value::Color(default.0), Scale::default())? {
            Value::Color(rgb) => Ok(hex_color(rgb)),
            _ => Ok(hex_color(default.0)),
        }
    }

    /// Runs `"terrain"`, `"rock"`, `"tree"` or `"stairs"` in the part, with values for some of its parameters.
    #[luau = "generate"]
    fn generate(
        bridge: &mut Context,
        name: String,
        values: Option<BTreeMap<String, Datum>>,
    ) -> Result<Source, CallError> {
        bridge.editor.budget.charge(GENERATOR_STEPS)?;
        let source =
            Generator::built_in_source(&name).ok_or(CallError::refused("there is no such generator"))?;
        let mut given = BTreeMap::new();
        for (name, datum) in values.unwrap_or_default() {
            given.insert(name.clone(), value_of(&name, &datum)?);
        }
        bridge.begin_generator(given);
        Ok(Source(source))
    }

    /// Returns smooth noise from −1 to 1, whose hills are about `size` cells wide.
    #[luau = "noiseAt"]
    fn noise_at(_: &mut Context, at: Point, size: Number, seed: Option<Number>) -> Result<f64, CallError> {
        let seed = seed.map_or(0, |Number(seed)| seed as i32);
        Ok(Noise::new(seed, size.0.max(0.01)).at_point(at.0).into())
    }

    /// Tells the window how much of the script's work is done, from 0 to 1.
    #[luau = "progress"]
    fn progress(bridge: &mut Context, share: Share) -> Result<(), CallError> {
        bridge.editor.budget.progress.report("", f32::from(share.0) / 255.0);
        Ok(())
    }
);
