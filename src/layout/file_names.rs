//! Labels in the names of files: "cat.0.jpg", "great_dane_12.jpg", "07-rose.png", "fox (3).jpg".

use std::collections::HashMap;

use super::FileLabel;
use super::files::{File, stem_of};
use super::words::{Split, fold, is_generic, split_named};

const SEPARATORS: [char; 6] = ['.', '_', '-', ' ', '(', ')'];
/// The share of the photos that must follow the pattern for it to be more than chance.
const MIN_SHARE: f64 = 0.8;
const MIN_MEAN_CLASS_SIZE: usize = 3;

fn label_in(name: &str) -> FileLabel {
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let is_number = |c: char| c.is_ascii_digit() || SEPARATORS.contains(&c);
    let mut rest = stem_of(name);
    let mut test = false;
    // A number or a split may come first.
    while let Some((first, after)) = rest.split_once(SEPARATORS) {
        let split = split_named(first).filter(|_| after.starts_with(char::is_alphabetic));
        if split.is_none() && !first.chars().all(is_number) {
            break;
        }
        test |= split == Some(Split::Test);
        rest = after;
    }
    let mut end = 0;
    for token in rest.split_inclusive(SEPARATORS) {
        if has_digit(token) {
            // "cat12" has a label, and a hash such as "c4f1" has none.
            let letters = token.trim_end_matches(is_number);
            let is_word = !has_digit(letters) && !is_generic(letters);
            end += if is_word && (end == 0 || letters.len() > 2) { letters.len() } else { 0 };
            break;
        }
        end += token.len();
    }
    let class = rest[..end].trim_matches(SEPARATORS);
    let says_something = !is_generic(class) && split_named(class) != Some(Split::Test);
    FileLabel { class: says_something.then(|| class.into()), test }
}

/// Gives the labels in their names to the photos that have none, if most then have a known class.
pub fn complete(files: &[File], labels: &mut [FileLabel]) {
    let known: HashMap<_, _> =
        labels.iter().flat_map(|label| label.class.clone()).map(|c| (fold(&c), c)).collect();
    let open = files.iter().zip(labels).filter(|(f, l)| f.may_be_photo() && l.class.is_none());
    let found: Vec<_> = open
        .map(|(file, label)| (label_in(&file.name).class.and_then(|c| known.get(&fold(&c))), label))
        .collect();
    let matched = found.iter().filter(|(class, _)| class.is_some()).count();
    if matched as f64 >= found.len() as f64 * MIN_SHARE {
        found.into_iter().for_each(|(class, label)| label.class = class.cloned());
    }
}

/// The labels in the files' names, if they make two classes or more of most training photos.
pub fn read(files: &[File], by_folder: &[FileLabel]) -> Option<Vec<FileLabel>> {
    let mut labels: Vec<FileLabel> = files
        .iter()
        .zip(by_folder)
        .map(|(file, folder)| {
            let label =
                if file.may_be_photo() { label_in(&file.name) } else { FileLabel::default() };
            FileLabel { test: label.test || folder.test, ..label }
        })
        .collect();
    let mut sizes: HashMap<String, usize> = HashMap::new();
    for class in labels.iter().flat_map(|label| &label.class) {
        *sizes.entry(fold(class)).or_default() += 1;
    }
    sizes.retain(|_, size| *size > 1);
    for label in &mut labels {
        label.class.take_if(|class| !sizes.contains_key(&fold(class)));
    }
    // A test set often has no labels, so it counts only when it is all that there is.
    let photos = || files.iter().zip(&labels).filter(|(f, _)| f.may_be_photo()).map(|(_, l)| l);
    let is_all_test = photos().all(|label| label.test);
    let counted = || photos().filter(|label| is_all_test || !label.test);
    let labelled = counted().filter(|label| label.class.is_some()).count();
    let is_pattern = sizes.len() > 1
        && labelled >= sizes.len() * MIN_MEAN_CLASS_SIZE
        && labelled as f64 >= counted().count() as f64 * MIN_SHARE;
    is_pattern.then_some(labels)
}
