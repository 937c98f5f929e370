//! Finds the photo that a cell names: by its path, its name, or an id without the extension.

use std::collections::{HashMap, HashSet};

use crate::layout::files::{File, Kind, kind_of, stem_of};
use crate::layout::folders::Folders;
use crate::layout::words::{Split, fold};

/// How many of the folders above a photo are compared.
const MAX_FOLDERS: usize = 4;
/// More photos of one name than this are not told apart.
const MAX_NAMESAKES: usize = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum Found {
    Photo(usize),
    Several,
    Nothing,
}

pub struct Index<'a> {
    files: &'a [File<'a>],
    is_test: Vec<bool>,
    /// By the folded ends of their paths, with each of the forms that `forms_of` gives.
    by_ending: [HashMap<String, Vec<usize>>; 3],
    /// The folded names of the folders that hold photos.
    parents: HashSet<String>,
}

/// A name as it is, without its extension, and as the number that a spreadsheet makes of "007".
fn forms_of(name: &str) -> [Option<&str>; 3] {
    let stem = stem_of(name);
    let whole = stem.strip_suffix(".0").unwrap_or(stem);
    let is_number = !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit());
    [Some(name), Some(stem), is_number.then(|| whole.trim_start_matches('0'))]
}

fn ending(folders: &[impl AsRef<str>], count: usize, name: &str) -> String {
    let last = folders[folders.len() - count..].iter();
    last.flat_map(|folder| [folder.as_ref(), "/"]).chain([name]).collect()
}

/// An address without its escapes and its query. Label Studio has local paths in the query.
fn from_address(cell: &str) -> String {
    let path = cell.split_once("?d=").map_or(cell, |(_, path)| path);
    let mut parts = path.split('?').next().unwrap_or_default().split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => bytes.extend([&[byte], &part.as_bytes()[2..]].concat()),
            None => bytes.extend(format!("%{part}").bytes()),
        }
    }
    String::from_utf8_lossy(&bytes).into()
}

/// Label Studio renames an upload "3f2a9c1b-cat.jpg", and turns its spaces into "_".
fn without_upload_prefix(cell: &str) -> Option<&str> {
    let (prefix, name) = cell.rsplit('/').next()?.split_once('-')?;
    (prefix.len() == 8 && prefix.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(name)
}

pub fn is_photo_name(cell: &str) -> bool {
    kind_of(cell) == Kind::Photo
}

impl<'a> Index<'a> {
    pub fn new(files: &'a [File<'a>], folders: &Folders) -> Self {
        let is_test = folders.labels.iter().map(|label| label.test).collect();
        let mut index =
            Self { files, is_test, by_ending: Default::default(), parents: HashSet::new() };
        for (at, file) in files.iter().enumerate() {
            if !file.may_be_photo() || folders.is_annotation[at] {
                continue;
            }
            let above: Vec<_> =
                file.given.archive.iter().chain(&file.folders).map(|f| fold(f)).collect();
            for (photos, form) in index.by_ending.iter_mut().zip(forms_of(&fold(&file.name))) {
                let Some(form) = form else { continue };
                for count in 0..=above.len().min(MAX_FOLDERS) {
                    photos.entry(ending(&above, count, form)).or_default().push(at);
                }
            }
            index.parents.extend(file.folders.last().map(|folder| fold(folder)));
        }
        index
    }

    /// The photos whose paths end most like the cell.
    pub fn candidates(&self, cell: &str) -> &[usize] {
        let found = self.by_path(cell).or_else(|| {
            cell.contains(['%', '?', '-']).then_some(())?;
            let path = from_address(cell);
            self.by_path(&path).or_else(|| {
                let name = without_upload_prefix(&path)?;
                self.by_path(name).or_else(|| self.by_path(&name.replace('_', " ")))
            })
        });
        found.unwrap_or_default()
    }

    fn by_path(&self, cell: &str) -> Option<&[usize]> {
        let folded = fold(cell);
        let parts = folded.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
        let mut folders: Vec<&str> = parts.collect();
        let forms = forms_of(folders.pop()?);
        // A row for a missing "cat/1.jpg" must not find "dog/1.jpg".
        let fewest = usize::from(folders.last().is_some_and(|last| self.parents.contains(*last)));
        let found = (fewest..=folders.len().min(MAX_FOLDERS)).rev().find_map(|count| {
            let mut tries = self.by_ending.iter().zip(forms);
            tries.find_map(|(photos, form)| photos.get(&ending(&folders, count, form?)))
        });
        found.map(Vec::as_slice)
    }

    /// Whether a table lies in a folder of photos, and so speaks of those alone.
    pub fn is_local(&self, table: &File) -> bool {
        let is_below = |file: &File| file.may_be_photo() && is_under(file, table);
        !table.folders.is_empty() && self.files.iter().any(is_below)
    }

    /// Tells photos of one name apart by where the table lies and by the split that the row is for.
    pub fn find(&self, cell: &str, table: &File, is_local: bool, split: Option<Split>) -> Found {
        let candidates = self.candidates(cell);
        if candidates.len() > MAX_NAMESAKES {
            return Found::Several;
        }
        let mut left = candidates.to_vec();
        if is_local && !cell.contains(['/', '\\']) {
            left.retain(|&at| is_under(&self.files[at], table));
        }
        let preferences: [&dyn Fn(usize) -> bool; 4] = [
            &|at| is_under(&self.files[at], table),
            &|at| self.is_test[at] == (split == Some(Split::Test)),
            &|at| self.files[at].folders == table.folders,
            &|at| cell.contains(stem_of(&self.files[at].name)),
        ];
        for is_preferred in preferences {
            if left.len() > 1 && left.iter().any(|&at| is_preferred(at)) {
                left.retain(|&at| is_preferred(at));
            }
        }
        match left[..] {
            [] => Found::Nothing,
            [photo] => Found::Photo(photo),
            _ => Found::Several,
        }
    }
}

fn is_under(photo: &File, table: &File) -> bool {
    photo.given.archive == table.given.archive && photo.folders.starts_with(&table.folders)
}
