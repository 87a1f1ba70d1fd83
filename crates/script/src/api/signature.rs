//! What is known of each function and table, and the Luau and Markdown that are made from it.

/// A function, without its code.
pub struct Signature {
    /// Its name in scripts.
    pub name: &'static str,
    /// The lines of its doc comment.
    pub doc: &'static [&'static str],
    /// In order.
    pub parameters: &'static [Parameter],
    /// The Luau type of its result.
    pub returns: fn() -> String,
}

/// A parameter of a function.
pub struct Parameter {
    /// Its name in Rust. Scripts see it in camel case.
    pub name: &'static str,
    /// Its [`Argument::forms`](crate::Argument::forms).
    pub forms: fn(&str) -> Vec<Vec<String>>,
}

/// A table with fixed keys, which functions take or return.
pub struct TableType {
    /// Its name in Luau.
    pub name: &'static str,
    /// The lines of its doc comment.
    pub doc: &'static [&'static str],
    /// In order.
    pub members: &'static [Member],
}

/// A key of a [`TableType`].
pub struct Member {
    /// Its name in Rust. Scripts see it in camel case.
    pub name: &'static str,
    /// The lines of its doc comment.
    pub doc: &'static [&'static str],
    /// Its type.
    pub luau_type: fn() -> String,
}

fn camel_case(name: &str) -> String {
    let mut words = name.trim_start_matches("r#").split('_');
    let mut camel = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        camel.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        camel.extend(letters);
    }
    camel
}

fn paragraph(doc: &[&str]) -> String {
    doc.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ")
}

fn luau_comment(indent: &str, doc: &[&str]) -> String {
    if doc.is_empty() { String::new() } else { format!("{indent}--- {}\n", paragraph(doc)) }
}

fn markdown_row(cells: &[&str]) -> String {
    let escaped: Vec<_> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
    format!("| {} |\n", escaped.join(" | "))
}

impl Signature {
    /// Each way to write its parameters. The first is the usual one.
    pub fn overloads(&self) -> Vec<String> {
        let mut overloads: Vec<Vec<String>> = vec![Vec::new()];
        for parameter in self.parameters {
            let forms = (parameter.forms)(&camel_case(parameter.name));
            let mut longer = Vec::new();
            for start in &overloads {
                longer.extend(forms.iter().map(|form| [&start[..], form].concat()));
            }
            overloads = longer;
        }
        overloads.iter().map(|values| values.join(", ")).collect()
    }

    /// The names of its parameters as scripts see them, for an error: `from, to`.
    pub fn parameter_names(&self) -> String {
        let names: Vec<_> = self.parameters.iter().map(|parameter| camel_case(parameter.name)).collect();
        names.join(", ")
    }

    fn luau_type(&self) -> String {
        let returns = (self.returns)();
        let types: Vec<_> = self.overloads().iter().map(|list| format!("({list}) -> {returns}")).collect();
        match &types[..] {
            [only] => only.clone(),
            several => format!("({})", several.join(")\n\t\t& (")),
        }
    }
}

/// What stands between the braces of the Luau type of a table of these functions.
pub fn luau_members(functions: &[Signature]) -> String {
    let mut text = String::new();
    for function in functions {
        text += &luau_comment("\t", function.doc);
        text += &format!("\t{}: {},\n", function.name, function.luau_type());
    }
    text
}

/// A row for each function of the global `table`.
pub fn markdown_table(table: &str, functions: &[Signature]) -> String {
    let mut text = "| function | returns | does |\n| --- | --- | --- |\n".to_owned();
    for function in functions {
        let call = format!("`{table}.{}({})`", function.name, function.overloads()[0]);
        let returns = (function.returns)();
        let returns = if returns == "()" { String::new() } else { format!("`{returns}`") };
        text += &markdown_row(&[&call, &returns, &paragraph(function.doc)]);
    }
    text
}

impl Member {
    /// Its name in scripts.
    pub fn key(&self) -> String {
        camel_case(self.name)
    }
}

impl TableType {
    /// Its `export type`.
    pub fn luau(&self) -> String {
        let mut text = luau_comment("", self.doc);
        text += &format!("export type {} = {{\n", self.name);
        for member in self.members {
            text += &luau_comment("\t", member.doc);
            text += &format!("\t{}: {},\n", member.key(), (member.luau_type)());
        }
        text + "}\n"
    }

    /// Its section of a reference page.
    pub fn markdown(&self) -> String {
        let mut text = format!("### {}\n\n{}\n\n", self.name, paragraph(self.doc));
        text += "| key | type | meaning |\n| --- | --- | --- |\n";
        for member in self.members {
            let key = format!("`{}`", member.key());
            let luau_type = format!("`{}`", (member.luau_type)());
            text += &markdown_row(&[&key, &luau_type, &paragraph(member.doc)]);
        }
        text
    }

    /// The error for a key that it does not have.
    pub fn unknown_key(&self, key: &str) -> String {
        let keys: Vec<_> = self.members.iter().map(Member::key).collect();
        match keys.split_last() {
            Some((last, rest)) if !rest.is_empty() => {
                format!("`{key}` is not one of {} and {last}", rest.join(", "))
            }
            _ => format!("`{key}` is not {}", keys.concat()),
        }
    }
}
