use super::{check, fates, layout_of};
use crate::layout::{Destination, Layout};

const THREE: &str = "images/a.jpg=cat, images/b b.JPG=dog, images/007.png=cat";

fn problems(layout: &Layout) -> Vec<&str> {
    layout.readings[0].table_problems.iter().map(|problem| problem.reason.as_str()).collect()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let tables = [
        "file,label\na.jpg,cat\nb b.JPG,dog\n007.png,cat",
        "\u{feff}Id;Species\r\na;cat\r\nb b;dog\r\n7;cat\r\n",
        "sep=;\nFILE;LABEL\nA.JPG;cat\nB B.jpg;dog\n007.PNG;cat",
        "My pets,,\n,,\n,Foto,Tier\n\n,a.jpg,cat\n,,\n,b b.jpg,dog\n,007.png,cat\n,,",
        "a.jpg\tcat\rb b.jpg\tdog\r007.png\tcat",
        "class, path\n\"cat\", \"images/a.jpg\"\ndog, C:\\Users\\me\\images\\b b.jpg\ncat, ./007.jpg",
        ",file,width,label\n0,a.jpg,64,cat\n1,b b.jpg,64,dog\n2,007.png,32,cat\n3,a.jpg,64,cat",
        "file,label,label_name\na.jpg,0,cat\nb b.jpg,1,dog\n007.png,0,cat",
        "filename, cat, dog, Unlabeled\na.jpg, 1, 0, 0\nb b.jpg, 0, 1, 0\n007.png, 1, 0, 0",
        "file,cat,dog\na,1.00E+00,0\nb b,０,１\n7,TRUE,false",
        "photo;cat;dog\na;x;\nb b;;x\n7;X;",
        "ImageId,PredictionString\na,cat 1 2 3 4 cat 5 6 7 8\nb b,dog 1 2 3 4\n007,cat 1 2 3 4",
        "annotator,choice,id,image\n1,cat,7,/data/upload/1/0a1b2c3d-a.jpg\n\
         1,dog,8,/data/upload/1/ffb2c3d4-b_b.JPG\n1,cat,9,/data/local-files/?d=images%2F007.png",
        r#"{"file_name": "a.jpg", "label": "cat"}
           {"file_name": "b b.JPG", "label": "dog"}
           {"file_name": "007.png", "label": "cat"}"#,
        r#"{"a.jpg": "cat", "b b.jpg": "dog", "007.png": "cat"}"#,
        r#"[{"data": {"image": "a.jpg"}, "annotations": [{"result": [{"value": {"choices": ["cat"]}}]}],
             "predictions": [{"result": [{"value": {"choices": ["dog"]}}]}]},
            {"data": {"image": "b%20b.jpg"}, "annotations": [{"result": [{"value": {"choices": ["dog"]}}]}]},
            {"data": {"image": "007.png"}, "annotations": [{"result": [{"value": {"choices": ["cat"]}}]}]}]"#,
    ];
    for table in tables {
        println!("{table}");
        assert_eq!(problems(&check(THREE, &[("labels.csv", table)])), [""; 0]);
    }
    let typed = "file,label\na,Cat\nb,cat\nc,cat\nd,A\ne,a";
    check("a.jpg=cat, b.jpg=cat, c.jpg=cat, d.jpg=A, e.jpg=a", &[("labels.csv", typed)]);
    let text = "\u{feff}file\tlabel\na\tRatón".encode_utf16().flat_map(u16::to_le_bytes);
    let layout =
        layout_of(&["a.jpg"], &[("t.txt", &text.collect::<Vec<_>>())], &Default::default());
    assert_eq!(fates(&layout.readings[0], 1), ["Ratón"]);
}

#[test]
fn tables_give_splits_and_tell_namesakes_apart() {
    check(
        "train/1.jpg=cat, train/2.jpg=dog, valid/1.jpg=dog*",
        &[
            ("train/_classes.csv", "filename, cat, dog\n1.jpg, 1, 0\n2.jpg, 0, 1"),
            ("valid/_classes.csv", "filename, cat, dog\n1.jpg, 0, 1\n2.jpg, 1, 0"),
        ],
    );
    let kaggle = check(
        "train/0.jpg=1, train/1.jpg=0, train/2.jpg=0, test/0.jpg=-, test/1.jpg=-",
        &[
            ("train.csv", "id,has_cactus\n0,1\n1,0\n2,0"),
            ("test.csv", "id\n0\n1"),
            ("sample_submission.csv", "id,has_cactus\n0,0\n1,0"),
        ],
    );
    assert_eq!(problems(&kaggle), [""; 0]);
    let split = "images/a.jpg=cat, images/b.jpg=dog, images/c.jpg=cat*";
    check(
        split,
        &[("l.csv", "TRAIN,gs://x/a.jpg,cat\nTRAIN,gs://x/b.jpg,dog\nTEST,gs://x/c.jpg,cat")],
    );
    check(split, &[("l.csv", "name,label,is_valid\na,cat,False\nb,dog,False\nc,cat,True")]);
    check(split, &[("train.txt", "a.jpg cat\nb.jpg dog"), ("val.txt", "c.jpg cat")]);
    check("cat/1.jpg=cat, cat/2.jpg=cat*, dog/2.jpg=dog", &[("meta/test.txt", "cat/2")]);
}

#[test]
fn tables_and_folders_work_together() {
    check(
        "train/n1/images/x.JPEG=n1, train/n2/images/y.JPEG=n2, val/images/v.JPEG=n2*",
        &[
            ("train/n1/n1_boxes.txt", "x.JPEG\t0\t1\t63\t62"),
            ("val/val_annotations.txt", "v.JPEG\tn2\t0\t1\t63\t62"),
        ],
    );
    let folders = "cat/a.jpg=cat, cat/b.jpg=cat, dog/c.jpg=dog";
    check(folders, &[("t.csv", "path,ClassId\ncat/a.jpg,0\ncat/b.jpg,0\ndog/c.jpg,1")]);
    check(folders, &[("t.csv", "file,photographer\na.jpg,Ana\nb.jpg,Ben\nc.jpg,Ana")]);
    check(folders, &[("manifest.json", "{\"ref\": \"a\"}\n{\"ref\": \"b\"}\n")]);
    let crossing = [("t.csv", "file,label\na.jpg,old\nb.jpg,young\nc.jpg,old")];
    check("?cat/a.jpg=old, cat/b.jpg=young, dog/c.jpg=old", &crossing);
    let two = [("t.csv", "file,colour,shape\na,red,round\nb,red,flat\nc,blue,flat")];
    assert_eq!(check("?a.jpg=red, b.jpg=red, c.jpg=blue", &two).readings[1].id, "table:shape");
}

#[test]
fn kinds_of_space_and_widths_of_letters_make_no_other_name() {
    // A Mac puts a narrow space into the names of screenshots, which nobody types.
    let table = "file,label\n9.41 AM.png,cat\nb\u{a0}1.jpg,cat\nc.jpg,ｃａｔ\nd.jpg,x²\ne.jpg,x2";
    let photos = "9.41\u{202f}AM.png=cat, b 1.jpg=cat, c.jpg=cat, d.jpg=x², e.jpg=x2";
    check(photos, &[("t.csv", table)]);
}

#[test]
fn what_does_not_fit_is_reported() {
    let table =
        "file,label\r\n\r\ngone.jpg,cat\r\na.jpg,cat\r\nb.jpg,cat\r\nb.jpg,dog\r\nc.jpg,\r\n";
    let layout = check("a.jpg=cat, b.jpg=-, c.jpg=-, d.jpg=-", &[("labels.csv", table)]);
    let expected = [
        "Row 3 names “gone.jpg”, and there is no such photo.",
        "It has two labels, “cat” and “dog”, so it gets neither.",
        "Its row has no label.",
        "The table has no row for it.",
    ];
    assert_eq!(problems(&layout), expected);

    let slip = "file,cat,dog\na,1,0\nb,0,1\nc,1,0\nd,0,1\ne,#DIV/0!,1";
    let layout = check("a.jpg=cat, b.jpg=dog, c.jpg=cat, d.jpg=dog, e.jpg=-", &[("t.csv", slip)]);
    assert_eq!(problems(&layout), ["Its row has no label."]);
    let empty = check("a.jpg=-", &[("t.csv", "file,label,split\na.jpg,,train")]);
    assert!(problems(&empty)[0].starts_with("No column"));

    let in_folder = check("set/a.jpg=set", &[("t.csv", "file,label,split\na.jpg,,train")]);
    assert!(problems(&in_folder)[0].starts_with("No column"));

    for (line, json) in [
        (3, "{\n\"a.jpg\": \"cat\",\n}"),
        (1, "// labels\n[{\"id\": \"a\", \"label\": \"cat\"}]"),
        (1, "{'a.jpg': 'cat'}"),
    ] {
        let broken = check("a.jpg=-", &[("t.json", json)]);
        assert!(problems(&broken)[0].starts_with(&format!("Line {line} is not valid JSON")));
    }
    assert_eq!(problems(&check("a.jpg=-", &[("settings.json", "{\"b\": 1,}")])), [""; 0]);

    let latin =
        layout_of(&["a.jpg"], &[("t.csv", b"file,label\na.jpg,Rat\xf3n")], &Default::default());
    assert!(problems(&latin)[0].contains("UTF-8"));
}

#[test]
fn a_table_added_later_labels_only_the_photos_that_it_names() {
    let destination = Destination { has_the_photos: true, ..Destination::default() };
    let table: &[u8] = b"file,label\n1.jpg,fox";
    let layout = layout_of(&["cat/1.jpg", "dog/2.jpg"], &[("t.csv", table)], &destination);
    assert_eq!(fates(&layout.readings[0], 2), ["fox", "-"]);
    assert_eq!((layout.readings.len(), layout.question), (1, None));
}
