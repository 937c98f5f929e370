//! From labelled examples to a model and its report.

use ndarray::{Array1, Array2, Axis};

use super::error::ClassifierError;
use super::examples::Examples;
use super::labels::Labels;
use super::model::{Classifier, best_class};
use super::report::{Report, Score, can_judge, doubts, score};
use super::search::{ROUGH, Search, Settings, folds, problem};
use super::shots::{shots, without_twins};
use super::unsure::{Rule, rule};
use crate::kernels::linear::product;
use crate::regression::softmax::{Form, Start, softmax};

/// In logits. It leaves probabilities well within 1e-3 of the optimum's.
const EXACT: f32 = 5e-5;

/// A calibrated head on the stored rows.
struct Head {
    weights: Array2<f32>,
    bias: Array1<f32>,
}

impl Examples {
    /// Chooses the settings, fits the model and judges it. `labels` has each photo's class, counted
    /// from 0, in the order in which the photos were given.
    pub fn train(&self, labels: &[usize]) -> Result<(Classifier, Report), ClassifierError> {
        let labels = &Labels::new(self, labels)?;
        let folds = &folds(labels);
        let search = Search { examples: self, labels, folds };
        let enough = can_judge(labels.shots.iter().filter(|shots| shots.len() > 1));
        let (trial, form) = if enough { search.best() } else { search.usual() };
        let settings = trial.settings;
        // A fit's rounding errors go with the way it has come, so the last one starts from close by.
        let start = trial.models.into_iter().next();
        let close = problem(&form, labels, settings, |_| true).fit(start, ROUGH).into_start();
        let head = Head::fit(&form, labels, settings, Some(close), EXACT);

        let probabilities = softmax(settings.calibration.apply(&trial.logits, labels));
        let guess = |row: usize| folds[row].map(|_| best_class(probabilities.column(row)));
        let doubted = (0..self.training).filter(|&row| enough && folds[row].is_some());
        let held_out = (self.photos.len() > self.training).then(|| self.test(&head, labels));
        let report = Report {
            settings,
            cross_validated: score(self, labels, &labels.shots, guess),
            held_out_twins: held_out.as_ref().map_or(0, |&(_, twins)| twins),
            held_out: held_out.map(|(score, _)| score),
            doubts: doubts(self, labels, &probabilities, doubted),
        };
        Ok((self.classifier(head, labels), report))
    }

    /// A model in a fraction of the time, to answer with while [`Self::train`] runs: one rough fit.
    /// It is quicker still from an `earlier` model of the same classes, with its report's settings.
    pub fn draft(
        &self,
        labels: &[usize],
        earlier: Option<(&Classifier, Settings)>,
    ) -> Result<Classifier, ClassifierError> {
        let labels = &Labels::new(self, labels)?;
        let shape = (labels.classes(), self.layout.raw_length());
        let earlier =
            earlier.filter(|(model, settings)| model.weights.dim() == shape && settings.suit(self));
        let settings = earlier.map_or_else(|| Settings::usual(self), |(_, settings)| settings);
        let form = self.form(settings.texture);
        let start = earlier
            .and_then(|(model, _)| self.head(model, labels).into_start(&form, labels, settings));
        Ok(self.classifier(Head::fit(&form, labels, settings, start, ROUGH), labels))
    }

    /// The score on the held-out photos, and how many of them were twins of training photos.
    fn test(&self, head: &Head, labels: &Labels) -> (Score, usize) {
        let logits = product(self.held_out_rows(), head.weights.t()) + &head.bias;
        let fresh = labels.held_out.iter().zip(&labels.shots);
        let fresh = fresh.map(|(rows, taught)| without_twins(self, rows, &taught.concat()));
        let shots = Vec::from_iter(fresh.map(|rows| shots(self, &rows)));
        let twins = logits.nrows() - shots.iter().flatten().map(Vec::len).sum::<usize>();
        let guess = |row: usize| Some(best_class(logits.row(row - self.training)));
        (score(self, labels, &shots, guess), twins)
    }

    /// Folds the scaling into the head, and puts its classes in the caller's order.
    fn classifier(&self, head: Head, labels: &Labels) -> Classifier {
        let order = labels.in_given_order();
        let stored = head.weights.select(Axis(0), &order) / &self.scaling.divisor;
        let bias = head.bias.select(Axis(0), &order) - stored.dot(&self.scaling.centre);
        let Rule { references, neighbours, threshold } = rule(self, labels);
        Classifier { weights: self.layout.unpool(stored), bias, references, neighbours, threshold }
    }

    /// The reverse of [`Self::classifier`].
    fn head(&self, model: &Classifier, labels: &Labels) -> Head {
        let mut stored = Array2::zeros((labels.classes(), self.rows.ncols()));
        for (mut row, &class) in stored.rows_mut().into_iter().zip(&labels.given) {
            row.assign(&self.layout.pool(&model.weights.row(class).to_vec()));
        }
        let bias = model.bias.select(Axis(0), &labels.given) + stored.dot(&self.scaling.centre);
        Head { weights: stored * &self.scaling.divisor, bias }
    }
}

impl Head {
    fn fit(
        form: &Form,
        labels: &Labels,
        settings: Settings,
        start: Option<Start>,
        tolerance: f32,
    ) -> Self {
        let model = problem(form, labels, settings, |_| true).fit(start, tolerance);
        let calibration = settings.calibration;
        Self {
            weights: form.weights(&model.coefficients) * calibration.sharpness,
            bias: model.bias * calibration.sharpness + calibration.offsets(labels),
        }
    }

    fn into_start(self, form: &Form, labels: &Labels, settings: Settings) -> Option<Start> {
        let calibration = settings.calibration;
        let bias = (self.bias - calibration.offsets(labels)) / calibration.sharpness;
        Some((form.coefficients(self.weights / calibration.sharpness)?, bias))
    }
}
