//! What the figures come to, and the most useful thing to do next.

use serde::Serialize;

use super::score::{ENOUGH_FOR_A_CLASS, Score};

/// The accuracies from which a model is fair, and good.
const FAIR: f64 = 0.75;
const GOOD: f64 = 0.9;
/// A class needs this many near-duplicate groups before anything else is worth doing.
const FEWEST_GROUPS: usize = 5;
/// With this many in every class, a model that only guesses does not just lack photos.
const ENOUGH_TO_GIVE_UP: usize = 10;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub grade: Grade,
    pub next_step: NextStep,
    /// The classes that the step is about. None means all alike.
    pub classes: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Grade {
    /// There is no accuracy to go by.
    Untested,
    Guessing,
    /// It looks better than guessing, but on so few photos that it may be luck.
    Unclear,
    Weak,
    Fair,
    /// It looks good, but the interval is wide, or a class could not be tested.
    Promising,
    Good,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum NextStep {
    MorePhotos,
    /// The classes have photos enough, but most are near-duplicates.
    MoreVariedPhotos,
    /// Too few of the labels are a fair sample.
    LabelAtRandom,
    /// Nothing that the model can see separates the classes.
    CheckClasses,
    /// It does clearly worse on the held-out photos than in cross-validation.
    MatchTestPhotos,
    /// Two classes are mixed up, and more of the same photos would not help.
    ShowDifference,
    TryNewPhotos,
    Use,
}

/// What one class was trained on.
#[derive(Debug, Clone, Copy)]
pub struct Taught {
    pub photos: usize,
    pub groups: usize,
}

impl Verdict {
    pub(super) fn of(
        cross_validated: &Score,
        held_out: Option<&Score>,
        taught: &[Taught],
        is_rising: bool,
    ) -> Self {
        let held_out = held_out.filter(|score| score.accuracy.is_some());
        let score = held_out.unwrap_or(cross_validated);
        let grade = grade(score);
        let those = |is_meant: &dyn Fn(usize) -> bool| {
            Vec::from_iter((0..taught.len()).filter(|&class| is_meant(class)))
        };
        let few = those(&|class| taught[class].groups < FEWEST_GROUPS);
        let repetitive = those(&|class| {
            few.contains(&class)
                && taught[class].photos >= FEWEST_GROUPS.max(2 * taught[class].groups)
        });
        let smallest = taught.iter().map(|class| class.groups).min().unwrap_or(0);
        let both = cross_validated.accuracy.zip(held_out.and_then(|score| score.accuracy));
        let is_shifted = both.is_some_and(|(own, test)| test.high < own.low && test.value < GOOD);
        let lacks_fair_photos = score.unfair > 0
            && (score.accuracy.is_none()
                || score.classes.iter().any(|class| class.groups < ENOUGH_FOR_A_CLASS));

        let (next_step, mut classes) = match grade {
            Grade::Good if held_out.is_some() => (NextStep::Use, Vec::new()),
            _ if !repetitive.is_empty() => (NextStep::MoreVariedPhotos, repetitive),
            _ if !few.is_empty() => (NextStep::MorePhotos, few),
            _ if lacks_fair_photos => (NextStep::LabelAtRandom, Vec::new()),
            _ if is_shifted => (NextStep::MatchTestPhotos, Vec::new()),
            // The classes have groups enough each, but share them.
            Grade::Untested => (NextStep::MoreVariedPhotos, Vec::new()),
            // On so few photos, classes that are easily learned can look like this too.
            Grade::Guessing if smallest < ENOUGH_TO_GIVE_UP => (NextStep::MorePhotos, Vec::new()),
            Grade::Guessing => (NextStep::CheckClasses, Vec::new()),
            Grade::Unclear | Grade::Promising => (NextStep::MorePhotos, Vec::new()),
            Grade::Good => (NextStep::TryNewPhotos, Vec::new()),
            Grade::Weak | Grade::Fair => improvement(score, taught, is_rising),
        };
        if classes.len() == taught.len() && next_step != NextStep::ShowDifference {
            classes.clear();
        }
        Self { grade, next_step, classes }
    }
}

fn grade(score: &Score) -> Grade {
    let Some((accuracy, balanced)) = score.accuracy.zip(score.balanced_accuracy) else {
        return Grade::Untested;
    };
    // The mean over classes is what no way of guessing can raise, however unequal they are.
    let chance = 1.0 / score.classes.iter().filter(|class| class.photos > 0).count() as f64;
    let lowest =
        score.classes.iter().filter_map(|class| Some(class.accuracy?.value)).fold(1.0, f64::min);
    let is_whole = score.classes.iter().all(|class| class.accuracy.is_some());
    match accuracy.value.min(balanced.value) {
        _ if balanced.low <= chance && balanced.value < chance + (1.0 - chance) / 3.0 => {
            Grade::Guessing
        }
        _ if balanced.low <= chance => Grade::Unclear,
        ..FAIR => Grade::Weak,
        value if value < GOOD || lowest < FAIR => Grade::Fair,
        _ if accuracy.low < FAIR || !is_whole => Grade::Promising,
        _ => Grade::Good,
    }
}

/// For a model that works, but not well enough.
fn improvement(score: &Score, taught: &[Taught], is_rising: bool) -> (NextStep, Vec<usize>) {
    let judged = score
        .classes
        .iter()
        .enumerate()
        .filter_map(|(class, own)| Some((class, own.accuracy?.value)));
    let weakest = judged.clone().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(class, _)| class);
    let mean = score.balanced_accuracy.map_or(0.0, |mean| mean.value);
    let most = taught.iter().map(|class| class.groups).max().unwrap_or(0);
    let mistakes =
        score.confusion.iter().filter(|cell| cell.label == weakest && cell.guess != weakest);
    match mistakes.max_by_key(|cell| cell.photos.len()) {
        Some(cell) if !is_rising && 2 * taught[weakest].groups > most => {
            (NextStep::ShowDifference, vec![weakest, cell.guess])
        }
        _ => {
            // Those that make a third more mistakes than the mean, worst first.
            let mut behind =
                Vec::from_iter(judged.filter(|&(_, value)| 1.0 - value > (1.0 - mean) * 4.0 / 3.0));
            behind.sort_by(|a, b| a.1.total_cmp(&b.1));
            let Taught { photos, groups } = taught[weakest];
            let step = if photos >= 2 * groups {
                NextStep::MoreVariedPhotos
            } else {
                NextStep::MorePhotos
            };
            (step, behind.into_iter().take(3).map(|(class, _)| class).collect())
        }
    }
}
