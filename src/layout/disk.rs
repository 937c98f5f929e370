//! Reads the layout of a folder on disk.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Destination, Layout, LayoutError, LayoutFile, MAX_FILES, read, tables_among};

fn at<T>(path: &Path, result: io::Result<T>) -> Result<T, LayoutError> {
    result.map_err(|source| LayoutError::Unreadable { path: path.into(), source })
}

/// The files in and below a folder, and their layout, whose `file` numbers index those files.
/// Links are followed, and each folder is entered once.
pub fn read_folder(folder: impl AsRef<Path>) -> Result<(Vec<PathBuf>, Layout), LayoutError> {
    let folder = folder.as_ref();
    let real = at(folder, folder.canonicalize())?;
    let name = folder.file_name().or(real.file_name()).unwrap_or_default();
    let mut waiting = vec![(folder.to_path_buf(), name.to_string_lossy().into_owned())];
    let (mut paths, mut files, mut entered) = (Vec::new(), Vec::new(), HashSet::new());
    while let Some((folder, prefix)) = waiting.pop() {
        if !entered.insert(at(&folder, folder.canonicalize())?) {
            continue;
        }
        for entry in at(&folder, fs::read_dir(&folder))? {
            let entry = at(&folder, entry)?;
            let path = format!("{prefix}/{}", entry.file_name().to_string_lossy());
            match fs::metadata(entry.path()) {
                Ok(found) if found.is_dir() => waiting.push((entry.path(), path)),
                Ok(found) if !found.is_file() => {}
                // A broken link stays in the list, so that it is reported when it is opened.
                found => {
                    let size = found.map_or(0.0, |found| found.len() as f64);
                    files.push(LayoutFile { path, size, ..LayoutFile::default() });
                    paths.push(entry.path());
                }
            }
            if files.len() > MAX_FILES {
                return Err(LayoutError::TooManyFiles);
            }
        }
    }
    for table in tables_among(&files) {
        files[table].table = Some(at(&paths[table], fs::read(&paths[table]))?);
    }
    Ok((paths, read(&files, &Destination::default())?))
}
