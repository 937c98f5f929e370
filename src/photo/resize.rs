//! The one filtered resize.

use fast_image_resize::images::{TypedCroppedImage, TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};

use super::{Picture, Region};

/// Resizes a region, reading no pixel outside it. Catmull-Rom is Pillow's bicubic (a = −0.5).
pub(super) fn bicubic(source: &Picture, region: Region, size: (u32, u32)) -> Picture {
    resize(source, region, size, ResizeOptions::new())
}

/// Resizes the middle that has the shape of `size`, even where it starts between two pixels.
pub(super) fn bicubic_middle(source: &Picture, size: (u32, u32)) -> Picture {
    let whole = Region::whole(source.width, source.height);
    resize(source, whole, size, ResizeOptions::new().fit_into_destination(None))
}

fn resize(
    source: &Picture,
    region: Region,
    (width, height): (u32, u32),
    crop: ResizeOptions,
) -> Picture {
    const VALID: &str = "a picture holds all its pixels, and a region lies inside it";
    let whole = TypedImageRef::<U8x3>::from_buffer(source.width, source.height, &source.rgb);
    let whole = whole.expect(VALID);
    let part =
        TypedCroppedImage::from_ref(&whole, region.left, region.top, region.width, region.height);
    let mut rgb = vec![0; width as usize * height as usize * 3];
    let mut target = TypedImage::<U8x3>::from_buffer(width, height, &mut rgb).expect(VALID);
    let options = crop.resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom));
    Resizer::new().resize_typed(&part.expect(VALID), &mut target, &options).expect(VALID);
    Picture { width, height, rgb, is_reduced: false }
}
