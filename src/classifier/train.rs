//! From labelled examples to a model and its report.

use super::calibration::Calibration;
use super::candidate::Candidate;
use super::confidence::{Coverage, Guess};
use super::error::ClassifierError;
use super::examples::Examples;
use super::folds::Folds;
use super::head::Head;
use super::labels::{LabelSource, Labelling, Labels};
use super::model::{Model, best_class};
use super::report::{Report, can_judge};
use super::validation::{ROUGH, Validation};

/// In logits. It leaves probabilities well within 1e-3 of the optimum's.
const EXACT: f32 = 1.5e-4;

impl Examples {
    /// Chooses among the features, fits the model and judges it.
    pub fn train(&self, labelling: &Labelling) -> Result<(Model, Report), ClassifierError> {
        if let Some(wrong) = labelling.accuracy.filter(|&share| !(share > 0.0 && share < 1.0)) {
            return Err(ClassifierError::WrongAccuracy(wrong));
        }
        let labels = &Labels::new(self, labelling)?;
        let folds = &Folds::new(self, labels);
        let (mut validation, room_to_improve) = self.best_validation(labels, folds);
        let start = validation.start.take();
        let candidate = &validation.candidate;

        let calibration = if can_judge(labels.groups.iter().filter(|groups| groups.len() > 1)) {
            Calibration::fit(
                &validation.logits,
                labels,
                &labels.balanced(|row| validation.is_evidence(row)),
            )
        } else {
            Calibration::default()
        };
        // A fit's rounding errors go with the way it has come, so the last one starts from close by.
        let close = candidate.problem(|_| true).fit(start, ROUGH).into_start();
        let head = Head::fit(candidate, calibration, Some(close), EXACT);

        let probabilities = head.calibration.probabilities(&validation.logits, labels);
        let guesses = (0..self.training).filter(|&row| validation.is_evidence(row)).map(|row| {
            let best = best_class(probabilities.column(row));
            Guess {
                probability: probabilities[[best, row]],
                is_right: best == labels.training[row],
            }
        });
        let coverage = Coverage::of(guesses.collect(), labels.classes(), labelling.accuracy);
        let report = Report::new(&validation, &probabilities, &head, coverage, room_to_improve);
        Ok((head.into_model(candidate, &labelling.classes, coverage.threshold), report))
    }

    /// A model in a fraction of the time, to answer with while [`Self::train`] runs: one rough fit.
    pub fn draft(&self, labelling: &Labelling) -> Result<Model, ClassifierError> {
        let labels = &Labels::new(self, labelling)?;
        let candidate = &Candidate::new(self, labels, &Folds::new(self, labels), self.kinds.len());
        let threshold = Coverage::of(Vec::new(), labels.classes(), labelling.accuracy).threshold;
        let head = Head::fit(candidate, Calibration::default(), None, ROUGH);
        Ok(head.into_model(candidate, &labelling.classes, threshold))
    }

    /// Starts from the first kind of features. If that leaves room to improve, which is told too, it
    /// adds each further kind that clearly helps.
    fn best_validation<'a>(
        &'a self,
        labels: &'a Labels,
        folds: &'a Folds,
    ) -> (Validation<'a>, bool) {
        let validate = |kinds| Validation::of(Candidate::new(self, labels, folds, kinds), folds);
        // Photos that were picked for being hard are no fair test of features, and a pile's first
        // few answers would make the choice a toss-up. The parts are weighed all the same.
        if labels.of_row.iter().any(|label| label.source == LabelSource::Asked) {
            return (validate(self.kinds.len()), true);
        }
        let mut best = validate(1);
        let leaves_room = best.leaves_room();
        for other in (2..=self.kinds.len()).filter(|_| leaves_room).map(validate) {
            if other.is_clearly_better_than(&best) {
                best = other;
            }
        }
        (best, leaves_room)
    }
}
