//! The labels, checked, and the classes that they make.

use std::collections::BTreeMap;

use ndarray::Array1;
use serde::Deserialize;

use super::error::ClassifierError;
use super::examples::{Examples, inverted, sorted_by};

/// The most classes.
pub const MOST_CLASSES: usize = 250;

/// Where a label came from, which decides what it can be evidence of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum LabelSource {
    /// It came with the photo, or a person set it unasked.
    #[default]
    Given,
    /// A person answered for a photo that was picked for being typical or hard.
    Asked,
    /// A person answered for a photo that was picked at random.
    Random,
    /// It is a model's own guess, which a person accepted.
    Accepted,
}

/// One photo's label.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Label {
    /// Its place among the class names.
    pub class: usize,
    #[serde(default)]
    pub source: LabelSource,
    /// A held-out photo counts in the test even if it looks like a copy of a training photo.
    #[serde(default)]
    pub kept_in_test: bool,
}

/// What a model is to learn from its [`Examples`].
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Labelling {
    /// The class names.
    pub classes: Vec<String>,
    /// One for each photo, in the order in which the photos were given.
    pub labels: Vec<Label>,
    /// The share of its sure answers, from 0 to 1, that the model is asked to get right.
    #[serde(default)]
    pub accuracy: Option<f32>,
}

/// The rows that one near-duplicate group has in one class.
pub type Group = Vec<usize>;

/// Classes are numbered here in the order of their first rows, so that the caller's numbering
/// cannot change even a rounding error.
pub struct Labels {
    /// The class of each training row.
    pub training: Vec<usize>,
    /// Each class's training rows, in near-duplicate groups.
    pub groups: Vec<Vec<Group>>,
    /// The caller's number for each class.
    pub given: Vec<usize>,
    /// The caller's label for each row.
    pub of_row: Vec<Label>,
}

impl Labels {
    pub fn new(examples: &Examples, labelling: &Labelling) -> Result<Self, ClassifierError> {
        let (photos, labels) = (examples.photos.len(), labelling.labels.len());
        if labels != photos {
            return Err(ClassifierError::WrongLabelCount { photos, labels });
        }
        let classes = labelling.classes.len();
        if classes > MOST_CLASSES {
            return Err(ClassifierError::TooManyClasses { limit: MOST_CLASSES, found: classes });
        }
        if classes < 2 {
            return Err(ClassifierError::TooFewClasses { found: classes });
        }
        let of_row = Vec::from_iter(examples.photos.iter().map(|&photo| labelling.labels[photo]));
        let mut members = vec![Vec::new(); classes];
        for (row, &Label { class, .. }) in of_row.iter().enumerate() {
            let rows =
                members.get_mut(class).ok_or(ClassifierError::UnknownClass { class, classes })?;
            rows.extend((row < examples.training).then_some(row));
        }
        if let Some(class) = members.iter().position(Vec::is_empty) {
            return Err(ClassifierError::EmptyClass(labelling.classes[class].clone()));
        }
        let given = sorted_by(classes, |class| members[class][0]);
        let ours = inverted(&given);
        Ok(Self {
            training: of_row[..examples.training].iter().map(|label| ours[label.class]).collect(),
            groups: given.iter().map(|&class| in_groups(examples, &members[class])).collect(),
            given,
            of_row,
        })
    }

    pub fn classes(&self) -> usize {
        self.given.len()
    }

    /// Our number for each of the caller's classes.
    pub fn in_given_order(&self) -> Vec<usize> {
        inverted(&self.given)
    }

    /// Weights for the chosen training rows that give every class the same total, and average 1.
    pub fn balanced(&self, chosen: impl Fn(usize) -> bool) -> Array1<f32> {
        let mut sizes = vec![0_usize; self.classes()];
        let rows = || self.training.iter().enumerate();
        rows().filter(|&(row, _)| chosen(row)).for_each(|(_, &class)| sizes[class] += 1);
        let present = sizes.iter().filter(|&&size| size > 0).count();
        let share = sizes.iter().sum::<usize>() as f32 / present as f32;
        let weight = |(row, &class): (usize, &usize)| {
            if chosen(row) { share / sizes[class] as f32 } else { 0.0 }
        };
        rows().map(weight).collect()
    }
}

/// Splits rows by their near-duplicate group.
pub fn in_groups(examples: &Examples, rows: &[usize]) -> Vec<Group> {
    let mut groups = BTreeMap::<usize, Group>::new();
    rows.iter().for_each(|&row| groups.entry(examples.group[row]).or_default().push(row));
    groups.into_values().collect()
}
