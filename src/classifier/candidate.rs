//! One choice of features for a project, ready to be fitted on any of its training photos.

use ndarray::Array2;

use super::examples::Examples;
use super::folds::Folds;
use super::labels::Labels;
use super::parts::ScaledPart;
use super::weighing::gains;
use crate::features::FeatureKind;
use crate::regression::softmax::{Form, Loss, Problem};

/// The L2 penalty λ and the whitening penalty μ. Their ratio decides the ranking, and calibration
/// undoes their size, so one pair suits every project.
const L2_PENALTY: f32 = 0.02;
pub const WHITENING: f32 = 0.1;
/// Past this many photos λ grows with them, as μ's term does, which keeps the descent short.
const LARGE_PROJECT: f32 = 2_000.0;

pub struct Candidate<'a> {
    pub examples: &'a Examples,
    pub labels: &'a Labels,
    pub kinds: &'a [FeatureKind],
    /// The parts of those kinds.
    pub parts: &'a [ScaledPart],
    pub gains: Vec<f32>,
    pub form: Form<'a>,
}

impl<'a> Candidate<'a> {
    /// Takes the first `kinds` kinds of the examples' features, and weighs their parts.
    pub fn new(examples: &'a Examples, labels: &'a Labels, folds: &Folds, kinds: usize) -> Self {
        let kinds = &examples.kinds[..kinds];
        let parts = &examples.parts[..kinds.iter().map(|kind| kind.parts().len()).sum()];
        let gains = gains(parts, labels);
        let blocks = parts.iter().map(|part| &part.training).zip(gains.clone());
        let form = Form::new(blocks.collect(), &labels.training, &folds.rows());
        Self { examples, labels, kinds, parts, gains, form }
    }

    pub fn l2_penalty(&self) -> f32 {
        L2_PENALTY * (self.examples.training as f32 / LARGE_PROJECT).max(1.0)
    }

    /// The regression on the chosen rows, with every class equally important. Each class needs one.
    pub fn problem(&self, chosen: impl Fn(usize) -> bool) -> Problem<'_, 'a> {
        let loss = Loss {
            labels: &self.labels.training,
            classes: self.labels.classes(),
            sample_weights: self.labels.balanced(chosen),
            whitening: WHITENING,
        };
        Problem { form: &self.form, loss, l2_penalty: self.l2_penalty() }
    }

    /// How far the own class's logit in a training row is above every other. Below 0 is a mistake.
    pub fn margin(&self, logits: &Array2<f32>, row: usize) -> f32 {
        let (own, logits) = (self.labels.training[row], logits.column(row));
        let others = logits.indexed_iter().filter(|&(class, _)| class != own);
        logits[own] - others.fold(f32::MIN, |highest, (_, &logit)| highest.max(logit))
    }
}
