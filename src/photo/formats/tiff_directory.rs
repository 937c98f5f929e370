//! The first directory of a TIFF file, also where the decoder would refuse the file.

const ENTRY_BYTES: usize = 12;
const SHORT: u32 = 3;

pub(super) struct Directory<'a> {
    file: &'a [u8],
    start: usize,
}

impl<'a> Directory<'a> {
    /// `None` for other formats, and for BigTIFF.
    pub fn first(file: &'a [u8]) -> Option<Self> {
        // Olympus and Panasonic give their raw files signatures of their own.
        let signatures = [b"II*\0", b"MM\0*", b"IIRO", b"IIRS", b"MMOR", b"IIU\0"];
        signatures.iter().find(|signature| file.starts_with(&signature[..]))?;
        let start = Self { file, start: 0 }.read(4, 4)? as usize;
        (start < file.len()).then_some(Self { file, start })
    }

    fn read(&self, at: usize, length: usize) -> Option<u32> {
        let bytes = self.file.get(at..)?.get(..length)?.iter();
        let append = |number: u32, &byte: &u8| number << 8 | u32::from(byte);
        Some(if self.file[0] == b'M' { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    }

    /// Where the value of a tag that holds one number lies, and its length.
    fn place_of(&self, tag: u16) -> Option<(usize, usize)> {
        let entries = 0..self.read(self.start, 2)? as usize;
        let mut entries = entries.map(|index| self.start + 2 + index * ENTRY_BYTES);
        let entry = entries.find(|&at| self.read(at, 2) == Some(tag.into()))?;
        Some((entry + 8, if self.read(entry + 2, 2)? == SHORT { 2 } else { 4 }))
    }

    pub fn number(&self, tag: u16) -> Option<u32> {
        let (at, length) = self.place_of(tag)?;
        self.read(at, length)
    }

    /// The file with another small number in this tag.
    pub fn file_with(&self, tag: u16, number: u8) -> Option<Vec<u8>> {
        let (at, length) = self.place_of(tag)?;
        let mut file = self.file.to_vec();
        *file.get_mut(if self.file[0] == b'M' { at + length - 1 } else { at })? = number;
        Some(file)
    }
}
