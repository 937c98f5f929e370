//! The segments of a JPEG file (ITU-T T.81, annex B), and whether its picture is whole.

const START_OF_IMAGE: [u8; 2] = [0xFF, 0xD8];
const PROGRESSIVE_FRAME: u8 = 0xC2;
const HUFFMAN_TABLES: u8 = 0xC4;
const END: u8 = 0xD9;
const SCAN: u8 = 0xDA;
const RESTART_INTERVAL: u8 = 0xDD;
const JFIF: u8 = 0xE0;
const ICC: u8 = 0xE2;
const ADOBE: u8 = 0xEE;
const COMMENT: u8 = 0xFE;

/// Bits that are all ones, which no Huffman table may hold as a code.
const NO_CODE: [u8; 16] = *b"\xFF\0\xFF\0\xFF\0\xFF\0\xFF\0\xFF\0\xFF\0\xFF\0";

/// What the last of several scans may lack, beside a hundredth of its length.
const SPARE_BLOCKS: usize = 128;

#[derive(Clone, Copy)]
struct Segment<'a> {
    marker: u8,
    payload: &'a [u8],
    /// From the marker on. A scan includes its compressed data.
    bytes: &'a [u8],
}

impl Segment<'_> {
    fn is_frame_header(&self) -> bool {
        matches!(self.marker, 0xC0..=0xCF) && !matches!(self.marker, HUFFMAN_TABLES | 0xC8 | 0xCC)
    }

    fn affects_pixels(&self) -> bool {
        match self.marker {
            // A longer one holds a thumbnail.
            JFIF => self.payload.starts_with(b"JFIF\0") && self.payload.len() == 14,
            ICC => self.payload.starts_with(b"ICC_PROFILE\0"),
            ADOBE => self.payload.starts_with(b"Adobe"),
            0xE0..=0xEF | COMMENT => false,
            _ => true,
        }
    }

    /// Where a scan's restart markers are. They count from 0 to 7, again and again.
    fn restarts(&self) -> impl Iterator<Item = usize> {
        let is_restart = |at: &usize| matches!(self.bytes.get(at + 1), Some(0xD0..=0xD7));
        memchr::memchr_iter(0xFF, self.bytes).filter(is_restart)
    }

    /// The components of a scan, each as its id and the numbers of its two Huffman tables.
    fn scan_components(&self) -> &[[u8; 2]] {
        self.payload.get(1..self.payload.len().saturating_sub(3)).unwrap_or_default().as_chunks().0
    }
}

/// The segments that make a JPEG's picture: no EXIF, comments, thumbnails or trailer.
pub struct Jpeg<'a> {
    frame: Segment<'a>,
    segments: Vec<Segment<'a>>,
    has_all_scans: bool,
    has_end_marker: bool,
}

impl<'a> Jpeg<'a> {
    pub fn parse(file: &'a [u8]) -> Option<Self> {
        let (mut kept, mut frame) = (Vec::new(), None::<Segment>);
        // A block has 64 coefficients for each component. Scans bring them, or their last bits.
        let (mut coefficients, mut has_all_scans, mut has_end_marker) = (0, false, false);
        for segment in segments(file).filter(Segment::affects_pixels) {
            has_end_marker = segment.marker == END;
            if has_end_marker || has_all_scans {
                break;
            }
            kept.push(segment);
            frame = frame.or(segment.is_frame_header().then_some(segment));
            if segment.marker == SCAN {
                let &[first, last, bits] = segment.payload.last_chunk()?;
                coefficients += segment.scan_components().len()
                    * match frame?.marker {
                        PROGRESSIVE_FRAME if bits & 15 > 0 => 0,
                        PROGRESSIVE_FRAME => usize::from(last.checked_sub(first)?) + 1,
                        _ => 64,
                    };
                has_all_scans = coefficients >= 64 * usize::from(*frame?.payload.get(5)?);
            }
        }
        let frame = frame.filter(|frame| frame.payload.len() >= 9)?;
        let mut jpeg = Self { frame, segments: kept, has_all_scans, has_end_marker };
        let has_restarts = jpeg.restart_interval().is_some();
        if let Some(last) = jpeg.segments.last_mut().filter(|_| has_all_scans && !has_end_marker) {
            // A trailer in place of the end marker may hold what looks like a restart marker.
            let bytes = last.bytes;
            let is_stray = |&(count, at): &(usize, usize)| {
                !has_restarts || usize::from(bytes[at + 1] & 7) != count % 8
            };
            let stray = last.restarts().enumerate().find(is_stray);
            last.bytes = &bytes[..stray.map_or(bytes.len(), |(_, at)| at)];
            // An unfinished download may be filled up with zeros, which would decode as noise.
            // In a progressive file's last scan, that noise is too fine to see.
            if frame.marker != PROGRESSIVE_FRAME && last.bytes.ends_with(&[0; 1024]) {
                last.bytes = &bytes[..=last.bytes.iter().rposition(|&byte| byte != 0)?];
            }
        }
        Some(jpeg)
    }

    pub fn size(&self) -> (u32, u32) {
        let header = self.frame.payload;
        let number = |at: usize| u16::from_be_bytes([header[at], header[at + 1]]).into();
        (number(3), number(1))
    }

    /// Huffman-coded with 8 bits a sample, as in every JPEG that a browser shows.
    pub fn is_ordinary(&self) -> bool {
        self.frame.marker <= PROGRESSIVE_FRAME && self.frame.payload[0] == 8
    }

    pub fn has_end_marker(&self) -> bool {
        self.has_end_marker
    }

    /// No profile and no CMYK, which programs convert each in their own way.
    pub fn has_plain_colours(&self) -> bool {
        self.frame.payload[5] != 4 && self.segments.iter().all(|segment| segment.marker != ICC)
    }

    pub fn without_metadata(&self) -> Vec<u8> {
        self.ending_with(&[])
    }

    /// The file that a strict decoder reads only if no more than its last blocks are missing.
    ///
    /// Decoders fill in a cut picture without a word. So the last scan gets just enough zeros for
    /// a few more blocks, and then bits that are an error to read.
    pub fn with_guarded_end(&self) -> Option<Vec<u8>> {
        if !self.has_all_scans {
            // A progressive file may leave out its finest detail on purpose.
            let is_whole = self.has_end_marker && self.frame.marker == PROGRESSIVE_FRAME;
            return is_whole.then(|| self.without_metadata());
        }
        Some(self.ending_with(&[&vec![0; self.spare_bytes()?][..], &NO_CODE].concat()))
    }

    fn ending_with(&self, padding: &[u8]) -> Vec<u8> {
        let segments = self.segments.iter().map(|segment| segment.bytes);
        let parts =
            [&START_OF_IMAGE[..]].into_iter().chain(segments).chain([padding, &[0xFF, END]]);
        Vec::from_iter(parts).concat()
    }

    /// How many zero bytes stand for a share of the picture too small to see. `None` if restart
    /// markers show that more is missing.
    fn spare_bytes(&self) -> Option<usize> {
        let scan = self.segments.last()?;
        let (components, _) = self.frame.payload[6..].as_chunks::<3>();
        if !self.has_one_scan() {
            // The last of several scans adds only fine detail, or one colour.
            let block_bits = self.zero_block_bits(scan.scan_components().first()?[1]);
            return Some(64 + scan.bytes.len() / 100 + SPARE_BLOCKS * block_bits / 8);
        }
        // A minimum coded unit has so many blocks of each component, across and down.
        let blocks = |&[_, factors, _]: &[u8; 3]| match components.len() {
            1 => (1, 1),
            _ => (u32::from(factors >> 4).max(1), u32::from(factors & 15).max(1)),
        };
        let (across, down) = components.iter().map(blocks).max()?;
        let (width, height) = self.size();
        let units = (width.div_ceil(8 * across) * height.div_ceil(8 * down)) as usize;
        let spare_units = (units / 200).max(8).min(units / 10 + 1);

        let reached = |interval: usize| (scan.restarts().count() + 1).saturating_mul(interval);
        if self.restart_interval().map_or(units, reached) < units.saturating_sub(spare_units) {
            return None;
        }
        let bits =
            components.iter().zip(scan.scan_components()).map(|(component, &[_, tables])| {
                let (across, down) = blocks(component);
                (across * down) as usize * self.zero_block_bits(tables)
            });
        Some((spare_units * bits.sum::<usize>()).div_ceil(8))
    }

    fn has_one_scan(&self) -> bool {
        self.segments.iter().filter(|segment| segment.marker == SCAN).count() == 1
    }

    fn restart_interval(&self) -> Option<usize> {
        let segment = self.segments.iter().rfind(|segment| segment.marker == RESTART_INTERVAL)?;
        Some(u16::from_be_bytes(*segment.payload.first_chunk()?).into()).filter(|&units| units > 0)
    }

    /// The length of a block of zero bits, which repeats the first code of each Huffman table.
    fn zero_block_bits(&self, tables: u8) -> usize {
        // A webcam's frames leave out the tables, and mean the standard ones.
        let (dc_length, dc_size) = self.first_code(tables >> 4).unwrap_or((2, 0));
        let (ac_length, symbol) = self.first_code(0x10 | tables & 15).unwrap_or((2, 1));
        let (run, size) = (symbol >> 4, symbol & 15);
        let codes = if symbol == 0 { 1 } else { 63_usize.div_ceil(run + 1) };
        dc_length + dc_size + codes * (ac_length + size)
    }

    /// The length and the symbol of a table's first code.
    fn first_code(&self, table: u8) -> Option<(usize, usize)> {
        for segment in self.segments.iter().rev().filter(|x| x.marker == HUFFMAN_TABLES) {
            let mut rest = segment.payload;
            while let Some(([name, counts @ ..], symbols)) = rest.split_first_chunk::<17>() {
                if *name == table {
                    let length = 1 + counts.iter().position(|&count| count > 0)?;
                    return Some((length, usize::from(*symbols.first()?)));
                }
                rest = symbols.get(counts.iter().map(|&count| usize::from(count)).sum()..)?;
            }
        }
        None
    }
}

/// The next marker, past padding, stuffed bytes and restarts.
fn find_marker(file: &[u8], from: usize) -> Option<usize> {
    let is_marker = |code: &u8| !matches!(code, 0x00 | 0xD0..=0xD7 | 0xFF);
    memchr::memchr_iter(0xFF, file.get(from..)?)
        .map(|offset| from + offset)
        .find(|at| file.get(at + 1).is_some_and(is_marker))
}

/// Stops after the end marker, or where the file is cut.
fn segments(file: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let mut next = Some(START_OF_IMAGE.len());
    std::iter::from_fn(move || {
        let start = find_marker(file, next.take()?)?;
        let marker = file[start + 1];
        if marker == END {
            return Some(Segment { marker, payload: &[], bytes: &file[start..start + 2] });
        }
        let mut end =
            start + 2 + usize::from(u16::from_be_bytes(*file[start + 2..].first_chunk()?));
        let payload = file.get(start + 4..end)?;
        if marker == SCAN {
            end = find_marker(file, end).unwrap_or(file.len());
        }
        next = Some(end);
        Some(Segment { marker, payload, bytes: &file[start..end] })
    })
}
