//! Labelling a pile, for JavaScript.

use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js};
use crate::classifier::pile::{self, SpotCheck, Standing};
use crate::features::FeatureKind;

/// Which photos of a sample are alike.
#[wasm_bindgen]
pub struct PileMap(pile::PileMap);

#[wasm_bindgen]
impl PileMap {
    /// Each photo has its values of each kind, end to end. The unlabelled photos come first.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "readonly FeatureKind[]")] kinds: JsValue,
        photos: Vec<js_sys::Float32Array>,
        unlabelled: usize,
    ) -> JsResult<Self> {
        let kinds: Vec<FeatureKind> = from_js("kinds", kinds)?;
        let photos = photos.iter().map(js_sys::Float32Array::to_vec);
        Ok(Self(pile::PileMap::new(&kinds, photos, unlabelled)?))
    }

    #[wasm_bindgen(js_name = clusterOf, unchecked_return_type = "Membership")]
    pub fn cluster_of(&self, features: &[f32]) -> JsResult<JsValue> {
        to_js(&self.0.cluster_of(features)?)
    }

    /// The places of up to `count` photos to ask about, in order.
    pub fn questions(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Standing[]")] standings: JsValue,
        count: usize,
    ) -> JsResult<Vec<usize>> {
        let standings: Vec<Standing> = from_js("standings", standings)?;
        Ok(self.0.questions(&standings, count)?)
    }
}

/// How far an answer's best class is ahead, whatever the calibration and the share of accepted labels.
#[wasm_bindgen(js_name = leadOf)]
pub fn lead_of(
    probabilities: &[f32],
    #[wasm_bindgen(unchecked_param_type = "Calibration")] calibration: JsValue,
    accepted: f32,
) -> JsResult<f32> {
    Ok(pile::lead(probabilities, from_js("calibration", calibration)?, accepted))
}

/// The share of `total` guesses that are right, of which a random sample has these leads.
#[wasm_bindgen(unchecked_return_type = "Estimate | undefined")]
pub fn forecast(
    leads: &[f32],
    total: usize,
    #[wasm_bindgen(unchecked_param_type = "readonly SpotCheck[]")] checks: JsValue,
    is_upset: bool,
) -> JsResult<JsValue> {
    let checks: Vec<SpotCheck> = from_js("checks", checks)?;
    to_js(&pile::forecast(leads, total, &checks, is_upset))
}
