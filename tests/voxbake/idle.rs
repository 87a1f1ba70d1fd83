//! Patterns and rules that do nothing.

use crate::project::{Project, game};

#[test]
fn an_exclude_that_matches_nothing_is_a_warning() {
    let sandbox = game(".");
    sandbox.write("wip/draft.json", "{");
    sandbox.write("wip/art.psd", "");
    sandbox.write("extra.json", r#"{"prefabs": {"spare": {}}}"#);
    let exclude = |pattern: &str| {
        sandbox.manifest(&format!(r#"{{"packs": [{{"exclude": ["*/draft.json", "{pattern}"]}}]}}"#))
    };
    for pattern in ["prefabs/spare", "extra.json", "*.psd", "WIP"] {
        exclude(pattern);
        sandbox.bake();
    }
    // A definition file is not matched without its extension.
    for pattern in ["prefabs/sprae", "extra"] {
        exclude(pattern);
        sandbox
            .run("voxbake build")
            .fails(0, &["json:1:41: warning: this pattern matches nothing to leave out", "1 warning"]);
    }
}

#[test]
fn a_rule_that_changes_no_file_is_a_warning() {
    let sandbox = game(".");
    let cases = [
        (r#"{"match": "spark", "mesh": "optimal"}"#, "no file that it matches takes `mesh`"),
        (r#"{"match": "*.vox", "grid": {"cell": [1, 1]}, "trim": false}"#, "takes `grid` or `trim`"),
        (r#"{"match": "spark", "sequence": true}"#, "numbered pictures"),
        (r#"{"match": "robot", "notes": true}"#, "takes `notes`"),
        (r#"{"match": "robot"}"#, "it has no settings"),
        (
            r#"{"match": "robot", "mesh": "optimal"}, {"match": "*.vox", "mesh": "greedy"}"#,
            "a later one overrides it",
        ),
    ];
    for (rules, phrase) in cases {
        sandbox.manifest(&format!(r#"{{"rules": [{rules}]}}"#));
        sandbox
            .run("voxbake build")
            .fails(0, &["json:1:22: warning: this rule does nothing", phrase, "1 warning"]);
    }
}

#[test]
fn a_rule_that_has_some_effect_or_is_a_default_is_no_warning() {
    let sandbox = game(".");
    for rules in [
        r#"{"match": "**", "mesh": "optimal", "sequence": true}"#,
        r#"{"match": "robot", "pivot": [0, 1]}, {"match": "robot", "render": [{"size": 2}]}"#,
        r#"{"match": "*.png", "trim": false}, {"match": "spark", "trim": true}"#,
    ] {
        sandbox.manifest(&format!(r#"{{"rules": [{rules}]}}"#));
        sandbox.bake();
    }
}
