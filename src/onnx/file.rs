//! A model as bytes, with a checksum, so that a cut or altered file never gets to run.

use prost::Message;

use super::OnnxError;
use super::proto::{Entry, Model};

/// The key of the last metadata entry: the CRC-32 of all that comes before it.
const CHECKSUM: &str = "crc32";

fn checksum(bytes: &[u8]) -> Entry {
    Entry { key: CHECKSUM.into(), value: format!("{:08x}", crc32fast::hash(bytes)) }
}

impl Model {
    pub fn into_file(mut self) -> Vec<u8> {
        let checksum = checksum(&self.encode_to_vec());
        self.metadata_props.push(checksum);
        self.encode_to_vec()
    }

    pub fn from_file(bytes: &[u8]) -> Result<Self, OnnxError> {
        let mut model =
            Self::decode(bytes).map_err(|_| OnnxError::new("it is not a whole ONNX file"))?;
        let Some(stated) = model.metadata_props.pop_if(|entry| entry.key == CHECKSUM) else {
            return Err(OnnxError::new("it lacks the checksum that Whisker writes"));
        };
        if bytes.get(..model.encoded_len()).map(checksum) != Some(stated) {
            return Err(OnnxError::new("its checksum does not match"));
        }
        Ok(model)
    }
}
