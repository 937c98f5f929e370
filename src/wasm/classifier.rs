//! Training and asking a classifier, for JavaScript.

use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js};
use crate::classifier;
use crate::features::FeatureKind;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Answer { label: number; probabilities: number[]; unsure: boolean }
/** What cross-validation chose. `strength` is scikit-learn's 1/C. */
export interface Settings {
  strength: number;
  texture: number;
  calibration: { sharpness: number; lift: number };
}
/** A share from 0 to 1, with its 95% interval. */
export interface Estimate { value: number; low: number; high: number }
/** An `accuracy` is missing where there are too few distinct shots to judge. */
export interface Score {
  accuracy?: Estimate;
  baseline: number;
  classes: { photos: number; shots: number; accuracy?: Estimate }[];
  confusion: { label: number; guess: number; photos: number[] }[];
}
/** Below a `margin` of zero, the model prefers its suggestion to the photo's label. */
export interface Doubt { photo: number; suggestion: number; probability: number; margin: number }
export interface Report {
  settings: Settings;
  crossValidated: Score;
  heldOut?: Score;
  heldOutTwins: number;
  doubts: Doubt[];
}
/** `model` is for `Classifier.fromBytes`. */
export interface Trained { model: Uint8Array; report: Report }
"#;

/// Collects the features of `training` photos, then of `heldOut` photos.
#[wasm_bindgen]
pub struct ExamplesBuilder(classifier::ExamplesBuilder);

#[wasm_bindgen]
impl ExamplesBuilder {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "FeatureKind")] kind: JsValue,
        training: usize,
        #[wasm_bindgen(js_name = heldOut)] held_out: usize,
    ) -> JsResult<Self> {
        let kind: FeatureKind = from_js("kind", kind)?;
        Ok(Self(classifier::ExamplesBuilder::new(kind, training, held_out)?))
    }

    pub fn push(&mut self, features: &[f32]) -> JsResult<()> {
        Ok(self.0.push(features)?)
    }

    /// Uses up the builder.
    pub fn finish(self) -> JsResult<Examples> {
        Ok(Examples(self.0.finish()?))
    }
}

/// Photos ready to train on. Keep them while only labels change.
#[wasm_bindgen]
pub struct Examples(classifier::Examples);

#[wasm_bindgen]
impl Examples {
    /// Chooses the settings, fits the model and judges it. Classes are counted from 0.
    #[wasm_bindgen(unchecked_return_type = "Trained")]
    pub fn train(&self, labels: &[usize]) -> JsResult<JsValue> {
        let (model, report) = self.0.train(labels)?;
        let model = js_sys::Uint8Array::from(&model.to_bytes()[..]);
        to_js(&Trained { model, report })
    }

    /// A rough model to answer with while `train` runs, for `Classifier.fromBytes`. An earlier
    /// `model` of the same classes, with its report's `settings`, makes it quicker.
    pub fn draft(
        &self,
        labels: &[usize],
        model: Option<Vec<u8>>,
        #[wasm_bindgen(unchecked_optional_param_type = "Settings")] settings: JsValue,
    ) -> JsResult<Vec<u8>> {
        let model = model.map(|bytes| classifier::Classifier::from_bytes(&bytes)).transpose()?;
        let settings: Option<classifier::Settings> = from_js("settings", settings)?;
        Ok(self.0.draft(labels, model.as_ref().zip(settings))?.to_bytes())
    }
}

#[derive(serde::Serialize)]
struct Trained {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    model: js_sys::Uint8Array,
    report: classifier::Report,
}

/// A fitted model.
#[wasm_bindgen]
pub struct Classifier(classifier::Classifier);

#[wasm_bindgen]
impl Classifier {
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: &[u8]) -> JsResult<Self> {
        Ok(Self(classifier::Classifier::from_bytes(bytes)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Answer")]
    pub fn answer(&self, features: &[f32]) -> JsResult<JsValue> {
        to_js(&self.0.answer(features)?)
    }
}
