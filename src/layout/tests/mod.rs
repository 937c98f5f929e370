//! Layouts as people and tools make them, each with what a person would say that it means.

mod folders;
#[cfg(not(target_arch = "wasm32"))]
mod properties;
mod tables;

use super::*;

/// "pets.zip:cat/1.jpg" is in an archive.
fn file(path: &str) -> LayoutFile {
    let (archive, path) = path.split_once(".zip:").map_or((None, path), |(a, p)| (Some(a), p));
    LayoutFile { path: path.into(), archive: archive.map(Into::into), ..LayoutFile::default() }
}

fn layout_of(paths: &[&str], tables: &[(&str, &[u8])], destination: &Destination) -> Layout {
    let mut files: Vec<_> =
        paths.iter().copied().chain(tables.iter().map(|t| t.0)).map(file).collect();
    for index in tables_among(&files).into_iter().filter(|&index| index >= paths.len()) {
        files[index].table = Some(tables[index - paths.len()].1.into());
    }
    read(&files, destination).unwrap()
}

/// A class, with a star if it is held out; "-" for no class, and "!" for a file that is left out.
fn fates(reading: &Reading, count: usize) -> Vec<String> {
    let mut fates = vec!["!".to_owned(); count];
    for Placement { file, class, held_out, .. } in reading.photos.iter().filter(|p| p.file < count)
    {
        fates[*file] = class.clone().unwrap_or("-".into()) + if *held_out { "*" } else { "" };
    }
    fates
}

/// Takes "path=fate" items between commas, after a "?" if the user is to be asked.
#[track_caller]
fn check(case: &str, tables: &[(&str, &str)]) -> Layout {
    let items =
        case.trim_start_matches('?').split(',').map(|item| item.trim().rsplit_once('=').unwrap());
    let (paths, expected): (Vec<_>, Vec<_>) = items.unzip();
    let tables: Vec<_> = tables.iter().map(|(path, text)| (*path, text.as_bytes())).collect();
    let layout = layout_of(&paths, &tables, &Destination::default());
    assert_eq!(fates(&layout.readings[0], paths.len()), expected, "{case}");
    assert_eq!(layout.question.is_some(), case.starts_with('?'), "{case}: {:?}", layout.question);
    layout
}

#[test]
fn of_duplicates_the_first_training_photo_stays() {
    let photo = |id: &str, class: Option<&str>, held_out| LabelledId {
        id: id.into(),
        class: class.map(Into::into),
        held_out,
    };
    let photos = [
        photo("x", None, false),
        photo("x", Some("cat"), true),
        photo("x", Some("cat"), false),
        photo("x", Some("dog"), false),
        photo("y", Some("dog"), true),
    ];
    let found: Vec<_> =
        duplicates(&photos).iter().map(|d| (d.photo, d.kept, d.two_labels)).collect();
    assert_eq!(found, [(0, 2, false), (1, 2, false), (3, 2, true)]);
}

#[test]
fn photos_that_bring_their_labels_are_not_said_to_have_none() {
    let label = Some(FileLabel { class: Some("3".into()), test: true });
    let labelled = LayoutFile { label, ..file("signs.h5/test 0") };
    let described = |files: &[LayoutFile]| {
        read(files, &Destination::default()).unwrap().readings.remove(0).description
    };
    assert_eq!(described(std::slice::from_ref(&labelled)), "The photos come with their labels");
    assert_eq!(described(&[labelled, file("a.jpg")]), "Only the data set’s photos have labels");
    assert_eq!(described(&[file("a.jpg")]), "The photos have no labels yet");
}

#[test]
fn too_many_files_are_refused() {
    let files = vec![LayoutFile::default(); MAX_FILES + 1];
    assert!(matches!(read(&files, &Destination::default()), Err(LayoutError::TooManyFiles)));
}

#[cfg(unix)]
#[test]
fn a_folder_on_disk_is_read_with_its_table_and_despite_a_circle_of_links() {
    let root = std::env::temp_dir().join(format!("whisker-layout-{}", std::process::id()));
    std::fs::create_dir_all(root.join("images")).unwrap();
    let files =
        [("images/a.jpg", ""), ("images/b.jpg", ""), ("labels.csv", "id,label\na,cat\nb,dog")];
    for (path, text) in files {
        std::fs::write(root.join(path), text).unwrap();
    }
    std::os::unix::fs::symlink(&root, root.join("images/again")).unwrap();
    let (paths, layout) = read_folder(&root).unwrap();
    std::fs::remove_dir_all(&root).unwrap();
    let photos = layout.readings[0].photos.iter();
    let found: Vec<_> = photos.map(|p| (paths[p.file].clone(), p.class.as_deref())).collect();
    let expected = [("images/a.jpg", "cat"), ("images/b.jpg", "dog")];
    assert_eq!(found, expected.map(|(path, class)| (root.join(path), Some(class))));
    assert!(matches!(read_folder(&root), Err(LayoutError::Unreadable { .. })));
}
