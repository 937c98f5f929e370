use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, to_js};
use crate::lesson::{CourseFile, Dataset};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** Labelled photos of one size: row by row, R, G, B. */
export interface Split { pixels: Uint8Array; labels: Uint8Array; count: number; height: number; width: number }
export interface CourseFile { classes: string[]; train?: Split; test?: Split }
"#;

/// Reads one course-style `.h5` file, with any number of classes.
#[wasm_bindgen(js_name = readCourseFile, unchecked_return_type = "CourseFile")]
pub fn read_course_file(bytes: Vec<u8>) -> JsResult<JsValue> {
    to_js(&CourseFile::read(bytes)?)
}

/// Joins the training and the test `.h5` file into what `Dataset.fromBytes` reads.
#[wasm_bindgen(js_name = convertCourseFiles)]
pub fn convert_course_files(files: Vec<Uint8Array>) -> JsResult<Vec<u8>> {
    let files =
        files.iter().map(|file| CourseFile::read(file.to_vec())).collect::<Result<_, _>>()?;
    Ok(Dataset::from_course_files(files)?.to_bytes()?)
}
