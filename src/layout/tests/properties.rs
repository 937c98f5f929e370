use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{fates, layout_of};
use crate::layout::Destination;

fn paths() -> impl Strategy<Value = Vec<String>> {
    let folders = vec!["train", "test", "val", "a", "A", "b", "images", "a_test", ".x", "..", ""];
    let names = vec!["1.jpg", "2.jpg", "cat.1.jpg", "é", "n.txt", "._1.jpg"];
    let parts = (
        select(vec!["", "test.zip:"]),
        prop::collection::vec(select(folders), 0..4),
        select(names),
    );
    let path = parts.prop_map(|(zip, folders, name)| format!("{zip}{}/{name}", folders.join("/")));
    prop::collection::btree_set(path, 0..14).prop_map(Vec::from_iter)
}

fn table() -> impl Strategy<Value = Vec<u8>> {
    let pieces = "1.jpg 2 a/1 é label file cat test 0 1 , , , ; \t \n \n \r \" %c3 { [ ] } :";
    let piece = select(pieces.split(' ').map(Vec::from).collect::<Vec<_>>());
    let piece = prop_oneof![20 => piece, 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_file_is_placed_skipped_or_ignored_once_whatever_the_order(
        paths in paths(),
        table in table(),
    ) {
        let mut paths: Vec<&str> = paths.iter().map(String::as_str).collect();
        let read = |paths: &[&str]| layout_of(paths, &[("t.csv", &table)], &Destination::default());
        let layout = read(&paths);
        for reading in &layout.readings {
            let placed = reading.photos.iter().map(|photo| photo.file);
            let mut files: Vec<_> = placed.chain(reading.skipped.iter().map(|s| s.file)).collect();
            files.retain(|&file| file < paths.len());
            files.sort_unstable();
            prop_assert!(files.is_sorted_by(|a, b| a < b));
            prop_assert_eq!(files.len() + reading.system_files, paths.len());
            let trains_on_test = reading.photos.iter().any(|p| p.from_test_set && p.class.is_some());
            prop_assert!(!trains_on_test || !reading.notes.is_empty());
        }
        paths.reverse();
        let mut reversed = fates(&read(&paths).readings[0], paths.len());
        reversed.reverse();
        prop_assert_eq!(reversed, fates(&layout.readings[0], paths.len()));
    }

    #[test]
    fn a_written_table_is_read_back(
        labels in prop::collection::vec(select(vec!["cat", "a,b", "x;y", "2", "고양이", "5\" nail"]), 1..12),
        separator in select(b",;\t|".to_vec()),
        is_file_first: bool,
        has_extension: bool,
        title in select(vec!["", "Our photos\r\n\r\n"]),
    ) {
        let paths: Vec<_> = (0..labels.len()).map(|at| format!("images/p{at}.jpg")).collect();
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::from(title));
        let name = |at| format!("p{at}{}", if has_extension { ".jpg" } else { "" });
        let rows = labels.iter().enumerate().map(|(at, label)| [name(at), label.to_string()]);
        for mut row in [["File".to_owned(), "Label".to_owned()]].into_iter().chain(rows) {
            row.rotate_left(usize::from(!is_file_first));
            writer.write_record(row).unwrap();
        }
        let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
        let layout = layout_of(&paths, &[("t.csv", &writer.into_inner().unwrap())], &Default::default());
        prop_assert_eq!(fates(&layout.readings[0], paths.len()), labels);
        prop_assert_eq!(&layout.readings[0].table_problems, &[]);
    }
}
