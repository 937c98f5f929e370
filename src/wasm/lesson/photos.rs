//! The rest of `Dataset`: making sets, and taking them apart.

use js_sys::Float64Array;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::dataset::{Classes, Dataset, SplitName};
use super::values::{floats, typed, whole};
use crate::dataset::error::check_set;
use crate::lesson::{self, Examples, Subject};
use crate::wasm::convert::{JsResult, from_js};

/// Square photos one after another, row by row, R, G, B, and a label of 0 or 1 for each.
#[derive(Deserialize, Tsify)]
pub struct LabelledPhotos {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    pixels: js_sys::Uint8Array,
    labels: Vec<f64>,
}

fn examples(name: &str, photos: Ts<LabelledPhotos>, side: usize) -> JsResult<Examples> {
    let LabelledPhotos { pixels, labels } = from_js(name, photos.js_value())?;
    let width = side.saturating_mul(side).saturating_mul(3);
    check_set(labels.len(), width, labels.iter().copied())?;
    let labels: Vec<u8> = labels.iter().map(|&label| label as u8).collect();
    Ok(Examples::from_pixels(pixels.to_vec(), labels, width)?)
}

#[wasm_bindgen]
impl Dataset {
    /// A set of your own photos, each `side` × `side`.
    #[wasm_bindgen(js_name = fromPhotos)]
    pub fn from_photos(
        train: Ts<LabelledPhotos>,
        test: Ts<LabelledPhotos>,
        classes: Ts<Classes>,
        side: f64,
    ) -> JsResult<Dataset> {
        let (side, Classes(names)) = (whole("side", side)?, from_js("classes", classes.into())?);
        let (train, test) = (examples("train", train, side)?, examples("test", test, side)?);
        Ok(Self(lesson::Dataset::new(train, test, names, (side, side))?))
    }

    /// What `fromBytes` reads.
    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> JsResult<Vec<u8>> {
        Ok(self.0.to_bytes()?)
    }

    /// The course's X: flattened, divided by 255, with one example in each column.
    pub fn flattened(&self, split: Ts<SplitName>) -> JsResult<Vec<Float64Array>> {
        Ok(self.split(split)?.x().rows().into_iter().map(|row| floats(row).0).collect())
    }
}

/// The course's name for `Dataset.fromBytes`.
#[wasm_bindgen]
pub fn load_dataset(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
) -> JsResult<Dataset> {
    Dataset::from_bytes(bytes)
}

#[wasm_bindgen(js_name = drawnSubjects)]
pub fn drawn_subjects() -> JsResult<Vec<Ts<Subject>>> {
    Subject::ALL.iter().map(typed).collect()
}

/// One seeded picture of `side` × `side` RGB pixels.
#[wasm_bindgen(js_name = drawPicture)]
pub fn draw_picture(subject: Ts<Subject>, seed: f64, side: f64) -> JsResult<Vec<u8>> {
    let subject = from_js("The subject", subject.into())?;
    Ok(lesson::draw_picture(subject, whole("seed", seed)? as u64, whole("side", side)?)?)
}
