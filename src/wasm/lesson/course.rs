//! The course's functions, under the course's names.

use ndarray::Axis;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::matrices::{Matrix, Vector, matrix, vector};
use super::values::{Floats, Parameters, floats, typed, whole};
use crate::dataset::error::within_limit;
use crate::regression::{self, Settings};
use crate::wasm::convert::JsResult;

const MAX_WEIGHTS: u64 = 1 << 26;

/// Rust has no overloads to generate these from.
#[wasm_bindgen(typescript_custom_section)]
const SIGMOID: &str = r#"
/** 1 / (1 + e^−z) */
export function sigmoid(z: number): number;
export function sigmoid(z: Vector): Float64Array;
"#;

#[derive(Serialize, Tsify)]
pub struct Gradients {
    dw: Floats,
    db: f64,
    cost: f64,
}

#[derive(Serialize, Tsify)]
pub struct Optimized {
    w: Floats,
    b: f64,
    dw: Floats,
    db: f64,
    costs: Vec<f64>,
}

#[derive(Serialize, Tsify)]
pub struct Model {
    costs: Vec<f64>,
    #[serde(rename = "Y_prediction_train")]
    y_prediction_train: Floats,
    #[serde(rename = "Y_prediction_test")]
    y_prediction_test: Floats,
    w: Floats,
    b: f64,
    learning_rate: f64,
    num_iterations: usize,
}

fn run_or_default(iterations: Option<f64>, learning_rate: Option<f64>) -> JsResult<(usize, f64)> {
    let default = Settings::default();
    let iterations = iterations.map_or(Ok(default.iterations), |n| whole("num_iterations", n))?;
    Ok((iterations, learning_rate.unwrap_or(default.learning_rate)))
}

#[wasm_bindgen(skip_typescript)]
pub fn sigmoid(z: Ts<Vector>) -> JsResult<JsValue> {
    Ok(match z.js_value().as_f64() {
        Some(z) => regression::sigmoid(z).into(),
        None => floats(&vector("z", z)?.mapv(regression::sigmoid)).0.into(),
    })
}

/// w = 0, b = 0
#[wasm_bindgen]
pub fn initialize_with_zeros(dim: f64) -> JsResult<Ts<Parameters>> {
    let dim = whole("dim", dim)?;
    within_limit("dim", dim as u64, MAX_WEIGHTS)?;
    let (w, b) = regression::initialize_with_zeros(dim);
    typed(&Parameters { w: floats(&w), b })
}

/// The cost, and its gradients with respect to w and b.
#[wasm_bindgen]
pub fn propagate(w: Ts<Vector>, b: f64, x: Ts<Matrix>, y: Ts<Vector>) -> JsResult<Ts<Gradients>> {
    let found = regression::propagate(&vector("w", w)?, b, &matrix("X", x)?, &vector("Y", y)?)?;
    typed(&Gradients { dw: floats(&found.dw), db: found.db, cost: found.cost })
}

/// Gradient descent from w and b: 2,000 iterations at 0.005 by default.
#[wasm_bindgen]
pub fn optimize(
    w: Ts<Vector>,
    b: f64,
    x: Ts<Matrix>,
    y: Ts<Vector>,
    num_iterations: Option<f64>,
    learning_rate: Option<f64>,
    print_cost: Option<bool>,
) -> JsResult<Ts<Optimized>> {
    let (iterations, rate) = run_or_default(num_iterations, learning_rate)?;
    let (w, x, y) = (vector("w", w)?, matrix("X", x)?, vector("Y", y)?);
    let regression::Optimized { w, b, gradients, costs } =
        regression::optimize(&w, b, &x, &y, iterations, rate, print_cost == Some(true))?;
    typed(&Optimized { w: floats(&w), b, dw: floats(&gradients.dw), db: gradients.db, costs })
}

/// For each column of X: 1 where A > 0.5, else 0.
#[wasm_bindgen]
pub fn predict(w: Ts<Vector>, b: f64, x: Ts<Matrix>) -> JsResult<Vec<f64>> {
    Ok(regression::predict(&vector("w", w)?, b, &matrix("X", x)?)?.to_vec())
}

/// σ(wᵀx + b) for one example.
#[wasm_bindgen]
pub fn probability(w: Ts<Vector>, b: f64, x: Ts<Vector>) -> JsResult<f64> {
    let column = vector("x", x)?.insert_axis(Axis(1));
    Ok(regression::probabilities(&vector("w", w)?, b, &column)?[0])
}

/// All of it, readably. `Trainer` gives the same result far sooner.
#[wasm_bindgen]
pub fn model(
    x_train: Ts<Matrix>,
    y_train: Ts<Vector>,
    x_test: Ts<Matrix>,
    y_test: Ts<Vector>,
    num_iterations: Option<f64>,
    learning_rate: Option<f64>,
    print_cost: Option<bool>,
) -> JsResult<Ts<Model>> {
    let (iterations, rate) = run_or_default(num_iterations, learning_rate)?;
    let (x_train, y_train) = (matrix("X_train", x_train)?, vector("Y_train", y_train)?);
    let (x_test, y_test) = (matrix("X_test", x_test)?, vector("Y_test", y_test)?);
    let print = print_cost == Some(true);
    let found = regression::model(&x_train, &y_train, &x_test, &y_test, iterations, rate, print)?;
    typed(&Model {
        y_prediction_train: floats(&found.y_prediction_train),
        y_prediction_test: floats(&found.y_prediction_test),
        w: floats(&found.w),
        b: found.b,
        costs: found.costs,
        learning_rate: found.learning_rate,
        num_iterations: found.num_iterations,
    })
}
