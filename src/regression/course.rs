//! The exercise as the course writes it. Examples are columns: X is (n, m), and Y has m labels.
//!
//! This is the version to read. [`Trainer`](super::Trainer) takes the same steps faster, and is
//! tested against it.

use ndarray::{Array1, Array2, Zip};

use super::error::{RegressionError, check_run};
use crate::dataset::error::{all_finite, check_set, same_size};

/// The cost is recorded at every iteration that is a multiple of this.
pub const COST_INTERVAL: usize = 100;

/// No sensible run comes near this, and below it wᵀx cannot overflow, whatever the learning rate.
const PARAMETER_LIMIT: f64 = 1e100;

/// The cost J, and how it changes with w and b.
#[derive(Debug, Clone, PartialEq)]
pub struct Gradients {
    pub dw: Array1<f64>,
    pub db: f64,
    pub cost: f64,
}

/// What [`optimize`] returns.
#[derive(Debug, Clone, PartialEq)]
pub struct Optimized {
    pub w: Array1<f64>,
    pub b: f64,
    /// From the last iteration, before its update.
    pub gradients: Gradients,
    pub costs: Vec<f64>,
}

/// What [`model`] returns.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    pub costs: Vec<f64>,
    pub y_prediction_train: Array1<f64>,
    pub y_prediction_test: Array1<f64>,
    pub w: Array1<f64>,
    pub b: f64,
    pub learning_rate: f64,
    pub num_iterations: usize,
}

/// σ(z) = 1 / (1 + e^−z)
///
/// ```
/// assert_eq!(whisker_classifier::regression::sigmoid(0.0), 0.5);
/// ```
pub fn sigmoid(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}

/// One example's loss, −y ln a − (1 − y) ln(1 − a), where a = σ(z).
///
/// Written in z it stays finite. Written in a it is ln 0 as soon as a rounds to 0 or 1.
pub fn loss(z: f64, y: f64) -> f64 {
    z.max(0.0) - y * z + (-z.abs()).exp().ln_1p()
}

/// θ ← θ − α·dθ
pub fn descend(parameter: f64, learning_rate: f64, gradient: f64) -> f64 {
    (parameter - learning_rate * gradient).clamp(-PARAMETER_LIMIT, PARAMETER_LIMIT)
}

/// w = 0, b = 0
pub fn initialize_with_zeros(dim: usize) -> (Array1<f64>, f64) {
    (Array1::zeros(dim), 0.0)
}

/// One pass forward for the cost, and one backward for its gradients.
///
/// ```
/// use ndarray::array;
/// use whisker_classifier::regression::propagate;
///
/// let x = array![[1.0, -2.0, -1.0], [3.0, 0.5, -3.2]];
/// let gradients = propagate(&array![1.0, 2.0], 1.5, &x, &array![1.0, 1.0, 0.0])?;
/// assert!((gradients.cost - 0.15900537707692405).abs() < 1e-12);
/// # Ok::<(), whisker_classifier::regression::RegressionError>(())
/// ```
pub fn propagate(
    w: &Array1<f64>,
    b: f64,
    x: &Array2<f64>,
    y: &Array1<f64>,
) -> Result<Gradients, RegressionError> {
    check_parameters(w, b, x)?;
    check_labels(x, y)?;
    Ok(forward_and_backward(w, b, x, y))
}

fn forward_and_backward(w: &Array1<f64>, b: f64, x: &Array2<f64>, y: &Array1<f64>) -> Gradients {
    let m = x.ncols() as f64;

    // A = σ(wᵀX + b), and J is the mean loss.
    let z = w.dot(x) + b;
    let a = z.mapv(sigmoid);
    let cost = Zip::from(&z).and(y).map_collect(|&z, &y| loss(z, y)).sum() / m;

    // dw = X(A − Y)ᵀ / m, and db = mean(A − Y).
    let dz = a - y;
    Gradients { dw: x.dot(&dz) / m, db: dz.sum() / m, cost }
}

/// Gradient descent from `w` and `b`. It records the cost at iterations 0, 100, …, before that
/// iteration's update, and with `print_cost` logs it too.
pub fn optimize(
    w: &Array1<f64>,
    mut b: f64,
    x: &Array2<f64>,
    y: &Array1<f64>,
    num_iterations: usize,
    learning_rate: f64,
    print_cost: bool,
) -> Result<Optimized, RegressionError> {
    check_run(num_iterations, learning_rate)?;
    let mut gradients = propagate(w, b, x, y)?;
    let (mut w, mut costs) = (w.clone(), Vec::new());

    for iteration in 0..num_iterations {
        if iteration > 0 {
            gradients = forward_and_backward(&w, b, x, y);
        }
        w.zip_mut_with(&gradients.dw, |w, &dw| *w = descend(*w, learning_rate, dw));
        b = descend(b, learning_rate, gradients.db);

        if iteration.is_multiple_of(COST_INTERVAL) {
            costs.push(gradients.cost);
            if print_cost {
                crate::log(&format!("Cost after iteration {iteration}: {:.6}", gradients.cost));
            }
        }
    }
    Ok(Optimized { w, b, gradients, costs })
}

/// 1 where A > 0.5, else 0.
pub fn predict(w: &Array1<f64>, b: f64, x: &Array2<f64>) -> Result<Array1<f64>, RegressionError> {
    Ok(probabilities(w, b, x)?.mapv(|a| decide(a).into()))
}

/// A = σ(wᵀX + b): for each example, the probability that its label is 1.
pub fn probabilities(
    w: &Array1<f64>,
    b: f64,
    x: &Array2<f64>,
) -> Result<Array1<f64>, RegressionError> {
    check_parameters(w, b, x)?;
    Ok((w.dot(x) + b).mapv(sigmoid))
}

/// The label that a probability stands for.
pub fn decide(a: f64) -> u8 {
    u8::from(a > 0.5)
}

/// All of it: start from zeros, descend on the training set, and predict both sets.
pub fn model(
    x_train: &Array2<f64>,
    y_train: &Array1<f64>,
    x_test: &Array2<f64>,
    y_test: &Array1<f64>,
    num_iterations: usize,
    learning_rate: f64,
    print_cost: bool,
) -> Result<Model, RegressionError> {
    let (w, b) = initialize_with_zeros(x_train.nrows());
    // A bad test set should fail now, not after the training.
    check_parameters(&w, b, x_test)?;
    check_labels(x_test, y_test)?;

    let Optimized { w, b, costs, .. } =
        optimize(&w, b, x_train, y_train, num_iterations, learning_rate, print_cost)?;
    let y_prediction_train = predict(&w, b, x_train)?;
    let y_prediction_test = predict(&w, b, x_test)?;
    Ok(Model { costs, y_prediction_train, y_prediction_test, w, b, learning_rate, num_iterations })
}

fn check_parameters(w: &Array1<f64>, b: f64, x: &Array2<f64>) -> Result<(), RegressionError> {
    same_size("Rows of X, one for each weight", w.len(), x.nrows())?;
    all_finite("w", w.iter().copied())?;
    all_finite("b", [b])?;
    Ok(all_finite("X", x.iter().copied())?)
}

fn check_labels(x: &Array2<f64>, y: &Array1<f64>) -> Result<(), RegressionError> {
    Ok(check_set(x.ncols(), x.nrows(), y.iter().copied())?)
}
