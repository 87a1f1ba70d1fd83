//! Numbers as people and their spreadsheets write them.

use super::declarations::DecimalMark;

/// What stands between thousands, besides the mark that is not the decimal one.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\'', '’', '_'];
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec mär mrz mai okt dez";
/// From here on a spreadsheet writes a whole number as `1.23457E+11`, without its last digits.
const ROUNDED_FROM: f64 = 1e11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    pub spelling: Spelling,
}

/// What a number's text shows besides its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Plain,
    DecimalComma,
    /// As `1.250`, which a German would read as 1250.
    PointBeforeThreeDigits,
    /// As `1.23457E+11`.
    Rounded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// As `1,234`.
    Ambiguous,
    Date,
    Other,
}

/// Without a `declared` mark, either may be the decimal one.
pub fn parse(text: &str, declared: Option<DecimalMark>) -> Result<Number, Unreadable> {
    if let Ok(whole) = text.parse::<i64>() {
        return Ok(Number { value: whole as f64, spelling: Spelling::Plain });
    }
    if declared != Some(DecimalMark::Comma)
        && let Ok(value) = text.parse::<f64>()
    {
        let spelling = if value.abs() >= ROUNDED_FROM && text.contains("E+") {
            Spelling::Rounded
        } else if declared.is_none() && may_be_grouped(text, '.') {
            Spelling::PointBeforeThreeDigits
        } else {
            Spelling::Plain
        };
        return if value.is_finite() { Ok(Number { value, spelling }) } else { Err(Unreadable::Other) };
    }
    parse_formatted(text, declared).map_err(|cause| if is_date(text) { Unreadable::Date } else { cause })
}

fn parse_formatted(text: &str, declared: Option<DecimalMark>) -> Result<Number, Unreadable> {
    let text = text.replace('−', "-").replacen(CURRENCIES, "", 1);
    let share = text.strip_suffix('%');
    let number = share.unwrap_or(&text).trim();
    let mark = match declared {
        Some(declared) => declared,
        None if may_be_grouped(number, ',') => return Err(Unreadable::Ambiguous),
        None => decimal_mark(number),
    };
    let (decimal, group) = if mark == DecimalMark::Comma { (',', '.') } else { ('.', ',') };
    let (whole, fraction) = number.split_once(decimal).unwrap_or((number, ""));
    let groups: Vec<&str> = whole.split(|mark| mark == group || GROUP_MARKS.contains(&mark)).collect();
    if groups.len() > 1 && !(is_first_group(groups[0]) && groups[1..].iter().all(|group| is_group(group))) {
        return Err(Unreadable::Other);
    }
    let exponent = if share.is_some() { "e-2" } else { "" };
    let plain = format!("{}.{fraction}{exponent}", groups.concat());
    let value = plain.parse().ok().filter(|value: &f64| value.is_finite()).ok_or(Unreadable::Other)?;
    let spelling = if value.abs() >= ROUNDED_FROM && fraction.contains("E+") {
        Spelling::Rounded
    } else if declared.is_none() && may_be_grouped(number, '.') {
        Spelling::PointBeforeThreeDigits
    } else if mark == DecimalMark::Comma && !fraction.is_empty() {
        Spelling::DecimalComma
    } else {
        Spelling::Plain
    };
    Ok(Number { value, spelling })
}

/// The last mark is the decimal one, unless it repeats.
fn decimal_mark(number: &str) -> DecimalMark {
    let last = number.chars().rfind(|&mark| mark == ',' || mark == '.').unwrap_or('.');
    let repeats = number.matches(last).count() > 1;
    if (last == ',') == repeats { DecimalMark::Point } else { DecimalMark::Comma }
}

/// Whether `mark` stands once in a number, where it could part thousands.
fn may_be_grouped(number: &str, mark: char) -> bool {
    number.split_once(mark).is_some_and(|(before, after)| is_group(after) && is_first_group(before))
}

fn is_first_group(group: &str) -> bool {
    let digits = group.trim_start_matches(['-', '+']);
    (1..=3).contains(&digits.len())
        && !digits.starts_with('0')
        && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_group(group: &str) -> bool {
    group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether text is a date or a time, such as a spreadsheet makes of `3.5` or `1-2`.
pub fn is_date(text: &str) -> bool {
    let lower = text.to_lowercase();
    let parts: Vec<&str> = lower.split(['/', '-', '.', ':', ' ']).filter(|part| !part.is_empty()).collect();
    let is_number = |part: &&str| part.len() <= 4 && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &&str| MONTHS.split(' ').any(|month| part.starts_with(month));
    let has_mark =
        text.contains(['/', '-', ':']) || text.matches('.').count() > 1 || parts.iter().any(is_month);
    parts.len() > 1
        && has_mark
        && parts.iter().any(is_number)
        && parts.iter().all(|part| is_number(part) || is_month(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<f64, Unreadable> {
        parse(text, None).map(|number| number.value)
    }

    #[test]
    fn each_way_of_writing_gives_its_value() {
        let spellings: [(f64, &[&str]); 7] = [
            (120.0, &["120", "+120", "120.0", "120,0", "0120", "1.2E+02", "1,2E+02", "$120", "120 €"]),
            (-3.5, &["-3.5", "-3,5", "−3,5", "-$3.50", "-350%"]),
            (0.125, &["0.125", "0,125", ",125", "12.5%", "12,5 %"]),
            (1234.5, &["1,234.5", "1.234,5", "1 234,5", "1\u{202f}234,5", "1'234.5"]),
            (1234.567, &["1234,567", "1,234.567", "1.234,567"]),
            (1234567.0, &["1,234,567", "1.234.567", "1 234 567"]),
            (0.07, &["7%"]),
        ];
        for (expected, texts) in spellings {
            for text in texts {
                assert_eq!(value(text), Ok(expected), "{text}");
            }
        }
    }

    #[test]
    fn a_comma_before_three_digits_needs_a_declared_mark() {
        for text in ["1,234", "-12,345", "$999,000"] {
            assert_eq!(value(text), Err(Unreadable::Ambiguous), "{text}");
        }
        let declared = |text, mark| parse(text, Some(mark)).map(|number| number.value);
        assert_eq!(declared("1,234", DecimalMark::Point), Ok(1234.0));
        assert_eq!(declared("1,234", DecimalMark::Comma), Ok(1.234));
        assert_eq!(declared("1.234", DecimalMark::Comma), Ok(1234.0));
        assert_eq!(declared("3.5", DecimalMark::Comma), Err(Unreadable::Other));
        assert_eq!(declared("3,5", DecimalMark::Point), Err(Unreadable::Other));
    }

    #[test]
    fn dates_and_words_are_not_numbers() {
        for text in ["3-May", "03.Mai", "Mar-24", "1/2/2024", "2024-01-02", "01.02.2024", "12:30"] {
            assert_eq!(value(text), Err(Unreadable::Date), "{text}");
        }
        for text in ["NaN", "inf", "1e999", "-", "%", "1,2,3", "12 34", "1.5kg", "0x10"] {
            assert_eq!(value(text), Err(Unreadable::Other), "{text}");
        }
    }
}
