//! From a square of pixels to its features.

use rten_tensor::Tensor;

use super::{FeatureError, FeatureKind, network};
use crate::onnx::Session;

/// Computes one kind of features. Loading takes longer than a picture does, so keep it.
pub struct Extractor {
    kind: FeatureKind,
    session: Session,
}

impl Extractor {
    /// `weights` is the file that [`convert`](super::convert) made. `Pixels` needs none.
    pub fn new(kind: FeatureKind, weights: &[u8]) -> Result<Self, FeatureError> {
        let session = Session::load(kind, network::read(kind, weights)?)?;
        Ok(Self { kind, session })
    }

    pub fn kind(&self) -> FeatureKind {
        self.kind
    }

    /// `square` is RGB bytes, row by row, [`FeatureKind::side`] pixels each way.
    pub fn extract(&self, square: &[u8]) -> Result<Vec<f32>, FeatureError> {
        let [features] = self.session.run(square)?;
        let features = Tensor::<f32>::try_from(features).map_err(FeatureError::damaged)?;
        let features = features.into_data();
        if features.len() != self.kind.length() || !features.iter().all(|value| value.is_finite()) {
            return Err(FeatureError::damaged("it gives impossible features"));
        }
        Ok(features)
    }
}
