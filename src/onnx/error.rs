/// Why a file or a graph cannot be used, as a clause such as "its checksum does not match".
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct OnnxError(String);

impl OnnxError {
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
