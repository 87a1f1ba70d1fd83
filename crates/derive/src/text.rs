//! The text that a declaration gives to JSON and to the reference page.

use syn::{Attribute, Expr, ExprLit, Lit};

/// A doc comment as one line.
pub fn doc(attributes: &[Attribute]) -> String {
    let mut lines = Vec::new();
    for attribute in attributes {
        if attribute.path().is_ident("doc")
            && let Ok(pair) = attribute.meta.require_name_value()
            && let Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) = &pair.value
        {
            lines.push(line.value().trim().to_owned());
        }
    }
    lines.join(" ")
}

/// `max_health` and `MaxHealth` both become `maxHealth`.
pub fn camel_case(name: &syn::Ident) -> String {
    let mut camel = String::new();
    for word in name.to_string().trim_start_matches("r#").split('_').filter(|word| !word.is_empty()) {
        let (first, rest) = word.split_at(1);
        let first = if camel.is_empty() { first.to_lowercase() } else { first.to_uppercase() };
        camel += &first;
        camel += rest;
    }
    camel
}
