//! The small checks of the course's own notebook, and what the functions refuse.

use ndarray::{Array1, Array2, array};
use whisker_classifier::lesson::DataError;
use whisker_classifier::regression::*;

use crate::common::{assert_close, everywhere};

fn example() -> (Array1<f64>, f64, Array2<f64>, Array1<f64>) {
    (array![1.0, 2.0], 1.5, array![[1.0, -2.0, -1.0], [3.0, 0.5, -3.2]], array![1.0, 1.0, 0.0])
}

#[everywhere]
fn sigmoid_and_zeros() {
    assert_close(&[sigmoid(0.0), sigmoid(2.0)], &[0.5, 0.88079708], 1e-8);
    assert_eq!([sigmoid(-1e4), sigmoid(1e4)], [0.0, 1.0]);
    assert_eq!(initialize_with_zeros(2), (array![0.0, 0.0], 0.0));
}

#[everywhere]
fn propagate_gives_the_notebooks_gradients() {
    let (w, b, x, y) = example();
    let Gradients { dw, db, cost } = propagate(&w, b, &x, &y).unwrap();
    assert_close(&dw, &[0.25071532, -0.06604096], 1e-8);
    assert_close(&[db, cost], &[-0.12500404500439652, 0.15900537707692405], 1e-14);
}

#[everywhere]
fn optimize_gives_the_notebooks_parameters() {
    let (w, b, x, y) = example();
    let found = optimize(&w, b, &x, &y, 100, 0.009, true).unwrap();
    assert_close(&found.w, &[0.80956046, 2.0508202], 1e-8);
    assert_close(&[found.b], &[1.5948713189708588], 1e-13);
    assert_close(&found.costs, &[0.15900537707692405], 1e-14);
}

#[everywhere]
fn predict_gives_the_notebooks_labels_and_zero_at_one_half() {
    let x = array![[1.0, -1.1, -3.2], [1.2, 2.0, 0.1]];
    assert_eq!(predict(&array![0.1124579, 0.23106775], -0.3, &x).unwrap(), array![1.0, 1.0, 0.0]);
    assert_eq!(predict(&array![0.0, 0.0], 0.0, &x).unwrap(), array![0.0, 0.0, 0.0]);
}

#[everywhere]
fn costs_stay_finite_at_any_rate() {
    let (w, b, x, y) = example();
    for rate in [0.5, 1e6, 1e300, f64::MAX] {
        let found = optimize(&w, b, &(&x * 100.0), &(1.0 - &y), 301, rate, false).unwrap();
        assert!(found.costs.iter().all(|cost| cost.is_finite()), "{rate}: {:?}", found.costs);
    }
}

#[everywhere]
fn errors_state_the_numbers() {
    let (w, b, x, y) = example();
    let message = |result: Result<Gradients, RegressionError>| result.unwrap_err().to_string();
    assert!(message(propagate(&array![1.0], b, &x, &y)).contains("expected 1, found 2"));
    assert!(message(propagate(&w, b, &x, &array![1.0])).contains("expected 3, found 1"));
    assert!(message(propagate(&w, b, &x, &array![0.0, 2.0, 1.0])).contains("example 1 is 2"));
    assert!(message(propagate(&w, f64::NAN, &x, &y)).contains("NaN"));
    assert_eq!(
        propagate(&w, b, &Array2::zeros((2, 0)), &array![]),
        Err(DataError::EmptySet { examples: 0, width: 2 }.into())
    );
    for rate in [0.0, -0.1, f64::NAN, f64::INFINITY] {
        let error = optimize(&w, b, &x, &y, 1, rate, false).unwrap_err();
        assert!(matches!(error, RegressionError::BadLearningRate(_)));
        assert!(error.to_string().contains(&rate.to_string()));
    }
    assert!(model(&x, &y, &Array2::zeros((5, 3)), &y, 1, 0.1, false).is_err());
}
