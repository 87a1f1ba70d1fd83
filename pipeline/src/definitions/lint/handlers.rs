//! The handlers in the table that a script returns, and what they are handed.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use foldhash::HashMap;
use luau_syntax::ast::{Block, Expression, ExpressionKind, Function, Local, LocalId, StatementView};
use voxcade_script::HANDLERS;

use super::api::{Api, Role, Shape, Table};
use super::survey::Survey;
use super::syntax::{items, listed, member, pairs, string, text};

#[derive(Default)]
pub struct Handlers<'ast> {
    pub functions: Vec<&'ast Function<'ast>>,
    /// Of their parameters.
    pub shapes: HashMap<LocalId, Shape>,
    /// Those that the script declares, if it spells them out.
    pub properties: BTreeSet<&'ast str>,
}

/// The table that a script returns.
struct Module<'a, 'ast> {
    survey: &'a Survey<'ast>,
    entries: BTreeMap<&'ast str, Expression<'ast>>,
    /// The keys that were set after its constructor.
    added: BTreeSet<&'ast str>,
}

impl<'a, 'ast> Module<'a, 'ast> {
    fn of(script: Block<'ast>, survey: &'a Survey<'ast>) -> Option<Self> {
        let returned = *script.as_slice().last()?.as_return()?.expressions.first()?;
        // A function that is handed the table could put anything into it.
        if survey.is_passed_on(returned) {
            return None;
        }
        let constructor = survey.origin(returned);
        let entries = pairs(items(constructor)?).map(|pair| (pair.key, pair.value)).collect();
        let mut module = Self { survey, entries, added: BTreeSet::new() };
        for statement in script.as_slice() {
            let (target, value) = match statement.view() {
                StatementView::FunctionDeclaration(declared) => (declared.name, declared.function),
                StatementView::Assign(assignment) => (*assignment.vars.first()?, *assignment.values.first()?),
                _ => continue,
            };
            if let Some(member) = member(target)
                && survey.origin(member.owner).as_ptr() == constructor.as_ptr()
            {
                module.entries.insert(member.key, value);
                module.added.insert(member.key);
            }
        }
        Some(module)
    }

    /// The names in `properties`, `fields` or `columns`, if nothing but a constructor gives them.
    fn declared(&self, table: &str) -> Option<BTreeSet<&'ast str>> {
        let uses = self.survey.key_uses.get(table).copied().unwrap_or(0);
        if uses > usize::from(self.added.contains(table)) {
            return None;
        }
        let Some(&constructor) = self.entries.get(table) else { return Some(BTreeSet::new()) };
        let items = items(constructor)?;
        let names: Vec<_> =
            pairs(items).map(|pair| pair.key).chain(listed(items).filter_map(string)).collect();
        (names.len() == items.len()).then(|| names.into_iter().collect())
    }

    /// What a handler's first parameter, which is called `name`, has.
    fn own_shape(&self, handler: &str, name: &str) -> Option<Shape> {
        let table = if matches!(handler, "each" | "batch") { "fields" } else { "properties" };
        let mut keys = self.declared(table)?;
        if handler == "batch" {
            keys.extend(self.declared("columns")?);
        }
        let members = keys.into_iter().chain(["entity"]).map(|key| (key.to_owned(), Shape::Any)).collect();
        Some(Shape::Table(Rc::new(Table { name: name.to_owned(), role: Role::Declared(table), members })))
    }
}

impl<'ast> Handlers<'ast> {
    pub fn of(script: Block<'ast>, survey: &Survey<'ast>, api: &Api) -> Self {
        let mut handlers = Self::default();
        let Some(module) = Module::of(script, survey) else { return handlers };
        handlers.properties = module.declared("properties").unwrap_or_default();
        for handler in HANDLERS {
            let value = module.entries.get(handler).map(|&value| survey.origin(value).kind());
            let Some(ExpressionKind::FunctionLiteral(function)) = value else { continue };
            handlers.functions.push(function);
            let mut parameters = function.self_parameter.iter().chain(function.args);
            if let Some(own) = parameters.next()
                && let Some(shape) = module.own_shape(handler, text(own.name))
            {
                handlers.bind(own, shape, survey);
            }
            if handler == "hit"
                && let Some(hit) = parameters.next()
            {
                handlers.bind(hit, api.named("Hit"), survey);
            }
        }
        handlers
    }

    fn bind(&mut self, parameter: &Local, shape: Shape, survey: &Survey) {
        if survey.is_constant(parameter) {
            self.shapes.insert(parameter.identity(), shape);
        }
    }
}
