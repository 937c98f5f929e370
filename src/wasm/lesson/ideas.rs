use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::dataset::{Dataset, SplitName};
use super::matrices::{Vector, vector};
use super::values::{Floats, floats, typed, whole};
use crate::lesson::homework::{self, Homework, Marking};
use crate::lesson::ideas::{self, Activation, Batch, Graph, Loss, Path, Place};
use crate::wasm::convert::{JsResult, from_js, to_js};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Neuron {
    push_for: f64,
    push_against: f64,
    weighted_sum: f64,
    z: f64,
    a: f64,
    /// Each pixel's share of w·x, scaled so that the strongest is ±1.
    pushes: Floats,
    /// w as RGB, where 128 is zero.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    weight_picture: Uint8Array,
}

#[wasm_bindgen(js_name = pixelPlaces)]
pub fn pixel_places(
    data: &Dataset,
    split: Ts<SplitName>,
    photo: f64,
    row: f64,
    column: f64,
) -> JsResult<Vec<Ts<Place>>> {
    let (width, pixel) = (data.0.photo_shape()[1], (whole("row", row)?, whole("column", column)?));
    let places = ideas::pixel_places(data.split(split)?, width, whole("photo", photo)?, pixel)?;
    places.iter().map(typed).collect()
}

#[wasm_bindgen(js_name = traceNeuron)]
pub fn trace_neuron(
    data: &Dataset,
    split: Ts<SplitName>,
    photo: f64,
    w: Ts<Vector>,
    b: f64,
) -> JsResult<Ts<Neuron>> {
    let w = vector("w", w)?.to_vec();
    let ideas::Neuron { push_for, push_against, weighted_sum, z, a, pushes, weight_picture } =
        ideas::Neuron::trace(data.split(split)?, whole("photo", photo)?, &w, b)?;
    let (pushes, weight_picture) = (floats(&pushes), weight_picture[..].into());
    typed(&Neuron { push_for, push_against, weighted_sum, z, a, pushes, weight_picture })
}

/// One photo's pass forward and backward, seen from the weight at `place`, nudged by `step`.
#[wasm_bindgen(js_name = traceGraph)]
pub fn trace_graph(
    data: &Dataset,
    split: Ts<SplitName>,
    photo: f64,
    w: Ts<Vector>,
    b: f64,
    place: f64,
    step: f64,
) -> JsResult<Ts<Graph>> {
    let (w, photo) = (vector("w", w)?.to_vec(), whole("photo", photo)?);
    typed(&Graph::new(data.split(split)?, photo, (&w, b), whole("place", place)?, step)?)
}

/// The same for all the training photos at once.
#[wasm_bindgen(js_name = traceBatch)]
pub fn trace_batch(
    data: &Dataset,
    w: Ts<Vector>,
    b: f64,
    place: f64,
    step: f64,
) -> JsResult<Ts<Batch>> {
    let w = vector("w", w)?.to_vec();
    typed(&Batch::new(data.0.train(), (&w, b), whole("place", place)?, step)?)
}

/// Says whether a student's results are those of this run, and if not, which slips give them.
#[wasm_bindgen(js_name = markHomework)]
pub fn mark_homework(
    data: &Dataset,
    homework: Ts<Homework>,
    learning_rate: f64,
    iterations: f64,
) -> JsResult<Ts<Marking>> {
    let homework = from_js("The homework", homework.into())?;
    typed(&homework::mark(&data.0, &homework, learning_rate, whole("iterations", iterations)?)?)
}

#[wasm_bindgen]
pub fn activate(activation: Ts<Activation>, z: Ts<Vector>) -> JsResult<Vec<f64>> {
    let activation: Activation = from_js("The activation", activation.into())?;
    Ok(vector("z", z)?.iter().map(|&z| activation.apply(z)).collect())
}

/// The training cost over one weight and the bias.
#[wasm_bindgen]
pub struct Surface(ideas::Surface);

#[wasm_bindgen]
impl Surface {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Dataset, loss: Ts<Loss>) -> JsResult<Surface> {
        Ok(Self(ideas::Surface::new(data.0.train(), from_js("The loss", loss.into())?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "SurfacePoint")]
    pub fn lowest(&self) -> JsResult<JsValue> {
        to_js(&self.0.lowest())
    }

    /// Costs for `side` × `side` cells that span ±`reach`: w rises along a row, b falls by rows.
    pub fn grid(&self, side: f64, reach: f64) -> JsResult<Vec<f64>> {
        Ok(self.0.grid(from_js("side", side.into())?, reach))
    }

    #[wasm_bindgen(js_name = descendFrom)]
    pub fn descend_from(&self, w: f64, b: f64) -> JsResult<Ts<Path>> {
        typed(&self.0.descend_from(w, b))
    }
}
