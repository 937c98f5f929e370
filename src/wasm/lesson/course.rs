//! The course's functions, under the course's names.

use ndarray::Axis;
use wasm_bindgen::prelude::*;

use super::arguments::{floats, matrix, object, vector, whole};
use crate::lesson::error::within_limit;
use crate::regression::{self, Settings};
use crate::wasm::convert::{JsResult, to_js};

const MAX_WEIGHTS: u64 = 1 << 26;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** 1 / (1 + e^−z) */
export function sigmoid(z: number): number;
export function sigmoid(z: Vector): Float64Array;
export interface Parameters { w: Float64Array; b: number }
export interface Gradients { dw: Float64Array; db: number; cost: number }
export interface Optimized extends Parameters { dw: Float64Array; db: number; costs: number[] }
export interface Model extends Parameters {
  costs: number[];
  Y_prediction_train: Float64Array;
  Y_prediction_test: Float64Array;
  learning_rate: number;
  num_iterations: number;
}
"#;

fn run_or_default(iterations: Option<f64>, learning_rate: Option<f64>) -> JsResult<(usize, f64)> {
    let default = Settings::default();
    let iterations = iterations.map_or(Ok(default.iterations), |n| whole("num_iterations", n))?;
    Ok((iterations, learning_rate.unwrap_or(default.learning_rate)))
}

#[wasm_bindgen(skip_typescript)]
pub fn sigmoid(z: JsValue) -> JsResult<JsValue> {
    Ok(match z.as_f64() {
        Some(z) => regression::sigmoid(z).into(),
        None => floats(&vector("z", &z)?.mapv(regression::sigmoid)),
    })
}

/// w = 0, b = 0
#[wasm_bindgen(unchecked_return_type = "Parameters")]
pub fn initialize_with_zeros(dim: f64) -> JsResult<JsValue> {
    let dim = whole("dim", dim)?;
    within_limit("dim", dim as u64, MAX_WEIGHTS)?;
    let (w, b) = regression::initialize_with_zeros(dim);
    Ok(object(&[("w", floats(&w)), ("b", b.into())]))
}

/// The cost, and its gradients with respect to w and b.
#[wasm_bindgen(unchecked_return_type = "Gradients")]
pub fn propagate(
    #[wasm_bindgen(unchecked_param_type = "Vector")] w: JsValue,
    b: f64,
    #[wasm_bindgen(unchecked_param_type = "Matrix")] x: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Vector")] y: JsValue,
) -> JsResult<JsValue> {
    let found = regression::propagate(&vector("w", &w)?, b, &matrix("X", &x)?, &vector("Y", &y)?)?;
    Ok(object(&[("dw", floats(&found.dw)), ("db", found.db.into()), ("cost", found.cost.into())]))
}

/// Gradient descent from w and b: 2,000 iterations at 0.005 by default.
#[wasm_bindgen(unchecked_return_type = "Optimized")]
pub fn optimize(
    #[wasm_bindgen(unchecked_param_type = "Vector")] w: JsValue,
    b: f64,
    #[wasm_bindgen(unchecked_param_type = "Matrix")] x: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Vector")] y: JsValue,
    num_iterations: Option<f64>,
    learning_rate: Option<f64>,
    print_cost: Option<bool>,
) -> JsResult<JsValue> {
    let (iterations, rate) = run_or_default(num_iterations, learning_rate)?;
    let (w, x, y) = (vector("w", &w)?, matrix("X", &x)?, vector("Y", &y)?);
    let found = regression::optimize(&w, b, &x, &y, iterations, rate, print_cost == Some(true))?;
    Ok(object(&[
        ("w", floats(&found.w)),
        ("b", found.b.into()),
        ("dw", floats(&found.gradients.dw)),
        ("db", found.gradients.db.into()),
        ("costs", to_js(&found.costs)?),
    ]))
}

/// For each column of X: 1 where A > 0.5, else 0.
#[wasm_bindgen]
pub fn predict(
    #[wasm_bindgen(unchecked_param_type = "Vector")] w: JsValue,
    b: f64,
    #[wasm_bindgen(unchecked_param_type = "Matrix")] x: JsValue,
) -> JsResult<Vec<f64>> {
    Ok(regression::predict(&vector("w", &w)?, b, &matrix("X", &x)?)?.to_vec())
}

/// σ(wᵀx + b) for one example.
#[wasm_bindgen]
pub fn probability(
    #[wasm_bindgen(unchecked_param_type = "Vector")] w: JsValue,
    b: f64,
    #[wasm_bindgen(unchecked_param_type = "Vector")] x: JsValue,
) -> JsResult<f64> {
    let column = vector("x", &x)?.insert_axis(Axis(1));
    Ok(regression::probabilities(&vector("w", &w)?, b, &column)?[0])
}

/// All of it, readably. `Trainer` gives the same result far sooner.
#[wasm_bindgen(unchecked_return_type = "Model")]
pub fn model(
    #[wasm_bindgen(unchecked_param_type = "Matrix")] x_train: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Vector")] y_train: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Matrix")] x_test: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Vector")] y_test: JsValue,
    num_iterations: Option<f64>,
    learning_rate: Option<f64>,
    print_cost: Option<bool>,
) -> JsResult<JsValue> {
    let (iterations, rate) = run_or_default(num_iterations, learning_rate)?;
    let (x_train, y_train) = (matrix("X_train", &x_train)?, vector("Y_train", &y_train)?);
    let (x_test, y_test) = (matrix("X_test", &x_test)?, vector("Y_test", &y_test)?);
    let print = print_cost == Some(true);
    let found = regression::model(&x_train, &y_train, &x_test, &y_test, iterations, rate, print)?;
    Ok(object(&[
        ("costs", to_js(&found.costs)?),
        ("Y_prediction_train", floats(&found.y_prediction_train)),
        ("Y_prediction_test", floats(&found.y_prediction_test)),
        ("w", floats(&found.w)),
        ("b", found.b.into()),
        ("learning_rate", found.learning_rate.into()),
        ("num_iterations", found.num_iterations.into()),
    ]))
}
