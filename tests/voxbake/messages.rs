//! What a build tells people and programs: its summary, JSON, annotations, progress and report.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use voxcade_harness::{Ran, Sandbox};
use voxcade_voxel::{Node, vox};

use crate::art::{cube, model, placed, scene};
use crate::obj_file::Obj;
use crate::project::{PACK, Project, game, project};

#[test]
fn a_good_build_prints_one_plain_line() {
    let ran =
        game(".").run("voxbake build").fails(0, &["Baked 9 assets into baked", "4 files imported, 0 cached"]);
    assert_eq!((ran.stderr.lines().count(), &*ran.stdout), (1, ""));
    assert!(!ran.stderr.contains(['\x1b', '\r']));
}

#[test]
fn json_is_one_document_whatever_happens() {
    let sandbox = game(".");
    let reply = sandbox.run("voxbake build --json").ok().json();
    let pack = &reply["packs"][0];
    assert_eq!(
        [&reply["ok"], &pack["written"], &pack["bytes"]],
        [&json!(true), &json!(true), &json!(sandbox.read(PACK).len())]
    );
    sandbox.write("bad.json", "{\"prefabs\": {\"a\":\n {\"extends\": \"crat\"}}}");
    let reply = sandbox.run("voxbake build --json").fails(1, &[]).json();
    let error = json!({
        "severity": "error", "file": "bad.json", "line": 2, "column": 14,
        "message": "there is no prefab named `crat`", "help": "did you mean `crate`?",
    });
    assert_eq!([&reply["ok"], &reply["diagnostics"]], [&json!(false), &json!([error])]);
    for (line, code) in
        [("inspect missing", 1), ("codegen --lang c", 1), ("build --nonsense", 2), ("build -j 0", 2), ("", 2)]
    {
        assert_eq!(
            sandbox.run(&format!("voxbake {line} --json")).fails(code, &["error"]).json()["ok"],
            false,
            "{line}"
        );
    }
}

#[test]
fn warnings_fail_a_build_only_when_denied() {
    let sandbox = game(".");
    sandbox.write("spare.vox", cube(1, 1));
    sandbox.run("voxbake build --deny-warnings").fails(1, &["is unused", "`--deny-warnings` does not allow"]);
    assert!(!sandbox.path(PACK).exists());
    sandbox.run("voxbake check --deny-warnings").fails(1, &["is unused"]);
    sandbox.run("voxbake build").fails(0, &["1 warning"]);
}

fn annotations(ran: &Ran) -> Vec<&str> {
    ran.stderr.lines().filter(|line| line.trim_start().starts_with("::")).collect()
}

#[test]
fn annotations_appear_in_github_actions_or_when_asked_for() {
    let sandbox = project(&[("a, b.json", r#"{"prefabs": {"100%": {}, "b": {"extends": "10%"}}}"#)]);
    let expected =
        ["::error file=a%2C b.json,line=1,col=43::there is no prefab named `10%25`%0Adid you mean `100%25`?"];
    assert_eq!(annotations(&sandbox.run("voxbake check")), [""; 0]);
    assert_eq!(annotations(&sandbox.run("voxbake check --github")), expected);
    assert_eq!(
        annotations(&Ran::from(sandbox.command("voxbake check").env("GITHUB_ACTIONS", "true"))),
        expected
    );
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_messages() {
    let reference = r#"{"prefabs": {"a": {"extends": "x\n::notice::hello\u001b[2J"}}}"#;
    let sandbox = project(&[("a.json", reference), ("::notice::b.vox", ""), ("c\n::notice::d.vox", "")]);
    let ran = sandbox.run("voxbake check --github").fails(1, &["3 errors"]);
    assert_eq!(annotations(&ran).iter().map(|line| &line[..13]).collect::<Vec<_>>(), ["::error file="; 3]);
    assert!(!ran.stderr.contains('\x1b'));
}

#[test]
fn names_stay_text_in_obj_files() {
    let sandbox = Sandbox::default();
    let part = placed(Node::shape(0), "lid #1\nv 9 9 9\\", [0; 3]);
    sandbox.write("a.vox", vox::write(&scene(vec![model([1; 3], |_| 1)], vec![part])));
    Ran::from(sandbox.command("voxbake export a.vox -o").arg("#1 é.obj")).ok();
    let obj = Obj::read(&sandbox.path("#1 é.obj"));
    assert_eq!((&*obj.objects, obj.bounds()), (&["lid__1_v_9_9_9_".to_owned()][..], [[0, 0, -1], [1, 1, 0]]));
    assert!(!sandbox.text("#1 é.obj").contains('#'));
}

#[test]
fn the_report_is_one_page_of_pictures_sizes_and_uses() {
    let sandbox = game("src");
    sandbox.run("voxbake build src --report out/report.html").ok();
    let html = sandbox.text("out/report.html");
    let values = |attribute| html.split(attribute).skip(1).map(|rest| rest.split('"').next().unwrap());
    let size = |address: &str| {
        let bytes = BASE64_STANDARD.decode(address.strip_prefix("data:image/png;base64,").unwrap()).unwrap();
        image::load_from_memory(&bytes).unwrap().into_rgba8().dimensions()
    };
    // The atlas, two models and a sprite.
    assert_eq!(values(" src=\"").map(size).collect::<Vec<_>>(), [(5, 4), (96, 96), (96, 96), (3, 2)]);
    assert_eq!((sandbox.files("out").len(), values(" href=\"").count()), (1, 16));
    values(" href=\"")
        .for_each(|link| assert!(values(" id=\"").any(|id| link == format!("#{id}")), "{link}"));
    let row = html.lines().find(|line| line.contains("<b>models/crate</b>")).unwrap();
    assert!(row.contains(" KiB<br>12 triangles") && row.contains("title=\"prefab\">crate</a>"), "{row}");
}

#[test]
fn names_stay_text_in_the_report_of_a_failed_build() {
    let definitions = r#"{"prefabs": {"<script>\"&": {}, "b": {"children": [{"prefab": "<script>\"&"}]}, "c": {"extends": "<iframe>"}}}"#;
    let sandbox = project(&[("a.json", definitions)]);
    sandbox.run("voxbake build --report report.html").fails(1, &[]);
    let html = sandbox.text("report.html");
    assert!(
        html.contains("<b>&lt;script&gt;&quot;&amp;</b>")
            && html.contains("no prefab named `&lt;iframe&gt;`")
    );
    assert!(!html.contains("<script") && !html.contains("<iframe"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs script, from util-linux"]
fn a_terminal_gets_a_progress_bar_and_colour() {
    let sandbox = game(".");
    sandbox.write("torn.png", "");
    let mut script = std::process::Command::new("script");
    script.args(["-qec", "\"$VOXBAKE\" build --no-cache", "/dev/null"]).current_dir(sandbox.path(""));
    script.env("VOXBAKE", env!("CARGO_BIN_EXE_voxbake")).env("TERM", "xterm").env_remove("NO_COLOR");
    let shown = Ran::from(&mut script).fails(1, &[]).stdout;
    assert!(["Baking ", "/5", "\x1b[1;31merror"].iter().all(|piece| shown.contains(piece)), "{shown:?}");
}
