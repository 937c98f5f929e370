//! Training and asking a model, for JavaScript.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, Thrown, from_js, to_js};
use crate::classifier::{self, Report};
use crate::features::{FeatureKind, Regions};
use crate::photo::Fingerprint;

/// A photo's values of each kind, end to end.
fn joined(features: &[js_sys::Float32Array]) -> Vec<f32> {
    Vec::from_iter(features.iter().map(js_sys::Float32Array::to_vec)).concat()
}

/// Collects the features of the photos that it was told of.
#[wasm_bindgen]
pub struct ExamplesBuilder(classifier::ExamplesBuilder);

#[wasm_bindgen]
impl ExamplesBuilder {
    /// Kinds after the first are used only if they clearly help.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "readonly FeatureKind[]")] kinds: JsValue,
        #[wasm_bindgen(unchecked_param_type = "readonly PhotoFacts[]")] photos: JsValue,
    ) -> JsResult<Self> {
        let kinds: Vec<FeatureKind> = from_js("kinds", kinds)?;
        Ok(Self(classifier::ExamplesBuilder::new(&kinds, from_js("photos", photos)?)?))
    }

    /// The photos' places, in the order in which `push` takes them.
    pub fn order(&self) -> Vec<usize> {
        self.0.order().to_vec()
    }

    /// `features` has the next photo's values of each kind.
    pub fn push(
        &mut self,
        features: Vec<js_sys::Float32Array>,
        fingerprint: &[u8],
    ) -> JsResult<()> {
        let fingerprint = Fingerprint::from_bytes(fingerprint)
            .ok_or_else(|| Thrown::bad_argument("These bytes are not a photo's fingerprint."))?;
        Ok(self.0.push(&joined(&features), fingerprint)?)
    }

    /// Uses up the builder.
    pub fn finish(self) -> JsResult<Examples> {
        Ok(Examples(self.0.finish()?))
    }
}

/// Photos ready to train on. Keep them while only labels change.
#[wasm_bindgen]
pub struct Examples(classifier::Examples);

#[derive(Serialize, Tsify)]
struct Trained {
    /// For `Classifier.fromBytes` and `exportOnnx`.
    #[tsify(type = "Uint8Array")]
    #[serde(with = "serde_wasm_bindgen::preserve")]
    model: js_sys::Uint8Array,
    report: Report,
}

#[wasm_bindgen]
impl Examples {
    /// Chooses among the features, fits the model and judges it.
    #[wasm_bindgen(unchecked_return_type = "Trained")]
    pub fn train(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Labelling")] labelling: JsValue,
    ) -> JsResult<JsValue> {
        let (model, report) = self.0.train(&from_js("labelling", labelling)?)?;
        to_js(&Trained { model: model.to_bytes()[..].into(), report })
    }

    /// A rough model on all the kinds, to answer with while `train` runs.
    pub fn draft(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Labelling")] labelling: JsValue,
    ) -> JsResult<Vec<u8>> {
        Ok(self.0.draft(&from_js("labelling", labelling)?)?.to_bytes())
    }
}

/// A fitted model that answers from features.
#[wasm_bindgen]
pub struct Classifier(classifier::Model);

#[wasm_bindgen]
impl Classifier {
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: &[u8]) -> JsResult<Self> {
        Ok(Self(classifier::Model::from_bytes(bytes)?))
    }

    /// `features` has a photo's values of each of the model's kinds.
    #[wasm_bindgen(unchecked_return_type = "Answer")]
    pub fn answer(&self, features: Vec<js_sys::Float32Array>) -> JsResult<JsValue> {
        to_js(&self.0.answer(&joined(&features))?)
    }

    /// A square map, from 0 to 1, of where a picture speaks for a class. `sides` and `values` are
    /// those of `Extractor.regions` for each of the model's kinds.
    pub fn heat(
        &self,
        sides: &[usize],
        values: Vec<js_sys::Float32Array>,
        label: usize,
    ) -> JsResult<Vec<f32>> {
        let regions = sides.iter().zip(&values);
        let regions = regions.map(|(&side, values)| Regions { side, values: values.to_vec() });
        Ok(self.0.heat(&Vec::from_iter(regions), label)?)
    }
}

/// How like a photo each other is, from the main parts of their features.
#[wasm_bindgen]
pub fn similarities(photo: &[f32], others: Vec<js_sys::Float32Array>) -> JsResult<Vec<f32>> {
    Ok(classifier::explanation::similarities(
        photo,
        others.iter().map(js_sys::Float32Array::to_vec),
    )?)
}
