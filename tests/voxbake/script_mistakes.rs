//! Mistakes in scripts that would otherwise show only in play.

use serde_json::Value;
use voxcade_harness::{Sandbox, repository};

use crate::project::game;

/// The warnings for a project whose script `spin`, which a prefab runs, is `source`.
#[track_caller]
fn warnings_in(sandbox: &Sandbox, source: &str) -> Vec<Value> {
    sandbox.write("scripts/spin.luau", source);
    sandbox.run("voxbake build --json").ok().json()["diagnostics"].as_array().unwrap().clone()
}

/// A script whose `update` has each of `lines`, from line 3 on.
fn with_lines<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let lines: Vec<_> = lines.into_iter().map(|line| format!("do {line} end\n")).collect();
    format!(
        "local NAME = 'pwe'\nreturn {{ properties = {{ speed = 1 }}, update = function(self, e)\n{}end }}",
        lines.concat()
    )
}

#[test]
fn each_mistake_is_a_warning_at_its_word_with_what_was_meant() {
    let mistakes = [
        ("world.sound('pw')", "'pw'", "there is no sound named `pw`; did you mean `pew`?"),
        ("world.music(NAME)", "NAME", "did you mean `pew`?"),
        (
            "world.spawn(if e then 'robot' else 'crat')",
            "'crat'",
            "no prefab named `crat`; did you mean `crate`?",
        ),
        ("world.join(e, e and 'spun' or 'spin')", "'spun'", "no script named `spun`"),
        ("world.table('items')", "'items'", "no table named `items`"),
        ("world.mesage('é')", "mesage", "`world` has no `mesage`; did you mean `message`?"),
        ("local w = world w.Helth(e)", "Helth", "did you mean `Health`?"),
        ("world:shake(1)", "shake", "called with a dot"),
        ("print('é', maths.deg(1))", "maths", "no global or local named `maths`; did you mean `math`?"),
        ("local first = 1 print(frist)", "frist", "did you mean `first`?"),
        ("if speed then return end", "speed", "did you mean `self.speed`?"),
        ("addScore(1)", "addScore", "did you mean `world.addScore`?"),
        ("print(os.time())", "os", "scripts have no `os`"),
        ("print(math.sine(1))", "sine", "`math` has no `sine`; did you mean `sin`?"),
        ("math.randomseed(1)", "randomseed", "`math` has no `randomseed`"),
        ("total = 1", "total", "cannot set the global `total`"),
        ("world.finish('won')", "'won'", "it can be one of: cleared, lost"),
        ("print(world.level().difficulty == 'hrad')", "'hrad'", "did you mean `hard`?"),
        ("local level = world.level() print(level.tik)", "tik", "did you mean `tick`?"),
        ("world.hurt(e, '3')", "'3'", "must be a number, but it is a string"),
        ("world.query('Health', 'Scor')", "'Scor'", "did you mean `Score`?"),
        ("world.get(e, 'Health', 'helth')", "'helth'", "did you mean `health`?"),
        ("world.set(e, 'Sprite', 'sprite', 'sprak')", "'sprak'", "did you mean `spark`?"),
        ("world.add(e, 'Health', { maxHelth = e })", "maxHelth", "did you mean `maxHealth`?"),
        ("world.spawn(nil, { postion = e })", "postion", "did you mean `position`?"),
        ("world.spawn(nil, { components = { e, { type = 'Sound', sound = 'pow' } } })", "'pow'", "`pew`"),
        ("local own = assert(world.Health(e)) own.helth -= 1", "helth", "did you mean `health`?"),
        ("world.Health(e).maxHelth = 1", "maxHelth", "did you mean `maxHealth`?"),
        ("world.Transform(e).scale = 0", "0", "must be from 0.001 to 1000, but it is 0"),
        ("world.Animation(e).clip = 'wvae'", "'wvae'", "did you mean `wave`?"),
        ("world.play(e, 'lfit')", "'lfit'", "did you mean `lift`?"),
        ("world.attachment(e, 'nowhere')", "'nowhere'", "no model has any attachment point named `nowhere`"),
        ("world.held('frie')", "'frie'", "no action or axis named `frie`; did you mean `fire`?"),
        ("world.find('tallly')", "'tallly'", "did you mean `tally`?"),
        ("self.sped = 2", "sped", "`self.sped` is not declared in `properties`; did you mean `speed`?"),
    ];
    let sandbox = game(".");
    sandbox.write("more.json", r#"{"levels": {"more": {"events": [{"prefab": "robot", "name": "tally"}]}}}"#);
    let warnings = warnings_in(&sandbox, &with_lines(mistakes.map(|(line, ..)| line)));
    assert_eq!(warnings.len(), mistakes.len(), "{warnings:#?}");
    for ((line, word, phrase), (warning, number)) in mistakes.into_iter().zip(warnings.iter().zip(3..)) {
        let column = "do ".len() + line[..line.find(word).unwrap()].chars().count() + 1;
        assert_eq!([&warning["line"], &warning["column"]], [number, column], "{line}: {warning}");
        let said = [&warning["message"], &warning["help"]].map(|text| text.as_str().unwrap_or("")).join("; ");
        assert!(warning["severity"] == "warning" && said.contains(phrase), "{line}: {warning}");
    }
    sandbox.run("voxbake check --deny-warnings").fails(1, &["spin.luau:3:16: warning"]);
}

#[test]
fn what_runs_well_is_left_alone() {
    let lines = [
        "local world = { mesage = print } world.mesage('a')",
        "local math = { sine = 1 } print(math.sine)",
        "local name = 'none' name = 'pew' world.sound(name) world.sound('p' .. 'ew') world.sound(`p{e}`)",
        "world.sound(nil) world.music() world.spawn(nil, { name = 'made' }) world.find('made')",
        "world.find('robot' .. e) world.find('nobody')",
        "pcall(world.sound, 'from-a-mod') pcall(function() world.spawn('from-a-mod') end)",
        "if DEBUG or os then print(os.time(), DEBUG) end print(math.cbrt or math.sqrt)",
        "local level = world.level() level.mine = 1 print(level.mine)",
        "local view = world.Health(e) view = { other = 1 } print(view.other)",
        "world.Health(e).health = -1 world.HealthComponent(e) world.print('a')",
        "world.add(e, 'AutoDestroy', { onExpire = { { prefab = e }, e }, outside = nil })",
        "world.add(e, 'Script', { script = 'spin', properties = { speed = 2 } })",
        "self.scratch = 1 print(self.scratch, self.speed, self['entity']) self.scratch = nil",
        "local size: typeof(vector.one) = vector.zero print(size.x, ('a'):upper(), later)",
        "-- world.sound('bom')\nprint(\"world.mesage()\")",
    ];
    let source = format!("later = 1\n{}", with_lines(lines));
    assert_eq!(warnings_in(&game("."), &source), [] as [Value; 0]);
}

#[test]
fn handlers_are_found_however_the_table_is_written() {
    let sandbox = game(".");
    let source = "local M = {}\nM.fields = { age = 0 }\nM.columns = { 'Transform.scale' }
        function M:update() print(self.age) end
        function M.each(row) print(row.age, row.agee) end
        local function batch(columns) print(columns['Transform.scale'], columns['Transform.scal']) end
        M.batch = batch
        M.hit = function(_, hit) print(hit.damage, hit.damag) end
        return M";
    let lines: Vec<_> = warnings_in(&sandbox, source).iter().map(|warning| warning["line"].clone()).collect();
    assert_eq!(lines, [4, 5, 6, 8]);
    let mixed = "local M = {} function M:update() print(self.x) end
        local function mix(module) module['prop' .. 'erties'] = { x = 1 } end mix(M) return M";
    assert_eq!(warnings_in(&sandbox, mixed).len(), 0);
}

#[test]
fn only_the_games_scripts_are_checked_and_a_remembered_one_is_looked_up_again() {
    let sandbox = game(".");
    sandbox.write("voxbake.json", r#"{"rules": [{"match": "other/*", "keep": true}]}"#);
    sandbox.write("other/painter.luau", "vox.box(0, 0, 0, 1, 1, 1)");
    sandbox.write("other/love.lua", "world:add(player) love.draw()");
    sandbox.write("scripts/base.luau", "return { update = function(self) print(self.speed, mth.pi) end }");
    let source = "return { properties = { speed = 1 }, update = require('./base').update,
        spawn = function() world.sound('zap') end }";
    let file = |found: &Value| found["file"].as_str().unwrap().replace(std::path::MAIN_SEPARATOR, "/");
    let files = || Vec::from_iter(warnings_in(&sandbox, source).iter().map(file));
    assert_eq!(files(), ["scripts/base.luau", "scripts/spin.luau"]);
    sandbox.write("zap.json", r#"{"sounds": {"zap": {"tones": [{"duration": 0.01}]}}}"#);
    assert_eq!(files(), ["scripts/base.luau"]);
}

#[test]
fn deep_and_endless_mistakes_are_bounded() {
    let sandbox = game(".");
    let deep =
        format!("local function f() return {}wrong{} end return {{}}", "(".repeat(450), ")".repeat(450));
    assert_eq!(warnings_in(&sandbox, &deep).len(), 1);
    assert_eq!(warnings_in(&sandbox, &with_lines(["wrong()"; 5000])).len(), 100);
}

#[test]
fn the_scripts_of_the_repository_have_none() {
    let sandbox = Sandbox::default();
    let examples = std::fs::read_dir(repository("examples")).unwrap().map(|entry| entry.unwrap().path());
    for folder in examples.filter(|path| path.is_dir()).chain([repository("assets-src")]) {
        voxcade_harness::Ran::from(sandbox.command("voxbake check --deny-warnings").arg(folder)).ok();
    }
}
