//! Cross-validation, and the search for the settings that do best in it.

use std::cmp::Reverse;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::calibration::Calibration;
use super::examples::Examples;
use super::labels::Labels;
use crate::regression::softmax::{Form, Problem, Start};

const FOLDS: usize = 5;
/// Strengths from weak to strong. The search starts at the second.
const STRENGTHS: [f32; 4] = [0.002, 0.02, 0.2, 2.0];
const TEXTURES: [f32; 2] = [0.5, 1.0];
/// Settings are compared on as few folds as hold this many photos.
const ENOUGH_TO_COMPARE: usize = 1_000;
/// Another strength must lower the summed log loss by this much, as Akaike's criterion asks of one
/// more parameter. With few photos, a smaller gain is chance.
const CLEAR_GAIN: f64 = 1.0;
/// In logits. Guesses and losses settle long before probabilities do.
pub const ROUGH: f32 = 0.02;

/// What cross-validation chooses.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The L2 penalty's λ, which is scikit-learn's 1/C.
    pub strength: f32,
    /// The length of the texture values beside that of the main ones.
    pub texture: f32,
    pub calibration: Calibration,
}

impl Settings {
    /// What serves until there are photos enough to choose.
    pub(super) fn usual(examples: &Examples) -> Self {
        let texture = if examples.layout.texture > 0 { TEXTURES[0] } else { 0.0 };
        Self { strength: STRENGTHS[1], texture, calibration: Calibration::default() }
    }

    /// Whether the search could have chosen these for such examples.
    pub(super) fn suit(self, examples: &Examples) -> bool {
        let textures = if examples.layout.texture > 0 { &TEXTURES[..] } else { &[0.0] };
        STRENGTHS.contains(&self.strength)
            && textures.contains(&self.texture)
            && self.calibration.is_usable()
    }
}

/// The fold of each training row. A shot is never split, and each class is spread evenly. A class
/// of one shot is in no fold: without it the model would not know the class at all.
pub fn folds(labels: &Labels) -> Vec<Option<usize>> {
    let mut folds = vec![None; labels.training.len()];
    let mut totals = [0; FOLDS];
    for class in labels.shots.iter().filter(|shots| shots.len() > 1) {
        let mut largest_first = Vec::from_iter(class);
        largest_first.sort_by_key(|shot| Reverse(shot.len()));
        let mut sizes = [0; FOLDS];
        for shot in largest_first {
            let fold = (0..FOLDS).min_by_key(|&fold| (sizes[fold], totals[fold])).unwrap_or(0);
            sizes[fold] += shot.len();
            totals[fold] += shot.len();
            shot.iter().for_each(|&row| folds[row] = Some(fold));
        }
    }
    folds
}

/// Settings, and how they did.
pub struct Trial {
    pub settings: Settings,
    /// Each row's logits from the model that did not train on it, before calibration.
    pub logits: Array2<f32>,
    /// The model without each fold.
    pub models: Vec<Start>,
    loss: f64,
}

pub struct Search<'a> {
    pub examples: &'a Examples,
    pub labels: &'a Labels,
    pub folds: &'a [Option<usize>],
}

impl<'a> Search<'a> {
    /// Weighs the texture, then walks along the strengths for as long as the loss falls.
    pub fn best(&self) -> (Trial, Form<'a>) {
        let compared = (ENOUGH_TO_COMPARE * FOLDS).div_ceil(self.folds.len()).min(FOLDS);
        let usual = Settings::usual(self.examples);
        let mut form = self.examples.form(usual.texture);
        let mut best = self.attempt(&form, usual, compared, &[]);
        if self.examples.layout.texture > 0 {
            let settings = Settings { texture: TEXTURES[1], ..usual };
            let other_form = self.examples.form(settings.texture);
            let other = self.attempt(&other_form, settings, compared, &best.models);
            if other.loss < best.loss {
                (best, form) = (other, other_form);
            }
        }
        for way in [&STRENGTHS[2..], &STRENGTHS[..1]] {
            for &strength in way {
                let settings = Settings { strength, ..best.settings };
                let other = self.attempt(&form, settings, compared, &best.models);
                if other.loss >= best.loss - CLEAR_GAIN {
                    break;
                }
                best = other;
            }
            if best.settings.strength != usual.strength {
                break;
            }
        }
        if compared < FOLDS {
            best = self.attempt(&form, best.settings, FOLDS, &best.models);
        }
        (best, form)
    }

    /// Cross-validates on the first `count` folds. A fold's model starts from that same fold's in
    /// `earlier`, never from one that has seen the fold.
    pub fn attempt(
        &self,
        form: &Form,
        settings: Settings,
        count: usize,
        earlier: &[Start],
    ) -> Trial {
        let Self { labels, folds, .. } = *self;
        let mut logits = Array2::zeros((labels.classes(), folds.len()));
        let mut models = Vec::new();
        for fold in 0..count {
            let inside = |row: usize| folds[row] == Some(fold);
            let problem = problem(form, labels, settings, |row| !inside(row));
            let model = problem.fit(earlier.get(fold).cloned(), ROUGH);
            let all = model.logits();
            for row in (0..folds.len()).filter(|&row| inside(row)) {
                logits.column_mut(row).assign(&all.column(row));
            }
            models.push(model.into_start());
        }
        let weights = labels.balanced(|row| folds[row].is_some_and(|fold| fold < count));
        let (calibration, loss) = Calibration::fit(&logits, labels, &weights);
        Trial { settings: Settings { calibration, ..settings }, logits, models, loss }
    }

    /// Cross-validates the usual settings, for photos too few to choose or calibrate by.
    pub fn usual(&self) -> (Trial, Form<'a>) {
        let settings = Settings::usual(self.examples);
        let form = self.examples.form(settings.texture);
        (Trial { settings, ..self.attempt(&form, settings, FOLDS, &[]) }, form)
    }
}

/// The regression on the chosen rows, with every class equally important.
pub fn problem<'a, 'rows>(
    form: &'a Form<'rows>,
    labels: &'a Labels,
    settings: Settings,
    chosen: impl Fn(usize) -> bool,
) -> Problem<'a, 'rows> {
    Problem {
        form,
        labels: &labels.training,
        classes: labels.classes(),
        importance: labels.balanced(chosen),
        strength: settings.strength,
    }
}
