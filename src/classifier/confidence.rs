//! How sure the model must be of an answer, so that its sure answers are right often enough.

use serde::Serialize;

/// Most answers below this are wrong.
const USUALLY_WRONG: f32 = 0.4;
/// An answer must beat a blind guess by this much.
const ABOVE_CHANCE: f32 = 0.05;

/// What a threshold does to the cross-validated photos.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Coverage {
    /// The accuracy that was asked for, if any.
    pub wanted: Option<f32>,
    /// An answer with a lower probability is "not sure".
    pub threshold: f32,
    /// The share of the photos that reach the threshold. It is missing if none was tested.
    pub answered: Option<f32>,
    /// The share of those that are right.
    pub accuracy: Option<f32>,
}

/// A guess for a photo that the model did not train on.
#[derive(Clone, Copy)]
pub struct Guess {
    pub probability: f32,
    pub is_right: bool,
}

impl Coverage {
    pub(super) fn of(mut guesses: Vec<Guess>, classes: usize, wanted: Option<f32>) -> Self {
        guesses.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        let least = USUALLY_WRONG.max(1.0 / classes as f32 + ABOVE_CHANCE);
        let threshold = wanted.map_or(least, |wanted| threshold_for(&guesses, wanted).max(least));
        let sure = &guesses[..guesses.partition_point(|guess| guess.probability >= threshold)];
        let share = |part: usize, whole: usize| (whole > 0).then(|| part as f32 / whole as f32);
        let right = sure.iter().filter(|guess| guess.is_right).count();
        let (answered, accuracy) = (share(sure.len(), guesses.len()), share(right, sure.len()));
        Self { wanted, threshold, answered, accuracy }
    }
}

/// The lowest threshold whose answers reach the accuracy, both by count and by their own stated
/// probabilities: among few photos, either alone is often lucky. `guesses` has the surest first.
fn threshold_for(guesses: &[Guess], wanted: f32) -> f32 {
    let (mut right, mut stated, mut threshold) = (0.0_f32, 0.0, None);
    for (before, guess) in guesses.iter().enumerate() {
        right += f32::from(guess.is_right);
        stated += guess.probability;
        if right.min(stated) >= wanted * (before + 1) as f32 {
            threshold = Some(guess.probability);
        }
    }
    // With no such threshold, an answer at least has to claim the accuracy by itself.
    threshold.unwrap_or(wanted)
}
