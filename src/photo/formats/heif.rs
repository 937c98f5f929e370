//! What a HEIC or AVIF file says about its primary picture (ISO/IEC 23008-12).
//!
//! The pixels come from a decoder outside this crate, which leaves the colours as they are stored.

use super::Format;
use crate::photo::cicp::Cicp;
use crate::photo::{ColourSpace, PictureError, check_size};

/// A whole file within the size limit.
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only wasm has the decoders"))]
pub struct Heif {
    pub format: Format,
    pub pixels: u32,
    pub colour_space: ColourSpace,
    /// Known for AVIF only.
    pub has_alpha: bool,
    /// The EXIF orientations that, undone in this order, make the picture upright.
    pub turns: Vec<u32>,
}

type Property<'a> = (&'a [u8; 4], &'a [u8]);

impl Heif {
    pub fn read(file: &[u8]) -> Result<Self, PictureError> {
        let format = Format::of(file)?;
        let damaged = PictureError::Damaged(format);
        let (all, own) = properties(file).ok_or(damaged.clone())?;
        let size = named(&own, b"ispe").next();
        let size = size.and_then(|size| number(size, 4, 4).zip(number(size, 8, 4)));
        let (width, height) = size.ok_or(damaged)?;
        check_size(width, height)?;

        let turn = |&(name, value): &Property| match name {
            // Quarter turns anticlockwise, and a mirror that swaps top and bottom or left and right.
            b"irot" => Some([1, 8, 3, 6][usize::from(value.first()? & 3)]),
            b"imir" => Some([4, 2][usize::from(value.first()? & 1)]),
            _ => None,
        };
        // A picture made of tiles may leave it to them to name the colours.
        let colour_space = colour_space(&own).or_else(|| colour_space(&all));
        Ok(Self {
            format,
            pixels: width * height,
            colour_space: colour_space.unwrap_or(ColourSpace::Srgb),
            has_alpha: named(&all, b"auxC").any(|kind| kind.ends_with(b":auxiliary:alpha\0")),
            turns: own.iter().filter_map(turn).collect(),
        })
    }
}

fn colour_space(properties: &[Property]) -> Option<ColourSpace> {
    let of_type = |kind: &[u8]| named(properties, b"colr").find_map(|x| x.strip_prefix(kind));
    if let Some(profile) = of_type(b"prof").or_else(|| of_type(b"rICC")) {
        return Some(ColourSpace::Icc(profile.to_vec()));
    }
    let codes = of_type(b"nclx")?;
    let (primaries, transfer) = (number(codes, 0, 2)? as u16, number(codes, 2, 2)? as u16);
    Some(Cicp { primaries, transfer }.into())
}

/// All the file's properties, and those of its primary picture. `None` if the file is cut.
fn properties(file: &[u8]) -> Option<(Vec<Property<'_>>, Vec<Property<'_>>)> {
    let top = boxes(file);
    let meta = boxes(named(&top, b"meta").next()?.get(4..)?);
    named(&top, b"mdat").chain(named(&meta, b"idat")).next()?;
    // Version 0 of a box has item numbers of two bytes, and later versions of four.
    let id_length = |body: &[u8]| Some(if *body.first()? == 0 { 2 } else { 4 });
    let primary = named(&meta, b"pitm").next()?;
    let primary = number(primary, 4, id_length(primary)?)?;
    let lists = boxes(named(&meta, b"iprp").next()?);
    let all = boxes(named(&lists, b"ipco").next()?);

    let mut own = Vec::new();
    for links in named(&lists, b"ipma") {
        let (id_length, link_length) = (id_length(links)?, 1 + usize::from(links.get(3)? & 1));
        let mut at = 8;
        for _ in 0..number(links, 4, 4)? {
            let (item, count) = (number(links, at, id_length)?, *links.get(at + id_length)?);
            at += id_length + 1;
            for _ in 0..count {
                // The top bit marks an essential property, and the list counts from 1.
                let index = number(links, at, link_length)? as usize % (1 << (8 * link_length - 1));
                own.extend(all.get(index.wrapping_sub(1)).filter(|_| item == primary));
                at += link_length;
            }
        }
    }
    Some((all, own))
}

fn named<'a>(boxes: &[Property<'a>], wanted: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    boxes.iter().filter(move |(name, _)| *name == wanted).map(|&(_, body)| body)
}

/// The name and body of each box, up to one that is cut or to what a phone has appended.
fn boxes(mut bytes: &[u8]) -> Vec<Property<'_>> {
    let next = || {
        let (header, length) = match number(bytes, 0, 4)? {
            0 => (8, bytes.len()),
            // The length follows in 64 bits.
            1 => (16, number(bytes, 12, 4)? as usize),
            length => (8, length as usize),
        };
        let found;
        (found, bytes) = bytes.split_at_checked(length)?;
        Some((found.get(4..)?.first_chunk()?, found.get(header..)?))
    };
    std::iter::from_fn(next).collect()
}

fn number(bytes: &[u8], at: usize, length: usize) -> Option<u32> {
    let digits = bytes.get(at..at + length)?.iter();
    Some(digits.fold(0, |number, &byte| number << 8 | u32::from(byte)))
}
