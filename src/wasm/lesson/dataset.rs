use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::values::{typed, whole};
use crate::lesson::{self, Examples};
use crate::wasm::convert::{JsResult, Thrown, from_js};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum SplitName {
    Train,
    Test,
}

/// The names of labels 0 and 1.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Classes(pub(super) [String; 2]);

/// Height, width and channels.
#[derive(Serialize, Tsify)]
pub struct PhotoShape([usize; 3]);

/// Training and test photos of two classes.
#[wasm_bindgen]
pub struct Dataset(pub(super) lesson::Dataset);

impl Dataset {
    pub(super) fn split(&self, name: Ts<SplitName>) -> JsResult<&Examples> {
        Ok(match from_js("The split", name.js_value())? {
            SplitName::Train => self.0.train(),
            SplitName::Test => self.0.test(),
        })
    }
}

#[wasm_bindgen]
impl Dataset {
    /// Reads a converted set, such as `catvnoncat.safetensors`.
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
    ) -> JsResult<Dataset> {
        let buffer =
            bytes.dyn_ref::<js_sys::ArrayBuffer>().map(|buffer| js_sys::Uint8Array::new(buffer));
        let bytes = buffer.or_else(|| bytes.dyn_into().ok());
        let bytes = bytes.ok_or_else(|| Thrown::bad_argument("The set must be a Uint8Array."))?;
        Ok(Self(lesson::load_dataset(bytes.to_vec())?))
    }

    /// Seeded pictures of cats and other things: by default 209 and 50, of 64 × 64.
    pub fn drawn(
        train: Option<f64>,
        test: Option<f64>,
        side: Option<f64>,
        seed: Option<f64>,
    ) -> JsResult<Dataset> {
        Ok(Self(lesson::Dataset::drawn(
            whole("train", train.unwrap_or(209.0))?,
            whole("test", test.unwrap_or(50.0))?,
            whole("side", side.unwrap_or(64.0))?,
            whole("seed", seed.unwrap_or(1.0))? as u64,
        )?))
    }

    /// The same photos and labels, described by features: one photo's vector after another.
    #[wasm_bindgen(js_name = withFeatures)]
    pub fn with_features(&self, train: Vec<f32>, test: Vec<f32>) -> JsResult<Dataset> {
        Ok(Self(self.0.with_features(train, test)?))
    }

    #[wasm_bindgen(getter)]
    pub fn classes(&self) -> JsResult<Ts<Classes>> {
        typed(&Classes(self.0.classes().clone()))
    }

    #[wasm_bindgen(getter, js_name = photoShape)]
    pub fn photo_shape(&self) -> JsResult<Ts<PhotoShape>> {
        typed(&PhotoShape(self.0.photo_shape()))
    }

    /// A checksum of the photos and labels, which tells one set from another.
    pub fn fingerprint(&self) -> JsResult<String> {
        Ok(format!("{:08x}", self.0.fingerprint()?))
    }

    /// Every photo's bytes, row by row, R, G, B.
    pub fn pixels(&self, split: Ts<SplitName>) -> JsResult<Vec<u8>> {
        Ok(self.split(split)?.pixels()?.to_vec())
    }

    /// The course's Y.
    pub fn labels(&self, split: Ts<SplitName>) -> JsResult<Vec<u8>> {
        Ok(self.split(split)?.labels().to_vec())
    }
}
