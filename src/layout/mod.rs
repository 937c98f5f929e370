//! From paths and label tables to classes, held-out photos and unlabelled photos.
//!
//! [`read`] opens no photo and touches no disk. It gives every sensible reading of the files, best
//! first, and a question where a person has to choose. docs/layouts.md has the rules.

mod classes;
mod disk;
mod duplicates;
mod file_names;
mod files;
mod folders;
mod readings;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub use disk::read_folder;
pub use duplicates::{LabelledId, duplicates};
pub use files::tables_among;
use serde::{Deserialize, Serialize};

const MAX_FILES: usize = 200_000;

/// A file that was given.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LayoutFile {
    /// From the folder that was given, or within its archive, with "/" between folders.
    pub path: String,
    /// In bytes. Only a table's size matters.
    pub size: f64,
    /// The name of the archive that holds it, without the extension.
    #[serde(default)]
    pub archive: Option<String>,
    /// Set where the file's source has labels of its own, as an HDF5 file does.
    #[serde(default)]
    pub label: Option<FileLabel>,
    /// The contents of the files that [`tables_among`] picks.
    #[serde(skip)]
    pub table: Option<Vec<u8>>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FileLabel {
    pub class: Option<String>,
    /// Whether the photo is in a test set.
    pub test: bool,
}

/// The project that the files are added to.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Destination {
    pub classes: Vec<KnownClass>,
    /// The photos are in the project already, so only tables can give them new labels.
    pub has_the_photos: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct KnownClass {
    pub name: String,
    /// Whether it has photos that are not from a test set.
    pub has_training_photos: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Layout {
    /// Best first. There is at least one, and no two place the photos alike.
    pub readings: Vec<Reading>,
    /// Set when the first reading is only a guess, which a person has to confirm.
    pub question: Option<String>,
}

/// One way to understand the files.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// `folders`, `inner-folders`, `all-folders`, `table:<column>`, `names`, `one-class` or
    /// `unlabelled`.
    pub id: String,
    pub description: String,
    /// Training photos, then held-out ones, then unlabelled ones; each by class and path. Only its
    /// bytes can tell whether a file is a photo, so some may turn out not to be.
    pub photos: Vec<Placement>,
    pub skipped: Vec<LayoutProblem>,
    /// How many files such as .DS_Store were ignored.
    pub system_files: usize,
    pub table_problems: Vec<LayoutProblem>,
    /// What the user should be told.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Placement {
    /// Its index among the files that were given.
    pub file: usize,
    pub class: Option<String>,
    pub held_out: bool,
    /// A test photo that is not held out yet: it has no class, or there are no training photos.
    pub from_test_set: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LayoutProblem {
    /// The index of the file that it is about.
    pub file: usize,
    pub reason: String,
}

#[derive(Debug, thiserror::Error, strum::AsRefStr)]
pub enum LayoutError {
    #[error("These are more than 200,000 files, the limit.")]
    TooManyFiles,
    #[error("{} cannot be read: {source}", path.display())]
    Unreadable { path: std::path::PathBuf, source: std::io::Error },
}

/// Works out the classes of the files, from their folders, their tables and their names.
pub fn read(files: &[LayoutFile], destination: &Destination) -> Result<Layout, LayoutError> {
    if files.len() > MAX_FILES {
        return Err(LayoutError::TooManyFiles);
    }
    Ok(readings::rank(&files::Listing::new(files), destination))
}
