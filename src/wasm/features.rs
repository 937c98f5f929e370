//! The features and the conversion of the networks' weights.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js};
use crate::features::{self, FeatureKind, Part, Precision};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct FeatureInfo {
    /// The width and height of the RGB square that goes in.
    side: usize,
    /// How many values come out.
    length: usize,
    /// How many of them are the main part, which comes first.
    main_length: usize,
    parts: Vec<Part>,
    /// Changes when a picture's values do by more than rounding.
    version: String,
}

/// Where in the picture its features come from.
#[derive(Serialize, Tsify)]
struct Regions {
    /// The picture is cut into `side` × `side` equal regions.
    side: usize,
    /// One row for each region, from the top left. Their mean is the main part and the statistics.
    #[tsify(type = "Float32Array")]
    #[serde(with = "serde_wasm_bindgen::preserve")]
    values: js_sys::Float32Array,
}

#[wasm_bindgen(js_name = featureInfo, unchecked_return_type = "FeatureInfo")]
pub fn feature_info(
    #[wasm_bindgen(unchecked_param_type = "FeatureKind")] kind: JsValue,
) -> JsResult<JsValue> {
    let kind: FeatureKind = from_js("kind", kind)?;
    to_js(&FeatureInfo {
        side: kind.side(),
        length: kind.length(),
        main_length: kind.main_length(),
        parts: kind.parts().into(),
        version: kind.version().into(),
    })
}

/// Builds the file that the page is served from a network's published `model.safetensors`.
/// With `side`, it is for squares of that side, and only other runtimes can run it.
#[wasm_bindgen(js_name = convertWeights)]
pub fn convert_weights(
    #[wasm_bindgen(unchecked_param_type = "FeatureKind")] kind: JsValue,
    safetensors: &[u8],
    #[wasm_bindgen(unchecked_param_type = "Precision")] precision: JsValue,
    side: Option<usize>,
) -> JsResult<Vec<u8>> {
    let precision: Precision = from_js("precision", precision)?;
    let kind = from_js("kind", kind)?;
    Ok(match side {
        None => features::convert(kind, safetensors, precision),
        Some(side) => features::network::convert_for_side(kind, safetensors, precision, side),
    }?)
}

/// Computes one kind of features. Loading takes longer than a picture does, so keep it.
#[wasm_bindgen]
pub struct Extractor(features::Extractor);

#[wasm_bindgen]
impl Extractor {
    /// `weights` is the served file of `fast` or `sharp`. `pixels` needs none.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "FeatureKind")] kind: JsValue,
        weights: Option<Vec<u8>>,
    ) -> JsResult<Extractor> {
        let (kind, weights) = (from_js("kind", kind)?, weights.unwrap_or_default());
        Ok(Self(features::Extractor::new(kind, &weights)?))
    }

    /// `square` is RGB bytes, row by row, `featureInfo(kind).side` pixels each way.
    pub fn extract(&self, square: &[u8]) -> JsResult<Vec<f32>> {
        Ok(self.0.extract(square)?)
    }

    /// The features of `square` region by region. `pixels` has none.
    #[wasm_bindgen(unchecked_return_type = "Regions")]
    pub fn regions(&self, square: &[u8]) -> JsResult<JsValue> {
        let features::Regions { side, values } = self.0.regions(square)?;
        to_js(&Regions { side, values: values[..].into() })
    }
}
