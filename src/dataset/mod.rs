//! Labelled examples of two classes: what the lesson loads and the regression learns from.

pub(crate) mod error;
mod examples;

pub use error::DataError;
use error::same_size;
pub(crate) use examples::Values;
pub use examples::{Examples, PIXEL_MAX};

/// Training and test examples of two classes. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Dataset {
    train: Examples,
    test: Examples,
    classes: [String; 2],
    photo_shape: [usize; 3],
}

impl Dataset {
    /// Photos of `height` × `width` RGB pixels. `classes` names labels 0 and 1.
    pub fn new(
        train: Examples,
        test: Examples,
        classes: [String; 2],
        (height, width): (usize, usize),
    ) -> Result<Self, DataError> {
        let photo_bytes = height.saturating_mul(width).saturating_mul(3);
        for examples in [&train, &test] {
            examples.pixels()?;
            same_size("Bytes in a photo", photo_bytes, examples.width())?;
        }
        Ok(Self { train, test, classes, photo_shape: [height, width, 3] })
    }

    /// The same photos and labels, each photo now described by a vector of features.
    pub fn with_features(&self, train: Vec<f32>, test: Vec<f32>) -> Result<Self, DataError> {
        let width = train.len() / self.train.count();
        Ok(Self {
            train: Examples::from_features(train, self.train.labels().to_vec(), width)?,
            test: Examples::from_features(test, self.test.labels().to_vec(), width)?,
            ..self.clone()
        })
    }

    pub fn train(&self) -> &Examples {
        &self.train
    }

    pub fn test(&self) -> &Examples {
        &self.test
    }

    pub fn classes(&self) -> &[String; 2] {
        &self.classes
    }

    /// Height, width and channels.
    pub fn photo_shape(&self) -> [usize; 3] {
        self.photo_shape
    }

    /// A checksum of the photos and labels, which tells one set from another.
    pub fn fingerprint(&self) -> Result<u32, DataError> {
        // The fastest ways to a CRC-32 need 16 kB of tables, which the first screen would wait for.
        static CRC_32: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
        let mut checksum = CRC_32.digest();
        for examples in [&self.train, &self.test] {
            checksum.update(examples.pixels()?);
            checksum.update(examples.labels());
        }
        Ok(checksum.finalize())
    }
}
