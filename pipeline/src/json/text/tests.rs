#![allow(clippy::unwrap_used)]

use super::*;

const LIST: &str = r#"{"events": [
  // First things.
  {"time": 1.50}, // early
  {"time": 2}, {"time": 3},

  // The end,
  // in two lines.
  {"time": 4} /* late */
]}"#;

fn path(steps: &str) -> Vec<Step> {
    let step = |word: &str| word.parse().map_or_else(|_| Step::Key(word.to_owned()), Step::Index);
    steps.split_whitespace().map(step).collect()
}

fn open(text: &str) -> JsonText {
    JsonText::decode(Path::new("a.json"), text.as_bytes())
}

/// That `edit` changes `old` to `new` in `before` and nothing else, with either kind of line end.
#[track_caller]
fn assert_edit(before: &str, edit: impl Fn(&mut JsonText), old: &str, new: &str) {
    assert!(before.contains(old));
    for ending in ["\n", "\r\n"] {
        let mut text = open(&format!("{before}\n").replace('\n', ending));
        edit(&mut text);
        let expected = format!("{}\n", before.replacen(old, new, 1)).replace('\n', ending);
        assert_eq!(String::from_utf8(text.encode()).unwrap(), expected);
    }
}

#[test]
fn a_new_line_leaves_each_comment_with_its_own() {
    let insert = |index| move |text: &mut JsonText| text.insert_line(&path("events"), index, &json!(0));
    assert_edit(LIST, insert(0), "[\n", "[\n  0,\n");
    assert_edit(LIST, insert(1), "early\n", "early\n  0,\n");
    assert_edit(LIST, insert(2), "2},", "2},\n  0,");
    assert_edit(LIST, insert(3), "3},\n", "3},\n  0,\n");
    assert_edit(LIST, insert(4), " /* late */", ", /* late */\n  0");
    assert_edit("{\n\t\"events\": []\n}", insert(0), "[]", "[\n\t\t0\n\t]");
    assert_edit(r#"{"events": [1]}"#, insert(1), "1", "1,\n  0");
    assert_edit(LIST, |text| text.duplicate(&path("events"), 0), "early\n", "early\n  {\"time\": 1.50},\n");
}

#[test]
fn an_item_goes_with_its_comma_and_its_line_but_with_no_comment() {
    let remove = |steps| move |text: &mut JsonText| text.remove(&path(steps));
    assert_edit(LIST, remove("events 0"), "{\"time\": 1.50}, ", "");
    assert_edit(LIST, remove("events 1"), "{\"time\": 2}, ", "");
    assert_edit(LIST, remove("events 2"), " {\"time\": 3},", "");
    assert_edit("[\n  1,\n  2,\n  3\n]", remove("1"), "  2,\n", "");
    assert_edit("[\n  1, // one\n  2\n]", remove("1"), ", // one\n  2\n", " // one\n");
    assert_edit("[\n  1,\n  2,\n]", remove("1"), "  2,\n", "");
    assert_edit("[1 /* a, b */, 2]", remove("0"), "1 /* a, b */,", "/* a, b */");
    assert_edit(r#"{"a": 1, "b": 2}"#, remove("b"), r#", "b": 2"#, "");
    assert_edit(r#"{"a": 1}"#, remove("a"), r#""a": 1"#, "");
}

#[test]
fn only_what_differs_within_a_value_is_written() {
    let set = |value: Value| move |text: &mut JsonText| text.set(&path("it"), &value).unwrap();
    let before = r#"{"it": {"at": [ 1.0, /* y */ 2,3 ], "name": "a"}}"#;
    assert_edit(before, set(json!({"at": [1, 5, 3], "name": "a"})), "2", "5");
    assert_edit(before, set(json!({"at": [1, 2, 7, 3], "name": "a"})), "2", "2, 7");
    assert_edit(before, set(json!({"at": [2, 3], "name": "a"})), "1.0, ", "");
    assert_edit(before, set(json!({"at": [1, 2, 3], "tag": "é"})), r#""name": "a""#, r#""tag": "é""#);
    assert_edit(before, |text| text.rename(&path("it at"), "to\""), r#""at""#, r#""to\"""#);
}

#[test]
fn what_an_encoding_cannot_hold_is_escaped() {
    let mut text = JsonText::decode(Path::new("a.json"), b"{\"\xe9\": 1}");
    text.set(&path("é"), &json!("日")).unwrap();
    assert_eq!(text.encode(), b"{\"\xe9\": \"\\u65e5\"}");
}

#[test]
fn headings_and_places_are_found() {
    let text = open(&LIST.replace('\n', "\r\n"));
    assert_eq!(text.headings(&path("events")), [(0, "First things.".into()), (3, "The end,".into())]);
    assert_eq!(text.path_at(&Location::new(4, 25, "", 0..0)), path("events 2 time"));
    assert_eq!(text.path_at(&Location::new(2, 5, "", 0..0)), path("events"));
}

#[test]
fn any_run_of_edits_gives_the_value_that_was_asked_for_and_keeps_the_comments() {
    let mut state = 7_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    };
    let mut text = open(LIST);
    let mut expected = text.value().unwrap()["events"].as_array().unwrap().clone();
    for round in 0..400 {
        let index = below(expected.len() + 1);
        let value = [json!({"time": round}), json!([round, {"a": "//"}]), json!({"b": [], "time": 1})]
            [below(3)]
        .clone();
        match below(4) {
            _ if index == expected.len() => expected.push(value),
            0 => expected[index] = value,
            1 => {
                text.insert_line(&path("events"), index, &value);
                expected.insert(index, value);
            }
            _ => _ = expected.remove(index),
        }
        text.set(&path("events"), &json!(expected)).unwrap();
        assert_eq!(text.value().unwrap()["events"], json!(expected));
    }
    for comment in ["// First things.", "// early", "// in two lines.", "/* late */"] {
        assert!(text.saved.body().contains(comment), "{comment}");
    }
}
