//! Labels from tables: a column of files, with a column of labels or a column for each class.

mod columns;
mod index;
mod rows;

use std::collections::{BTreeMap, HashSet};

use columns::{Columns, Hint, LabelSource, Source};
use index::{Found, Index, is_photo_name};
use rows::Row;

use super::files::{File, stem_of};
use super::folders::Folders;
use super::words::{Split, fold, split_in};
use super::{FileLabel, LayoutProblem};

/// How many columns are offered as readings.
const MAX_CHOICES: usize = 5;
const MAX_LISTED_ROWS: usize = 1000;

/// A row that names a photo.
struct Match {
    row: Row,
    photo: usize,
    split: Option<Split>,
}

struct Table<'a> {
    file: &'a File<'a>,
    matches: Vec<Match>,
    /// Likeliest first. A plain list of test photos has none.
    sources: Vec<LabelSource>,
    /// The rows that name no photo, or several.
    problems: Vec<LayoutProblem>,
}

pub struct Tables<'a> {
    files: &'a [File<'a>],
    tables: Vec<Table<'a>>,
    /// The tables that were understood or have a problem, by their place in the listing.
    used: HashSet<usize>,
    /// About tables that cannot be used at all.
    pub problems: Vec<LayoutProblem>,
}

/// The labels under one choice of column. The vectors follow the listing.
pub struct Labelling {
    pub column: String,
    pub description: String,
    pub classes: Vec<Option<String>>,
    pub has_row: Vec<bool>,
    pub problems: Vec<LayoutProblem>,
    pub is_named_as_labels: bool,
    pub is_from_spreadsheet: bool,
    /// Another column is as likely, and groups the photos differently.
    pub has_rival: bool,
}

const NOT_UTF8: &str = "It is not in UTF-8, so some names cannot be read. Save it as “CSV UTF-8”.";
const NO_LABELS: &str = "No column seems to hold labels. Call that column “label”.";

impl<'a> Table<'a> {
    /// Gives nothing for a file that is not about these photos.
    fn read(file: &'a File, index: &Index, few_photos: usize) -> Result<Option<Self>, String> {
        let (text, _, is_malformed) =
            encoding_rs::UTF_8.decode(file.given.table.as_deref().unwrap_or_default());
        let is_json = [".json", ".jsonl"].iter().any(|end| fold(&file.name).ends_with(end));
        let is_photo =
            |text: &str| text.parse::<f64>().is_err() && !index.candidates(text).is_empty();
        if let Some(line) = is_json.then(|| rows::json_fault(&text)).flatten()
            && text.split(['"', '\'']).any(is_photo)
        {
            return Err(format!(
                "Line {line} is not valid JSON. Look for a stray comma, a comment or a missing quote."
            ));
        }
        let mut best = None;
        for rows in rows::ways_to_split(&text) {
            let rows = rows?;
            let Some((column, score)) = columns::file_column(&rows, index) else { continue };
            let has_columns = rows.iter().filter(|row| row.width() > 1).count() * 2 > rows.len();
            if best.as_ref().is_none_or(|(merit, _, _)| (score, has_columns) > *merit) {
                best = Some(((score, has_columns), column, rows));
            }
        }
        let Some((_, file_column, rows)) = best else { return Ok(None) };

        let names_photo = |row: &Row| !index.candidates(row.cell(file_column)).is_empty();
        let first = rows.iter().position(names_photo).unwrap_or(0);
        let matched: Vec<&Row> = rows.iter().filter(|row| names_photo(row)).collect();
        // A list of class numbers is not about the photos called "0.jpg" and "1.jpg".
        let is_number = |row: &&Row| row.cell(file_column).parse::<f64>().is_ok();
        if matched.len() < few_photos && matched.iter().all(is_number) {
            return Ok(None);
        }
        let header = columns::header_row(&rows[..first], &matched, file_column);
        let columns =
            Columns { header: header.map(|at| &rows[at]), matched: &matched, file: file_column };
        let split_column = columns.split();
        let sources = columns.label_sources(split_column.as_ref().map(|column| column.at));
        let is_garbled = |row: &Row| {
            let labels = sources.first().map(|source| source.labels_in(row)).unwrap_or_default();
            labels
                .iter()
                .map(String::as_str)
                .chain([row.cell(file_column)])
                .any(|t| t.contains('\u{fffd}'))
        };
        if is_malformed && rows[first..].iter().any(is_garbled) {
            return Err(NOT_UTF8.into());
        }
        let table_split = split_in(stem_of(&file.name)).map(|(split, _)| split);
        if sources.is_empty() && split_column.is_none() && table_split.is_none() {
            return if file.is_spreadsheet() { Err(NO_LABELS.into()) } else { Ok(None) };
        }

        let header_cell = columns.header.map(|header| header.cell(file_column).to_owned());
        let is_local = index.is_local(file);
        let mut table = Self { file, matches: Vec::new(), sources, problems: Vec::new() };
        let mut unmatched = 0;
        for (at, row) in rows.into_iter().enumerate().skip(header.map_or(0, |at| at + 1)) {
            let cell = row.cell(file_column);
            let split = split_column.as_ref().and_then(|c| c.split_in(&row)).or(table_split);
            let is_title = header.is_none() && at < first && !is_photo_name(cell);
            let fault = match index.find(cell, file, is_local, split) {
                Found::Photo(photo) => {
                    table.matches.push(Match { row, photo, split });
                    continue;
                }
                _ if is_title || header_cell.as_deref() == Some(cell) => continue,
                Found::Nothing if cell.is_empty() => "names no photo.".into(),
                Found::Nothing => format!("names “{cell}”, and there is no such photo."),
                Found::Several => {
                    format!("names “{cell}”, which fits several photos. Add its folder.")
                }
            };
            unmatched += 1;
            if unmatched <= MAX_LISTED_ROWS {
                table.problems.push(file.problem(format!("Row {} {fault}", row.number)));
            }
        }
        if unmatched > MAX_LISTED_ROWS {
            let more = unmatched - MAX_LISTED_ROWS;
            table.problems.push(file.problem(format!("{more} more rows fit no single photo.")));
        }
        Ok(Some(table))
    }

    /// Whether two columns put the photos in the same groups, as "label" and "label_name" do.
    fn group_alike(&self, a: &LabelSource, b: &LabelSource) -> bool {
        let pairs: HashSet<_> = self
            .matches
            .iter()
            .map(|each| (a.labels_in(&each.row), b.labels_in(&each.row)))
            .collect();
        let (firsts, seconds): (HashSet<_>, HashSet<_>) = pairs.iter().map(|(a, b)| (a, b)).unzip();
        firsts.len() == pairs.len() && seconds.len() == pairs.len()
    }

    /// Puts a column of names ahead of the column of numbers that it explains.
    fn prefer_names(&mut self) {
        let Some(best) = self.sources.first().filter(|best| !best.is_text) else { return };
        let explains = |other: &LabelSource| other.is_text && self.group_alike(best, other);
        if let Some(names) = self.sources.iter().take(MAX_CHOICES).position(explains) {
            self.sources[names].hint = self.sources[0].hint;
            self.sources[..=names].rotate_right(1);
        }
    }

    fn has_rival(&self) -> bool {
        let Some((best, others)) = self.sources.split_first() else { return false };
        others.iter().take(MAX_CHOICES).any(|other| {
            (other.hint, other.is_text) == (best.hint, best.is_text)
                && !self.group_alike(best, other)
        })
    }
}

impl<'a> Tables<'a> {
    /// `are_meant` is for tables that were given alone, which are surely about the photos.
    pub fn read(files: &'a [File<'a>], folders: &Folders, are_meant: bool) -> Self {
        let mut all =
            Self { files, tables: Vec::new(), used: HashSet::new(), problems: Vec::new() };
        let mut index = None;
        let photos = files.iter().filter(|file| file.may_be_photo()).count();
        for (at, file) in files.iter().enumerate().filter(|(_, file)| file.given.table.is_some()) {
            let index = index.get_or_insert_with(|| Index::new(files, folders));
            let name = fold(&file.name);
            // Kaggle's example of an answer has made-up labels.
            if name.contains("submission") && !are_meant {
                all.used.insert(at);
                continue;
            }
            let is_about_photos =
                are_meant || split_in(stem_of(&name)).is_some() || name.starts_with("label");
            match Table::read(file, index, if is_about_photos { 0 } else { photos / 10 }) {
                Ok(None) => continue,
                Ok(Some(mut table)) => {
                    table.prefer_names();
                    all.tables.push(table);
                }
                Err(reason) => all.problems.push(file.problem(reason)),
            }
            all.used.insert(at);
        }
        // One class is no more than the folder that everything lies in.
        let classes: HashSet<_> = folders.labels.iter().flat_map(|label| &label.class).collect();
        let has_labels =
            classes.len() > 1 || all.tables.iter().any(|table| !table.sources.is_empty());
        let lists = all.tables.iter().filter(|table| !has_labels && table.file.is_spreadsheet());
        all.problems.extend(lists.map(|table| table.file.problem(NO_LABELS)));
        all
    }

    pub fn is_used(&self, at: usize) -> bool {
        self.used.contains(&at)
    }

    /// Marks the photos that tables put in a test set, and never in a training set.
    pub fn mark_test_photos(&self, labels: &mut [FileLabel]) {
        let matches = || self.tables.iter().flat_map(|table| &table.matches);
        let photos_of = |split| -> HashSet<usize> {
            matches().filter(|each| each.split == Some(split)).map(|each| each.photo).collect()
        };
        for &photo in photos_of(Split::Test).difference(&photos_of(Split::Training)) {
            labels[photo].test = true;
        }
    }

    /// One for each column that could hold the labels, likeliest first.
    pub fn labellings(&self) -> Vec<Labelling> {
        let labelled = self.tables.iter().filter(|table| !table.sources.is_empty());
        let main = labelled.rev().max_by_key(|table| (table.sources[0].hint, table.matches.len()));
        let Some(main) = main else { return Vec::new() };
        main.sources.iter().take(MAX_CHOICES).map(|source| self.labelling(main, source)).collect()
    }

    /// The other tables give the column of the same name, or else their likeliest. One that has
    /// only a less likely column, about the same photos, holds something else.
    fn labelling(&self, main: &Table, chosen: &LabelSource) -> Labelling {
        let mut found = vec![None::<BTreeMap<String, String>>; self.files.len()];
        let mut problems = Vec::new();
        let in_main: HashSet<usize> = main.matches.iter().map(|each| each.photo).collect();
        for table in &self.tables {
            let same = table.sources.iter().find(|source| fold(&source.name) == fold(&chosen.name));
            let overlaps = table.matches.iter().any(|each| in_main.contains(&each.photo));
            let likeliest =
                table.sources.first().filter(|best| !overlaps || best.hint >= chosen.hint);
            let Some(source) = same.or(likeliest) else { continue };
            problems.extend(table.problems.iter().cloned());
            for Match { row, photo, .. } in &table.matches {
                let labels = found[*photo].get_or_insert_default();
                labels.extend(source.labels_in(row).into_iter().map(|label| (fold(&label), label)));
            }
        }
        let has_row = found.iter().map(Option::is_some).collect();
        let class_of = |(labels, file): (Option<BTreeMap<_, String>>, &File)| {
            let mut labels: Vec<String> = labels?.into_values().collect();
            match labels.as_slice() {
                [_] => return labels.pop(),
                [] => problems.push(file.problem("Its row has no label.")),
                [first, second, ..] => problems.push(file.problem(format!(
                    "It has two labels, “{first}” and “{second}”, so it gets neither."
                ))),
            }
            None
        };
        let classes = found.into_iter().zip(self.files).map(class_of).collect();
        let table = &main.file.name;
        Labelling {
            column: chosen.name.clone(),
            description: match chosen.source {
                Source::OneHot(_) => format!("“{table}” has a column for each class"),
                Source::Column(_) => {
                    format!("Column “{}” of “{table}” gives the classes", chosen.name)
                }
            },
            classes,
            has_row,
            problems,
            is_named_as_labels: chosen.hint > Hint::None,
            is_from_spreadsheet: main.file.is_spreadsheet(),
            has_rival: main.has_rival(),
        }
    }
}
