//! What a file's path says about it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::words::{fold, natural_key};
use super::{LayoutFile, LayoutProblem};

/// Deeper folders count as part of the one above.
const MAX_DEPTH: usize = 32;
const MAX_TABLES: usize = 250;
const MAX_TABLE_BYTES: f64 = 32.0 * 1024.0 * 1024.0;
const MAX_BYTES_OF_ALL_TABLES: f64 = 2.0 * MAX_TABLE_BYTES;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Photo,
    Table,
    Workbook,
    Video,
    Archive,
    Other,
    Unknown,
}

/// library/import/file-kinds.ts reads the same table.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Kinds {
    extensions: HashMap<Kind, String>,
    other_names: Vec<String>,
    system_folders: Vec<String>,
    system_files: Vec<String>,
}

static KINDS: LazyLock<Kinds> = LazyLock::new(|| {
    serde_json::from_str(include_str!("file-kinds.json")).expect("file-kinds.json is valid")
});

static BY_EXTENSION: LazyLock<HashMap<&str, Kind>> = LazyLock::new(|| {
    let lists = KINDS.extensions.iter();
    lists.flat_map(|(&kind, list)| list.split(' ').map(move |each| (each, kind))).collect()
});

pub fn kind_of(name: &str) -> Kind {
    let name = name.to_ascii_lowercase();
    let by_extension = name.rsplit_once('.').and_then(|(_, ending)| BY_EXTENSION.get(ending));
    match by_extension {
        Some(&kind) => kind,
        None if KINDS.other_names.contains(&name) => Kind::Other,
        None => Kind::Unknown,
    }
}

/// The name without its extension, if that is a known one: "cat.12" has none.
pub fn stem_of(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, _)) if kind_of(name) != Kind::Unknown => stem,
        _ => name,
    }
}

pub struct File<'a> {
    /// Its place among the files that were given.
    pub index: usize,
    pub given: &'a LayoutFile,
    pub folders: Vec<String>,
    pub name: String,
    pub kind: Kind,
}

impl<'a> File<'a> {
    fn new((index, given): (usize, &'a LayoutFile)) -> Self {
        let parts = given.path.split('/').filter(|part| !matches!(*part, "" | "." | ".."));
        let mut folders: Vec<String> = parts.map(|part| part.nfc().collect()).collect();
        let name = folders.pop().unwrap_or_default();
        folders.truncate(MAX_DEPTH);
        let kind = if given.label.is_some() { Kind::Photo } else { kind_of(&name) };
        Self { index, given, folders, name, kind }
    }

    pub fn may_be_photo(&self) -> bool {
        matches!(self.kind, Kind::Photo | Kind::Unknown)
    }

    /// A table that somebody made as one. Most .txt and .json files are something else.
    pub fn is_spreadsheet(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        name.ends_with(".csv") || name.ends_with(".tsv")
    }

    /// Its bytes get the last word. Other kinds have a better reason to give than "not a photo".
    pub fn may_be_misnamed(&self) -> bool {
        self.kind == Kind::Other || (self.kind == Kind::Table && !self.is_spreadsheet())
    }

    pub fn problem(&self, reason: impl Into<String>) -> LayoutProblem {
        LayoutProblem { file: self.index, reason: reason.into() }
    }

    /// Why a file that is not named as a photo is left out.
    pub fn why_skipped(&self) -> &'static str {
        match self.kind {
            Kind::Table if self.is_spreadsheet() && self.given.table.is_none() => {
                "It was not read. The limits are 32 MB a table, and 250 tables or 64 MB in all."
            }
            Kind::Table if self.is_spreadsheet() => "None of its rows names one of the photos.",
            Kind::Workbook => "It is a workbook. If it holds labels, save it as CSV and add that.",
            Kind::Video => "It is a video. To use its frames, drop it on a class in the page.",
            Kind::Archive => "It is an archive. Add it by itself, or unpack it.",
            _ => "It is not a photo.",
        }
    }

    fn is_system_file(&self) -> bool {
        let is_in = |list: &[String], name: &str| list.iter().any(|x| x.eq_ignore_ascii_case(name));
        self.name.starts_with("._")
            || is_in(&KINDS.system_files, &self.name)
            || self.folders.iter().any(|folder| is_in(&KINDS.system_folders, folder))
    }

    /// ".git" is hidden, and ".22 shells" is a class.
    fn is_in_hidden_folder(&self) -> bool {
        let starts_word =
            |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase() || c == '_');
        self.folders.iter().any(|folder| folder.strip_prefix('.').is_some_and(starts_word))
    }
}

/// The files that were given, sorted by what can become of them.
#[derive(Default)]
pub struct Listing<'a> {
    /// In the order of their paths, so that the order in which they were given does not matter.
    pub files: Vec<File<'a>>,
    /// Those that came with a label, in the order given.
    pub labelled: Vec<File<'a>>,
    pub hidden: Vec<File<'a>>,
    pub system_files: usize,
}

impl<'a> Listing<'a> {
    pub fn new(given: &'a [LayoutFile]) -> Self {
        let mut listing = Self::default();
        for file in given.iter().enumerate().map(File::new) {
            if file.given.label.is_some() {
                listing.labelled.push(file);
            } else if file.is_system_file() {
                listing.system_files += 1;
            } else if file.is_in_hidden_folder() {
                listing.hidden.push(file);
            } else {
                listing.files.push(file);
            }
        }
        listing.files.sort_by_cached_key(|File { given, .. }| {
            (natural_key(&given.path), &given.path, &given.archive)
        });
        listing
    }
}

/// The indices of the files whose bytes [`read`](super::read) wants, as they may be label tables.
pub fn tables_among(given: &[LayoutFile]) -> Vec<usize> {
    let files = Listing::new(given).files;
    let photos = files.iter().filter(|file| file.kind == Kind::Photo);
    let stems: HashSet<String> = photos.map(|file| fold(stem_of(&file.name))).collect();
    // YOLO and Google Takeout put a file beside each photo: "1.txt", "1.jpg.metadata.json".
    let is_sidecar = |file: &File| {
        let mut ends = file.name.match_indices('.').take(8);
        !file.is_spreadsheet() && ends.any(|(end, _)| stems.contains(&fold(&file.name[..end])))
    };
    let mut tables: Vec<&File> = files
        .iter()
        .filter(|file| file.kind == Kind::Table && file.given.size <= MAX_TABLE_BYTES)
        .filter(|file| !is_sidecar(file))
        .collect();
    tables.sort_by_key(|file| (!file.is_spreadsheet(), file.folders.len()));
    let mut bytes = 0.0;
    let fitting = tables.into_iter().take(MAX_TABLES).take_while(|file| {
        bytes += file.given.size;
        bytes <= MAX_BYTES_OF_ALL_TABLES
    });
    fitting.map(|file| file.index).collect()
}
