//! The labels, checked, and the classes that they make.

use ndarray::Array1;

use super::error::ClassifierError;
use super::examples::Examples;
use super::shots::{Shot, shots};

/// The most classes.
pub const MOST_CLASSES: usize = 250;

/// Classes are numbered here in the order of their first rows, so that the caller's numbering
/// cannot change even a rounding error.
pub struct Labels {
    /// The class of each training row.
    pub training: Vec<usize>,
    /// Each class's held-out rows.
    pub held_out: Vec<Vec<usize>>,
    /// Each class's training rows, in shots.
    pub shots: Vec<Vec<Shot>>,
    /// The caller's number for each class.
    pub given: Vec<usize>,
}

impl Labels {
    pub fn new(examples: &Examples, labels: &[usize]) -> Result<Self, ClassifierError> {
        let photos = examples.photos.len();
        if labels.len() != photos {
            return Err(ClassifierError::WrongLabelCount { photos, labels: labels.len() });
        }
        let classes = labels.iter().max().map_or(0, |last| last.saturating_add(1));
        if classes > MOST_CLASSES {
            return Err(ClassifierError::TooManyClasses { limit: MOST_CLASSES, found: classes });
        }
        if classes < 2 {
            return Err(ClassifierError::TooFewClasses { found: classes });
        }
        let mut members = vec![Vec::new(); classes];
        let mut held_out = members.clone();
        for (row, &photo) in examples.photos.iter().enumerate() {
            let side = if row < examples.training { &mut members } else { &mut held_out };
            side[labels[photo]].push(row);
        }
        if let Some(class) = members.iter().position(Vec::is_empty) {
            return Err(ClassifierError::EmptyClass { class });
        }
        let mut given = Vec::from_iter(0..classes);
        given.sort_by_key(|&class| members[class][0]);
        let mut training = vec![0; examples.training];
        for (class, &label) in given.iter().enumerate() {
            members[label].iter().for_each(|&row| training[row] = class);
        }
        Ok(Self {
            training,
            held_out: given.iter().map(|&label| held_out[label].clone()).collect(),
            shots: given.iter().map(|&label| shots(examples, &members[label])).collect(),
            given,
        })
    }

    pub fn classes(&self) -> usize {
        self.given.len()
    }

    /// Our number for each of the caller's classes.
    pub fn in_given_order(&self) -> Vec<usize> {
        let mut classes = Vec::from_iter(0..self.classes());
        classes.sort_by_key(|&class| self.given[class]);
        classes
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
