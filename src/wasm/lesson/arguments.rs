//! JavaScript's loose values as the lesson's exact ones, and the way back.

use js_sys::{Array, ArrayBuffer, Float64Array, Object, Reflect};
use ndarray::{Array1, Array2};
use wasm_bindgen::prelude::*;

use crate::lesson::error::same_size;
use crate::wasm::convert::{JsResult, Thrown};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Vector = readonly number[] | Float64Array | Float32Array | Uint8Array;
/** A list of rows. In X, each example is a column. */
export type Matrix = readonly Vector[];
"#;

/// wasm-bindgen would wrap −1 round and cut 1.5 down without a word.
pub fn whole(name: &str, value: f64) -> JsResult<usize> {
    match f64::from(value as u32) == value {
        true => Ok(value as usize),
        false => Err(Thrown::bad_argument(format!("{name} must be a whole number, not {value}."))),
    }
}

/// Also takes the course's (n, 1) and (1, m) shapes.
pub fn vector(name: &str, value: &JsValue) -> JsResult<Array1<f64>> {
    let refuse = || Thrown::bad_argument(format!("{name} must be a list of numbers."));
    if let Some(list) = value.dyn_ref::<Array>() {
        return list.flat(1).iter().map(|item| item.as_f64().ok_or_else(refuse)).collect();
    }
    match ArrayBuffer::is_view(value) {
        true => Ok(Float64Array::new(value).to_vec().into()),
        false => Err(refuse()),
    }
}

pub fn matrix(name: &str, value: &JsValue) -> JsResult<Array2<f64>> {
    let refuse = || Thrown::bad_argument(format!("{name} must be a list of rows."));
    let rows = value.dyn_ref::<Array>().ok_or_else(refuse)?;
    let (mut values, mut columns) = (Vec::new(), None);
    for row in rows.iter() {
        let row = vector(&format!("Each row of {name}"), &row)?;
        same_size("Values in each row", *columns.get_or_insert(row.len()), row.len())?;
        values.extend(row);
    }
    Array2::from_shape_vec((rows.length() as usize, columns.unwrap_or(0)), values)
        .map_err(|_| refuse())
}

pub fn floats<'a>(values: impl IntoIterator<Item = &'a f64>) -> JsValue {
    Float64Array::from(&values.into_iter().copied().collect::<Vec<_>>()[..]).into()
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (key, value) in fields {
        // Setting a property of a fresh object cannot fail.
        let _ = Reflect::set(&object, &(*key).into(), value);
    }
    object.into()
}
