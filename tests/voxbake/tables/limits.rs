//! A small file cannot ask for a vast table.

use serde_json::json;

use super::workbook_file::{cells, ods_of, xlsx};
use super::{ITEMS_CSV, items, table};

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused() {
    let mut workbook = xlsx(&[("Items", cells(ITEMS_CSV))]);
    let directory = workbook.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    workbook[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let phrases = ["items.xlsx: error", "unpacks to more than the limit of 256 MiB"];
    items("items.xlsx", workbook).run("voxbake check").fails(1, &phrases);
}

#[test]
fn repeated_cells_and_spaces_count_as_written_out() {
    let repeated = r#"<table:table-row table:number-rows-repeated="1000000">
        <table:table-cell table:number-columns-repeated="16000" office:value-type="float" office:value="1"/>"#;
    let spaces = r#"<table:table-row><table:table-cell office:value-type="string">
        <text:p><text:s text:c="4000000000"/></text:p></table:table-cell>"#;
    for (row, phrase) in [(repeated, "limit of 12000000 cells"), (spaces, "limit of 256 MiB")] {
        let workbook =
            ods_of(&format!(r#"<table:table table:name="A">{row}</table:table-row></table:table>"#));
        items("items.ods", workbook).run("voxbake check").fails(1, &["items.ods: error", phrase]);
    }
}

#[test]
fn a_file_past_the_limit_is_not_read() {
    let sandbox = items("items.csv", "");
    std::fs::File::create(sandbox.path("items.csv")).unwrap().set_len(1 << 32).unwrap();
    sandbox
        .run("voxbake check")
        .fails(1, &["items.csv: error: the file is larger than the limit of 256 MiB"]);
}

#[test]
fn defaults_count_towards_the_limit_of_values() {
    let mut fields = vec![json!(["id", "int"])];
    fields.extend((1..1000).map(|number| json!([format!("f{number}"), "string"])));
    let csv: String = (0..40_000).map(|id| format!("{id}\n")).collect();
    let phrase = "t.csv:32002:1: error: here the table passes the limit of 2000000 rows or 32000000 values";
    table(fields.into(), &format!("id\n{csv}")).run("voxbake check").fails(1, &[phrase]);
}
