//! Every mistake in the rows is reported in one run, at its place.

use serde_json::json;

use super::{ITEMS_CSV, declare, items, mistakes, table};

#[test]
fn all_are_reported_at_once_and_each_has_advice() {
    let csv = "\
id,price,weight,stackable,rarity,tags,upgrade,model
sword,-1,heavy,maybe,comon,,grate,swords
great,1.5,,no,rare,,,
sword,1,1,no,rare,,,
,1,1,no,rare,,,
";
    let sandbox = items("items.csv", csv);
    let expected = [
        "items.csv:2:7: error: `price` must be at least 0, but it is -1",
        "items.csv:2:10: error: `weight` must be a number, but it is `heavy`",
        "items.csv:2:16: error: `stackable` must be true or false, but it is `maybe`",
        "items.csv:2:22: error: `rarity` must be one of its values, but it is `comon`",
        "items.csv:2:29: error: the table `items` has no row `grate`",
        "items.csv:2:35: error: there is no model named `swords`",
        "items.csv:3:7: error: `price` must be a whole number, but it is 1.5",
        "items.csv:3:11: error: `weight` is empty, but it must be a number",
        "items.csv:4:1: error: duplicate key: there is already a row `sword`",
        "items.csv:5:1: error: this row has no `id`",
    ];
    assert_eq!(mistakes(&sandbox), expected);
    let advice = ["did you mean `common`?", "did you mean `sword`?", "the other is at items.csv:2:1"];
    let stderr = sandbox.run("voxbake check").fails(1, &advice).stderr;
    assert_eq!(stderr.matches("= help: ").count(), expected.len());
}

#[test]
fn patterns_and_unique_and_required_hold() {
    let fields = json!([
        ["id", {"type": "string", "pattern": "[a-z]+"}],
        ["slot", {"type": "int", "unique": true, "optional": true}],
        ["name", {"type": "string", "required": true}],
        ["tags", {"type": "list", "of": "int", "max": 9, "unique": true}],
    ]);
    let expected = [
        "t.csv:2:1: error: `id` must match the pattern `[a-z]+`, but it is `a1`",
        "t.csv:3:3: error: `slot` must be unique, but it is the same as in the row `a1`",
        "t.csv:3:5: error: `name` is empty, but it must be text",
        "t.csv:4:6: error: item 3 of `tags` repeats an earlier one",
        "t.csv:5:6: error: each item of `tags` must be at most 9, but it is 10",
    ];
    assert_eq!(mistakes(&table(fields, "id,slot,name,tags\na1,0,A\nb,0,\nc,,C,1|2|1\nd,,D,10")), expected);
}

#[test]
fn a_row_of_json_is_placed_by_line_and_column() {
    let sandbox = items("items.json5", "");
    sandbox.write("rows.json", "[\n  {\"id\": \"a\", \"n\": \"1\"},\n  {\"id\": \"b\"},\n  4\n]");
    declare(&sandbox, "items", &json!([["id", "string"], ["n", "int"]]), &json!({"rows": "rows.json"}));
    let expected = [
        "rows.json:2:20: error: `n` must be a whole number, but it is \"1\"",
        "rows.json:3:3: error: `n` is empty, but it must be a whole number",
        "rows.json:4:3: error: a row must be an object",
    ];
    assert_eq!(mistakes(&sandbox), expected);
}

#[test]
fn a_broken_sheet_is_one_mistake() {
    let cases = [
        (ITEMS_CSV.replace("id,", "idd,"), "1:1: error: there is no header: no row names the key field `id`"),
        (String::new(), "1:1: error: there is no header: no row names the key field `id`"),
        (ITEMS_CSV.replace("weight", "kilos"), "1:1: error: there is no column `weight`"),
        (ITEMS_CSV.replace("tags", "Price"), "1:34: error: there are two columns for `price`"),
        (ITEMS_CSV.replace("3.5", "3,5"), "2:51: error: this row has 9 cells, but the header has 8"),
        (ITEMS_CSV.replace("metal|", "\"metal|"), "2:28: error: this quote is never closed"),
    ];
    for (csv, expected) in cases {
        assert_eq!(mistakes(&items("items.csv", csv)), [format!("items.csv:{expected}")]);
    }
}

#[test]
fn a_row_cannot_extend_itself_or_what_is_not_there() {
    let sandbox = table(json!([["id", "string"], ["n", "int"]]), "id,extends,n\na,b,\nb,a,\nc,d,\ne,c,");
    let expected = [
        "t.csv:3:3: error: the row `b` extends itself, by way of `a`",
        "t.csv:4:3: error: there is no row `d` to extend",
    ];
    assert_eq!(mistakes(&sandbox), expected);
}
