//! What a script writes for a component gets the checks of a definition, as far as it is spelled out.

use luau_syntax::ast::{Expression, ExpressionKind, UnaryOp};
use luau_syntax::location::Location;
use serde_json::Value;
use voxcade_defs::{ComponentKind, Map, Step, ValueType, check};

use super::report::Report;
use super::survey::Survey;
use super::syntax::{Pair, items, listed, pairs, string};

/// The value of a string, a number or a boolean that is written in place or is a constant.
pub fn scalar<'ast>(expression: Expression<'ast>, survey: &Survey<'ast>) -> Option<Value> {
    let origin = survey.origin(expression);
    match origin.kind() {
        ExpressionKind::Boolean(flag) => Some(flag.into()),
        ExpressionKind::Number { value, .. } => number(value),
        ExpressionKind::Unary { op: UnaryOp::Negate, rhs } => match rhs.kind() {
            ExpressionKind::Number { value, .. } => number(-value),
            _ => None,
        },
        _ => string(origin).map(Value::from),
    }
}

/// A whole number is shown in messages without a fraction.
fn number(value: f64) -> Option<Value> {
    let is_whole = value.fract() == 0.0 && value.abs() < 1e15;
    value.is_finite().then(|| if is_whole { (value as i64).into() } else { value.into() })
}

/// What is only known in play becomes null.
fn to_json<'ast>(expression: Expression<'ast>, survey: &Survey<'ast>) -> Value {
    match items(expression) {
        Some(items) if pairs(items).next().is_some() => to_object(pairs(items), survey).into(),
        Some(items) => listed(items).map(|item| to_json(item, survey)).collect(),
        None => scalar(expression, survey).unwrap_or_default(),
    }
}

fn to_object<'ast>(pairs: impl Iterator<Item = Pair<'ast>>, survey: &Survey<'ast>) -> Map {
    pairs.map(|pair| (pair.key.to_owned(), to_json(pair.value, survey))).collect()
}

/// The place of the last key on a path, and the value that the path leads to.
fn follow<'ast>(fields: &[Pair<'ast>], path: &[Step]) -> Option<(Location, Expression<'ast>)> {
    let (Step::Key(first), rest) = path.split_first()? else { return None };
    let Pair { mut place, mut value, .. } = *fields.iter().rfind(|pair| pair.key == first)?;
    for step in rest {
        match step {
            Step::Key(key) => {
                Pair { place, value, .. } = pairs(items(value)?).filter(|pair| pair.key == key).last()?
            }
            Step::Index(index) => value = listed(items(value)?).nth(*index)?,
        }
    }
    Some((place, value))
}

/// Without a `kind`, the fields have a `type`.
pub fn check_fields<'ast>(
    kind: Option<ComponentKind>,
    fields: &[Pair<'ast>],
    survey: &Survey<'ast>,
    report: &mut Report,
) {
    let mut object = to_object(fields.iter().copied(), survey);
    if let Some(kind) = kind {
        object.insert("type".to_owned(), kind.name().into());
    }
    let findings = check(&ValueType::Component, &mut object.into());
    for problem in findings.problems {
        match follow(fields, &problem.path) {
            _ if report.is_full() => return,
            Some((key, _)) if problem.in_key => report.add(key, problem.message, problem.help),
            Some((_, value)) if scalar(value, survey).is_some() => {
                report.add(value.location(), problem.message, problem.help);
            }
            _ => {}
        }
    }
    for mention in findings.mentions {
        if let Some((_, value)) = follow(fields, &mention.path) {
            report.mention(value.location(), mention.target, &mention.text);
        }
    }
}

/// One field that is set in play.
pub fn check_write<'ast>(kind: ComponentKind, field: Pair<'ast>, survey: &Survey<'ast>, report: &mut Report) {
    // In play, a health below 0 is only death.
    let is_health = kind == ComponentKind::Health && field.key == "health";
    let number = scalar(field.value, survey).and_then(|value| value.as_f64());
    if !(is_health && number.is_some_and(|number| number < 0.0)) {
        check_fields(Some(kind), &[field], survey, report);
    }
}
