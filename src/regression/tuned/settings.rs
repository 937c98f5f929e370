use crate::dataset::{Dataset, Examples, Values};
use crate::regression::error::{RegressionError, check_run, in_range};

/// Above this many examples, the Gram form's matrices would pass 400 MB.
const MAX_GRAM_EXAMPLES: usize = 8192;

/// Two ways to take the same steps.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(all(target_arch = "wasm32", feature = "trainer"), derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// m² work a step, after m²·n once. Best with few examples or many iterations.
    Gram,
    /// m·n work a step.
    Direct,
}

/// What a [`Trainer`](super::Trainer) is asked to do. The default is the course's reference run.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(all(target_arch = "wasm32", feature = "trainer"), derive(tsify::Tsify))]
#[cfg_attr(all(target_arch = "wasm32", feature = "trainer"), tsify(rename = "TrainerSettings"))]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// 0.005 by default.
    pub learning_rate: f64,
    /// The planned number, 2,000 by default. It only chooses the form: training may stop sooner
    /// or go on longer.
    pub iterations: usize,
    /// λ in dw = X(A − Y)ᵀ/m + (λ/m)·w. It leaves b alone. Reported costs leave the penalty out,
    /// so that runs of any strength compare with each other and with the test cost.
    pub l2: f64,
    /// Train on only the first so many examples.
    pub train_count: Option<usize>,
    /// Record the training and test cost at every iteration.
    pub history: bool,
    /// Turn it off to leave the test cost out of that record, which is quicker.
    pub test_history: bool,
    /// Use this form and not the cheaper one.
    pub form: Option<Form>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            learning_rate: 0.005,
            iterations: 2000,
            l2: 0.0,
            train_count: None,
            history: false,
            test_history: true,
            form: None,
        }
    }
}

impl Settings {
    pub(super) fn records_tests(&self) -> bool {
        self.history && self.test_history
    }

    /// Checks the settings, and gives the examples to train on and the form to use.
    pub(super) fn plan(&self, data: &Dataset) -> Result<(Examples, Form), RegressionError> {
        check_run(self.iterations, self.learning_rate)?;
        if !(self.l2 >= 0.0 && self.l2.is_finite()) {
            return Err(RegressionError::BadL2(self.l2));
        }
        let available = data.train().count();
        let count = self.train_count.unwrap_or(available);
        let train =
            data.train().first(in_range("The number of training examples", count, 1, available)?);
        let kept_tests = if self.records_tests() { data.test().count() } else { 0 };
        let fits =
            count.saturating_mul(count.saturating_add(kept_tests)) <= MAX_GRAM_EXAMPLES.pow(2);
        let form = self.form.unwrap_or(if fits { self.cheaper_form(&train) } else { Form::Direct });
        if form == Form::Gram {
            in_range("The number of examples in the Gram form", count, 1, MAX_GRAM_EXAMPLES)?;
        }
        Ok((train, form))
    }

    fn cheaper_form(&self, train: &Examples) -> Form {
        // Rough processor cycles for each value: of K's half, of a Gram step, of a direct step.
        let (product, gram_step, direct_step) = match train.values() {
            Values::Pixels(_) => (0.08, 0.35, 0.6),
            Values::Features(_) => (0.3, 0.35, 1.5),
        };
        let [m, n, steps] = [train.count(), train.width(), self.iterations].map(|size| size as f64);
        // After the first few steps, recycling spares most products at any rate that converges.
        let steps = steps.min(40.0 + steps / 4.0);
        let gram = m * m * (n / 2.0 * product + steps * gram_step);
        if gram < steps * m * n * direct_step { Form::Gram } else { Form::Direct }
    }
}
