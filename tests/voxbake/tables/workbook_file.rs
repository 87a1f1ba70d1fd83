//! Writes .xlsx and .ods files.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Empty,
    Text(&'a str),
    Number(f64),
    Bool(bool),
    /// With its stored result.
    Formula(f64),
    Uncalculated,
    /// A number that is shown with three digits.
    Padded(u32),
    Date,
    Error(&'a str),
}

pub type Sheet<'a> = (&'a str, Vec<Vec<Cell<'a>>>);

/// The cells of plain CSV, as a spreadsheet would take them.
pub fn cells(csv: &str) -> Vec<Vec<Cell<'_>>> {
    let cell = |text| match text {
        "" => Cell::Empty,
        "true" | "false" => Cell::Bool(text == "true"),
        "007" => Cell::Text(text),
        _ => text.parse().map_or(Cell::Text(text), Cell::Number),
    };
    csv.lines().map(|line| line.split(',').map(cell).collect()).collect()
}

pub fn zip(files: &[(String, String)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn xlsx_cell(cell: Cell, at: &str) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Text(text) => {
            format!(r#"<c r="{at}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>"#)
        }
        Cell::Number(number) => format!(r#"<c r="{at}"><v>{number}</v></c>"#),
        Cell::Bool(flag) => format!(r#"<c r="{at}" t="b"><v>{}</v></c>"#, u8::from(flag)),
        Cell::Formula(result) => format!(r#"<c r="{at}"><f>Z1*2</f><v>{result}</v></c>"#),
        Cell::Uncalculated => format!(r#"<c r="{at}"><f>Z1*2</f></c>"#),
        Cell::Padded(number) => format!(r#"<c r="{at}" s="2"><v>{number}</v></c>"#),
        Cell::Date => format!(r#"<c r="{at}" s="1"><v>45415</v></c>"#),
        Cell::Error(error) => format!(r#"<c r="{at}" t="e"><f>Z1</f><v>{error}</v></c>"#),
    }
}

pub fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut files = Vec::new();
    let mut listed = String::new();
    let mut related = String::new();
    for (number, (name, rows)) in (1..).zip(sheets) {
        listed += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>"#);
        related += &format!(
            r#"<Relationship Id="rId{number}" Type="{RELATIONS}/worksheet" Target="worksheets/sheet{number}.xml"/>"#
        );
        let mut data = String::new();
        for (row, cells) in (1..).zip(rows) {
            let cells: String = ('A'..)
                .zip(cells)
                .map(|(column, &cell)| xlsx_cell(cell, &format!("{column}{row}")))
                .collect();
            data += &format!(r#"<row r="{row}">{cells}</row>"#);
        }
        files.push((
            format!("xl/worksheets/sheet{number}.xml"),
            format!("<worksheet><sheetData>{data}</sheetData></worksheet>"),
        ));
    }
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>"#;
    let root =
        format!(r#"<Relationship Id="rId1" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#);
    files.push(("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")));
    files.push(("xl/styles.xml".into(), styles.into()));
    files.push((
        "xl/workbook.xml".into(),
        format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>"#),
    ));
    files.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{related}</Relationships>")));
    zip(&files)
}

fn ods_cell(cell: Cell) -> String {
    let (attributes, shown) = match cell {
        Cell::Empty | Cell::Uncalculated => (String::new(), String::new()),
        Cell::Text(text) => (r#"office:value-type="string""#.into(), text.into()),
        Cell::Number(number) | Cell::Formula(number) => {
            (format!(r#"office:value-type="float" office:value="{number}""#), number.to_string())
        }
        Cell::Padded(number) => {
            (format!(r#"office:value-type="float" office:value="{number}""#), format!("{number:03}"))
        }
        Cell::Bool(flag) => {
            (format!(r#"office:value-type="boolean" office:boolean-value="{flag}""#), flag.to_string())
        }
        Cell::Date => (r#"office:value-type="date" office:date-value="2024-05-03""#.into(), "3 May".into()),
        Cell::Error(error) => (
            r#"office:value-type="string" office:string-value="" calcext:value-type="error""#.into(),
            error.into(),
        ),
    };
    format!("<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>")
}

pub fn ods(sheets: &[Sheet]) -> Vec<u8> {
    let mut tables = String::new();
    for (name, rows) in sheets {
        tables += &format!(r#"<table:table table:name="{name}">"#);
        for cells in rows {
            let cells: String = cells.iter().copied().map(ods_cell).collect();
            tables += &format!("<table:table-row>{cells}</table:table-row>");
        }
        // LibreOffice ends a formatted sheet so.
        tables += r#"<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row></table:table>"#;
    }
    ods_of(&tables)
}

pub fn ods_of(tables: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    );
    zip(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        ("content.xml".into(), content),
    ])
}
