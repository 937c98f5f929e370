//! The first page of a TIFF file, one row of strips or tiles at a time.

use std::io::Cursor;

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::Format::Tiff;
use super::tiff_directory::Directory;
use crate::photo::{Colours, Picture, PictureError, PixelLayout, Rows};

// The values of tags, from the TIFF 6.0 specification.
const GREY: u8 = 1;
const PALETTE: u32 = 3;
const SEPARATE_PLANES: u32 = 2;
const PREMULTIPLIED_ALPHA: u32 = 1;
const STRAIGHT_ALPHA: u32 = 2;
const FLOATING_POINT: u32 = 3;
const LOWEST_BIT_FIRST: u32 = 2;

/// Room for the largest photo in one strip, at four bytes a pixel.
const MOST_CHUNK_BYTES: usize = 850_000_000;

type Page<'a> = Decoder<Cursor<&'a [u8]>>;

impl From<TiffError> for PictureError {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::UnsupportedError(_) | TiffError::LimitsExceeded => Self::Unsupported(Tiff),
            _ => Self::Damaged(Tiff),
        }
    }
}

pub(super) fn decode(file: &[u8]) -> Result<Picture, PictureError> {
    // The decoder refuses a palette, but reads the indices if it is told that they are grey.
    let interpretation = Tag::PhotometricInterpretation.to_u16();
    let as_grey = Directory::first(file)
        .filter(|first| first.number(interpretation) == Some(PALETTE))
        .and_then(|first| first.file_with(interpretation, GREY));
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MOST_CHUNK_BYTES;
    limits.intermediate_buffer_size = MOST_CHUNK_BYTES;
    let mut page =
        Decoder::new(Cursor::new(as_grey.as_deref().unwrap_or(file)))?.with_limits(limits);
    // Some programs put a thumbnail before the photo.
    while number(&mut page, Tag::NewSubfileType) & 1 == 1 && page.more_images() {
        page.next_image()?;
    }

    let samples = Samples::of(&mut page, as_grey.is_some())?;
    let (width, height) = page.dimensions()?;
    let mut rows = Rows::new(width, height, samples.layout)?;
    read_rows(&mut page, &samples, |row| {
        samples.convert(row);
        rows.push(row);
    })?;
    rows.finish(&page.get_tag_u8_vec(Tag::IccProfile).ok().into())
}

/// The first value of a tag, or 0.
fn number(page: &mut Page, tag: Tag) -> u32 {
    page.get_tag_u32_vec(tag).ok().and_then(|values| values.first().copied()).unwrap_or(0)
}

/// How a page's samples become those of a [`PixelLayout`].
struct Samples {
    stored_channels: usize,
    bits: u8,
    layout: PixelLayout,
    /// All the reds, then the greens, then the blues.
    palette: Option<Vec<u16>>,
    is_ycbcr: bool,
    is_premultiplied: bool,
}

impl Samples {
    fn of(page: &mut Page, has_palette: bool) -> Result<Self, PictureError> {
        let stored = page.colortype()?;
        let (stored_channels, bits) = (usize::from(stored.num_samples()), stored.bit_depth());
        let extra = number(page, Tag::ExtraSamples);
        let (colours, has_alpha) = match stored {
            ColorType::Gray(_) if has_palette => (Colours::Rgb, false),
            ColorType::Gray(_) => (Colours::Grey, false),
            ColorType::Multiband { num_samples: 2, .. } => {
                (Colours::Grey, matches!(extra, PREMULTIPLIED_ALPHA | STRAIGHT_ALPHA))
            }
            ColorType::RGB(_) | ColorType::YCbCr(8) | ColorType::Multiband { .. } => {
                (Colours::Rgb, false)
            }
            ColorType::RGBA(_) => (Colours::Rgb, true),
            ColorType::CMYK(_) => (Colours::Cmyk, false),
            ColorType::CMYKA(_) => (Colours::Cmyk, true),
            _ => return Err(PictureError::Unsupported(Tiff)),
        };
        // The decoder would give a jumble for reversed bits, and no error.
        let is_reversed = number(page, Tag::FillOrder) == LOWEST_BIT_FIRST;
        if is_reversed || !bits.is_power_of_two() || stored_channels > 16 {
            return Err(PictureError::Unsupported(Tiff));
        }
        let full_scale = match bits {
            _ if number(page, Tag::SampleFormat) == FLOATING_POINT => 1.0,
            _ if has_palette => 255.0,
            ..=8 => 255.0,
            _ => 2_f32.powi(bits.into()) - 1.0,
        };
        Ok(Self {
            stored_channels,
            bits,
            layout: PixelLayout { colours, has_alpha, full_scale },
            palette: has_palette.then(|| page.get_tag_u16_vec(Tag::ColorMap)).transpose()?,
            is_ycbcr: matches!(stored, ColorType::YCbCr(_)),
            is_premultiplied: has_alpha && extra == PREMULTIPLIED_ALPHA,
        })
    }

    fn convert(&self, row: &mut Vec<f32>) {
        let channels = self.layout.channels();
        if let Some(palette) = &self.palette {
            let value = |at: usize| f32::from(palette.get(at).map_or(0, |value| value >> 8));
            let colour = |&index: &f32| {
                [0, 1, 2].map(|channel| value(channel * palette.len() / 3 + index as u16 as usize))
            };
            *row = Vec::from_iter(row.iter().map(colour)).into_flattened();
            return;
        }
        if self.bits < 8 {
            let scale = 255.0 / f32::from((1_u8 << self.bits) - 1);
            row.iter_mut().for_each(|sample| *sample *= scale);
        }
        if self.stored_channels > channels {
            let kept = row.chunks(self.stored_channels).flat_map(|pixel| &pixel[..channels]);
            *row = kept.copied().collect();
        }
        if self.is_ycbcr {
            for pixel in row.as_chunks_mut::<3>().0 {
                let (luma, blue, red) = (pixel[0], pixel[1] - 128.0, pixel[2] - 128.0);
                let green = luma - 0.344_136 * blue - 0.714_136 * red;
                *pixel = [luma + 1.402 * red, green, luma + 1.772 * blue];
            }
        }
        if self.is_premultiplied {
            for pixel in row.chunks_mut(channels).filter(|pixel| pixel[channels - 1] > 0.0) {
                let scale = self.layout.full_scale / pixel[channels - 1];
                pixel[..channels - 1].iter_mut().for_each(|sample| *sample *= scale);
            }
        }
    }
}

/// Gives each row of the page, with a pixel's samples side by side.
fn read_rows(
    page: &mut Page,
    &Samples { stored_channels, bits, .. }: &Samples,
    mut take_row: impl FnMut(&mut Vec<f32>),
) -> Result<(), PictureError> {
    let ((width, height), (chunk_width, chunk_height)) =
        (page.dimensions()?, page.chunk_dimensions());
    if chunk_width == 0 || chunk_height == 0 {
        return Err(PictureError::Damaged(Tiff));
    }
    let is_planar = number(page, Tag::PlanarConfiguration) == SEPARATE_PLANES;
    let planes = if is_planar { stored_channels } else { 1 };
    let (across, down) = (width.div_ceil(chunk_width), height.div_ceil(chunk_height));
    let mut row = Vec::new();
    for band in 0..down {
        let mut chunks = Vec::new();
        for plane in 0..planes as u32 {
            for column in 0..across {
                let pixels = chunk_width.min(width - column * chunk_width) as usize;
                let chunk = page.read_chunk((plane * down + band) * across + column)?;
                chunks.push((chunk, pixels * stored_channels / planes));
            }
        }
        for y in 0..chunk_height.min(height - band * chunk_height) as usize {
            row.clear();
            for (chunk, length) in &chunks {
                append_row(&mut row, chunk, y, *length, bits).ok_or(PictureError::Damaged(Tiff))?;
            }
            if planes > 1 {
                let interleaved = |at: usize| row[at % planes * width as usize + at / planes];
                row = (0..row.len()).map(interleaved).collect();
            }
            take_row(&mut row);
        }
    }
    Ok(())
}

/// Appends row `y` of a chunk whose rows have `length` samples.
fn append_row(
    row: &mut Vec<f32>,
    chunk: &DecodingResult,
    y: usize,
    length: usize,
    bits: u8,
) -> Option<()> {
    macro_rules! append {
        ($samples:expr, $convert:expr) => {
            row.extend($samples.get(y * length..)?.get(..length)?.iter().copied().map($convert))
        };
    }
    match chunk {
        DecodingResult::U8(packed) if bits < 8 => {
            let bits = usize::from(bits);
            let bytes = packed.chunks((length * bits).div_ceil(8)).nth(y)?;
            let sample = |at: usize| (bytes[at * bits / 8] << (at * bits % 8)) >> (8 - bits);
            row.extend((0..length).map(|at| f32::from(sample(at))));
        }
        DecodingResult::U8(samples) => append!(samples, f32::from),
        DecodingResult::U16(samples) => append!(samples, f32::from),
        DecodingResult::U32(samples) => append!(samples, |x| x as f32),
        DecodingResult::U64(samples) => append!(samples, |x| x as f32),
        DecodingResult::I8(samples) => append!(samples, |x| f32::from(x) + 128.0),
        DecodingResult::I16(samples) => append!(samples, f32::from),
        DecodingResult::I32(samples) => append!(samples, |x| x as f32),
        DecodingResult::I64(samples) => append!(samples, |x| x as f32),
        DecodingResult::F16(samples) => append!(samples, f32::from),
        DecodingResult::F32(samples) => append!(samples, |x| x),
        DecodingResult::F64(samples) => append!(samples, |x| x as f32),
    }
    Some(())
}
