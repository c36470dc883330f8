//! The full-screen board as a picture: a scene and a size in, characters with tones out.

pub mod canvas;
pub mod layout;
mod marks;
mod rules;
mod strike;

use super::style::Style;
use crate::games::moves::Cell;
use crate::games::view::{Grid, Tone};
use canvas::{Canvas, Point};
use layout::Layout;

/// The title and the score.
const HEAD_ROWS: usize = 2;
const STATUS_ROWS: usize = 2;
const KEY_GAP: &str = "  ";

type Keys = [(&'static str, &'static str)];
const PLAYING_KEYS: &Keys = &[
    ("Arrows", "move"),
    ("Space", "place"),
    ("h", "hint"),
    ("u", "undo"),
    ("v", "values"),
    ("Esc", "leave"),
];
const FINISHED_KEYS: &Keys = &[("Any key", "next game"), ("Esc", "leave")];

pub struct Scene {
    pub title: String,
    pub score: Vec<(String, Tone)>,
    pub grid: Grid,
    /// A finished game has none.
    pub cursor: Option<Cell>,
    pub status: (String, Tone),
}

/// Where the board lies on a screen of this size, if it fits at all.
pub fn layout(grid: &Grid, size: Point) -> Option<Layout> {
    let text_rows = HEAD_ROWS + STATUS_ROWS + key_rows(PLAYING_KEYS, size.column).len();
    let room = Point { row: size.row.checked_sub(text_rows)?, ..size };
    Layout::fit(Point { column: grid.width, row: grid.rows().count() }, room, HEAD_ROWS)
}

pub fn draw(scene: &Scene, size: Point, style: Style) -> Canvas {
    let mut canvas = Canvas::new(size);
    let mut paragraph = |text: &str, tone, top: usize, most_rows| {
        for (line, row) in textwrap::wrap(text, size.column.max(1)).iter().zip(top..).take(most_rows) {
            canvas.centre(row, &[(line.to_string(), tone)]);
        }
    };
    let Some(layout) = layout(&scene.grid, size) else {
        paragraph("Too small for this board. Enlarge the terminal, or press Esc.", Tone::Notice, 0, size.row);
        return canvas;
    };
    let (above, below) = (layout.origin.row - HEAD_ROWS, layout.origin.row + layout.extent().row);
    paragraph(&scene.title, Tone::Strong, above, 1);
    paragraph(&scene.status.0, scene.status.1, below, STATUS_ROWS);
    canvas.centre(above + 1, &scene.score);
    let keys = if scene.cursor.is_some() { PLAYING_KEYS } else { FINISHED_KEYS };
    for (parts, row) in key_rows(keys, size.column).iter().zip(below + STATUS_ROWS..) {
        canvas.centre(row, parts);
    }
    rules::draw(&mut canvas, &layout, style);
    marks::draw(&mut canvas, &layout, &scene.grid, style);
    strike::draw(&mut canvas, &layout, &scene.grid.line, style);
    if let Some(cursor) = scene.cursor {
        rules::draw_cursor(&mut canvas, &layout, cursor, style);
    }
    canvas
}

/// Wraps the list of keys without parting a key from its meaning.
fn key_rows(keys: &Keys, width: usize) -> Vec<Vec<(String, Tone)>> {
    let mut rows: Vec<Vec<(String, Tone)>> = Vec::new();
    for (key, meaning) in keys {
        let entry = [(format!("{key} "), Tone::Command), (meaning.to_string(), Tone::Plain)];
        let length = |parts: &[(String, Tone)]| parts.iter().map(|(text, _)| text.len()).sum::<usize>();
        match rows.last_mut() {
            Some(row) if length(row) + KEY_GAP.len() + length(&entry) <= width => {
                row.push((KEY_GAP.to_owned(), Tone::Plain));
                row.extend(entry);
            }
            _ => rows.push(entry.into()),
        }
    }
    rows
}
