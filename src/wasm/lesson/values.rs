//! JavaScript's loose values as the lesson's exact ones, and the way back.

use js_sys::Float64Array;
use serde::Serialize;
use tsify::{Ts, Tsify};

use crate::wasm::convert::{JsResult, Thrown, to_js};

/// wasm-bindgen would wrap −1 round and cut 1.5 down without a word.
pub fn whole(name: &str, value: f64) -> JsResult<usize> {
    match f64::from(value as u32) == value {
        true => Ok(value as usize),
        false => Err(Thrown::bad_argument(format!("{name} must be a whole number, not {value}."))),
    }
}

pub fn typed<T: Tsify + Serialize>(value: &T) -> JsResult<Ts<T>> {
    to_js(value).map(Ts::new_unchecked)
}

#[derive(Serialize, Tsify)]
#[serde(transparent)]
pub struct Floats(#[serde(with = "serde_wasm_bindgen::preserve")] pub Float64Array);

pub fn floats<'a>(values: impl IntoIterator<Item = &'a f64>) -> Floats {
    Floats(values.into_iter().copied().collect::<Vec<_>>()[..].into())
}

#[derive(Serialize, Tsify)]
pub struct Parameters {
    pub w: Floats,
    pub b: f64,
}
