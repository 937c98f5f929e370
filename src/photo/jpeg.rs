//! The segments of a JPEG file (ITU T.81, annex B).

const START: [u8; 2] = [0xFF, 0xD8];
const END: u8 = 0xD9;
const SCAN: u8 = 0xDA;
const JFIF: u8 = 0xE0;
const ICC: u8 = 0xE2;
const ADOBE: u8 = 0xEE;
const COMMENT: u8 = 0xFE;

struct Segment<'a> {
    marker: u8,
    /// From the marker on. A scan includes its compressed data.
    bytes: &'a [u8],
}

impl Segment<'_> {
    fn payload(&self) -> &[u8] {
        self.bytes.get(4..).unwrap_or_default()
    }

    fn is_frame_header(&self) -> bool {
        matches!(self.marker, 0xC0..=0xCF) && !matches!(self.marker, 0xC4 | 0xC8 | 0xCC)
    }

    fn affects_pixels(&self) -> bool {
        match self.marker {
            // A longer one holds a thumbnail.
            JFIF => self.payload().starts_with(b"JFIF\0") && self.payload().len() == 14,
            ICC => self.payload().starts_with(b"ICC_PROFILE\0"),
            ADOBE => self.payload().starts_with(b"Adobe"),
            0xE0..=0xEF | COMMENT => false,
            _ => true,
        }
    }
}

/// The next marker, past padding, stuffed bytes and restarts.
fn find_marker(bytes: &[u8], from: usize) -> Option<usize> {
    let is_marker = |code: &u8| !matches!(code, 0x00 | 0x01 | 0xD0..=0xD7 | 0xFF);
    memchr::memchr_iter(0xFF, bytes.get(from..)?)
        .map(|offset| from + offset)
        .find(|at| bytes.get(at + 1).is_some_and(is_marker))
}

/// Stops after the end marker, or where the file is cut.
fn segments(bytes: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let mut next = Some(START.len());
    std::iter::from_fn(move || {
        let start = find_marker(bytes, next.take()?)?;
        let marker = bytes[start + 1];
        let mut end = start + 2;
        if marker != END {
            end += usize::from(u16::from_be_bytes(*bytes[end..].first_chunk()?));
            if marker == SCAN {
                end = find_marker(bytes, end)?;
            }
            next = Some(end);
        }
        Some(Segment { marker, bytes: bytes.get(start..end)? })
    })
}

pub(super) fn size(bytes: &[u8]) -> Option<(u32, u32)> {
    let frame = segments(bytes).find(Segment::is_frame_header)?;
    let number = |at| Some(u16::from_be_bytes(*frame.payload().get(at..)?.first_chunk()?).into());
    Some((number(3)?, number(1)?))
}

/// The same pixels without EXIF, comments, thumbnails or anything after the end. `None` if cut.
pub(super) fn without_metadata(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut kept = Vec::with_capacity(bytes.len());
    kept.extend(START);
    let mut last = None;
    for segment in segments(bytes).filter(Segment::affects_pixels) {
        kept.extend(segment.bytes);
        last = Some(segment.marker);
    }
    (last == Some(END)).then_some(kept)
}

/// No profile and no CMYK, which browsers convert each in their own way.
pub(super) fn has_plain_colours(bytes: &[u8]) -> bool {
    !segments(bytes).any(|segment| {
        let is_cmyk = segment.is_frame_header() && segment.payload().get(5) == Some(&4);
        is_cmyk || segment.marker == ICC
    })
}
