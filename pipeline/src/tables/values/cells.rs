//! Values as the cells of a sheet spell them.

use voxcade_defs::Color;
use voxcade_pack::{FieldType, TableSlot};

use super::{Given, MAX_VALUES, Marks, Values};
use crate::formats::sheet::Cell;
use crate::tables::column::Column;
use crate::tables::declarations::DecimalMark;
use crate::tables::number::{self, Number, Spelling, Unreadable};
use crate::tables::place::Place;

const ITEM_MARK: char = '|';
const FIELD_MARK: char = ':';
/// With the words that spreadsheets of some other languages write.
const TRUE: &[&str] =
    &["true", "yes", "1", "y", "x", "on", "1.0", "wahr", "vrai", "verdadero", "vero", "waar"];
const FALSE: &[&str] = &["false", "no", "0", "n", "off", "0.0", "falsch", "faux", "falso", "onwaar"];
const DATE_ADVICE: &str = "format the column as text or as a number, and type the value again";
/// Only so many doubtful numbers of a sheet are kept to be reported.
const MAX_DOUBTFUL: usize = 100;

fn parse_bool(text: &str) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_among(FALSE) { Some(false) } else { is_among(TRUE).then_some(true) }
}

/// The numbers of `1 2 3`, `(1, 2, 3)`, `1|2|3` or `1,5; 2; 3`.
fn split_vector(text: &str, size: usize) -> Vec<&str> {
    let text = text.trim_matches(['(', ')', '[', ']']).trim();
    if text.contains([ITEM_MARK, ';']) {
        return text.split([ITEM_MARK, ';']).map(str::trim).collect();
    }
    let by_spaces: Vec<&str> = text.split_whitespace().map(|number| number.trim_matches(',')).collect();
    if by_spaces.len() == size { by_spaces } else { text.split(',').map(str::trim).collect() }
}

impl Values<'_> {
    pub fn cell(&mut self, column: &Column, place: &Place, cell: Cell) -> Given {
        let subject = || column.subject();
        let is_number =
            column.field.field_type.is_int() || matches!(column.field.field_type, FieldType::Float);
        Given::Value(match cell {
            Cell::Text(text) => return self.cell_text(column, place, text),
            Cell::Number(number) if is_number && number.is_finite() => self.number(column, place, number),
            Cell::Number(_) | Cell::Bool(_) => {
                // It has a decimal point, whatever the table's text files have, and no thousands.
                let marks = Marks { declared: Some(DecimalMark::Point), ..Marks::default() };
                let marks = std::mem::replace(&mut self.marks, marks);
                let given = self.cell_text(column, place, &cell.to_string());
                self.marks = marks;
                return given;
            }
            Cell::Date => self.wrong(
                place,
                format!("the spreadsheet has turned {} into a date", subject()),
                DATE_ADVICE,
            ),
            Cell::Error(error) => {
                let message = format!("{} holds the spreadsheet error `{error}`", subject());
                self.wrong(place, message, "mend the cell's formula, and save again")
            }
            Cell::Uncalculated => {
                let message = format!("{} is a formula whose result was not saved", subject());
                self.wrong(place, message, "open the workbook in a spreadsheet, and save it again")
            }
        })
    }

    /// `text` is not empty.
    fn cell_text(&mut self, column: &Column, place: &Place, text: &str) -> Given {
        let field_type = &column.field.field_type;
        let mistyped = |values: &mut Self, help: &str| {
            values.must_be(column, place, &column.wanted(), &format!("`{text}`"), help)
        };
        Given::Value(match field_type {
            FieldType::List { .. } | FieldType::Record { .. } if text.starts_with(['[', '{']) => {
                return self.cell_json(column, place, text);
            }
            FieldType::List { .. } => self.cell_list(column, place, text),
            FieldType::Record { .. } => return self.cell_record(column, place, text),
            FieldType::Bool => match parse_bool(text) {
                Some(flag) => TableSlot::bool(flag),
                None => mistyped(self, "write true or false, yes or no, or 1 or 0"),
            },
            FieldType::Color => match Color::parse(text)
                .or_else(|| Color::parse(&format!("#{text}")).filter(|_| text.len() >= 6))
            {
                Some(color) => TableSlot::color(color.0),
                None => mistyped(self, "write it as `#ff8800`"),
            },
            FieldType::Vector { size } => {
                let numbers = split_vector(text, *size);
                if numbers.len() == *size {
                    let numbers: Vec<_> =
                        numbers.iter().map(|number| self.cell_number(column, place, number)).collect();
                    self.add_items(&numbers)
                } else {
                    mistyped(self, "part them with spaces, as in `1 2.5 0`")
                }
            }
            _ if field_type.is_text() => self.text(column, place, text),
            _ => self.cell_number(column, place, text),
        })
    }

    /// A list of text may start with a bracket and yet be no JSON.
    fn cell_json(&mut self, column: &Column, place: &Place, text: &str) -> Given {
        let must_be_json = column.is_record() || text.starts_with('[') && column.inner[0].is_record();
        match serde_json::from_str::<serde_json::Value>(text) {
            Ok(value) if value.is_array() != column.is_record() => self.json(column, place, &value),
            _ if !must_be_json => Given::Value(self.cell_list(column, place, text)),
            _ => {
                let help = format!("write it as JSON, such as {}", column.example());
                Given::Value(self.must_be(column, place, &column.wanted(), &format!("`{text}`"), help))
            }
        }
    }

    fn cell_list(&mut self, column: &Column, place: &Place, text: &str) -> TableSlot {
        let item_column = &column.inner[0];
        let mut items = Vec::new();
        for item in text.split(ITEM_MARK).map(str::trim).filter(|item| !item.is_empty()) {
            if self.is_full() || items.len() > MAX_VALUES {
                break;
            }
            let given = self.cell_text(item_column, place, item);
            items.push(self.complete_within(item_column, place, given));
        }
        if items.is_empty() {
            return self.complete_within(column, place, Given::Nothing);
        }
        self.list(column, place, &items)
    }

    /// The fields of a record in their order, as in `sword:2`. The last takes all that is left.
    fn cell_record(&mut self, column: &Column, place: &Place, text: &str) -> Given {
        let mut fields = vec![Given::Nothing; column.inner.len()];
        for (index, text) in text.splitn(fields.len(), FIELD_MARK).map(str::trim).enumerate() {
            if !text.is_empty() {
                fields[index] = self.cell_text(&column.inner[index], place, text);
            }
        }
        Given::Fields(fields)
    }

    fn cell_number(&mut self, column: &Column, place: &Place, text: &str) -> TableSlot {
        let is_int = column.field.field_type.is_int();
        let Number { value, spelling } = match number::parse(text, self.marks.declared) {
            Ok(number) => number,
            Err(Unreadable::Ambiguous) => return self.ambiguous(place, text),
            Err(Unreadable::Date) => {
                let found = format!("`{text}`, which a spreadsheet has turned into a date");
                return self.must_be(column, place, &column.wanted(), &found, DATE_ADVICE);
            }
            Err(Unreadable::Other) => {
                let help = format!("write it as in `{}`", column.example());
                return self.must_be(column, place, &column.wanted(), &format!("`{text}`"), help);
            }
        };
        match spelling {
            Spelling::PointBeforeThreeDigits if is_int => return self.ambiguous(place, text),
            Spelling::PointBeforeThreeDigits if self.marks.doubtful.len() < MAX_DOUBTFUL => {
                self.marks.doubtful.push((place.clone(), text.to_owned()));
            }
            Spelling::Rounded if is_int => {
                let message = format!("a spreadsheet has rounded {} to `{text}`", column.subject());
                return self.wrong(place, message, "format the column as text, and type the value again");
            }
            Spelling::DecimalComma => self.marks.has_decimal_comma = true,
            _ => {}
        }
        self.number(column, place, value)
    }

    fn ambiguous(&mut self, place: &Place, text: &str) -> TableSlot {
        let thousands = text.replace([',', '.'], "");
        let message = format!("`{text}` is ambiguous: its mark may part thousands, or start a fraction");
        let mut fraction = text.trim_end_matches('0').trim_end_matches([',', '.']).to_owned();
        if fraction == text {
            fraction.push('0');
        }
        let help = format!(
            "write `{thousands}` or `{fraction}`, or give the table `\"decimal\": \"point\"` or `\"comma\"`"
        );
        self.wrong(place, message, help)
    }

    /// Where other numbers of a sheet have decimal commas, `1.250` may well be a thousand and more.
    pub fn finish_sheet(&mut self) {
        let marks = std::mem::take(&mut self.marks);
        if marks.has_decimal_comma {
            for (place, text) in marks.doubtful {
                self.ambiguous(&place, &text);
            }
        }
    }
}
