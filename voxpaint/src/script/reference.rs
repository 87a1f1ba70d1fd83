//! What is written from the declarations of `vox`: its Luau types, its reference page and the console's help.

use voxcade_script::{luau_members, markdown_table};

use super::arguments::TYPE_ALIASES;
use super::vox::{self, TOPICS};

pub fn function_names() -> impl Iterator<Item = &'static str> {
    vox::signatures().map(|signature| signature.name)
}

/// A line for each function.
pub fn help() -> Vec<String> {
    let mut lines = Vec::new();
    for signature in vox::signatures() {
        let parameters = &signature.overloads()[0];
        lines.push(format!("vox.{}({parameters}) {}", signature.name, signature.doc.concat()));
    }
    lines
}

/// The text of `vox.d.luau`.
pub fn declarations() -> String {
    let mut text = TYPE_ALIASES.to_owned();
    for table in vox::tables() {
        text += &table.luau();
    }
    text += "\ndeclare vox: {\n";
    for topic in TOPICS {
        text += &luau_members(topic.signatures);
    }
    text + "}\n"
}

/// The sections of the reference page.
pub fn reference_tables() -> String {
    let mut text = String::new();
    for topic in TOPICS {
        text += &format!("\n## {}\n\n{}", topic.title, markdown_table("vox", topic.signatures));
    }
    text += "\n## Tables\n";
    for table in vox::tables() {
        text += &format!("\n{}", table.markdown());
    }
    text
}
