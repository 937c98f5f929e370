//! Resizing and turning, against their definitions.
#![cfg(feature = "vision")]

use whisker_classifier::photo::{Format, Intake, PhotoFile, Picture, PictureError, StoredCopy};

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;
#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// Mid-range values, so that the filter's overshoot is never clipped.
fn noise(width: u32, height: u32) -> Picture {
    let mut random = fastrand::Rng::with_seed(u64::from(width * 7 + height));
    let rgb = (0..width * height * 3).map(|_| random.u8(70..186)).collect();
    Picture::from_rgb(width, height, rgb).unwrap()
}

/// Keys's cubic with a = −0.5, stretched when shrinking and normalised, as Pillow defines it.
fn bicubic_weights(length: u32, side: u32, output: u32) -> Vec<f64> {
    let scale = f64::from(length) / f64::from(side);
    let weights = (0..length).map(|input| {
        let distance = f64::from(input) + 0.5 - (f64::from(output) + 0.5) * scale;
        match distance.abs() / scale.max(1.0) {
            x @ ..1.0 => 1.5 * x.powi(3) - 2.5 * x * x + 1.0,
            x @ ..2.0 => -0.5 * x.powi(3) + 2.5 * x * x - 4.0 * x + 2.0,
            _ => 0.0,
        }
    });
    let total: f64 = weights.clone().sum();
    weights.map(|weight| weight / total).collect()
}

fn gather(width: u32, height: u32, rgba: &[u8], rows_at_once: usize) -> Picture {
    let mut intake = Intake::new(width, height).unwrap();
    for strip in rgba.chunks(rows_at_once * width as usize * 4) {
        intake.push_rows(strip).unwrap();
    }
    intake.finish().unwrap()
}

#[test]
fn the_square_is_a_bicubic_resize_of_the_whole_frame() {
    for (width, height, side) in [(41, 30, 8), (17, 50, 11), (5, 4, 13), (1, 1, 3), (9, 12, 9)] {
        let picture = noise(width, height);
        for (at, &found) in (0..).zip(picture.square(side).rgb()) {
            let (row, column, channel) = (at / 3 / side, at / 3 % side, at % 3);
            let mut expected = 0.0;
            for (y, down) in (0..).zip(bicubic_weights(height, side, row)) {
                for (x, across) in (0..).zip(bicubic_weights(width, side, column)) {
                    let value = picture.rgb()[((y * width + x) * 3 + channel) as usize];
                    expected += down * across * f64::from(value);
                }
            }
            assert!((f64::from(found) - expected).abs() < 1.2, "{width}×{height}, value {at}");
        }
    }
}

#[test]
fn a_picture_of_the_right_size_is_left_alone() {
    assert_eq!(noise(64, 64).square(64), noise(64, 64));
}

#[test]
fn every_orientation_comes_upright() {
    // How a camera stores "abc/def" under each value of the tag (EXIF 2.3, figure 12).
    let stored = ["abcdef", "cbafed", "fedcba", "defabc", "adbecf", "cfbead", "fcebda", "daebfc"];
    let grey = |width, letters: &str| {
        Picture::from_rgb(width, 6 / width, letters.bytes().flat_map(|value| [value; 3]).collect())
    };
    for (orientation, letters) in (1..).zip(stored) {
        let picture = grey(if orientation < 5 { 3 } else { 2 }, letters).unwrap();
        assert_eq!(Ok(picture.upright(orientation)), grey(3, "abcdef"), "{orientation}");
    }
}

#[test]
fn transparency_lies_on_white() {
    let picture = gather(3, 1, &[9, 9, 9, 0, 0, 100, 255, 51, 1, 2, 3, 255], 1);
    assert_eq!(picture.rgb(), [255, 255, 255, 204, 224, 255, 1, 2, 3]);
}

#[test]
fn strips_give_what_one_piece_gives_and_nearly_what_one_resize_gives() {
    let whole = noise(1001, 900);
    let rgba: Vec<u8> =
        whole.rgb().chunks(3).flat_map(|rgb| [rgb[0], rgb[1], rgb[2], 255]).collect();
    let in_strips = gather(1001, 900, &rgba, 37);
    assert_eq!(in_strips, gather(1001, 900, &rgba, 900));
    let (found, expected) = (in_strips.square(64), whole.square(64));
    assert!(found.rgb().iter().zip(expected.rgb()).all(|(a, b)| a.abs_diff(*b) <= 2));
}

#[test]
fn wrong_sizes_are_refused() {
    let wrong = PictureError::WrongLength { width: 2, height: 2, found: 11 };
    assert_eq!(Picture::from_rgb(2, 2, vec![0; 11]), Err(wrong));
    assert!(Picture::from_rgb(0, 5, Vec::new()).is_err());
    assert!(Intake::new(0, 5).is_err());
    assert!(matches!(Intake::new(15_000, 15_000), Err(PictureError::TooLarge { .. })));
    assert!(Intake::new(4, 4).unwrap().push_rows(&[0; 17]).is_err());
    assert!(Intake::new(4, 4).unwrap().finish().is_err());
}

#[test]
fn a_copy_is_small_and_is_its_own_copy() {
    for (size, expected) in [
        ((600, 400), (384, 256)),
        ((301, 2000), (256, 1701)),
        ((5000, 300), (2048, 256)),
        ((3, 2), (3, 2)),
    ] {
        let copy = StoredCopy::of_picture(&noise(size.0, size.1)).jpeg().to_vec();
        let file = PhotoFile::inspect(copy.clone()).unwrap();
        assert_eq!((file.width, file.height), expected);
        assert!(file.is_own_copy());
        assert_eq!(file.bytes, copy);
    }
}

#[test]
fn comments_and_trailers_leave_a_jpeg_and_a_cut_one_is_refused() {
    let clean = StoredCopy::of_picture(&noise(20, 20)).jpeg().to_vec();
    let noted = [&clean[..2], b"\xFF\xFE\0\x06home", &clean[2..], b"a video"].concat();
    assert_eq!(PhotoFile::inspect(noted).unwrap().bytes, clean);
    for length in 12..clean.len() {
        let refusal = PhotoFile::inspect(clean[..length].to_vec()).unwrap_err();
        assert_eq!(refusal, PictureError::Damaged(Format::Jpeg));
    }
}
