//! The labels that the model disagrees with.

use ndarray::Array2;
use serde::Serialize;

use super::can_judge;
use crate::classifier::model::best_class;
use crate::classifier::validation::Validation;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Doubt {
    pub photo: usize,
    /// The likeliest class other than the photo's label.
    pub suggestion: usize,
    /// The probability of the suggestion.
    pub probability: f32,
    /// The label's probability less the suggestion's. Below zero, the model disagrees.
    pub margin: f32,
}

/// Ranks the tested rows, whoever labelled them, by how much likelier another class is.
pub fn ranked(validation: &Validation, probabilities: &Array2<f32>) -> Vec<Doubt> {
    let (examples, labels) = (validation.candidate.examples, validation.candidate.labels);
    if !can_judge(labels.groups.iter().filter(|groups| groups.len() > 1)) {
        return Vec::new();
    }
    let doubt = |row: usize| {
        let mut others = probabilities.column(row).to_owned();
        let own = std::mem::replace(&mut others[labels.training[row]], -1.0);
        let rival = best_class(others.view());
        let (photo, suggestion) = (examples.photos[row], labels.given[rival]);
        Doubt { photo, suggestion, probability: others[rival], margin: own - others[rival] }
    };
    let tested = (0..examples.training).filter(|&row| validation.folds.is_tested(row));
    let mut doubts = Vec::from_iter(tested.map(doubt));
    doubts.sort_by(|a, b| a.margin.total_cmp(&b.margin));
    doubts
}
