//! The line through the winning row.

use super::canvas::{Canvas, half_block};
use super::layout::Layout;
use super::marks;
use crate::games::moves::Cell;
use crate::games::view::Tone;
use crate::render::style::Style;

/// The columns and rows from one cell of the line to the next.
type Step = (isize, isize);

pub fn draw(canvas: &mut Canvas, layout: &Layout, line: &[Cell], style: Style) {
    let step = match line {
        [first, second, ..] => {
            (isize::from(second.x) - isize::from(first.x), isize::from(second.y) - isize::from(first.y))
        }
        _ => (1, 0),
    };
    match (line.first(), line.last()) {
        (Some(&first), Some(&last)) if marks::are_big(layout, style) && !style.ascii => {
            draw_in_blocks(canvas, layout, [first, last], step);
        }
        _ => line.iter().for_each(|&cell| draw_in_strokes(canvas, layout, cell, step, style)),
    }
}

fn draw_in_blocks(canvas: &mut Canvas, layout: &Layout, ends: [Cell; 2], step: Step) {
    // A level line between two rows of characters would split in two, so it keeps to the lower one.
    let drop = usize::from(step.1 == 0 && layout.inner.row.is_multiple_of(2));
    // In pixels, of which a character holds two, one above the other.
    let [start, end] = ends.map(|cell| {
        let corner = layout.corner(cell);
        (
            corner.column as f64 + layout.inner.column as f64 / 2.0,
            (2 * corner.row + layout.inner.row + drop) as f64,
        )
    });
    let pitch = layout.pitch();
    let (dx, dy) = (step.0 as f64 * pitch.column as f64, step.1 as f64 * 2.0 * pitch.row as f64);
    let stride = dx.hypot(dy);
    let (overhang, length) = (0.44 * stride, (end.0 - start.0).hypot(end.1 - start.1));
    let half_width = if layout.inner.row < 4 { 0.55 } else { 0.95 };
    let inked = |column: usize, pixel_row: usize| {
        let (x, y) = (column as f64 + 0.5 - start.0, pixel_row as f64 + 0.5 - start.1);
        let (along, across) = ((x * dx + y * dy) / stride, (x * dy - y * dx) / stride);
        across.abs() <= half_width && (-overhang..=length + overhang).contains(&along)
    };
    for row in (layout.origin.row..).take(layout.extent().row) {
        for column in (layout.origin.column..).take(layout.extent().column) {
            if let Some(glyph) = half_block(inked(column, 2 * row), inked(column, 2 * row + 1)) {
                canvas.put(column, row, glyph, Tone::Strong);
            }
        }
    }
}

/// One cell's share of the line. A mark that is a single letter stays readable.
fn draw_in_strokes(canvas: &mut Canvas, layout: &Layout, cell: Cell, step: Step, style: Style) {
    let glyph = match step {
        (_, 0) => style.glyph('━', '='),
        (0, _) => style.glyph('┃', '|'),
        (x, y) if x == y => style.glyph('╲', '\\'),
        _ => style.glyph('╱', '/'),
    };
    let (middle, pitch) = (layout.middle(cell), layout.pitch());
    let (columns, rows) = (pitch.column as isize, pitch.row as isize);
    // Without rules there is no room between the rows, so the strokes stand beside the letter.
    let offsets: Vec<(isize, isize)> = if step.1 == 0 || !layout.ruled {
        (-columns / 2..=columns / 2).map(|right| (right, 0)).collect()
    } else {
        (-rows / 2..=rows / 2).map(|down| (step.0 * step.1 * down * columns / rows, down)).collect()
    };
    for (right, down) in offsets {
        if (right, down) != (0, 0) || marks::are_big(layout, style) {
            let column = middle.column.saturating_add_signed(right);
            canvas.put(column, middle.row.saturating_add_signed(down), glyph, Tone::Strong);
        }
    }
}
