//! A first walk over a script, for what the second has to know before it meets it.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use luau_syntax::ast::{
    AstVisitor, BinaryOp, Block, Expression, ExpressionKind, Local, LocalId, Statement, StatementView,
    UnaryOp,
};

use super::syntax::{bare, global, member, text};

/// How many locals a value is followed through.
const MAX_HOPS: usize = 8;

#[derive(Default)]
pub struct Survey<'ast> {
    /// The value that each local starts with.
    values: HashMap<LocalId, Expression<'ast>>,
    reassigned: HashSet<LocalId>,
    passed_on: HashSet<LocalId>,
    pub local_names: BTreeSet<&'ast str>,
    pub assigned_globals: BTreeSet<&'ast str>,
    /// The keys that are set in any table.
    pub assigned_keys: HashSet<&'ast str>,
    /// Those that are set to nil.
    pub cleared_keys: HashSet<&'ast str>,
    /// How often each key of any table is read or set.
    pub key_uses: HashMap<&'ast str, usize>,
    /// The globals, and the keys of globals, whose existence is tested. A global itself has the empty key.
    pub tested: HashSet<(&'ast str, &'ast str)>,
}

impl<'ast> Survey<'ast> {
    pub fn of(script: Block<'ast>) -> Self {
        let mut survey = Self::default();
        script.visit(&mut survey);
        survey
    }

    pub fn is_constant(&self, local: &Local) -> bool {
        !self.reassigned.contains(&local.identity())
    }

    /// Whether an expression is a local that is an argument of some call.
    pub fn is_passed_on(&self, expression: Expression) -> bool {
        local_id(expression).is_some_and(|local| self.passed_on.contains(&local))
    }

    /// What a local that is never set again started as. Any other expression is itself.
    pub fn origin(&self, expression: Expression<'ast>) -> Expression<'ast> {
        let mut origin = bare(expression);
        for _ in 0..MAX_HOPS {
            match origin.kind() {
                ExpressionKind::Local { local, .. }
                    if self.is_constant(local)
                        && let Some(&value) = self.values.get(&local.identity()) =>
                {
                    origin = bare(value);
                }
                _ => break,
            }
        }
        origin
    }

    fn assign(&mut self, target: Expression<'ast>, value: Option<Expression<'ast>>) {
        match target.kind() {
            ExpressionKind::Local { local, .. } => _ = self.reassigned.insert(local.identity()),
            ExpressionKind::Global(name) => _ = self.assigned_globals.insert(text(name)),
            _ => {}
        }
        if let Some(member) = member(target) {
            self.assigned_keys.insert(member.key);
            if value.is_some_and(is_nil) {
                self.cleared_keys.insert(member.key);
            }
        }
    }

    fn test(&mut self, expression: Expression<'ast>) {
        if let Some(name) = global(expression) {
            self.tested.insert((name, ""));
        } else if let Some(member) = member(expression)
            && let Some(owner) = global(member.owner)
        {
            self.tested.insert((owner, member.key));
        }
    }

    fn name(&mut self, locals: &[&'ast Local<'ast>]) {
        self.local_names.extend(locals.iter().map(|local| text(local.name)));
    }
}

fn local_id(expression: Expression) -> Option<LocalId> {
    match bare(expression).kind() {
        ExpressionKind::Local { local, .. } => Some(local.identity()),
        _ => None,
    }
}

fn is_nil(expression: Expression) -> bool {
    matches!(bare(expression).kind(), ExpressionKind::Nil)
}

impl<'ast> AstVisitor<'ast> for Survey<'ast> {
    fn visit_statement(&mut self, statement: Statement<'ast>) -> bool {
        match statement.view() {
            StatementView::Local(locals) => {
                self.name(locals.bindings);
                let identities = locals.bindings.iter().map(|local| local.identity());
                self.values.extend(identities.zip(locals.values.iter().copied()));
            }
            StatementView::LocalFunction(declared) => {
                self.name(&[declared.name]);
                self.values.insert(declared.name.identity(), declared.function);
            }
            StatementView::Assign(assignment) => {
                for (index, &target) in assignment.vars.iter().enumerate() {
                    self.assign(target, assignment.values.get(index).copied());
                }
            }
            StatementView::CompoundAssign(assignment) => self.assign(assignment.var, None),
            StatementView::FunctionDeclaration(declared) => self.assign(declared.name, None),
            StatementView::NumericFor(numeric) => self.name(&[numeric.name]),
            StatementView::GenericFor(generic) => self.name(generic.names),
            StatementView::If(branch) => self.test(branch.condition),
            _ => {}
        }
        true
    }

    fn visit_expression(&mut self, expression: Expression<'ast>) -> bool {
        match expression.kind() {
            ExpressionKind::FunctionLiteral(function) => self.name(function.args),
            ExpressionKind::IndexName { index, .. } => *self.key_uses.entry(text(index)).or_default() += 1,
            ExpressionKind::If { condition: tested, .. }
            | ExpressionKind::Unary { op: UnaryOp::Not, rhs: tested } => self.test(tested),
            ExpressionKind::Binary { lhs, op, rhs } => {
                let is_logic = matches!(op, BinaryOp::And | BinaryOp::Or);
                let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
                if is_logic || is_equality && (is_nil(lhs) || is_nil(rhs)) {
                    self.test(lhs);
                    self.test(rhs);
                }
            }
            ExpressionKind::Call { func, args: &[tested], .. }
                if matches!(global(func), Some("type" | "typeof")) =>
            {
                self.test(tested);
            }
            ExpressionKind::Call { args, .. } => {
                self.passed_on.extend(args.iter().copied().filter_map(local_id))
            }
            _ => {}
        }
        true
    }
}
