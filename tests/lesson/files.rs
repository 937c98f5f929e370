//! The converted set and the course's HDF5 files, whole and damaged.

use hdf5_pure::FileBuilder;
use proptest::prelude::*;
use proptest::sample::Index;
use whisker_classifier::lesson::{CourseFile, DataError, Dataset, Examples, load_dataset};

use crate::common::{everywhere, seeded};

/// Photos 2 high and 3 wide, whose bytes count up from 0.
fn course_file(split: &str, labels: &[i64], classes: &[i64]) -> Vec<u8> {
    let pixels: Vec<u8> = (0..labels.len() as u8 * 18).collect();
    let mut file = FileBuilder::new();
    let shape = [labels.len() as u64, 2, 3, 3];
    file.create_dataset(&format!("{split}_set_x")).with_data(&pixels).with_shape(&shape);
    file.create_dataset(&format!("{split}_set_y")).with_data(labels);
    file.create_dataset("list_classes").with_data(classes);
    file.finish().unwrap()
}

fn join(files: &[&[u8]]) -> Result<Dataset, DataError> {
    let files = files.iter().map(|file| CourseFile::read(file.to_vec()));
    Dataset::from_course_files(files.collect::<Result<_, _>>()?)
}

fn pair() -> [Vec<u8>; 2] {
    [course_file("train", &[0, 1, 1], &[7, 9]), course_file("test", &[1], &[7, 9])]
}

#[everywhere]
fn two_files_in_either_order_convert_and_load_again() {
    let [train, test] = pair();
    let data = load_dataset(join(&[&test, &train]).unwrap().to_bytes().unwrap()).unwrap();
    assert_eq!((data.classes(), data.photo_shape()), (&["7", "9"].map(String::from), [2, 3, 3]));
    assert_eq!((data.train().labels(), data.test().labels()), (&[0, 1, 1][..], &[1][..]));
    // Each photo is one column, in its own order.
    assert_eq!(data.train().x()[[5, 2]], (2.0 * 18.0 + 5.0) / 255.0);
}

#[everywhere]
fn wrong_files_name_their_cause() {
    let [train, test] = pair();
    let error = |files: &[&[u8]]| join(files).unwrap_err();
    assert_eq!(error(&[&train]), DataError::MissingSplit { missing: "test" });
    assert_eq!(error(&[&test, &test]), DataError::MissingSplit { missing: "training" });
    assert_eq!(error(&[b"<html>", &test]), DataError::NotHdf5);
    let three = course_file("train", &[0, 2], &[0, 1, 2]);
    assert_eq!(error(&[&three, &test]), DataError::NotTwoClasses { found: 3 });
    for (labels, classes, cause) in [
        ([0, 5], [7, 9], "a label is 5"),
        ([0, -1], [7, 9], "a label is -1"),
        ([0, 1], [9, 7], "classes"),
    ] {
        let message = error(&[&course_file("train", &labels, &classes), &test]).to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(error(&[&FileBuilder::new().finish().unwrap()]).to_string().contains("no train_set_x"));
}

#[everywhere]
fn examples_are_checked_when_made() {
    let error = |pixels: usize, labels: Vec<u8>| {
        Examples::from_pixels(vec![0; pixels], labels, 3).unwrap_err()
    };
    assert_eq!(error(0, vec![]), DataError::EmptySet { examples: 0, width: 3 });
    assert_eq!(error(6, vec![0, 2]), DataError::BadLabel { index: 1, label: 2.0 });
    assert!(error(5, vec![0, 1]).to_string().contains("expected 6, found 5"));
    assert!(Examples::from_features(vec![f32::NAN], vec![1], 1).is_err());
    assert!(Dataset::drawn(usize::MAX, 1, 64, 1).is_err());
}

#[everywhere]
fn a_cut_file_is_always_an_error() {
    let [train, test] = pair();
    let converted = join(&[&train, &test]).unwrap().to_bytes().unwrap();
    assert!((0..converted.len()).all(|length| load_dataset(converted[..length].to_vec()).is_err()));
    assert!((0..train.len()).all(|length| join(&[&train[..length], &test]).is_err()));
}

#[everywhere]
fn an_altered_file_is_an_error_or_a_usable_set() {
    let [train, test] = pair();
    let converted = join(&[&train, &test]).unwrap().to_bytes().unwrap();
    proptest!(seeded(400), |(changes in prop::collection::vec(any::<(Index, u8)>(), 1..4))| {
        let alter = |file: &[u8]| {
            let mut file = file.to_vec();
            changes.iter().for_each(|(place, byte)| *place.get_mut(&mut file) = *byte);
            file
        };
        for data in [load_dataset(alter(&converted)), join(&[&alter(&train), &test])].into_iter().flatten() {
            prop_assert_eq!(data.train().x().dim(), (18, 3));
            prop_assert!(data.train().labels().iter().all(|&label| label < 2));
        }
    });
}

#[everywhere]
fn the_drawn_set_follows_its_seed() {
    let fingerprint = |seed| Dataset::drawn(6, 2, 16, seed).unwrap().fingerprint().unwrap();
    assert_eq!(fingerprint(3), fingerprint(3));
    assert_ne!(fingerprint(3), fingerprint(4));
}
