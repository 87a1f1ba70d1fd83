//! The walk that finds a script's mistakes.

use luau_syntax::ast::{AstVisitor, BinaryOp, Expression, ExpressionKind, Statement, StatementView};
use luau_syntax::location::Location;
use luau_syntax::parser::{ParseOptions, ParsedSource};
use serde_json::Value;
use voxcade_defs::{ComponentKind, nearest};

use super::api::{Api, Function, Role, Shape, Table};
use super::components::{check_fields, check_write, scalar};
use super::handlers::Handlers;
use super::report::{Mistake, Report};
use super::survey::Survey;
use super::syntax::{Member, Pair, bare, global, items, listed, member, pairs, string, text};
use crate::names::{AdviceQuota, suggest};

/// The globals of other Luas, which the sandbox leaves out.
const ABSENT: [&str; 15] = [
    "_ENV",
    "_G",
    "bit",
    "collectgarbage",
    "debug",
    "dofile",
    "getfenv",
    "io",
    "jit",
    "load",
    "loadfile",
    "loadstring",
    "os",
    "package",
    "setfenv",
];
/// How many calls and keys a value is followed through.
const MAX_DEPTH: usize = 16;

/// A script that cannot be parsed has had its error from the compiler.
pub fn read(source: &str, api: &Api) -> Report {
    let Ok(parsed) = ParsedSource::parse(source, ParseOptions::default()) else { return Report::default() };
    let script = parsed.root();
    let survey = Survey::of(script);
    let handlers = Handlers::of(script, &survey, api);
    let mut walk =
        Walk { api, survey: &survey, handlers, report: Report::default(), quota: AdviceQuota::default() };
    script.visit(&mut walk);
    walk.report
}

struct Walk<'a, 'ast> {
    api: &'a Api,
    survey: &'a Survey<'ast>,
    handlers: Handlers<'ast>,
    report: Report,
    quota: AdviceQuota,
}

fn suggest_or_list<'a>(wrong: &str, choices: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let list = || format!("it can be one of: {}", choices.clone().collect::<Vec<_>>().join(", "));
    Some(suggest(wrong, choices.clone()).unwrap_or_else(list))
}

/// What is known of values.
impl<'ast> Walk<'_, 'ast> {
    /// The name of the sandbox's global that an expression is, unless the script sets its own.
    fn built_in(&self, expression: Expression<'ast>) -> Option<&'ast str> {
        global(self.survey.origin(expression)).filter(|name| !self.survey.assigned_globals.contains(name))
    }

    fn shape(&self, expression: Expression<'ast>) -> Shape {
        self.infer(expression, MAX_DEPTH).unwrap_or_default()
    }

    fn infer(&self, expression: Expression<'ast>, depth: usize) -> Option<Shape> {
        let depth = depth.checked_sub(1)?;
        let origin = self.survey.origin(expression);
        match origin.kind() {
            ExpressionKind::Global(_) => self.api.globals.get(self.built_in(origin)?).cloned(),
            ExpressionKind::Local { local, .. } => self.handlers.shapes.get(&local.identity()).cloned(),
            ExpressionKind::Call { func, args, .. } if self.built_in(func) == Some("assert") => {
                self.infer(*args.first()?, depth)
            }
            ExpressionKind::Call { func, .. } => match self.infer(func, depth)? {
                Shape::Function(function) => Some(function.returned.clone()),
                _ => None,
            },
            // The first part only guards the second.
            ExpressionKind::Binary { op: BinaryOp::And, rhs, .. } => self.infer(rhs, depth),
            _ => {
                let Member { owner, key, .. } = member(origin)?;
                match self.infer(owner, depth)? {
                    Shape::Table(table)
                        if table.role == Role::Data && self.survey.assigned_keys.contains(key) =>
                    {
                        None
                    }
                    Shape::Table(table) => table.members.get(key).cloned(),
                    _ => None,
                }
            }
        }
    }

    fn constant_text(&self, expression: Expression<'ast>) -> Option<&'ast str> {
        string(self.survey.origin(expression))
    }
}

/// Globals and members.
impl<'ast> Walk<'_, 'ast> {
    fn check_global(&mut self, name: &str, place: Location) {
        if self.api.globals.contains_key(name) || self.survey.assigned_globals.contains(name) {
            return;
        }
        let is_tested = self.survey.tested.contains(&(name, ""));
        if ABSENT.contains(&name) {
            if !is_tested {
                let help = "the sandbox leaves it out, so that a run is safe and the same everywhere";
                self.report.add(place, format!("scripts have no `{name}`"), Some(help.to_owned()));
            }
            return;
        }
        let meant = self.meant_by_global(name);
        if meant.is_some() || !is_tested {
            let help = meant.map(|meant| format!("did you mean `{meant}`?"));
            self.report.add(place, format!("there is no global or local named `{name}`"), help);
        }
    }

    fn meant_by_global(&mut self, name: &str) -> Option<String> {
        if name == "entity" || self.handlers.properties.contains(name) {
            return Some(format!("self.{name}"));
        }
        for (owner, shape) in self.api.globals.iter().rev() {
            if matches!(shape, Shape::Table(table) if table.members.contains_key(name)) {
                return Some(format!("{owner}.{name}"));
            }
        }
        if !self.quota.allows() {
            return None;
        }
        let globals = self.api.globals.keys().map(String::as_str);
        let own = self.survey.local_names.iter().chain(&self.survey.assigned_globals).copied();
        // One of the same name is out of scope here.
        nearest(name, globals.chain(own).filter(|known| *known != name)).map(str::to_owned)
    }

    fn check_member(&mut self, Member { owner, key, place }: Member<'ast>) {
        match self.shape(owner) {
            Shape::Table(table) if !table.members.contains_key(key) => {
                self.report_missing(&table, key, place)
            }
            Shape::View(kind) => self.check_field_name(kind, key, place),
            _ => {}
        }
    }

    fn report_missing(&mut self, table: &Table, key: &str, place: Location) {
        let name = table.name.as_str();
        let help = self.quota.advise(|| suggest(key, table.members.keys().map(String::as_str)));
        match table.role {
            Role::Library if self.survey.tested.contains(&(name, key)) => {}
            Role::World if ComponentKind::parse(key).is_some() => {}
            Role::Library | Role::World => self.report.add(place, format!("`{name}` has no `{key}`"), help),
            Role::Data if self.survey.assigned_keys.contains(key) => {}
            Role::Data => self.report.add(place, format!("`{name}` has no key `{key}`"), help),
            // A key that is gone again when the handler ends needs no declaration.
            Role::Declared(_) if self.survey.cleared_keys.contains(key) => {}
            Role::Declared(list) => {
                let message = format!("`{name}.{key}` is not declared in `{list}`");
                self.report.undeclared.push(Mistake { span: place.into(), message, help });
            }
        }
    }

    fn check_field_name(&mut self, kind: ComponentKind, key: &str, place: Location) {
        let record = kind.record_info();
        if !record.fields.iter().any(|field| field.key == key) {
            let help = suggest_or_list(key, record.authored().map(|field| field.key));
            self.report.add(place, format!("`{}` has no key `{key}`", record.name), help);
        }
    }

    fn check_assignment(&mut self, target: Expression<'ast>, value: Option<Expression<'ast>>) {
        if let Some(Member { owner, key, place }) = member(target)
            && let Shape::View(kind) = self.shape(owner)
            && let Some(value) = value
        {
            check_write(kind, Pair { key, place, value }, self.survey, &mut self.report);
        }
        let place = target.location();
        let is_within = |handler: Location| handler.begin < place.begin && place.end <= handler.end;
        if let Some(name) = global(target)
            && self.handlers.functions.iter().any(|handler| is_within(handler.body.location()))
        {
            let help = "make it `local`, or a property if it has to last";
            self.report.add(
                place,
                format!("a handler cannot set the global `{name}`"),
                Some(help.to_owned()),
            );
        }
    }

    fn check_comparison(&mut self, value: Expression<'ast>, other: Expression<'ast>) {
        if let Some(word) = self.constant_text(other)
            && let Shape::Words(words) = self.shape(value)
            && !words.iter().any(|known| known == word)
        {
            let help = suggest_or_list(word, words.iter().map(String::as_str));
            self.report.add(other.location(), format!("this is never \"{word}\""), help);
        }
    }
}

/// Calls.
impl<'ast> Walk<'_, 'ast> {
    fn check_call(&mut self, callee: Expression<'ast>, arguments: &[Expression<'ast>], has_colon: bool) {
        if self.built_in(callee) == Some("require") {
            let wanted = arguments.first().and_then(|&wanted| self.constant_text(wanted));
            self.report.requires.extend(wanted.map(str::to_owned));
        }
        let Shape::Function(function) = self.shape(callee) else { return };
        if !has_colon {
            self.report.calls_world = true;
            self.check_arguments(&function, arguments);
        } else if !function.parameters.is_empty()
            && let Some(Member { key, place, .. }) = member(callee)
        {
            let help = format!("did you mean `world.{key}`?");
            self.report.add(place, "the functions of `world` are called with a dot".to_owned(), Some(help));
        }
    }

    fn check_arguments(&mut self, function: &Function, arguments: &[Expression<'ast>]) {
        let mut component = None;
        for (index, &argument) in arguments.iter().enumerate() {
            let wanted = function.parameters.get(index).unwrap_or(&function.rest);
            self.check_value(wanted, argument);
            match (wanted, component) {
                (Shape::ComponentName, _) => {
                    component = self.constant_text(argument).and_then(ComponentKind::parse)
                }
                (Shape::ComponentFields, Some(kind)) if let Some(items) = items(argument) => {
                    check_fields(Some(kind), &Vec::from_iter(pairs(items)), self.survey, &mut self.report);
                }
                (Shape::FieldName, Some(kind)) if let Some(key) = self.constant_text(argument) => {
                    let place = argument.location();
                    // A parameter after a field's name is its new value.
                    match function.parameters.get(index + 1).and(arguments.get(index + 1)) {
                        Some(&value) => {
                            check_write(kind, Pair { key, place, value }, self.survey, &mut self.report)
                        }
                        None => self.check_field_name(kind, key, place),
                    }
                }
                _ => {}
            }
        }
    }

    fn check_value(&mut self, wanted: &Shape, expression: Expression<'ast>) {
        match bare(expression).kind() {
            _ if self.report.is_full() => {}
            ExpressionKind::If { then_expression, else_expression, .. } => {
                self.check_value(wanted, then_expression);
                self.check_value(wanted, else_expression);
            }
            ExpressionKind::Binary { op: BinaryOp::Or, lhs, rhs } => {
                if matches!(bare(lhs).kind(), ExpressionKind::Binary { .. }) {
                    self.check_value(wanted, lhs);
                }
                self.check_value(wanted, rhs);
            }
            ExpressionKind::Binary { op: BinaryOp::And, rhs, .. } => self.check_value(wanted, rhs),
            ExpressionKind::Table { .. } => self.check_table(wanted, expression),
            _ if let Some(value) = scalar(expression, self.survey) => {
                self.check_scalar(wanted, &value, expression.location());
            }
            _ => {}
        }
    }

    fn check_table(&mut self, wanted: &Shape, constructor: Expression<'ast>) {
        let items = items(constructor).unwrap_or_default();
        match wanted {
            Shape::List(inner) => listed(items).for_each(|item| self.check_value(inner, item)),
            Shape::ComponentDefinition => {
                check_fields(None, &Vec::from_iter(pairs(items)), self.survey, &mut self.report);
            }
            Shape::Table(table) => {
                for Pair { key, place, value } in pairs(items) {
                    if let Some(wanted) = table.members.get(key) {
                        self.check_value(wanted, value);
                    } else if !self.report.is_full() {
                        let help = suggest_or_list(key, table.members.keys().map(String::as_str));
                        self.report.add(place, format!("`{}` has no key `{key}`", table.name), help);
                    }
                }
            }
            _ => self.check_type(wanted, "table", constructor.location()),
        }
    }

    fn check_scalar(&mut self, wanted: &Shape, value: &Value, place: Location) {
        let Value::String(given) = value else {
            return self.check_type(wanted, if value.is_number() { "number" } else { "boolean" }, place);
        };
        match wanted {
            Shape::Name(target) => self.report.mention(place, *target, given),
            Shape::Words(words) if !words.contains(given) => {
                let help = suggest_or_list(given, words.iter().map(String::as_str));
                self.report.add(place, format!("\"{given}\" is not a known choice"), help);
            }
            Shape::ComponentName if ComponentKind::parse(given).is_none() => {
                let help = suggest(given, ComponentKind::ALL.iter().map(|kind| kind.name()));
                self.report.add(place, format!("there is no component type `{given}`"), help);
            }
            _ => self.check_type(wanted, "string", place),
        }
    }

    fn check_type(&mut self, wanted: &Shape, found: &str, place: Location) {
        let wanted = match wanted {
            Shape::Any | Shape::View(_) | Shape::Function(_) => return,
            Shape::Plain(word) => word,
            Shape::Name(_) | Shape::Words(_) | Shape::ComponentName | Shape::FieldName => "string",
            Shape::ComponentFields | Shape::ComponentDefinition | Shape::List(_) | Shape::Table(_) => "table",
        };
        if wanted != found {
            self.report.add(place, format!("this must be a {wanted}, but it is a {found}"), None);
        }
    }
}

impl<'ast> AstVisitor<'ast> for Walk<'_, 'ast> {
    fn visit_statement(&mut self, statement: Statement<'ast>) -> bool {
        match statement.view() {
            _ if self.report.is_full() => return false,
            StatementView::Assign(assignment) => {
                for (index, &target) in assignment.vars.iter().enumerate() {
                    self.check_assignment(target, assignment.values.get(index).copied());
                }
            }
            StatementView::CompoundAssign(assignment) => self.check_assignment(assignment.var, None),
            // It runs in the type checker, with globals of its own.
            StatementView::TypeFunction(_) => return false,
            _ => {}
        }
        true
    }

    fn visit_expression(&mut self, expression: Expression<'ast>) -> bool {
        match expression.kind() {
            _ if self.report.is_full() => return false,
            ExpressionKind::Global(name) => self.check_global(text(name), expression.location()),
            ExpressionKind::IndexName { .. } | ExpressionKind::IndexExpr { .. } => {
                if let Some(member) = member(expression) {
                    self.check_member(member);
                }
            }
            // The script is ready for this to fail.
            ExpressionKind::Call { func, .. } if matches!(self.built_in(func), Some("pcall" | "xpcall")) => {
                return false;
            }
            ExpressionKind::Call { func, args, self_call, .. } => self.check_call(func, args, self_call),
            ExpressionKind::Binary { lhs, op: BinaryOp::Equal | BinaryOp::NotEqual, rhs } => {
                self.check_comparison(lhs, rhs);
                self.check_comparison(rhs, lhs);
            }
            _ => {}
        }
        true
    }
}
