//! The first page of a TIFF file, one row of strips or tiles at a time.

use std::io::Cursor;
use std::ops::Range;

use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::Format::Tiff;
use super::tiff_directory::Directory;
use super::tiff_fax::{Coding, read_strip};
use crate::photo::{Colours, Picture, PictureError, PixelLayout, Rows};

// The values of tags, from the TIFF 6.0 specification.
const WHITE_IS_ZERO: u32 = 0;
const GREY: u8 = 1;
const PALETTE: u32 = 3;
const SEPARATE_PLANES: u32 = 2;
const PREMULTIPLIED_ALPHA: u32 = 1;
const STRAIGHT_ALPHA: u32 = 2;
const FLOATING_POINT: u32 = 3;
const LOWEST_BIT_FIRST: u32 = 2;
const MODIFIED_HUFFMAN: u32 = 2;
const GROUP_3: u32 = 3;
const JPEG: u32 = 7;
const GROUP_3_OPTIONS: Tag = Tag::Unknown(292);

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
    let file = as_grey.as_deref().unwrap_or(file);
    let in_order = with_highest_bit_first(file)?;
    let file = in_order.as_deref().unwrap_or(file);
    let mut page = first_page(file)?;

    let samples = Samples::of(&mut page, as_grey.is_some())?;
    let (width, height) = page.dimensions()?;
    let mut rows = Rows::new(width, height, samples.layout)?;
    let take_row = |row: &mut Vec<f32>| {
        samples.convert(row);
        rows.push(row);
    };
    match number(&mut page, Tag::Compression) {
        MODIFIED_HUFFMAN => read_fax_rows(file, &mut page, Coding::WholeBytes, take_row),
        GROUP_3 if number(&mut page, GROUP_3_OPTIONS) & 1 == 1 => {
            read_fax_rows(file, &mut page, Coding::TwoDimensional, take_row)
        }
        GROUP_3 => read_fax_rows(file, &mut page, Coding::OneDimensional, take_row),
        _ => read_rows(&mut page, &samples, take_row),
    }?;
    rows.finish(&page.get_tag_u8_vec(Tag::IccProfile).ok().into())
}

fn first_page(file: &[u8]) -> Result<Page<'_>, PictureError> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MOST_CHUNK_BYTES;
    limits.intermediate_buffer_size = MOST_CHUNK_BYTES;
    let mut page = Decoder::new(Cursor::new(file))?.with_limits(limits);
    // Some programs put a thumbnail before the photo.
    while number(&mut page, Tag::NewSubfileType) & 1 == 1 && page.more_images() {
        page.next_image()?;
    }
    Ok(page)
}

/// Where the page's strips or tiles lie in the file.
fn chunk_places(page: &mut Page) -> Result<Vec<Range<usize>>, PictureError> {
    let [starts, lengths] = match page.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    }
    .map(|tag| page.get_tag_u32_vec(tag));
    let place = |(start, length): (u32, u32)| start as usize..start.saturating_add(length) as usize;
    Ok(starts?.into_iter().zip(lengths?).map(place).collect())
}

/// Fax machines store each byte's lowest bit first, of which the decoder would make a jumble.
/// `None` if the file needs no change.
fn with_highest_bit_first(file: &[u8]) -> Result<Option<Vec<u8>>, PictureError> {
    let mut page = first_page(file)?;
    // JPEG data has its own order, whatever the tag says.
    if number(&mut page, Tag::FillOrder) != LOWEST_BIT_FIRST
        || number(&mut page, Tag::Compression) == JPEG
    {
        return Ok(None);
    }
    let mut places = chunk_places(&mut page)?;
    places.sort_by_key(|place| place.start);
    let (mut mended, mut done) = (file.to_vec(), 0);
    for place in places {
        // Chunks that are alike may share their bytes.
        let rest = done.max(place.start)..done.max(place.end);
        done = rest.end;
        let bytes = mended.get_mut(rest).ok_or(PictureError::Damaged(Tiff))?;
        bytes.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
    }
    Ok(Some(mended))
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
        if !bits.is_power_of_two() || stored_channels > 16 {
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

/// Gives each row of a page in one of the fax codings that the decoder lacks.
fn read_fax_rows(
    file: &[u8],
    page: &mut Page,
    coding: Coding,
    mut take_row: impl FnMut(&mut Vec<f32>),
) -> Result<(), PictureError> {
    if page.colortype()? != ColorType::Gray(1) || page.get_chunk_type() != ChunkType::Strip {
        return Err(PictureError::Unsupported(Tiff));
    }
    let ((width, mut rows_left), (_, strip_height)) = (page.dimensions()?, page.chunk_dimensions());
    let is_inverted = number(page, Tag::PhotometricInterpretation) == WHITE_IS_ZERO;
    let mut row = Vec::new();
    for place in chunk_places(page)? {
        let height = strip_height.min(rows_left);
        rows_left -= height;
        let take_bits = |bits: &[bool]| {
            row.clear();
            row.extend(bits.iter().map(|&bit| f32::from(bit != is_inverted)));
            take_row(&mut row);
        };
        file.get(place)
            .and_then(|strip| read_strip(strip, coding, (width as usize, height), take_bits))
            .ok_or(PictureError::Damaged(Tiff))?;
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
