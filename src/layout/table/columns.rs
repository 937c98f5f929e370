//! Works out what a table's columns hold.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::index::{Index, is_photo_name};
use super::rows::{LIST_SEPARATOR, Row, leaves};
use crate::layout::words::{Split, fold, is_among, split_named, words_of};

const FILE_WORDS: &str = "file filename filepath path image img photo picture id imageid url \
    datei dateiname bild foto fichier archivo imagen";
const LABEL_WORDS: &str = "label labels class classes classname classid category categories choice \
    choices target predictionstring klasse kategorie classe categorie clase categoria etiqueta \
    etiquette rotulo 标签 类别 ラベル 라벨";
const SUBJECT_WORDS: &str = "species breed type kind tag tags diagnosis dx disease animal name art";
/// Columns that are about the file, or about the work of labelling it.
const OTHER_WORDS: &str = "id width height size x y xmin xmax ymin ymax date time at annotator \
    author photographer by url path file filename source license licence probability confidence \
    score unsure text caption description comment comments note notes fold index unnamed";
const SPLIT_WORDS: &str = "split set subset dataset partition usage";
const NO_LABEL: &str = "- ? na n/a #n/a nan null unlabeled unlabelled";

/// How much a column's header suggests labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    None,
    Subject,
    MentionsLabel,
    Label,
}

pub enum Source {
    Column(usize),
    /// A column for each class, with the class's name.
    OneHot(Vec<(usize, String)>),
}

/// A place in a table that could hold the labels.
pub struct LabelSource {
    pub name: String,
    pub hint: Hint,
    /// Names make better labels than numbers do.
    pub is_text: bool,
    pub source: Source,
}

fn flag(cell: &str) -> Option<bool> {
    let cell = if cell.is_ascii() { fold(cell) } else { fold(&cell.nfkc().collect::<String>()) };
    match (cell.as_str(), cell.replace(',', ".").parse::<f64>()) {
        ("true" | "yes" | "y" | "x" | "wahr" | "vrai", _) | (_, Ok(1.0)) => Some(true),
        ("" | "false" | "no" | "n" | "falsch" | "faux", _) | (_, Ok(0.0)) => Some(false),
        _ => None,
    }
}

/// A label as it is kept, or nothing for the ways of saying that there is none.
fn tidied(cell: &str) -> Option<String> {
    // An apostrophe keeps a spreadsheet from running "=1+1", and pandas writes 3 as "3.0".
    let cell =
        cell.strip_prefix('\'').filter(|c| c.starts_with(['=', '+', '-', '@'])).unwrap_or(cell);
    let cell = cell.strip_suffix(".0").filter(|c| c.parse::<i64>().is_ok()).unwrap_or(cell);
    let words = cell.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty());
    let label: String = words.collect::<Vec<_>>().join(" ").nfc().collect();
    (!label.is_empty() && !is_among(NO_LABEL, &fold(&label))).then_some(label)
}

impl LabelSource {
    pub fn labels_in(&self, row: &Row) -> Vec<String> {
        match &self.source {
            Source::OneHot(classes)
                if classes.iter().any(|(at, _)| flag(row.cell(*at)).is_none()) =>
            {
                Vec::new()
            }
            Source::OneHot(classes) => {
                let set = classes.iter().filter(|(at, _)| flag(row.cell(*at)) == Some(true));
                set.flat_map(|(_, class)| tidied(class)).collect()
            }
            // ImageNet follows each label with the four numbers of a box.
            Source::Column(at) if fold(&self.name) == "predictionstring" => {
                row.cell(*at).split_whitespace().step_by(5).flat_map(tidied).collect()
            }
            Source::Column(at) => {
                let cell = row.cell(*at);
                // Label Studio writes several choices as JSON, and pandas writes a list as Python.
                let json = cell.starts_with(['{', '[']).then(|| {
                    serde_json::from_str(cell)
                        .or_else(|_| serde_json::from_str(&cell.replace('\'', "\"")))
                });
                let Some(Ok(json)) = json else {
                    return cell.split(LIST_SEPARATOR).flat_map(tidied).collect();
                };
                let mut found = Vec::new();
                leaves("", &json, &mut found);
                let is_label =
                    |key: &str| key.is_empty() || key.ends_with("labels") || key == "choices";
                found.iter().filter(|(key, _)| is_label(key)).flat_map(|(_, l)| tidied(l)).collect()
            }
        }
    }
}

/// The column that names the most photos, with a score for comparing ways to split the text.
pub fn file_column(rows: &[Row], index: &Index) -> Option<(usize, usize)> {
    let mut names: Vec<HashSet<&str>> = Vec::new();
    for row in rows {
        names.resize_with(names.len().max(row.width()), HashSet::new);
        for (names, cell) in names.iter_mut().zip(row.cells()) {
            if !cell.is_empty() && !names.contains(cell) && !index.candidates(cell).is_empty() {
                names.insert(cell);
            }
        }
    }
    // Row numbers and class numbers can match photos called "1.jpg", so a real name counts more.
    let score = |(column, names): (usize, &HashSet<&str>)| {
        let is_headed = rows.iter().take(10).any(|row| mentions(FILE_WORDS, row.cell(column)));
        let matches: usize = names.iter().map(|name| if is_photo_name(name) { 8 } else { 1 }).sum();
        (column, matches * if is_headed { 2 } else { 1 })
    };
    let scores = names.iter().enumerate().map(score).filter(|(_, score)| *score > 0);
    scores.rev().max_by_key(|(_, score)| *score)
}

fn mentions(list: &str, header: &str) -> bool {
    words_of(header).iter().any(|word| is_among(list, word))
}

fn hint_of(header: &str) -> Hint {
    let is_about_labels = mentions("source confidence score probability count by", header);
    if is_among(LABEL_WORDS, &words_of(header).concat()) {
        Hint::Label
    } else if mentions(LABEL_WORDS, header) && !is_about_labels {
        Hint::MentionsLabel
    } else if mentions(SUBJECT_WORDS, header) && !mentions(OTHER_WORDS, header) {
        Hint::Subject
    } else {
        Hint::None
    }
}

/// The header's place among the rows above the first photo, which can also be titles, or rows
/// whose photos are missing.
pub fn header_row(above: &[Row], matched: &[&Row], file_column: usize) -> Option<usize> {
    let others = |row: &Row| -> Vec<usize> {
        (0..row.width()).filter(|&at| at != file_column && !row.cell(at).is_empty()).collect()
    };
    let is_known = |row: &Row| {
        let names_labels = others(row).iter().any(|&at| hint_of(row.cell(at)) == Hint::Label);
        let file = row.cell(file_column);
        let names_files =
            mentions(FILE_WORDS, file) && !file.contains(|c: char| c.is_ascii_digit());
        names_labels || names_files
    };
    let is_unlike_data = |row: &Row| {
        others(row).iter().all(|&at| matched.iter().all(|m| m.cell(at) != row.cell(at)))
    };
    let top = &above[..above.len().min(30)];
    let last = |is_header: &dyn Fn(&Row) -> bool| {
        top.iter().rposition(|row| {
            !others(row).is_empty() && !is_photo_name(row.cell(file_column)) && is_header(row)
        })
    };
    last(&is_known).or_else(|| last(&is_unlike_data))
}

/// The rows that name a photo, and what is known of their columns.
pub struct Columns<'a> {
    pub header: Option<&'a Row>,
    pub matched: &'a [&'a Row],
    pub file: usize,
}

/// A column that says which photos are for testing, by a word or by a flag such as `is_valid`.
pub struct SplitColumn {
    pub at: usize,
    flag_means: Option<Split>,
}

impl SplitColumn {
    pub fn split_in(&self, row: &Row) -> Option<Split> {
        let cell = row.cell(self.at);
        let Some(flagged) = self.flag_means else { return split_named(cell) };
        Some(if flag(cell)? == (flagged == Split::Test) { Split::Test } else { Split::Training })
    }
}

impl Columns<'_> {
    fn name(&self, at: usize) -> &str {
        self.header.map_or("", |header| header.cell(at))
    }

    fn values(&self, at: usize) -> HashSet<&str> {
        self.matched.iter().map(|row| row.cell(at)).filter(|cell| !cell.is_empty()).collect()
    }

    fn others(&self) -> impl Iterator<Item = usize> {
        let width = self.matched.iter().copied().chain(self.header).map(Row::width).max();
        (0..width.unwrap_or(0)).filter(|&at| at != self.file)
    }

    pub fn split(&self) -> Option<SplitColumn> {
        self.others().filter(|&at| hint_of(self.name(at)) != Hint::Label).find_map(|at| {
            let (values, words) = (self.values(at), words_of(self.name(at)));
            if let [is, split, ..] = words.as_slice()
                && is == "is"
                && let Some(split) = split_named(split)
            {
                return Some(SplitColumn { at, flag_means: Some(split) });
            }
            let is_split = |value: &&str| split_named(value).is_some();
            let is_headed = is_among(SPLIT_WORDS, &words.concat()) && values.iter().any(is_split);
            let holds_splits = !values.is_empty() && values.iter().all(is_split);
            (is_headed || holds_splits).then_some(SplitColumn { at, flag_means: None })
        })
    }

    /// The places that could hold the labels, likeliest first.
    pub fn label_sources(&self, split: Option<usize>) -> Vec<LabelSource> {
        let open: Vec<usize> = self.others().filter(|&at| Some(at) != split).collect();
        let one_hot = self.one_hot(&open);
        let filled: Vec<_> = (open.into_iter().map(|at| (at, self.values(at))))
            .filter(|(at, values)| !values.is_empty() && !one_hot.iter().any(|(hot, _)| hot == at))
            .collect();
        let holds_text = |values: &HashSet<&str>| {
            values.iter().any(|value| value.replace(',', ".").parse::<f64>().is_err())
        };
        let texts = filled.iter().filter(|(_, values)| holds_text(values)).count();
        let column = |(at, values): &(usize, HashSet<&str>)| {
            let (name, rows) = (self.name(*at), self.matched.len());
            let hint = hint_of(name);
            let is_text = holds_text(values);
            let is_whole = |value: &&str| value.trim_end_matches(".0").parse::<i64>().is_ok();
            let is_alone = (filled.len() == 1 || (is_text && texts == 1)) && one_hot.is_empty();
            let repeats = values.len() * 3 <= rows * 2 || (is_alone && rows <= 10);
            let is_plausible = repeats
                && (is_alone || values.len() > 1)
                && (is_text || (values.iter().all(is_whole) && (is_alone || !name.is_empty())))
                && !mentions(OTHER_WORDS, name);
            let name = if name.is_empty() { format!("{}", at + 1) } else { name.into() };
            (hint > Hint::Subject || is_plausible).then_some(LabelSource {
                name,
                hint,
                is_text,
                source: Source::Column(*at),
            })
        };
        let mut sources: Vec<_> = filled.iter().filter_map(column).collect();
        if !one_hot.is_empty() {
            let (name, source) = ("one-hot".into(), Source::OneHot(one_hot));
            sources.push(LabelSource { name, hint: Hint::MentionsLabel, is_text: true, source });
        }
        sources.sort_by_key(|source| std::cmp::Reverse((source.hint, source.is_text)));
        sources
    }

    /// The columns of flags, if they look like classes: most rows that have a flag set have one.
    fn one_hot(&self, open: &[usize]) -> Vec<(usize, String)> {
        let holds_flags = |&at: &usize| {
            let name = self.name(at);
            let is_class = hint_of(name) != Hint::Label && !is_among(OTHER_WORDS, &fold(name));
            let is_letter = name.chars().count() == 1;
            // A slip in one cell costs that row its label, and leaves the column what it is.
            let filled = || self.matched.iter().map(|row| row.cell(at)).filter(|c| !c.is_empty());
            let slips = filled().filter(|cell| flag(cell).is_none()).count();
            (is_letter || (is_class && !name.is_empty())) && slips * 5 <= filled().count()
        };
        let columns: Vec<usize> = open.iter().copied().filter(holds_flags).collect();
        let set_in =
            |row: &&Row| columns.iter().filter(|&&at| flag(row.cell(at)) == Some(true)).count();
        let counts: Vec<usize> = self.matched.iter().map(set_in).filter(|&set| set > 0).collect();
        let single = counts.iter().filter(|&&set| set == 1).count();
        let are_classes = columns.len() > 1 && single > 0 && single * 2 >= counts.len();
        let named = columns.iter().map(|&at| (at, self.name(at).into()));
        named.filter(|_| are_classes).collect()
    }
}
