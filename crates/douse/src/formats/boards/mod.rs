//! Boards typed as rows of digits.

use douse_algebra::Digits;

use super::source::Source;
use super::{Cells, Entry, Fault, Item, Reader, Reading};

pub(super) struct Boards;

impl Reader for Boards {
    fn next(&mut self, source: &mut Source, reading: &Reading) -> Result<Option<Item>, Fault> {
        source.begin_entry();
        let mut rows: Vec<(u64, Vec<u8>)> = Vec::new();
        while let Some((number, line)) = source.line()? {
            rows.extend(
                line.split(|&byte| byte == b'/').filter(|row| !row.is_empty()).map(|row| (number, row.to_vec())),
            );
            if !rows.is_empty() && (line.is_empty() || line.contains(&b'/')) {
                break;
            }
        }
        let Some((line, first)) = rows.first() else { return Ok(None) };
        for (number, row) in &rows {
            if row.len() != first.len() || row.iter().any(|digit| digit.wrapping_sub(b'0') >= reading.modulus().min(10))
            {
                return Err(Fault::at(*number, "expected rows of digits, all of one length"));
            }
        }
        let values = Digits::new(reading.modulus(), rows.iter().flat_map(|(_, row)| row).map(|digit| digit - b'0'));
        let cells = Cells { shape: vec![rows.len(), first.len()], holes: Vec::new(), values };
        Ok(Some(Item::new(*line, Entry::Board(cells))))
    }
}
