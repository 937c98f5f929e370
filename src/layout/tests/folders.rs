use super::{check, fates, layout_of};
use crate::layout::{Destination, KnownClass};

fn check_all(cases: &[&str]) {
    cases.iter().for_each(|case| drop(check(case, &[])));
}

#[test]
fn class_folders_are_found_however_they_are_wrapped() {
    check_all(&[
        "cat/1.jpg=cat, dog/1.JPG=dog",
        "a/b/cat/1.jpg=cat, a/b/dog/1.jpg=dog",
        "pets/cat/1.jpg=cat, pets/cat/2.jpg=cat",
        "cats.zip:1.jpg=cats, cats.zip:2.jpg=cats",
        "cats.zip:1.jpg=cats, dogs.zip:1.jpg=dogs, more.zip:fox/1.jpg=fox, more.zip:owl/1.jpg=owl",
        "cat/2020/1.jpg=cat, cat/2021/1.jpg=cat, dog/2020/1.jpg=dog, dog/2021/1.jpg=dog",
        "cat/tom/1.jpg=cat, cat/felix/1.jpg=cat, dog/1.jpg=dog",
        "cat/1.jpg=cat, cat/2.jpg=cat, cat/old/3.jpg=cat",
        "cover.jpg=-, LICENSE=!, notes/a.md=!, photos/cat/1.jpg=cat, photos/dog/1.jpg=dog",
        "garden/1.jpg=-, garden/2.jpg=-, garden/3.jpg=-, garden/cat/1.jpg=cat, garden/dog/1.jpg=dog",
        "Group 1/Cat/1.jpg=Cat, Group 1/dog/1.jpg=dog, Group 2/cat/1.jpg=Cat, Group 2/dog/1.jpg=dog",
        "day 1/1.jpg=day 1, day 2/1.jpg=day 2",
        "/cat/1.jpg=cat, ./dog/1.jpg=dog, ../fox/1.jpg=fox",
        "Rato\u{301}n/1.jpg=Ratón, Rat\u{f3}n/2.jpg=Ratón, 2/1.jpg=2, 0/1.jpg=0",
        "a/1.jpg=a, A/1.jpg=A, t/1.jpg=t, v/1.jpg=v",
        "cat/photo.txt=cat, cat/1=cat, cat/clip.mov=!, dog/1.jpg=dog",
        "__MACOSX/p/cat/._1.jpg=!, p/.DS_Store=!, p/cat/Thumbs.db=!, p/.git/1.jpg=!, \
         p/cat/1.jpg=cat, p/.22 shells/1.jpg=.22 shells",
    ]);
}

#[test]
fn test_folders_are_held_out() {
    check_all(&[
        "x/train/cat/1.jpg=cat, x/train/dog/1.jpg=dog, x/Test/cat/1.jpg=cat*, x/val/dog/1.jpg=dog*",
        "cat/1.jpg=cat, dog/1.jpg=dog, test/cat/1.jpg=cat*, test/dog/1.jpg=dog*",
        "Training photos/cat/1.jpg=cat, Training photos/dog/1.jpg=dog, test_dataset/cat/1.jpg=cat*",
        "train/Cat/1.jpg=Cat, train/Dog/1.jpg=Dog, test/cat/1.jpg=Cat*, test/dog/1.jpg=Dog*",
        "train.zip:cat/1.jpg=cat, train.zip:dog/1.jpg=dog, test.zip:cat/1.jpg=cat*",
        "test.zip:cat/1.jpg=cat, test.zip:dog/1.jpg=dog, test.zip:val/cat/1.jpg=cat*",
        "seg_train/seg_train/sea/1.jpg=sea, seg_train/seg_train/ice/1.jpg=ice, \
         seg_test/seg_test/sea/1.jpg=sea*, seg_pred/seg_pred/1.jpg=-",
        "test/train/cat/1.jpg=cat, test/val/cat/1.jpg=cat*",
        "cat/train/1.jpg=cat, cat/test/1.jpg=cat*, dog/train/1.jpg=dog, dog/test/1.jpg=dog*",
        "?cat/train/1.jpg=cat, cat/test/1.jpg=cat*",
        "fruit_train/fig/1.jpg=fig, fruit_train/pear/1.jpg=pear, fruit_test/fig/1.jpg=fig*",
        "horse-or-human/horses/1.jpg=horses, horse-or-human/humans/1.jpg=humans, \
         validation-horse-or-human/horses/1.jpg=horses*, validation-horse-or-human/humans/1.jpg=humans*",
        "cats_train/1.jpg=cats, cats_test/1.jpg=cats*, dogs_train/1.jpg=dogs, dogs_test/1.jpg=dogs*",
        "entrenamiento/gato/1.jpg=gato, entrenamiento/pez/1.jpg=pez, Validación/pez/1.jpg=pez*",
        "trainset/a/1.jpg=a, trainset/b/1.jpg=b, testData/b/1.jpg=b*",
        "train/car/1.jpg=car, train/train/1.jpg=train, test/car/1.jpg=car*, test/train/1.jpg=train*",
    ]);
}

#[test]
fn any_folder_among_classes_can_be_asked_for_as_one() {
    let layout = check("cat/1.jpg=cat, dog/1.jpg=dog, unsorted/1.jpg=-, dev/1.jpg=-", &[]);
    let literal = layout.readings.iter().find(|reading| reading.id == "all-folders").unwrap();
    assert_eq!(fates(literal, 4), ["cat", "dog", "unsorted", "dev"]);
}

#[test]
fn splits_and_containers_are_no_classes() {
    check_all(&[
        "1.jpg=-, 2.jpg=-",
        "photos.zip:1.jpg=-",
        "train/cat/1.jpg=cat, train/dog/1.jpg=dog, test/1.jpg=-, extra/1.jpg=-, unlabelled/1.jpg=-",
        "set/train/cat/images/1.jpg=cat, set/train/dog/images/1.jpg=dog, set/test/images/1.jpg=-",
        "train/cat/1.jpg=cat, train/dog/1.jpg=dog, test/unknown/1.jpg=-",
        "cat/1.jpg=cat, dog/1.jpg=dog, To sort/1.jpg=-, test/1.jpg=-",
        "cars.zip:train/1.jpg=-, cars.zip:valid/1.jpg=-, cars.zip:test/1.jpg=-",
        "Pixel/DCIM/100APPLE/IMG_1.HEIC=-, Pixel/DCIM/Camera/IMG_2.jpg=-",
        "Takeout/Google Photos/Photos from 2021/1.jpg=-, Takeout/Google Photos/Photos from 2022/1.jpg=-",
        "images/1.jpg=-, masks/1.png=!",
        "?train/1.jpg=-",
        "?2023-05-01/1.jpg=-, 2023-05-02/1.jpg=-",
        // These only sound like them.
        "car/1.jpg=car, train/1.jpg=train",
        "raw/1.jpg=raw, cooked/1.jpg=cooked, camera/1.jpg=camera",
        "test tube/1.jpg=test tube, bullet train/1.jpg=bullet train, valley/1.jpg=valley",
        "masks/1.jpg=masks, gloves/1.jpg=gloves",
    ]);
}

#[test]
fn a_doubtful_layout_is_asked_about_with_its_other_reading() {
    let cases = [
        ("?cat/1.jpg=cat, cat/more/2.jpg=cat, cat/more/3.jpg=cat", None),
        ("?test 1/1.jpg=-, test 2/1.jpg=-", Some("test 1 test 2")),
        ("?photos/1.jpg=-, drawings/1.jpg=drawings", Some("photos drawings")),
        ("?control/1.jpg=control, test/1.jpg=-", Some("control test")),
        (
            "?ana/cat/1.jpg=ana, ana/dog/1.jpg=ana, ben/cat/1.jpg=ben, ben/dog/1.jpg=ben",
            Some("cat dog cat dog"),
        ),
    ];
    for (case, other) in cases {
        let second = &check(case, &[]).readings[1];
        assert_eq!(fates(second, second.photos.len()).join(" "), other.unwrap_or("cat more more"));
    }
}

#[test]
fn labels_come_from_file_names() {
    let six = |pattern: &str| {
        let name = |class: &str, n: u32| pattern.replace('@', class).replace('#', &n.to_string());
        let items = ["cat", "great_dane"].map(|c| [1, 2, 3].map(|n| format!("{}={c}", name(c, n))));
        items.concat().join(",")
    };
    for pattern in
        ["pets/train/@.#.jpg", "images/@_#.jpg", "@ (#).png", "@#.jpg", "0#-@.jpg", "@_a#f.jpg"]
    {
        check(&six(pattern), &[]);
    }
    check(&(six("train/@.#.jpg") + ", test1/1.jpg=-, val/cat.9.jpg=cat*"), &[]);
    check(&format!("?{}", six("pets.zip:@_#.jpg")), &[]);
    check_all(&[
        "train/cat/1.jpg=cat, train/dog/1.jpg=dog, test/cat_1.jpg=cat*, test/Dog_2.jpg=dog*",
        "IMG_1.jpg=-, IMG_2.jpg=-, IMG_3.jpg=-, DSC01.jpg=-, DSC02.jpg=-, DSC03.jpg=-",
    ]);
}

#[test]
fn a_test_set_alone_is_trained_on_with_a_word_and_held_out_beside_training_photos() {
    let paths = ["test.zip:cat/1.jpg", "test.zip:dog/1.jpg"];
    let alone = &layout_of(&paths, &[], &Destination::default()).readings[0];
    assert!(alone.photos.iter().all(|photo| photo.from_test_set && !photo.held_out));
    assert!(alone.notes[0].contains("trained on"));

    let classes = vec![KnownClass { name: "Cat".into(), has_training_photos: true }];
    let later =
        &layout_of(&paths, &[], &Destination { classes, has_the_photos: false }).readings[0];
    assert_eq!(fates(later, 2), ["Cat*", "dog*"]);
    assert_eq!(later.notes, ["There are only test photos of “dog”."]);
}
