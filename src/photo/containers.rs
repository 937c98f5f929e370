//! Walks each format's framing, without decoding. `None` means cut short or altered.

fn big_endian(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn little_endian(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn short(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

/// The file without its EXIF, and without its gamma, which only some decoders apply.
pub(super) fn png(bytes: &[u8]) -> Option<Vec<u8>> {
    let (signature, mut rest) = bytes.split_at_checked(8)?;
    let mut kept = Vec::with_capacity(bytes.len());
    kept.extend(signature);
    loop {
        // Length, name, data, checksum.
        let chunk;
        (chunk, rest) = rest.split_at_checked(big_endian(rest, 0)?.checked_add(12)?)?;
        let (name, checked) = (&chunk[4..8], &chunk[4..chunk.len() - 4]);
        if name == b"IDAT"
            && crc32fast::hash(checked) as usize != big_endian(chunk, chunk.len() - 4)?
        {
            return None;
        }
        if name != b"eXIf" && name != b"gAMA" {
            kept.extend(chunk);
        }
        if name == b"IEND" {
            return Some(kept);
        }
    }
}

/// The file with its EXIF blanked.
pub(super) fn webp(mut bytes: Vec<u8>) -> Option<Vec<u8>> {
    let end = (little_endian(&bytes, 4)? as usize).checked_add(8)?;
    let mut rest = bytes.get_mut(12..end)?;
    while let Some(length) = little_endian(rest, 4) {
        let padded = (length as usize).checked_add(8 + length as usize % 2)?;
        let chunk;
        (chunk, rest) = rest.split_at_mut(padded.min(rest.len()));
        if chunk.starts_with(b"EXIF") {
            chunk[8..].fill(0);
        }
    }
    Some(bytes)
}

/// Only the first frame is used, so only it has to be whole.
pub(super) fn gif_is_whole(bytes: &[u8]) -> Option<()> {
    let palette_length = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let mut at = 13 + palette_length(*bytes.get(10)?);
    loop {
        let is_frame = *bytes.get(at)? == b',';
        at += if is_frame { 11 + palette_length(*bytes.get(at + 9)?) } else { 2 };
        // Blocks of data follow, each after its length, up to an empty one.
        while *bytes.get(at)? != 0 {
            at += 1 + usize::from(bytes[at]);
        }
        at += 1;
        if is_frame {
            return Some(());
        }
    }
}

/// The length of the oldest BMP header, whose sizes have 16 bits.
const BMP_CORE_HEADER: u32 = 12;

pub(super) fn bmp_size(bytes: &[u8]) -> Option<(u32, u32)> {
    match little_endian(bytes, 14)? {
        BMP_CORE_HEADER => Some((short(bytes, 18)?, short(bytes, 20)?)),
        // A negative height means that the rows run from the top.
        16..=124 => Some((
            little_endian(bytes, 18)?,
            little_endian(bytes, 22)?.cast_signed().unsigned_abs(),
        )),
        _ => None,
    }
}

pub(super) fn bmp_is_whole(bytes: &[u8], width: u32, height: u32) -> Option<()> {
    let is_core = little_endian(bytes, 14)? == BMP_CORE_HEADER;
    let is_compressed = !is_core && matches!(little_endian(bytes, 30)?, 1 | 2 | 4 | 5);
    let pixel_bytes = if is_compressed {
        little_endian(bytes, 34)?.into()
    } else {
        let row_bits = u64::from(width) * u64::from(short(bytes, if is_core { 24 } else { 28 })?);
        row_bits.div_ceil(32) * 4 * u64::from(height - 1) + row_bits.div_ceil(8)
    };
    (u64::from(little_endian(bytes, 10)?) + pixel_bytes <= bytes.len() as u64).then_some(())
}

/// AVIF and HEIC are a row of boxes. Phones append other things after the picture's two.
pub(super) fn boxes_are_whole(mut bytes: &[u8]) -> Option<()> {
    let (mut has_description, mut has_data) = (false, false);
    while !(bytes.is_empty() || has_description && has_data) {
        let length = match big_endian(bytes, 0)? {
            0 => bytes.len(),
            // The length follows in 64 bits.
            1 => big_endian(bytes, 12)?,
            length => length,
        };
        let (found, rest) = bytes.split_at_checked(length)?;
        has_description |= found.get(4..8)? == b"meta";
        has_data |= found.get(4..8)? == b"mdat";
        bytes = rest;
    }
    Some(())
}
