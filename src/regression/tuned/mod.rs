//! The tuned descent: the same steps as [`optimize`](super::optimize), resumable and fast.

mod direct;
mod gram;
mod settings;

use std::sync::OnceLock;

pub use settings::{Form, Settings};

use super::course::{COST_INTERVAL, descend};
use super::error::{RegressionError, check_run};
use super::evaluation::{Evaluation, SetEvaluation};
use crate::dataset::{Dataset, Examples};
use crate::kernels::descent as kernels;

/// A way of holding w and stepping it.
trait Descent: std::fmt::Debug + Send + Sync {
    /// Takes one step and returns Σ(a − y). `train_scores` receives z from before the step.
    fn step(&mut self, b: f64, step: &Step, train_scores: Option<&mut [f64]>) -> f64;
    fn test_scores(&self, test: &Examples, b: f64) -> Vec<f64>;
    fn weights(&self) -> Vec<f64>;
    fn reset(&mut self);
}

/// The update, which is the same for w and for α.
struct Step {
    rate_per_example: f64,
    l2: f64,
}

impl Step {
    fn apply(&self, parameters: &mut [f64], summed_gradients: &[f64]) {
        for (parameter, gradient) in parameters.iter_mut().zip(summed_gradients) {
            let penalised = (gradient + self.l2 * *parameter).clamp(f64::MIN, f64::MAX);
            *parameter = descend(*parameter, self.rate_per_example, penalised);
        }
    }
}

/// The cost at every iteration so far, each from before that iteration's update.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct History {
    pub train: Vec<f64>,
    pub test: Vec<f64>,
}

impl History {
    /// The iteration with the lowest test cost: the best place to stop.
    pub fn best_stop(&self) -> Option<usize> {
        (0..self.test.len()).min_by(|&a, &b| self.test[a].total_cmp(&self.test[b]))
    }
}

/// Gradient descent that can stop and go on. Any split into chunks gives the same result.
///
/// ```
/// use whisker_classifier::lesson::Dataset;
/// use whisker_classifier::regression::{Settings, Trainer};
///
/// let data = Dataset::drawn(60, 20, 32, 1)?;
/// let mut trainer = Trainer::new(&data, Settings::default())?;
/// trainer.train(500)?;
/// trainer.train(1500)?;
/// assert_eq!(trainer.costs().len(), 20);
/// assert!(trainer.evaluate().train.accuracy > 90.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Trainer {
    data: Dataset,
    train: Examples,
    settings: Settings,
    form: Form,
    descent: Box<dyn Descent>,
    /// The Gram form has to work w out, so it is kept until the next step.
    w: OnceLock<Vec<f64>>,
    b: f64,
    iteration: usize,
    costs: Vec<f64>,
    history: History,
}

impl Trainer {
    /// Starts from w = 0 and b = 0, in the form that is cheaper for the planned iterations.
    pub fn new(data: &Dataset, settings: Settings) -> Result<Self, RegressionError> {
        let (train, form) = settings.plan(data)?;
        let descent: Box<dyn Descent> = match form {
            Form::Gram => Box::new(gram::GramDescent::new(train.clone())),
            Form::Direct => Box::new(direct::DirectDescent::new(train.clone())),
        };
        let (costs, history) = Default::default();
        Ok(Self {
            data: data.clone(),
            train,
            settings,
            form,
            descent,
            w: OnceLock::new(),
            b: 0.0,
            iteration: 0,
            costs,
            history,
        })
    }

    /// Becomes what [`Self::new`] would give, but keeps K where the new settings can use it.
    pub fn restart(&mut self, settings: Settings) -> Result<(), RegressionError> {
        let (train, form) = settings.plan(&self.data)?;
        if form != self.form || train.count() != self.train.count() {
            *self = Self::new(&self.data, settings)?;
            return Ok(());
        }
        self.descent.reset();
        self.settings = settings;
        (self.w, self.b, self.iteration, self.costs, self.history) = Default::default();
        Ok(())
    }

    /// Takes `iterations` more steps.
    pub fn train(&mut self, iterations: usize) -> Result<(), RegressionError> {
        let rate = self.settings.learning_rate;
        check_run(self.iteration.saturating_add(iterations), rate)?;
        self.train_at_rates(iterations, rate, rate);
        Ok(())
    }

    /// The rates may differ, or be negative, which is how the lesson replays a student's slips.
    pub(crate) fn train_at_rates(&mut self, iterations: usize, w_rate: f64, b_rate: f64) {
        let count = self.train.count();
        let step = Step { rate_per_example: w_rate / count as f64, l2: self.settings.l2 };
        let mut scores = vec![0.0; count];
        for _ in 0..iterations {
            self.iterate(&step, b_rate / count as f64, &mut scores);
        }
    }

    // A browser swaps in its optimised code only between calls, so this must stay a call.
    #[inline(never)]
    fn iterate(&mut self, step: &Step, b_rate_per_example: f64, scores: &mut [f64]) {
        if self.settings.records_tests() {
            let test = self.data.test();
            let z = self.descent.test_scores(test, self.b);
            self.history.test.push(kernels::mean_loss(&z, test.targets()));
        }
        let on_interval = self.iteration.is_multiple_of(COST_INTERVAL);
        let needs_cost = on_interval || self.settings.history;
        let dz_sum = self.descent.step(self.b, step, needs_cost.then_some(scores));
        if needs_cost {
            let cost = kernels::mean_loss(scores, self.train.targets());
            self.costs.extend(on_interval.then_some(cost));
            self.history.train.extend(self.settings.history.then_some(cost));
        }
        self.b = descend(self.b, b_rate_per_example, dz_sum);
        self.w.take();
        self.iteration += 1;
    }

    /// The number of steps taken.
    pub fn iteration(&self) -> usize {
        self.iteration
    }

    pub fn form(&self) -> Form {
        self.form
    }

    /// The cost at iterations 0, 100, … so far.
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// Empty unless [`Settings::history`] is set.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// w and b as they are now.
    pub fn parameters(&self) -> (Vec<f64>, f64) {
        (self.w.get_or_init(|| self.descent.weights()).clone(), self.b)
    }

    /// How the model does now, on the examples it trains on and on the test set.
    pub fn evaluate(&self) -> Evaluation {
        let (w, b) = self.parameters();
        let [train, test] = [&self.train, self.data.test()].map(|examples| {
            SetEvaluation::new(&kernels::scores(examples, &w, b), examples.labels())
        });
        Evaluation { train, test }
    }
}
