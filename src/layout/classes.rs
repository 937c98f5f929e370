//! What every reading does with its labels: one spelling for each class, and the test set's fate.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::words::{fold, natural_key};
use super::{Destination, FileLabel, Placement};

/// Makes one class of names that differ only in letter case. It is spelled as the project has it,
/// or else as most of its training photos do.
pub fn unify_spellings(labels: &mut [FileLabel], case_matters: &HashSet<String>, to: &Destination) {
    let mut uses: HashMap<String, (usize, usize)> = HashMap::new();
    for FileLabel { class, test } in labels.iter() {
        let Some(class) = class else { continue };
        let (training, all) = uses.entry(class.clone()).or_default();
        *training += usize::from(!test);
        *all += 1;
    }
    let mut spellings: Vec<_> = uses.into_iter().collect();
    spellings.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
    let mut chosen = HashMap::new();
    for (spelling, (training, _)) in spellings {
        chosen.entry(fold(&spelling)).or_insert_with_key(|folded| {
            let alike = || to.classes.iter().filter(|class| fold(&class.name) == *folded);
            // Two sets of training photos may be "a" and "A" on purpose.
            let is_same = |has_training: bool| to.has_the_photos || training == 0 || !has_training;
            let known = alike().find(|class| class.name == spelling);
            let known = known.or_else(|| alike().find(|class| is_same(class.has_training_photos)));
            known.map_or(spelling, |class| class.name.clone())
        });
    }
    for class in labels.iter_mut().flat_map(|label| &mut label.class) {
        let folded = fold(class);
        if !case_matters.contains(&folded) {
            class.clone_from(&chosen[&folded]);
        }
    }
}

/// Holds out the test photos, unless that would leave their classes nothing to train on. Gives
/// what the user should know about that.
pub fn hold_out(photos: &mut [Placement], to: &Destination) -> Option<String> {
    let classes_of = |test: bool| -> BTreeSet<String> {
        let side = photos.iter().filter(|photo| photo.from_test_set == test);
        side.flat_map(|photo| photo.class.clone()).collect()
    };
    let (tested, mut trained) = (classes_of(true), classes_of(false));
    let known = to.classes.iter().filter(|class| class.has_training_photos);
    trained.extend(known.map(|class| class.name.clone()));
    if !tested.is_empty() && tested.is_disjoint(&trained) {
        let note = "These are test photos, but their classes have no training photos, so they are \
            trained on. Once training photos are added, they are kept for testing.";
        return Some(note.into());
    }
    for photo in photos.iter_mut().filter(|photo| photo.class.is_some()) {
        photo.held_out = std::mem::take(&mut photo.from_test_set);
    }
    let mut untrained: Vec<_> = tested.difference(&trained).collect();
    untrained.sort_by_cached_key(|class| natural_key(class));
    let named: Vec<_> = untrained.iter().take(5).map(|class| format!("“{class}”")).collect();
    let more = if untrained.len() > named.len() { " and more" } else { "" };
    (!named.is_empty())
        .then(|| format!("There are only test photos of {}{more}.", named.join(", ")))
}
