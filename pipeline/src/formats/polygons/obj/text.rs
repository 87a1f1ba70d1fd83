//! Rewrites what programs put into OBJ and MTL files as the stricter dialect that `tobj` reads. Each line
//! keeps its number, so that a mistake can be placed.

use std::borrow::Cow;

/// The colour of a vertex that has none, in a file where others have.
const NO_COLOR: &str = "-1 -1 -1";

/// Each line as its first word and the rest. A line that ends in `\` takes in the next, which is then empty.
fn for_each_line(text: &str, mut visit: impl FnMut(&str, &str)) {
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        let mut line = Cow::from(line.trim());
        let mut joined = 0;
        while line.ends_with('\\')
            && !line.starts_with('#')
            && let Some(next) = lines.next()
        {
            let whole = line.to_mut();
            whole.pop();
            whole.push(' ');
            whole.push_str(next.trim());
            joined += 1;
        }
        let (word, rest) = line.split_once([' ', '\t']).unwrap_or((&line, ""));
        visit(word, rest.trim_start());
        for _ in 0..joined {
            visit("", "");
        }
    }
}

/// The words before any comment.
fn numbers(rest: &str) -> impl Iterator<Item = &str> + Clone {
    rest.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}

fn push_line<'a>(text: &mut String, first: &str, words: impl IntoIterator<Item = &'a str>) {
    text.push_str(first);
    for word in words {
        text.push(' ');
        text.push_str(word);
    }
    text.push('\n');
}

/// An OBJ file for `tobj`.
pub struct TidyObj {
    pub text: String,
    /// What follows each `mtllib`.
    pub libraries: Vec<String>,
    pub vertex_count: usize,
    pub triangle_count: usize,
}

pub fn tidy_obj(source: &str) -> TidyObj {
    // Blender gives colours to the vertices of only those objects that have any.
    let is_colored = |line: &str| line.starts_with("v ") && numbers(line).nth(6).is_some();
    let has_colors = source.lines().any(|line| is_colored(line.trim_start()));
    // The materials are loaded before any is used, wherever the file names them.
    let mut text = "mtllib all\n".to_owned();
    let mut libraries = Vec::new();
    let mut vertex_count = 0;
    let mut triangle_count = 0;
    for_each_line(source, |word, rest| match word {
        "v" => {
            vertex_count += 1;
            if !has_colors {
                push_line(&mut text, word, numbers(rest).take(3));
            } else if numbers(rest).nth(5).is_some() {
                push_line(&mut text, word, numbers(rest).take(6));
            } else {
                push_line(&mut text, word, numbers(rest).take(3).chain([NO_COLOR]));
            }
        }
        "vt" => push_line(&mut text, word, numbers(rest).chain(["0"]).take(2)),
        "f" if numbers(rest).nth(2).is_some() => {
            triangle_count += numbers(rest).count() - 2;
            push_line(&mut text, word, numbers(rest));
        }
        // This gives no number, and so is refused. It is what a file that was cut short ends with.
        "f" => push_line(&mut text, word, ["?"]),
        "o" | "g" => push_line(&mut text, word, [rest]),
        "usemtl" => push_line(&mut text, word, [if rest.is_empty() { "(none)" } else { rest }]),
        _ => {
            if word == "mtllib" && !rest.is_empty() {
                libraries.push(rest.to_owned());
            }
            text.push('\n');
        }
    });
    TidyObj { text, libraries, vertex_count, triangle_count }
}

/// An MTL file for `tobj`, with only what is used of it.
pub fn tidy_mtl(source: &str) -> String {
    let mut text = String::new();
    for_each_line(source, |word, rest| {
        let known = ["newmtl", "Kd", "Ke", "d", "Pm", "Pr", "map_Kd", "map_Ke", "map_d"];
        match known.into_iter().find(|known| known.eq_ignore_ascii_case(word)) {
            _ if rest.is_empty() => text.push('\n'),
            // One number is a grey.
            Some(word @ ("Kd" | "Ke")) if numbers(rest).next().is_some() => {
                push_line(&mut text, word, numbers(rest).cycle().take(3));
            }
            Some("Kd" | "Ke") | None => text.push('\n'),
            Some(word) => push_line(&mut text, word, [rest]),
        }
    });
    text
}

/// How many lines `tobj` had taken of `text` when `rest` was left.
pub fn lines_read(text: &str, rest: &[u8]) -> usize {
    text.as_bytes()[..text.len() - rest.len()].iter().filter(|&&byte| byte == b'\n').count()
}
