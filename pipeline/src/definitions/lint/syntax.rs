//! Small questions about Luau's tree.

use luau_syntax::ast::{Expression, ExpressionKind, TableItem};
use luau_syntax::ast_names::AstName;
use luau_syntax::location::Location;

pub fn text(name: AstName<'_>) -> &str {
    str::from_utf8(name.bytes()).unwrap_or_default()
}

/// An expression without its brackets and type assertions.
pub fn bare(mut expression: Expression<'_>) -> Expression<'_> {
    while let ExpressionKind::Grouped(inner) | ExpressionKind::TypeAssertion { expr: inner, .. } =
        expression.kind()
    {
        expression = inner;
    }
    expression
}

pub fn string(expression: Expression<'_>) -> Option<&str> {
    match bare(expression).kind() {
        ExpressionKind::String { value, .. } | ExpressionKind::InterpString { strings: &[value], .. } => {
            str::from_utf8(value.into_bytes()).ok()
        }
        _ => None,
    }
}

pub fn global(expression: Expression<'_>) -> Option<&str> {
    match bare(expression).kind() {
        ExpressionKind::Global(name) => Some(text(name)),
        _ => None,
    }
}

/// `owner.key` or `owner["key"]`.
pub struct Member<'ast> {
    pub owner: Expression<'ast>,
    pub key: &'ast str,
    /// Of the key.
    pub place: Location,
}

pub fn member(expression: Expression<'_>) -> Option<Member<'_>> {
    match bare(expression).kind() {
        ExpressionKind::IndexName { expr, index, index_location, .. } => {
            Some(Member { owner: expr, key: text(index), place: index_location })
        }
        ExpressionKind::IndexExpr { expr, index } => {
            Some(Member { owner: expr, key: string(index)?, place: index.location() })
        }
        _ => None,
    }
}

/// `key = value` in a table constructor.
#[derive(Clone, Copy)]
pub struct Pair<'ast> {
    pub key: &'ast str,
    /// Of the key.
    pub place: Location,
    pub value: Expression<'ast>,
}

/// The items of a table constructor.
pub fn items<'ast>(expression: Expression<'ast>) -> Option<&'ast [TableItem<'ast>]> {
    match bare(expression).kind() {
        ExpressionKind::Table { items } => Some(items),
        _ => None,
    }
}

/// Those whose keys are spelled out.
pub fn pairs<'ast>(items: &'ast [TableItem<'ast>]) -> impl Iterator<Item = Pair<'ast>> {
    items.iter().filter_map(|item| match *item {
        TableItem::Record { key, value } | TableItem::General { key, value } => {
            Some(Pair { key: string(key)?, place: key.location(), value })
        }
        TableItem::List { .. } => None,
    })
}

/// Those with no key.
pub fn listed<'ast>(items: &'ast [TableItem<'ast>]) -> impl Iterator<Item = Expression<'ast>> {
    items.iter().filter_map(|item| match *item {
        TableItem::List { value } => Some(value),
        _ => None,
    })
}
