//! JavaScript's lists as the course's vectors and matrices.

use js_sys::{Array, ArrayBuffer, Float64Array};
use ndarray::{Array1, Array2};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::dataset::error::same_size;
use crate::wasm::convert::{JsResult, Thrown};

#[derive(Tsify)]
#[tsify(type = "readonly number[] | Float64Array | Float32Array | Uint8Array")]
pub struct Vector;

/// A list of rows. In X, each example is a column.
#[derive(Tsify)]
#[tsify(type = "readonly Vector[]")]
pub struct Matrix;

/// Also takes the course's (n, 1) and (1, m) shapes.
pub fn vector(name: &str, value: Ts<Vector>) -> JsResult<Array1<f64>> {
    let refuse = || Thrown::bad_argument(format!("{name} must be a list of numbers."));
    let value = value.js_value();
    if let Some(list) = value.dyn_ref::<Array>() {
        return list.flat(1).iter().map(|item| item.as_f64().ok_or_else(refuse)).collect();
    }
    match ArrayBuffer::is_view(&value) && !value.is_instance_of::<js_sys::DataView>() {
        true => Ok(Float64Array::new(&value).to_vec().into()),
        false => Err(refuse()),
    }
}

pub fn matrix(name: &str, value: Ts<Matrix>) -> JsResult<Array2<f64>> {
    let refuse = || Thrown::bad_argument(format!("{name} must be a list of rows."));
    let rows: Array = value.js_value().dyn_into().map_err(|_| refuse())?;
    let (mut values, mut columns) = (Vec::new(), None);
    for row in rows.iter() {
        let row = vector(&format!("Each row of {name}"), Ts::new_unchecked(row))?;
        same_size("Values in each row", *columns.get_or_insert(row.len()), row.len())?;
        values.extend(row);
    }
    Array2::from_shape_vec((rows.length() as usize, columns.unwrap_or(0)), values)
        .map_err(|_| refuse())
}
