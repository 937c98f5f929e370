use js_sys::Uint8Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, to_js};
use crate::lesson::{CourseFile, Dataset};

/// Reads one course-style `.h5` file, with any number of classes.
#[wasm_bindgen(js_name = readCourseFile)]
pub fn read_course_file(bytes: Vec<u8>) -> JsResult<Ts<CourseFile>> {
    to_js(&CourseFile::read(bytes)?).map(Ts::new_unchecked)
}

/// Joins the training and the test `.h5` file into what `Dataset.fromBytes` reads.
#[wasm_bindgen(js_name = convertCourseFiles)]
pub fn convert_course_files(files: Vec<Uint8Array>) -> JsResult<Vec<u8>> {
    let files =
        files.iter().map(|file| CourseFile::read(file.to_vec())).collect::<Result<_, _>>()?;
    Ok(Dataset::from_course_files(files)?.to_bytes()?)
}
