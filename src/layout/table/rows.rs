//! A table's text as rows of cells.

use csv::{ReaderBuilder, StringRecord};
use serde::de::IgnoredAny;
use serde_json::Value;

const MAX_COLUMNS: usize = 1000;
const MAX_ROWS: usize = 500_000;
/// The likeliest to be inside a cell come last.
const SEPARATORS: [u8; 5] = *b"\t;,| ";
/// Stands between the values of a JSON list.
pub const LIST_SEPARATOR: char = '\u{1f}';

pub struct Row {
    /// The line of a text table, or the place in a JSON list, from 1.
    pub number: u64,
    cells: StringRecord,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or_default().trim();
        // The csv crate keeps quotes that follow a space.
        let unquoted = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        unquoted.map_or(cell, str::trim)
    }

    pub fn width(&self) -> usize {
        self.cells.len().min(MAX_COLUMNS)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.cell(column))
    }
}

/// The rows under each separator that the text might use. Empty rows are left out.
pub fn ways_to_split(text: &str) -> impl Iterator<Item = Result<Vec<Row>, &'static str>> {
    let json = json_rows(text);
    let is_text = json.is_none();
    // The comma stands in for a list with one column, which has no separator.
    let is_possible =
        move |&each: &u8| is_text && (each == b',' || text.contains(char::from(each)));
    let separated = SEPARATORS.into_iter().filter(is_possible).map(|each| text_rows(text, each));
    json.into_iter().chain(separated).map(|rows| match rows.len() {
        0..=MAX_ROWS => Ok(rows),
        _ => Err("It has more than 500,000 rows, the limit."),
    })
}

fn text_rows(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    // Text is always valid CSV to a flexible reader.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let (mut line, mut counted) = (1, 0);
    let rows = records.map(|cells| {
        // A record's position is that of the empty lines before it.
        let from = cells.position().map_or(counted, |position| position.byte() as usize);
        let bytes = text.as_bytes();
        let start = from + bytes[from..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        line += (counted..start).filter(ends_line).count() as u64;
        counted = start;
        Row { number: line, cells }
    });
    rows.filter(|row| row.cells().any(|cell| !cell.is_empty())).take(MAX_ROWS + 1).collect()
}

/// The plain values anywhere in some JSON, each with its nearest key.
pub fn leaves<'a>(key: &'a str, value: &'a Value, found: &mut Vec<(&'a str, String)>) {
    match value {
        // Label Studio keeps a model's guesses and unfinished work beside the labels.
        _ if matches!(key, "predictions" | "prediction" | "drafts") => {}
        Value::Object(fields) => fields.iter().for_each(|(key, value)| leaves(key, value, found)),
        Value::Array(items) => items.iter().for_each(|item| leaves(key, item, found)),
        Value::String(text) => found.push((key, text.clone())),
        Value::Null => {}
        plain => found.push((key, plain.to_string())),
    }
}

/// The line at which a text stops being JSON or JSON lines.
pub fn json_fault(text: &str) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.find_map(Result::err).map(|error| error.line())
}

/// JSON lines, a list of objects, or one object from file names to labels. The first row is a header.
fn json_rows(text: &str) -> Option<Vec<Row>> {
    text.trim_start().starts_with(['{', '[']).then_some(())?;
    let values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let mut items = values.collect::<Result<Vec<_>, _>>().ok()?;
    match items.as_mut_slice() {
        [Value::Array(list)] => items = std::mem::take(list),
        [Value::Object(labels)] if !labels.contains_key("file_name") => {
            let is_label = |(_, label): &(&String, &Value)| label.is_string() || label.is_number();
            let pair = |(file, label)| serde_json::json!({ "file": file, "label": label });
            items = labels.iter().filter(is_label).map(pair).collect();
        }
        _ => {}
    }
    let mut header: Vec<&str> = Vec::new();
    let mut rows = Vec::new();
    for (number, item) in (1..).zip(items.iter().take(MAX_ROWS)) {
        let (mut found, mut cells) = (Vec::new(), Vec::<String>::new());
        leaves("", item, &mut found);
        for (key, value) in found {
            let column = header.iter().position(|each| *each == key).unwrap_or(header.len());
            // Few keys are kept, as each row has a cell for all of them.
            if column == header.len() && column < 64 {
                header.push(key);
            }
            cells.resize(header.len(), String::new());
            match cells.get_mut(column) {
                Some(cell) if cell.is_empty() => *cell = value,
                Some(cell) => *cell += &format!("{LIST_SEPARATOR}{value}"),
                None => {}
            }
        }
        rows.push(Row { number, cells: cells.into() });
    }
    rows.insert(0, Row { number: 0, cells: header.into() });
    Some(rows)
}
