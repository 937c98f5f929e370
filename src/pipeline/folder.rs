//! From the files of a layout to examples, on all cores.

use std::fs;
use std::path::PathBuf;

use rayon::prelude::*;

use super::{Example, Pipeline};
use crate::layout::{LabelledId, Placement, Reading, duplicates};

/// The labelled photos of a layout.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LabelledPhotos {
    pub examples: Vec<Example>,
    /// Files that could not be read, and duplicates.
    pub skipped: Vec<Skipped>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Skipped {
    pub path: PathBuf,
    pub reason: String,
}

impl Pipeline {
    /// The features of every photo that `reading` gives a class. `paths` and `reading` come from
    /// [`read_folder`](crate::read_folder).
    pub fn read_photos(&self, paths: &[PathBuf], reading: &Reading) -> LabelledPhotos {
        let labelled = Vec::from_iter(reading.photos.iter().filter(|photo| photo.class.is_some()));
        let read =
            |photo: &&Placement| -> Result<Example, Box<dyn std::error::Error + Send + Sync>> {
                let path = &paths[photo.file];
                let example = Example::new(
                    self.features(&fs::read(path)?)?,
                    photo.class.clone().unwrap_or_default(),
                );
                Ok(Example {
                    held_out: photo.held_out,
                    path: path.to_string_lossy().into(),
                    ..example
                })
            };
        let outcomes: Vec<_> = labelled.par_iter().map(read).collect();
        let mut photos = LabelledPhotos::default();
        for (photo, outcome) in labelled.iter().zip(outcomes) {
            match outcome {
                Ok(example) => photos.examples.push(example),
                Err(error) => photos
                    .skipped
                    .push(Skipped { path: paths[photo.file].clone(), reason: error.to_string() }),
            }
        }
        photos.skip_duplicates();
        photos
    }
}

impl LabelledPhotos {
    fn skip_duplicates(&mut self) {
        let ids = self.examples.iter().map(|example| LabelledId {
            id: example.features.id.clone(),
            class: Some(example.label.clone()),
            held_out: example.held_out,
        });
        let mut stays = vec![true; self.examples.len()];
        for duplicate in duplicates(&Vec::from_iter(ids)) {
            let (photo, kept) = (&self.examples[duplicate.photo], &self.examples[duplicate.kept]);
            let reason = format!("It is the same as {} in “{}”.", kept.path, kept.label);
            self.skipped.push(Skipped { path: photo.path.clone().into(), reason });
            stays[duplicate.photo] = false;
        }
        let mut stays = stays.into_iter();
        self.examples.retain(|_| stays.next() == Some(true));
    }
}
