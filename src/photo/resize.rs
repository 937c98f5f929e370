//! The one filtered resize. Catmull-Rom is Pillow's bicubic (a = −0.5).

use fast_image_resize::images::{TypedCroppedImage, TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};

use super::Picture;

impl Picture {
    /// The whole frame at another size.
    pub(crate) fn resized(&self, size: (u32, u32)) -> Self {
        let whole = ResizeOptions::new();
        let options = self.frame.map_or(whole, |[across, down]| {
            whole.crop(across.start, down.start, across.length, down.length)
        });
        self.bicubic((self.width, self.height), size, options)
    }

    /// The whole frame squashed to `side`×`side`, as Pillow's bicubic `resize` does it.
    pub fn square(&self, side: u32) -> Self {
        self.resized((side.max(1), side.max(1)))
    }

    /// The centre square at `side`×`side`, which models exported by version 0.1 were trained on.
    pub(crate) fn centre_square(&self, side: u32) -> Self {
        let (short, size) = (self.width.min(self.height), (side.max(1), side.max(1)));
        if self.frame.is_some() {
            // Half a pixel of it is several of the original's, so the crop is not rounded.
            let middle = ResizeOptions::new().fit_into_destination(None);
            return self.bicubic((self.width, self.height), size, middle);
        }
        self.bicubic((short, short), size, ResizeOptions::new())
    }

    /// Resizes the middle part of the size `part`, reading no pixel outside it.
    fn bicubic(&self, part: (u32, u32), (width, height): (u32, u32), crop: ResizeOptions) -> Self {
        const VALID: &str = "a picture holds all its pixels, and the part lies inside it";
        let whole = TypedImageRef::<U8x3>::from_buffer(self.width, self.height, &self.rgb);
        let whole = whole.expect(VALID);
        let (left, top) = ((self.width - part.0) / 2, (self.height - part.1) / 2);
        let part = TypedCroppedImage::from_ref(&whole, left, top, part.0, part.1).expect(VALID);
        let mut rgb = vec![0; width as usize * height as usize * 3];
        let mut target = TypedImage::<U8x3>::from_buffer(width, height, &mut rgb).expect(VALID);
        let options = crop.resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom));
        Resizer::new().resize_typed(&part, &mut target, &options).expect(VALID);
        Self { width, height, rgb, frame: None }
    }
}
