//! A sheet as people save it gives the same table as a clean one.

use serde_json::json;

use super::workbook_file::{Cell, cells, ods, xlsx};
use super::{ITEMS_CSV, column, declare, item_fields, item_rows, items, mistakes, rows, table};
use crate::project::Project;

#[track_caller]
fn assert_gives_the_items(file: &str, bytes: impl AsRef<[u8]>) {
    assert_eq!(rows(&items(file, bytes).bake(), "items"), item_rows());
}

#[test]
fn each_way_of_saving_text_gives_the_same_rows() {
    let in_german =
        ITEMS_CSV.replace(',', ";").replace('.', ",").replace("true", "WAHR").replace("false", "FALSCH");
    let quoted: String =
        ITEMS_CSV.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect();
    let texts = [
        ITEMS_CSV.to_owned(),
        ITEMS_CSV.trim_end().to_owned(),
        ITEMS_CSV.replace(',', "\t"),
        ITEMS_CSV.replace(',', " , "),
        ITEMS_CSV.replace('\n', "\r"),
        format!("\u{feff}{}", ITEMS_CSV.replace('\n', "\r\n")),
        format!("sep=;\n{in_german}"),
        in_german,
        quoted,
        format!("Items; all of them,,,\n\n,,,\n{}", ITEMS_CSV.replace('\n', "\n,,,,,,,\n\n")),
        ITEMS_CSV.replace("id,price,weight", " ID ,Price,WEIGHT").replace("common", " Common"),
        ITEMS_CSV
            .replace("true", "Yes")
            .replace("false", "0")
            .replace("120", "120.0")
            .replace("1400", "1 400"),
        ITEMS_CSV.replace("3.5", "\"3,5\"").replace("metal|sharp", "metal | sharp |"),
        ITEMS_CSV.replace("\n007", "\n# Later,,\nid,price,weight,stackable,rarity,tags,upgrade,model\n007"),
    ];
    for text in texts {
        assert_gives_the_items("data/items.csv", text);
    }
    assert_gives_the_items("items.tsv", ITEMS_CSV.replace(',', "\t"));
    let in_utf16: Vec<u8> =
        format!("\u{feff}{ITEMS_CSV}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_gives_the_items("items.csv", in_utf16);
}

#[test]
fn columns_may_stand_in_any_order_among_notes() {
    let csv = "Notes,rarity,weight,id,,price,tags,stackable,model,upgrade,#prices
\"Two\r\nlines, \"\"quoted\"\"\",common,3.5,sword,x,120,metal|sharp,,sword,greatsword,1
,rare,12.25,greatsword,,1400,metal
only a note
,common,0.1,007,,5,,TRUE";
    assert_gives_the_items("items.csv", csv);
}

#[test]
fn text_keeps_its_line_breaks_quotes_and_letters() {
    let fields = json!([["id", "string"], ["line", "string"]]);
    let sandbox = table(fields, "id,line\r\n1.10,\"Halt,\r\n\"\"you\"\"\"\r\n1e3,=1+1\r\nTRUE,剣 é\r\n");
    assert_eq!(column(&sandbox, "t", "id"), json!(["1.10", "1e3", "TRUE"]));
    assert_eq!(column(&sandbox, "t", "line"), json!(["Halt,\n\"you\"", "=1+1", "剣 é"]));
    sandbox.write("t.csv", b"id;line\na;\xc9p\xe9e\n");
    assert_eq!(column(&sandbox, "t", "line"), json!(["Épée"]));
}

#[test]
fn workbooks_give_the_stored_values_of_the_first_sheet_or_the_named_one() {
    let mut sheet = cells(ITEMS_CSV);
    sheet[1][1] = Cell::Formula(120.000_000_000_000_01);
    sheet[2][2] = Cell::Text(" 12,25 ");
    sheet.insert(0, vec![Cell::Empty]);
    sheet.insert(0, vec![Cell::Text("All items"), Cell::Date]);
    let other = ("Read me", cells("nothing"));
    for (file, write) in [("items.xlsx", xlsx as fn(&_) -> _), ("items.ods", ods)] {
        assert_gives_the_items(file, write(&[("Items", sheet.clone()), other.clone()]));

        let sandbox = items(file, write(&[other.clone(), ("Items", sheet.clone())]));
        declare(&sandbox, "items", &item_fields(), &json!({"rows": file, "sheet": "items"}));
        assert_eq!(rows(&sandbox.bake(), "items"), item_rows());
        declare(&sandbox, "items", &item_fields(), &json!({"rows": file, "sheet": "Loot"}));
        sandbox.run("voxbake check").fails(1, &[file, "no sheet `Loot`; it has `Read me`, `Items`"]);
    }
}

#[test]
fn a_number_in_a_column_of_text_is_as_the_sheet_shows_it() {
    let sheet =
        [Cell::Text("id"), Cell::Padded(7), Cell::Number(120.0), Cell::Number(1.5)].map(|cell| vec![cell]);
    let sandbox = table(json!([]), "");
    for (file, write) in [("t.xlsx", xlsx as fn(&_) -> _), ("t.ods", ods)] {
        declare(&sandbox, "t", &json!([["id", "string"]]), &json!({"rows": file}));
        sandbox.write(file, write(&[("A", sheet.to_vec())]));
        assert_eq!(column(&sandbox, "t", "id"), json!(["007", "120", "1.5"]), "{file}");
    }
}

#[test]
fn what_a_spreadsheet_has_spoilt_is_named_with_its_cell() {
    let mut sheet = cells(ITEMS_CSV);
    sheet[1][2] = Cell::Date;
    sheet[2][5] = Cell::Error("#REF!");
    for (file, write) in [("items.xlsx", xlsx as fn(&_) -> _), ("items.ods", ods)] {
        let expected = [
            format!("{file}:Items!C2: error: the spreadsheet has turned `weight` into a date"),
            format!("{file}:Items!F3: error: `tags` holds the spreadsheet error `#REF!`"),
        ];
        assert_eq!(mistakes(&items(file, write(&[("Items", sheet.clone())]))), expected);
    }
    sheet[3][1] = Cell::Uncalculated;
    let reply = items("items.xlsx", xlsx(&[("Items", sheet)])).run("voxbake check --json").json();
    assert_eq!(reply["diagnostics"][2]["cell"], "Items!B4");
    assert_eq!(reply["diagnostics"][2]["message"], "`price` is a formula whose result was not saved");

    let csv =
        ITEMS_CSV.replace("3.5", "03-May").replace(",metal,", ",#REF!,").replace(",5,", ",1.23457E+11,");
    let expected = [
        "items.csv:2:11: error: `weight` must be a number, but it is `03-May`, which a spreadsheet has turned into a date",
        "items.csv:3:34: error: `tags` holds the spreadsheet error `#REF!`",
        "items.csv:4:5: error: a spreadsheet has rounded `price` to `1.23457E+11`",
    ];
    assert_eq!(mistakes(&items("items.csv", csv)), expected);
}

#[test]
fn an_ambiguous_number_needs_the_tables_decimal_mark() {
    let fields = json!([["id", "string"], ["n", "float"]]);
    let sandbox = table(fields.clone(), "id;n\na;1,234\n");
    sandbox.run("voxbake check").fails(1, &["t.csv:2:3: error: `1,234` is ambiguous", "`1234` or `1,2340`"]);
    for (mark, value) in [("point", 1234.0), ("comma", 1.234)] {
        declare(&sandbox, "t", &fields, &json!({"rows": "t.csv", "decimal": mark}));
        assert_eq!(column(&sandbox, "t", "n"), json!([value]));
    }
    assert_eq!(column(&table(fields.clone(), "id;n\na;1.250\nb;0.5"), "t", "n"), json!([1.25, 0.5]));
    table(fields, "id;n\na;1.250\nb;0,5")
        .run("voxbake check")
        .fails(1, &["t.csv:2:3: error: `1.250` is ambiguous"]);
}

#[test]
fn a_column_that_is_nearly_a_field_is_a_warning_in_every_build() {
    let sandbox = items("items.csv", ITEMS_CSV.replace("stackable", "stakable"));
    for _ in 0..2 {
        sandbox
            .run("voxbake build")
            .fails(0, &["items.csv:1:17: warning: the column `stakable`", "did you mean `stackable`?"]);
    }
}

#[test]
fn sheets_that_no_table_names_and_lock_files_are_not_read() {
    let sandbox = items("data/items.xlsx", xlsx(&[("Items", cells(ITEMS_CSV))]));
    declare(&sandbox, "items", &item_fields(), &json!({"rows": "data/*.xlsx"}));
    for file in ["data/~$items.xlsx", "data/.~lock.items.xlsx#", "budget.xlsx", "models/sword.csv"] {
        sandbox.write(file, b"PK\x03\x04\xff");
    }
    assert_eq!(rows(&sandbox.bake(), "items"), item_rows());
}

#[test]
fn every_prefix_of_a_workbook_is_an_error_and_no_panic() {
    let request = pipeline::formats::sheet::SheetRequest { sheet: None, count_headers: &|_| None };
    let format = pipeline::formats::Format::of_source("xlsx").unwrap();
    for whole in [xlsx, ods].map(|write| write(&[("Items", cells(ITEMS_CSV))])) {
        assert!(format.read_sheet(&whole, &request).is_ok());
        for length in 4..whole.len() {
            assert!(format.read_sheet(&whole[..length], &request).is_err(), "{length}");
        }
    }
    items("items.xlsx", b"\xd0\xcf\x11\xe0 old")
        .run("voxbake check")
        .fails(1, &["items.xlsx: error", "password"]);
}
