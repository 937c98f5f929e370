//! Reads a graph's constants and a node's attributes. Each gives `None` for another type.

use half::f16;
use ndarray::ArrayD;

use super::proto::{Attribute, DataType, Node, Tensor};

impl Tensor {
    pub fn floats(&self) -> Option<ArrayD<f32>> {
        self.shaped(self.decoded(DataType::Float, f32::from_le_bytes)?)
    }

    pub fn int64s(&self) -> Option<Vec<i64>> {
        self.decoded(DataType::Int64, i64::from_le_bytes)
    }

    /// The integers of quantised weights, which are stored as bytes or as half floats.
    pub fn quantised(&self) -> Option<ArrayD<i16>> {
        let bytes = self.decoded(DataType::Int8, |byte| i8::from_le_bytes(byte).into());
        let halves =
            || self.decoded(DataType::Float16, |it| f16::from_le_bytes(it).to_f32() as i16);
        self.shaped(bytes.or_else(halves)?)
    }

    pub fn has_values_of(&self, other: &Self) -> bool {
        (self.data_type, &self.dims, &self.raw_data)
            == (other.data_type, &other.dims, &other.raw_data)
    }

    fn decoded<T, const BYTES: usize>(
        &self,
        data_type: DataType,
        decode: impl Fn([u8; BYTES]) -> T,
    ) -> Option<Vec<T>> {
        let values = self.raw_data.as_chunks().0.iter().map(|&bytes| decode(bytes));
        (self.data_type == data_type as i32).then(|| values.collect())
    }

    fn shaped<T>(&self, values: Vec<T>) -> Option<ArrayD<T>> {
        let shape = Vec::from_iter(self.dims.iter().map(|&size| size as usize));
        ArrayD::from_shape_vec(shape, values).ok().filter(|values| !values.is_empty())
    }
}

impl Node {
    pub fn float(&self, name: &str) -> Option<f32> {
        self.attribute(name)?.f
    }

    pub fn int(&self, name: &str) -> Option<i64> {
        self.attribute(name)?.i
    }

    pub fn ints(&self, name: &str) -> Option<&[i64]> {
        Some(&self.attribute(name)?.ints)
    }

    fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attribute.iter().find(|attribute| attribute.name == name)
    }
}
