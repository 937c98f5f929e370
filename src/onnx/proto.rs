//! The part of `onnx.proto` that Whisker uses, with its field numbers.

use prost::Message;
use prost::bytes::Bytes;

/// `TensorProto.DataType`.
#[derive(Clone, Copy)]
pub enum DataType {
    Float = 1,
    Uint8 = 2,
    Int8 = 3,
    Int64 = 7,
    Bool = 9,
    Float16 = 10,
}

#[derive(Clone, PartialEq, Message)]
pub struct Model {
    #[prost(int64, tag = "1")]
    pub ir_version: i64,
    #[prost(string, tag = "2")]
    pub producer_name: String,
    #[prost(string, tag = "6")]
    pub doc_string: String,
    #[prost(message, required, tag = "7")]
    pub graph: Graph,
    #[prost(message, repeated, tag = "8")]
    pub opset_import: Vec<OperatorSet>,
    #[prost(message, repeated, tag = "14")]
    pub metadata_props: Vec<Entry>,
}

impl Model {
    /// Opset 20 is the first with `Gelu`, and came with IR version 9.
    pub fn new(graph: Graph, doc: &str, metadata: &[(&str, &str)]) -> Self {
        let entry = |&(key, value): &(&str, &str)| Entry { key: key.into(), value: value.into() };
        Self {
            ir_version: 9,
            producer_name: "Whisker".into(),
            doc_string: doc.into(),
            graph,
            opset_import: vec![OperatorSet { domain: String::new(), version: 20 }],
            metadata_props: metadata.iter().map(entry).collect(),
        }
    }

    pub fn metadata(&self, key: &str) -> Option<&str> {
        let entry = self.metadata_props.iter().find(|entry| entry.key == key)?;
        Some(&entry.value)
    }
}

#[derive(Clone, PartialEq, Message)]
pub struct OperatorSet {
    #[prost(string, required, tag = "1")]
    pub domain: String,
    #[prost(int64, tag = "2")]
    pub version: i64,
}

#[derive(Clone, PartialEq, Message)]
pub struct Entry {
    #[prost(string, tag = "1")]
    pub key: String,
    #[prost(string, tag = "2")]
    pub value: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct Graph {
    #[prost(message, repeated, tag = "1")]
    pub node: Vec<Node>,
    #[prost(string, tag = "2")]
    pub name: String,
    #[prost(message, repeated, tag = "5")]
    pub initializer: Vec<Tensor>,
    #[prost(message, repeated, tag = "11")]
    pub input: Vec<ValueInfo>,
    #[prost(message, repeated, tag = "12")]
    pub output: Vec<ValueInfo>,
    /// The types of inner values, where they are worth stating.
    #[prost(message, repeated, tag = "13")]
    pub value_info: Vec<ValueInfo>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Node {
    #[prost(string, repeated, tag = "1")]
    pub input: Vec<String>,
    #[prost(string, repeated, tag = "2")]
    pub output: Vec<String>,
    #[prost(string, tag = "4")]
    pub op_type: String,
    #[prost(message, repeated, tag = "5")]
    pub attribute: Vec<Attribute>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Attribute {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(float, optional, tag = "2")]
    pub f: Option<f32>,
    #[prost(int64, optional, tag = "3")]
    pub i: Option<i64>,
    #[prost(string, optional, tag = "4")]
    pub s: Option<String>,
    #[prost(int64, repeated, packed = "false", tag = "8")]
    pub ints: Vec<i64>,
    /// `AttributeProto.AttributeType`: which of the fields above is set.
    #[prost(int32, tag = "20")]
    pub r#type: i32,
}

fn attribute(name: &str, r#type: i32, set: impl FnOnce(&mut Attribute)) -> Attribute {
    let mut attribute = Attribute { name: name.into(), r#type, ..Attribute::default() };
    set(&mut attribute);
    attribute
}

pub fn float(name: &str, value: f32) -> Attribute {
    attribute(name, 1, |attribute| attribute.f = Some(value))
}

pub fn int(name: &str, value: i64) -> Attribute {
    attribute(name, 2, |attribute| attribute.i = Some(value))
}

pub fn text(name: &str, value: &str) -> Attribute {
    attribute(name, 3, |attribute| attribute.s = Some(value.into()))
}

pub fn ints(name: &str, values: &[i64]) -> Attribute {
    attribute(name, 7, |attribute| attribute.ints = values.into())
}

#[derive(Clone, PartialEq, Message)]
pub struct Tensor {
    #[prost(int64, repeated, packed = "false", tag = "1")]
    pub dims: Vec<i64>,
    #[prost(int32, tag = "2")]
    pub data_type: i32,
    #[prost(string, tag = "8")]
    pub name: String,
    #[prost(bytes = "bytes", tag = "9")]
    pub raw_data: Bytes,
}

#[derive(Clone, PartialEq, Message)]
pub struct ValueInfo {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(message, optional, tag = "2")]
    pub r#type: Option<Type>,
}

impl ValueInfo {
    pub fn new(name: &str, data_type: DataType, dim: Vec<Dimension>) -> Self {
        let tensor_type = TensorType { elem_type: data_type as i32, shape: Shape { dim } };
        Self { name: name.into(), r#type: Some(Type { tensor_type }) }
    }

    pub fn untyped(name: impl Into<String>) -> Self {
        Self { name: name.into(), r#type: None }
    }

    /// The size of the first axis, if it is stated and fixed.
    pub fn first_size(&self) -> Option<usize> {
        self.r#type.as_ref()?.tensor_type.shape.dim.first()?.dim_value?.try_into().ok()
    }
}

#[derive(Clone, PartialEq, Message)]
pub struct Type {
    #[prost(message, required, tag = "1")]
    pub tensor_type: TensorType,
}

#[derive(Clone, PartialEq, Message)]
pub struct TensorType {
    #[prost(int32, tag = "1")]
    pub elem_type: i32,
    #[prost(message, required, tag = "2")]
    pub shape: Shape,
}

#[derive(Clone, PartialEq, Message)]
pub struct Shape {
    #[prost(message, repeated, tag = "1")]
    pub dim: Vec<Dimension>,
}

/// A fixed size or a named one.
#[derive(Clone, PartialEq, Message)]
pub struct Dimension {
    #[prost(int64, optional, tag = "1")]
    pub dim_value: Option<i64>,
    #[prost(string, optional, tag = "2")]
    pub dim_param: Option<String>,
}

impl From<usize> for Dimension {
    fn from(size: usize) -> Self {
        Self { dim_value: Some(size as i64), dim_param: None }
    }
}

impl From<&str> for Dimension {
    fn from(name: &str) -> Self {
        Self { dim_value: None, dim_param: Some(name.into()) }
    }
}
