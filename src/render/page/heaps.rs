//! Heaps as rows of stones in fives, or as numbers when they are large.

use super::drawing::{CHARACTER_WIDTH, Drawing, PAPER, Shape, ink};
use crate::games::view::{Folded, Heaps, Tone, fold};
use crate::games::wording::{count, excerpt, joined};
use crate::render::style::printable;

const MOST_ROWS: usize = 16;
const MOST_STONES: u64 = 30;
const STONES_IN_A_LINE: usize = 15;
const MARGIN: usize = 16;
const PITCH: usize = 30;
const GAP: usize = 12;
const STONE: &str = "#c9801a";

pub fn draw(heaps: &Heaps) -> Drawing {
    let rows = fold(heaps.sizes.len(), MOST_ROWS, heaps.taken.iter().map(|take| take.heap()));
    let shown = || rows.iter().filter_map(|row| if let Folded::Row(heap) = row { Some(*heap) } else { None });
    let name_width = shown().map(|heap| width_of(&name(heaps, heap))).max().unwrap_or(0);
    let size_width = shown().map(|heap| width_of(&heaps.sizes[heap].to_string())).max().unwrap_or(0);
    let size_end = MARGIN + name_width + GAP + size_width * 6 / 5;
    let mut shapes = Vec::new();
    // The least width keeps the scale steady while the heaps of a small game shrink.
    let (mut right, mut top) = (400, MARGIN);
    for row in &rows {
        let y = top + PITCH / 2;
        top += PITCH + GAP;
        let heap = match *row {
            Folded::Row(heap) => heap,
            Folded::Gap(hidden) => {
                let remark = format!("… {}", count(hidden, "more heap"));
                shapes.push(Shape::label((MARGIN, y), "start", 20, Tone::Quiet, remark));
                continue;
            }
        };
        let (size, taken) = (heaps.sizes[heap], heaps.taken_from(heap));
        shapes.push(Shape::label((MARGIN, y), "start", 20, Tone::Quiet, name(heaps, heap)));
        shapes.push(Shape::label((size_end, y), "end", 22, Tone::Strong, size));
        let drawn = [size.saturating_add(taken), size].into_iter().find(|&stones| stones <= MOST_STONES);
        let drawn = drawn.unwrap_or(0) as usize;
        let mut end = size_end + GAP;
        for stone in 0..drawn {
            let (line, place) = (stone / STONES_IN_A_LINE, stone % STONES_IN_A_LINE);
            let x = size_end + PITCH + place * PITCH + place / 5 * GAP;
            let (fill, edge) =
                if (stone as u64) < size { (STONE, Tone::Notice) } else { (PAPER, Tone::Quiet) };
            let centre = (x, y + line * PITCH);
            shapes.push(Shape::Circle { centre, radius: 12, fill, stroke: ink(edge), thickness: 2 });
            end = end.max(x + PITCH / 2);
        }
        top += drawn.saturating_sub(1) / STONES_IN_A_LINE * PITCH;
        if taken > 0 {
            let change = format!("−{taken}");
            shapes.push(Shape::label((end + GAP / 2, y), "start", 20, Tone::Quiet, &change));
            end += GAP + width_of(&change);
        }
        right = right.max(end);
    }
    let description = format!("Heaps: {}", joined(heaps.sizes.iter(), ", "));
    Drawing { width: right + MARGIN, height: top - GAP + MARGIN, description, shapes }
}

fn name(heaps: &Heaps, heap: usize) -> String {
    match heaps.kind(heap) {
        Some(kind) => format!("heap {} ({})", heap + 1, printable(&excerpt(kind))),
        None => format!("heap {}", heap + 1),
    }
}

fn width_of(text: &str) -> usize {
    text.chars().count() * CHARACTER_WIDTH
}
