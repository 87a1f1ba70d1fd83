//! Large projects, whose mistakes must not bring messages that grow with the square of their size.

use serde_json::{Map, Value, json};
use voxcade_pack::Kind;

use crate::project::{PACK, Project, names, project};

#[test]
fn an_ambiguous_reference_lists_a_few_candidates() {
    let mut prefabs: Map<_, _> = (0..50).map(|index| (format!("{index:02}/body"), json!({}))).collect();
    prefabs.insert("heir".to_owned(), json!({"extends": "body"}));
    let sandbox = project(&[("a.json", &json!({"prefabs": prefabs}).to_string())]);
    sandbox
        .run("voxbake check")
        .fails(1, &["`00/body`, `01/body`, `02/body`, `03/body`, `04/body` and 45 more\n"]);
}

#[test]
fn every_wrong_target_is_reported_and_the_first_hundred_get_advice() {
    let mut events = vec![json!({"target": "bos", "signal": "go"}); 150];
    events.push(json!({"name": "boss"}));
    let sandbox = project(&[("a.json", &json!({"levels": {"intro": {"events": events}}}).to_string())]);
    let ran = sandbox.run("voxbake check").fails(1, &["150 errors"]);
    assert_eq!(ran.stderr.matches("did you mean `boss`?").count(), 100);
}

#[test]
fn long_chains_of_children_and_heirs_bake_or_are_left_out_whole() {
    const LENGTH: usize = 5000;
    let links: [fn(String) -> Value; 2] =
        [|next| json!({"children": [{"prefab": next}]}), |next| json!({"extends": next})];
    for link in links {
        let chain: Map<_, _> =
            (0..LENGTH).map(|index| (format!("p{index}"), link(format!("p{}", index + 1)))).collect();
        let sandbox = project(&[("chain.json", &json!({"prefabs": chain}).to_string())]);
        sandbox.run("voxbake build --keep-going").fails(1, &["; 1 error"]);
        assert_eq!(names(&sandbox.pack(PACK), Kind::Prefab).len(), 0);
        sandbox.write("end.json", json!({"prefabs": {format!("p{LENGTH}"): {}}}).to_string());
        assert_eq!(names(&sandbox.bake(), Kind::Prefab).len(), LENGTH + 1);
    }
}
