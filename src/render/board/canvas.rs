//! A rectangle of characters, each with a tone.

use crate::games::view::Tone;
use crate::render::style::Style;

/// A place on the screen or an extent of it, in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub column: usize,
    pub row: usize,
}

pub struct Canvas {
    rows: Vec<Vec<(char, Tone)>>,
}

impl Canvas {
    pub fn new(size: Point) -> Canvas {
        Canvas { rows: vec![vec![(' ', Tone::Plain); size.column]; size.row] }
    }

    /// Whatever falls outside is dropped.
    pub fn put(&mut self, column: usize, row: usize, glyph: char, tone: Tone) {
        if let Some(place) = self.rows.get_mut(row).and_then(|row| row.get_mut(column)) {
            *place = (glyph, tone);
        }
    }

    pub fn write(&mut self, column: usize, row: usize, text: &str, tone: Tone) {
        text.chars().zip(column..).for_each(|(glyph, column)| self.put(column, row, glyph, tone));
    }

    pub fn centre(&mut self, row: usize, parts: &[(String, Tone)]) {
        let length: usize = parts.iter().map(|(text, _)| text.chars().count()).sum();
        let mut column = self.rows.first().map_or(0, Vec::len).saturating_sub(length) / 2;
        for (text, tone) in parts {
            self.write(column, row, text, *tone);
            column += text.chars().count();
        }
    }

    /// Each row as text for a terminal, without its trailing blanks.
    pub fn lines(&self, style: Style) -> Vec<String> {
        let line = |row: &Vec<(char, Tone)>| {
            let used = row.iter().rposition(|&(glyph, _)| glyph != ' ').map_or(0, |last| last + 1);
            let paint = |run: &[(char, Tone)]| {
                let text: String = run.iter().map(|&(glyph, _)| glyph).collect();
                style.paint(&text, run[0].1).into_owned()
            };
            row[..used].chunk_by(|left, right| left.1 == right.1).map(paint).collect()
        };
        self.rows.iter().map(line).collect()
    }
}

/// The character that shows two square pixels, one above the other.
pub fn half_block(upper: bool, lower: bool) -> Option<char> {
    match (upper, lower) {
        (true, true) => Some('█'),
        (true, false) => Some('▀'),
        (false, true) => Some('▄'),
        (false, false) => None,
    }
}
