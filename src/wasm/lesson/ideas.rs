use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::arguments::{floats, object, vector, whole};
use super::dataset::Dataset;
use crate::lesson::ideas::{self, Activation, Neuron};
use crate::wasm::convert::{JsResult, from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** One channel of one pixel: its place in x, its byte, and that byte divided by 255. */
export interface Place { index: number; byte: number; value: number }
export interface Neuron {
  pushFor: number; pushAgainst: number; weightedSum: number; z: number; a: number;
  /** Each pixel's share of w·x, scaled so that the strongest is ±1. */
  pushes: Float64Array;
  /** w as RGB, where 128 is zero. */
  weightPicture: Uint8Array;
}
export type Activation = "sigmoid" | "tanh" | "relu" | "leakyRelu" | "softmax";
export type Loss = "log" | "squared";
export type SurfacePoint = [w: number, b: number, cost: number];
export interface SurfacePath { points: SurfacePoint[]; arrived: boolean }
"#;

#[wasm_bindgen(js_name = pixelPlaces, unchecked_return_type = "Place[]")]
pub fn pixel_places(
    data: &Dataset,
    #[wasm_bindgen(unchecked_param_type = "SplitName")] split: JsValue,
    photo: f64,
    row: f64,
    column: f64,
) -> JsResult<JsValue> {
    let (width, pixel) = (data.0.photo_shape()[1], (whole("row", row)?, whole("column", column)?));
    to_js(&ideas::pixel_places(data.split(&split)?, width, whole("photo", photo)?, pixel)?)
}

#[wasm_bindgen(js_name = traceNeuron, unchecked_return_type = "Neuron")]
pub fn trace_neuron(
    data: &Dataset,
    #[wasm_bindgen(unchecked_param_type = "SplitName")] split: JsValue,
    photo: f64,
    #[wasm_bindgen(unchecked_param_type = "Vector")] w: JsValue,
    b: f64,
) -> JsResult<JsValue> {
    let w = vector("w", &w)?.to_vec();
    let neuron = Neuron::trace(data.split(&split)?, whole("photo", photo)?, &w, b)?;
    Ok(object(&[
        ("pushFor", neuron.push_for.into()),
        ("pushAgainst", neuron.push_against.into()),
        ("weightedSum", neuron.weighted_sum.into()),
        ("z", neuron.z.into()),
        ("a", neuron.a.into()),
        ("pushes", floats(&neuron.pushes)),
        ("weightPicture", Uint8Array::from(&neuron.weight_picture[..]).into()),
    ]))
}

#[wasm_bindgen]
pub fn activate(
    #[wasm_bindgen(unchecked_param_type = "Activation")] activation: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Vector")] z: JsValue,
) -> JsResult<Vec<f64>> {
    let activation: Activation = from_js("The activation", activation)?;
    Ok(vector("z", &z)?.iter().map(|&z| activation.apply(z)).collect())
}

/// The training cost over one weight and the bias.
#[wasm_bindgen]
pub struct Surface(ideas::Surface);

#[wasm_bindgen]
impl Surface {
    #[wasm_bindgen(constructor)]
    pub fn new(
        data: &Dataset,
        #[wasm_bindgen(unchecked_param_type = "Loss")] loss: JsValue,
    ) -> JsResult<Surface> {
        Ok(Self(ideas::Surface::new(data.0.train(), from_js("The loss", loss)?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "SurfacePoint")]
    pub fn lowest(&self) -> JsResult<JsValue> {
        to_js(&self.0.lowest())
    }

    /// Costs for `side` × `side` cells that span ±`reach`: w rises along a row, b falls by rows.
    pub fn grid(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] side: JsValue,
        reach: f64,
    ) -> JsResult<Vec<f64>> {
        Ok(self.0.grid(from_js("side", side)?, reach))
    }

    #[wasm_bindgen(js_name = descendFrom, unchecked_return_type = "SurfacePath")]
    pub fn descend_from(&self, w: f64, b: f64) -> JsResult<JsValue> {
        to_js(&self.0.descend_from(w, b))
    }
}
