use serde::Serialize;

use super::course::{decide, loss, sigmoid};

#[derive(Debug, Clone, PartialEq)]
pub struct Evaluation {
    pub train: SetEvaluation,
    pub test: SetEvaluation,
}

/// What always giving the commoner label scores.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(all(target_arch = "wasm32", feature = "trainer"), derive(tsify::Tsify))]
pub struct Baseline {
    #[cfg_attr(all(target_arch = "wasm32", feature = "trainer"), tsify(type = "0 | 1"))]
    pub label: u8,
    pub accuracy: f64,
}

/// How a model does on one set. Accuracies are in percent.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(all(target_arch = "wasm32", feature = "trainer"), derive(tsify::Tsify))]
pub struct SetEvaluation {
    pub accuracy: f64,
    pub baseline: Baseline,
    pub cost: f64,
    /// For each example, the probability of label 1.
    pub probabilities: Vec<f64>,
    pub losses: Vec<f64>,
    /// The examples that it labels wrongly.
    pub mistakes: Vec<usize>,
}

impl SetEvaluation {
    pub(super) fn new(z: &[f64], labels: &[u8]) -> Self {
        let count = labels.len();
        let accuracy = |wrong: usize| (count - wrong) as f64 / count as f64 * 100.0;
        let probabilities: Vec<_> = z.iter().map(|&z| sigmoid(z)).collect();
        let losses: Vec<_> = z.iter().zip(labels).map(|(&z, &y)| loss(z, y.into())).collect();
        let mistakes: Vec<_> =
            (0..count).filter(|&index| decide(probabilities[index]) != labels[index]).collect();
        let ones = labels.iter().filter(|&&label| label == 1).count();
        let baseline = Baseline {
            label: u8::from(2 * ones > count),
            accuracy: accuracy(ones.min(count - ones)),
        };
        let cost = losses.iter().sum::<f64>() / count as f64;
        Self { accuracy: accuracy(mistakes.len()), baseline, cost, probabilities, losses, mistakes }
    }
}
