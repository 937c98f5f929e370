//! Writing a model as an ONNX file, and running such a file.

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, Thrown, from_js, to_js};
use crate::classifier::{Model, export};
use crate::photo::Picture;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** Upright sRGB, row by row, as RGB or RGBA. A canvas's `ImageData` is one. */
export interface ImagePixels { width: number; height: number; data: Uint8Array | Uint8ClampedArray }
export interface Classification {
  /** The name of the likeliest class. */
  label: string;
  probability: number;
  /** One for each of the model's `labels`. */
  probabilities: number[];
  /** The photo is unlike the training photos, so the probabilities mean little. */
  unsure: boolean;
}
"#;

/// The lesson's w and b as a model of two classes, for `exportOnnx`.
#[wasm_bindgen(js_name = lessonClassifier)]
pub fn lesson_classifier(
    #[wasm_bindgen(unchecked_param_type = "FeatureKind")] kind: JsValue,
    w: &[f64],
    b: f64,
) -> JsResult<Vec<u8>> {
    Ok(Model::from_lesson(from_js("kind", kind)?, w, b)?.to_bytes())
}

/// `model` is a trained model's bytes, and `weights` the served file of each of its kinds.
#[wasm_bindgen(js_name = exportOnnx, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn export_onnx(
    model: &[u8],
    #[wasm_bindgen(unchecked_param_type = "readonly string[]")] labels: JsValue,
    weights: Vec<js_sys::Uint8Array>,
) -> JsResult<Vec<u8>> {
    let model = Model::from_bytes(model)?.with_labels(from_js("labels", labels)?)?;
    let weights = Vec::from_iter(weights.iter().map(js_sys::Uint8Array::to_vec));
    Ok(model.to_onnx(&Vec::from_iter(weights.iter().map(Vec::as_slice)))?)
}

#[derive(Deserialize)]
struct ImagePixels {
    width: u32,
    height: u32,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    data: JsValue,
}

#[derive(Serialize)]
struct Classification<'a> {
    label: &'a str,
    probability: f32,
    probabilities: &'a [f32],
    unsure: bool,
}

/// An `.onnx` file that Whisker exported, ready to classify.
#[wasm_bindgen]
pub struct ExportedModel(export::ExportedModel);

#[wasm_bindgen]
impl ExportedModel {
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(file: &[u8]) -> JsResult<Self> {
        Ok(Self(export::ExportedModel::load(file)?))
    }

    #[wasm_bindgen(getter)]
    pub fn labels(&self) -> Vec<String> {
        self.0.labels().to_vec()
    }

    #[wasm_bindgen(getter)]
    pub fn features(&self) -> String {
        self.0.features().into()
    }

    /// The RGB bytes of the square that the model is given of this picture.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn seen(&self, picture: &super::picture::Picture) -> Vec<u8> {
        self.0.seen(&picture.0).into_rgb()
    }

    /// Takes a picture of any size, with transparency on white.
    #[wasm_bindgen(unchecked_return_type = "Classification")]
    pub fn classify(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ImagePixels")] image: JsValue,
    ) -> JsResult<JsValue> {
        let ImagePixels { width, height, data } = from_js("image", image)?;
        let bytes = match data.dyn_ref::<js_sys::Uint8ClampedArray>() {
            Some(clamped) => clamped.to_vec(),
            None => data.dyn_ref().map(js_sys::Uint8Array::to_vec).ok_or_else(|| {
                Thrown::bad_argument("image.data must be a Uint8Array or a Uint8ClampedArray.")
            })?,
        };
        self.answer(&Picture::from_rgb_or_rgba(width, height, bytes)?)
    }

    #[wasm_bindgen(js_name = classifyPicture, unchecked_return_type = "Classification")]
    pub fn classify_picture(&self, picture: &super::picture::Picture) -> JsResult<JsValue> {
        self.answer(&picture.0)
    }

    fn answer(&self, picture: &Picture) -> JsResult<JsValue> {
        let answer = self.0.classify(picture)?;
        to_js(&Classification {
            label: &self.0.labels()[answer.label],
            probability: answer.probabilities[answer.label],
            probabilities: &answer.probabilities,
            unsure: answer.unsure,
        })
    }
}
