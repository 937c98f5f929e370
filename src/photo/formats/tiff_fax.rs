//! The rows of a Group 3 fax (ITU-T T.4), from the code tables of the `fax` crate.
//!
//! That crate's own Group 3 decoder reads only one of the three codings, and loses a strip's last row.

use fax::BitReader;
use fax::maps::{Mode, black, mode, white};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coding {
    /// Runs, with each row padded to whole bytes.
    WholeBytes,
    /// Runs, with an end-of-line code before each row.
    OneDimensional,
    /// One more bit says whether a row is runs, or differences from the row above.
    TwoDimensional,
}

/// Gives each row, in which black is `true`. `None` if the strip is damaged.
pub(super) fn read_strip(
    strip: &[u8],
    coding: Coding,
    (width, height): (usize, u32),
    mut take_row: impl FnMut(&[bool]),
) -> Option<()> {
    // The tables look ahead of the last code.
    let padded = [strip, &[0; 2]].concat();
    let bits = &mut fax::slice_reader(&padded);
    let (mut above, mut row) = (vec![false; width], Vec::new());
    for _ in 0..height {
        if coding == Coding::WholeBytes {
            bits.consume(bits.bits_to_byte_boundary()).ok()?;
        } else if bits.peek(11)? == 0 {
            // An end of line is eleven or more zeros, and a one.
            while !next_bit(bits)? {}
        }
        row.clear();
        if coding == Coding::TwoDimensional && !next_bit(bits)? {
            read_differences(bits, &above, &mut row)?;
        } else {
            let mut is_black = false;
            while row.len() < width {
                read_run(bits, is_black, &mut row, width)?;
                is_black = !is_black;
            }
        }
        take_row(&row);
        std::mem::swap(&mut above, &mut row);
    }
    Some(())
}

fn next_bit(bits: &mut impl BitReader) -> Option<bool> {
    let bit = bits.peek(1)? == 1;
    bits.consume(1).ok().map(|()| bit)
}

fn read_run(
    bits: &mut impl BitReader,
    is_black: bool,
    row: &mut Vec<bool>,
    width: usize,
) -> Option<()> {
    loop {
        let length = if is_black { black::decode(bits) } else { white::decode(bits) }?;
        fill_to(row.len() + usize::from(length), is_black, row, width)?;
        // Codes for multiples of 64 come first, and a shorter one ends the run.
        if length < 64 {
            return Some(());
        }
    }
}

fn read_differences(bits: &mut impl BitReader, above: &[bool], row: &mut Vec<bool>) -> Option<()> {
    let (width, mut is_black, mut is_start) = (above.len(), false, true);
    // Where the row above next turns to a colour. A white pixel is imagined before it.
    let turn = |to_black: bool, from: usize| {
        let turns = |&x: &usize| above[x] == to_black && (x > 0 && above[x - 1]) != to_black;
        (from..width).find(turns).unwrap_or(width)
    };
    while row.len() < width {
        let from = row.len() + usize::from(!is_start);
        match mode::decode(bits)? {
            Mode::Pass => fill_to(turn(is_black, turn(!is_black, from)), is_black, row, width)?,
            Mode::Vertical(shift) => {
                let end = turn(!is_black, from).checked_add_signed(shift.into())?;
                fill_to(end, is_black, row, width)?;
                is_black = !is_black;
            }
            Mode::Horizontal => {
                read_run(bits, is_black, row, width)?;
                read_run(bits, !is_black, row, width)?;
            }
            Mode::Extension | Mode::EOF => return None,
        }
        is_start = false;
    }
    Some(())
}

fn fill_to(end: usize, is_black: bool, row: &mut Vec<bool>, width: usize) -> Option<()> {
    (row.len()..=width).contains(&end).then(|| row.resize(end, is_black))
}
