use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js};
use crate::layout::{self, LabelledId, LayoutFile};

/// The indices of the files that may be label tables, whose bytes `readLayout` wants.
#[wasm_bindgen(js_name = tablesAmong)]
pub fn tables_among(
    #[wasm_bindgen(unchecked_param_type = "LayoutFile[]")] files: JsValue,
) -> JsResult<Vec<usize>> {
    Ok(layout::tables_among(&from_js::<Vec<LayoutFile>>("files", files)?))
}

/// `tables` holds the bytes of the files at `table_indices`.
#[wasm_bindgen(js_name = readLayout, unchecked_return_type = "Layout")]
pub fn read_layout(
    #[wasm_bindgen(unchecked_param_type = "LayoutFile[]")] files: JsValue,
    table_indices: Vec<usize>,
    tables: Vec<Uint8Array>,
    #[wasm_bindgen(unchecked_param_type = "Destination")] destination: JsValue,
) -> JsResult<JsValue> {
    let mut files: Vec<LayoutFile> = from_js("files", files)?;
    for (index, table) in table_indices.into_iter().zip(tables) {
        if let Some(file) = files.get_mut(index) {
            file.table = Some(table.to_vec());
        }
    }
    to_js(&layout::read(&files, &from_js("destination", destination)?)?)
}

#[wasm_bindgen(js_name = findDuplicates, unchecked_return_type = "Duplicate[]")]
pub fn find_duplicates(
    #[wasm_bindgen(unchecked_param_type = "LabelledId[]")] photos: JsValue,
) -> JsResult<JsValue> {
    to_js(&layout::duplicates(&from_js::<Vec<LabelledId>>("photos", photos)?))
}
