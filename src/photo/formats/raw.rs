//! A camera raw file is read from the largest JPEG preview that it holds.

use std::cmp::Reverse;

use tiff::tags::Tag;

use super::tiff_directory::Directory;
use super::{Jpeg, jpeg, orientation_of};
use crate::photo::{Picture, PictureError};

/// A preview with a shorter side than a stored copy's is a thumbnail.
const LEAST_SIDE: u32 = 256;
/// Cameras embed three or four. More are the strips or tiles of a larger picture.
const MOST_PREVIEWS: usize = 64;
const DNG_VERSION: u16 = 50_706;

pub(super) fn is_raw(file: &[u8]) -> bool {
    let signatures: [(usize, &[u8]); 6] = [
        (0, b"FUJIFILMCCD-RAW"),
        (4, b"ftypcrx "),
        (0, b"IIRO"),
        (0, b"IIRS"),
        (0, b"MMOR"),
        (0, b"IIU\0"),
    ];
    let has = |&(at, text): &(usize, &[u8])| file.get(at..).is_some_and(|x| x.starts_with(text));
    // The others are TIFF files whose first picture is not the photo.
    let is_raw_tiff = |first: Directory| {
        let number = |tag: Tag| first.number(tag.to_u16());
        let is_reduced = number(Tag::NewSubfileType).is_some_and(|flags| flags & 1 == 1);
        let is_small = number(Tag::ImageLength).is_none_or(|height| height < LEAST_SIDE);
        let is_sensor_data = matches!(number(Tag::PhotometricInterpretation), Some(32803 | 34892));
        has(&(8, b"CR\x02"))
            || first.number(DNG_VERSION).is_some()
            || is_sensor_data
            || number(Tag::SubIfd).is_some() && (is_reduced || is_small)
            || number(Tag::Make).is_some() && is_reduced && is_small
    };
    signatures.iter().any(has) || Directory::first(file).is_some_and(is_raw_tiff)
}

pub(super) fn decode_preview(file: &[u8]) -> Result<Picture, PictureError> {
    // Every maker lists its previews in another way, but they all start alike.
    let starts = memchr::memmem::find_iter(file, b"\xFF\xD8\xFF")
        .filter(|&at| matches!(file.get(at + 3), Some(0xC0 | 0xC4 | 0xDB | 0xE0..=0xEF)));
    let sized = |at: usize| Some((Jpeg::parse(&file[at..])?.size(), &file[at..]));
    let mut previews = Vec::from_iter(starts.take(MOST_PREVIEWS).filter_map(sized));
    previews.sort_by_key(|((width, height), _)| Reverse(width * height));

    let usable = previews.iter().filter(|(size, _)| {
        let is_tile = previews.iter().filter(|(other, _)| other == size).count() > 2;
        size.0.min(size.1) >= LEAST_SIDE && !is_tile
    });
    let upright = |&(_, preview): &(_, &[u8])| {
        let orientation = orientation_of(file).or_else(|| orientation_of(preview)).or_else(|| {
            // Canon's CR3 keeps its tags in a box of this name.
            let tags = memchr::memmem::find(file, b"CMT1")? + 4;
            orientation_of(&file[tags..])
        });
        Some(jpeg::decode(preview).ok()?.upright(orientation.unwrap_or(1)))
    };
    usable.filter_map(upright).next().ok_or(PictureError::RawWithoutPreview)
}
