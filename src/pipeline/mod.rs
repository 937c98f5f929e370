//! The front door: one method for each stage, from a photo's file to an exported model.

mod folder;

use crate::classifier::export::ExportError;
use crate::classifier::{
    Answer, ClassifierError, ExamplesBuilder, Label, Labelling, Model, PhotoFacts, Report,
};
use crate::features::{Extractor, FeatureError, FeatureKind};
use crate::photo::{Fingerprint, Picture, PictureError, StoredCopy};

pub use folder::{LabelledPhotos, Skipped};

/// Why a stage of the [`Pipeline`] failed.
#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Photo(#[from] PictureError),
    #[error(transparent)]
    Features(#[from] FeatureError),
    #[error(transparent)]
    Training(#[from] ClassifierError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error("The model takes {0} features, which this pipeline was not given.")]
    MissingKind(FeatureKind),
}

/// All that training needs to know of a photo's picture.
#[derive(Debug, Clone, PartialEq)]
pub struct PhotoFeatures {
    id: String,
    fingerprint: Fingerprint,
    values: Vec<f32>,
}

impl PhotoFeatures {
    /// A hash of the photo's stored copy. Two photos with the same id are duplicates.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The values of each of the pipeline's kinds of features, one kind after the other.
    pub fn values(&self) -> &[f32] {
        &self.values
    }
}

/// A labelled photo.
#[derive(Debug, Clone, PartialEq)]
pub struct Example {
    pub features: PhotoFeatures,
    pub label: String,
    /// It judges the model and does not train it.
    pub held_out: bool,
    /// Its file's path, which may tell that it is a copy of another photo. It may be empty.
    pub path: String,
    /// The frames of one video share this.
    pub recording: Option<String>,
}

impl Example {
    /// A photo to train on.
    pub fn new(features: PhotoFeatures, label: impl Into<String>) -> Self {
        Self {
            features,
            label: label.into(),
            held_out: false,
            path: String::new(),
            recording: None,
        }
    }
}

/// Trains and runs classifiers. Loading its networks takes longer than a photo does, so keep it.
pub struct Pipeline {
    /// Each kind's extractor, with the file that an export embeds.
    networks: Vec<(Extractor, Vec<u8>)>,
}

impl Pipeline {
    /// `weights` is the network's served file, such as `fast-3.onnx`. `Pixels` needs none.
    pub fn new(kind: FeatureKind, weights: Vec<u8>) -> Result<Self, Error> {
        Self { networks: Vec::new() }.or_also(kind, weights)
    }

    /// Adds a network that a model uses only if it clearly helps. `Fast` and then `Sharp` is `auto`.
    pub fn or_also(mut self, kind: FeatureKind, weights: Vec<u8>) -> Result<Self, Error> {
        self.networks.push((Extractor::new(kind, &weights)?, weights));
        Ok(self)
    }

    /// The features of a photo's file, to train on. As in the page, they come from its stored copy.
    pub fn features(&self, file: &[u8]) -> Result<PhotoFeatures, Error> {
        let copy = StoredCopy::of_file(file)?;
        let values = self.values(&self.kinds(), copy.picture())?;
        Ok(PhotoFeatures { id: copy.id(), fingerprint: Fingerprint::of(copy.picture()), values })
    }

    /// Fits a model and judges it. Its labels come in the order of their first examples, and the
    /// report knows photos by their places in `examples`.
    pub fn train(&self, examples: &[Example]) -> Result<(Model, Report), Error> {
        let facts = examples.iter().map(|example| PhotoFacts {
            id: example.features.id.clone(),
            path: example.path.clone(),
            recording: example.recording.clone(),
            held_out: example.held_out,
        });
        let mut builder = ExamplesBuilder::new(&self.kinds(), facts.collect())?;
        let mut labelling = Labelling::default();
        for Example { features, .. } in builder.order().to_vec().iter().map(|&at| &examples[at]) {
            builder.push(&features.values, features.fingerprint.clone())?;
        }
        for Example { label, .. } in examples {
            let known = labelling.classes.iter().position(|name| name == label);
            let class = known.unwrap_or(labelling.classes.len());
            labelling.classes.extend(known.is_none().then(|| label.clone()));
            labelling.labels.push(Label { class, ..Label::default() });
        }
        Ok(builder.finish()?.train(&labelling)?)
    }

    /// What `model` makes of a photo's file.
    pub fn classify(&self, model: &Model, file: &[u8]) -> Result<Answer, Error> {
        Ok(model.answer(&self.values(model.kinds(), &Picture::decode(file)?)?)?)
    }

    /// One ONNX file with the resizing, the networks, the model and its labels inside.
    pub fn export(&self, model: &Model) -> Result<Vec<u8>, Error> {
        let files = model.kinds().iter().map(|&kind| Ok(self.network(kind)?.1.as_slice()));
        Ok(model.to_onnx(&files.collect::<Result<Vec<_>, Error>>()?)?)
    }

    fn kinds(&self) -> Vec<FeatureKind> {
        self.networks.iter().map(|(extractor, _)| extractor.kind()).collect()
    }

    fn network(&self, kind: FeatureKind) -> Result<&(Extractor, Vec<u8>), Error> {
        let found = self.networks.iter().find(|(extractor, _)| extractor.kind() == kind);
        found.ok_or(Error::MissingKind(kind))
    }

    fn values(&self, kinds: &[FeatureKind], picture: &Picture) -> Result<Vec<f32>, Error> {
        let mut values = Vec::new();
        for &kind in kinds {
            values.extend(self.network(kind)?.0.extract(picture.square(kind.side() as u32).rgb())?);
        }
        Ok(values)
    }
}
