//! The drawn set: seeded pictures of cats and other things, for when there are no photos.

mod canvas;
mod subjects;

use fastrand::Rng;

use super::{DataError, Dataset, Examples};
use crate::dataset::error::within_limit;
use canvas::Canvas;

const MAX_SIDE: u64 = 1024;
const MAX_PIXEL_BYTES: u64 = 1 << 30;
const CAT_SHARE: f32 = 0.4;

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(all(target_arch = "wasm32", feature = "trainer"), derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Cat,
    Dog,
    Fish,
    House,
    Flower,
    Bird,
}

impl Subject {
    pub const ALL: [Self; 6] =
        [Self::Cat, Self::Dog, Self::Fish, Self::House, Self::Flower, Self::Bird];
}

/// One picture of `side` × `side` RGB pixels. The same seed gives the same picture.
pub fn draw_picture(subject: Subject, seed: u64, side: usize) -> Result<Vec<u8>, DataError> {
    within_limit("The side of a drawn picture", side as u64, MAX_SIDE)?;
    let mut rng = Rng::with_seed(seed ^ ((subject as u64) << 56));
    let mut canvas = Canvas::new(side);
    subjects::paint(subject, &mut canvas, &mut rng);
    Ok(canvas.into_rgb())
}

impl Dataset {
    /// A drawn set of `train` and `test` pictures, labelled `non-cat` or `cat`.
    pub fn drawn(train: usize, test: usize, side: usize, seed: u64) -> Result<Self, DataError> {
        within_limit("The side of a drawn picture", side as u64, MAX_SIDE)?;
        let width = side * side * 3;
        let bytes = (train as u64).saturating_add(test as u64).saturating_mul(width.max(1) as u64);
        within_limit("The pictures' size in bytes", bytes, MAX_PIXEL_BYTES)?;
        let mut rng = Rng::with_seed(seed);
        let mut draw = |count: usize| {
            let (mut pixels, mut labels) = (Vec::with_capacity(count * width), Vec::new());
            for _ in 0..count {
                let is_cat = rng.f32() < CAT_SHARE;
                let other = rng.u8(1..Subject::ALL.len() as u8);
                let subject = if is_cat { Subject::Cat } else { Subject::ALL[usize::from(other)] };
                pixels.extend(draw_picture(subject, rng.u64(..), side)?);
                labels.push(u8::from(is_cat));
            }
            Examples::from_pixels(pixels, labels, width)
        };
        Self::new(draw(train)?, draw(test)?, ["non-cat".into(), "cat".into()], (side, side))
    }
}
