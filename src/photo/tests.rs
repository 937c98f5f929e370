//! Against the definitions. tests/unit/photo-formats.test.js holds whole files to Pillow.

use jpeg_encoder::{ColorType, Encoder};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::cicp::Cicp;
use super::*;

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

fn gather<T: Copy + Into<f32>>(width: u32, layout: PixelLayout, samples: &[T]) -> Picture {
    let height = samples.len() / layout.channels() / width as usize;
    let mut rows = Rows::new(width, height as u32, layout).unwrap();
    rows.push(samples);
    rows.finish(&ColourSpace::Srgb).unwrap()
}

fn from_rgba(width: u32, pixels: &[[u8; 4]]) -> Picture {
    gather(width, PixelLayout::bytes(Colours::Rgb, true), pixels.as_flattened())
}

fn largest_difference(found: &[u8], expected: &[u8]) -> u8 {
    assert_eq!(found.len(), expected.len());
    found.iter().zip(expected).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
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
    let picture = from_rgba(3, &[[9, 9, 9, 0], [0, 100, 255, 51], [1, 2, 3, 255]]);
    assert_eq!(picture.rgb(), [255, 255, 255, 204, 224, 255, 1, 2, 3]);
}

#[test]
fn transparency_never_blanks_a_picture() {
    let light = [[250, 250, 240, 255], [255, 255, 255, 0]];
    assert_eq!(from_rgba(2, &light).rgb(), [250, 250, 240, 0, 0, 0]);
    assert_eq!(Picture::from_rgb_or_rgba(2, 1, light.concat()), Ok(from_rgba(2, &light)));
    assert_eq!(from_rgba(2, &[[1, 2, 3, 0], [200, 5, 6, 0]]).rgb(), [1, 2, 3, 200, 5, 6]);

    // A page of text with a rounded corner stays on white.
    let page = [vec![[0, 0, 0, 0]], vec![[0, 0, 0, 255]; 4], vec![[255; 4]; 95]].concat();
    assert_eq!(from_rgba(10, &page).rgb()[..3], [255; 3]);
}

#[test]
fn deep_samples_get_the_contrast_of_their_sensor() {
    let layout = PixelLayout { colours: Colours::Grey, has_alpha: false, full_scale: 65_535.0 };
    let greys = |samples: &[f32]| {
        let rgb = gather(samples.len() as u32, layout, samples).into_rgb();
        Vec::from_iter(rgb.into_iter().step_by(3))
    };
    for white in [1.0, 255.0, 1023.0, 4095.0, 16_383.0, 65_535.0] {
        // A dim and a bright photo from one instrument keep their relation.
        assert_eq!(greys(&[0.0, 0.2 * white, 0.4 * white]), [0, 51, 102]);
        assert_eq!(greys(&[0.0, 0.2 * white, white]), [0, 51, 255]);
    }
    assert_eq!(greys(&[29_000.0, 29_200.0, 30_000.0]), [0, 51, 255], "a thermal camera");
    assert_eq!(greys(&[-1000.0, -600.0, 1000.0, f32::NAN]), [0, 51, 255, 0], "signed samples");
    let with_hot_pixel = [vec![0.0; 10_000], vec![4095.0; 10_000], vec![65_535.0]].concat();
    assert_eq!(greys(&with_hot_pixel)[10_000], 255);
}

#[test]
fn named_colour_spaces_become_srgb() {
    // sRGB's (200, 40, 40) in each, by the formulas of ITU-T H.273 and BT.2100.
    for (primaries, transfer, stored) in [
        (1, 13, [200, 40, 40]),
        (12, 13, [184, 56, 49]),
        (9, 16, [122, 81, 67]),
        (9, 18, [156, 65, 47]),
    ] {
        let found = Cicp { primaries, transfer }.to_srgb(stored.into());
        assert!(largest_difference(&found, &[200, 40, 40]) <= 5, "{transfer}: {found:?}");
    }
}

#[test]
fn shrinking_by_rows_gives_nearly_what_one_resize_gives_whichever_way_up() {
    // Bars show any shift, and 1,541 is not a multiple of the blocks' side of 3.
    let bars = (0..1541 * 1541).flat_map(|at| [[20, 235][at % 1541 / 40 % 2]; 3]);
    let whole = Picture::from_rgb(1541, 1541, bars.collect()).unwrap();
    let shrunk = gather(1541, PixelLayout::bytes(Colours::Rgb, false), whole.rgb());
    assert_eq!(shrunk.width(), 514);
    for orientation in [1, 2, 7] {
        let [found, expected] =
            [&shrunk, &whole].map(|x| x.clone().upright(orientation).square(64));
        assert!(largest_difference(found.rgb(), expected.rgb()) <= 2, "{orientation}");
    }
}

#[test]
fn wrong_sizes_are_refused() {
    let wrong = PictureError::WrongLength { width: 2, height: 2, found: 11 };
    assert_eq!(Picture::from_rgb(2, 2, vec![0; 11]), Err(wrong));
    assert!(Picture::from_rgb(0, 5, Vec::new()).is_err());
    let rows = |width, height| Rows::new(width, height, PixelLayout::bytes(Colours::Grey, false));
    assert!(rows(0, 5).is_err());
    assert!(rows(16_384, 12_288).is_ok());
    assert!(matches!(rows(15_000, 15_000), Err(PictureError::TooLarge { .. })));
    assert!(rows(4, 4).unwrap().finish(&ColourSpace::Srgb).is_err());
}

#[test]
fn a_copy_is_small_and_whole_and_is_its_own_copy() {
    for (size, expected) in [
        ((600, 400), (384, 256)),
        ((301, 2000), (256, 1701)),
        ((5000, 300), (2048, 256)),
        ((3, 2), (3, 2)),
    ] {
        let copy = StoredCopy::of_picture(&noise(size.0, size.1));
        assert_eq!((copy.picture().width(), copy.picture().height()), expected);
        let noted = [&copy.jpeg()[..2], b"\xFF\xFE\0\x06home", &copy.jpeg()[2..], b"a video"];
        assert_eq!(StoredCopy::of_file(&noted.concat()), Ok(copy));
    }
}

#[test]
fn a_jpeg_is_read_whatever_its_ending_unless_a_visible_part_is_missing() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..48 {
        let side = [160, 600][case % 2];
        let picture = noise(side / 4, side / 4).square(side);
        let mut whole = Vec::new();
        let mut encoder = Encoder::new(&mut whole, [30, 75, 95][case % 3]);
        encoder.set_optimized_huffman_tables(case / 6 % 2 == 1);
        encoder.set_restart_interval([0, 7][case / 12 % 2]);
        encoder.set_progressive(case / 24 == 1);
        encoder.encode(picture.rgb(), side as u16, side as u16, ColorType::Rgb).unwrap();
        let expected = Picture::decode(&whole).unwrap();

        let trailer = Vec::from_iter((0..2000).map(|_| random.u8(..)));
        for ending in [&[][..], b"\xFF\xD9", &[0; 9000], &trailer] {
            let read = |kept: usize| Picture::decode(&[&whole[..kept], ending].concat());
            assert!(
                read(whole.len() - 2).as_ref() == Ok(&expected),
                "case {case}, {}",
                ending.len()
            );
            let is_read = read(whole.len() - 9).is_ok();
            assert!(is_read || ending == trailer, "case {case}, {}", ending.len());
            // This encoder optimises in several scans. Such a file, if it has an end marker, shows
            // the whole frame however much of its later scans it lacks.
            if (case < 24 && case / 6 % 2 == 0) || ending.len() != 2 {
                for percent in [40, 57, 74] {
                    assert_eq!(
                        read(whole.len() * percent / 100).err(),
                        Some(PictureError::Damaged(Format::Jpeg)),
                        "case {case}, {}, {percent}%",
                        ending.len()
                    );
                }
            }
        }
    }
}
