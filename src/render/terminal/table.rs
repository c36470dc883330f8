//! Tables with aligned columns, fitted to the terminal's width.

use super::wrap;
use crate::games::view::{Entry, Row, Table, Tone};
use crate::render::style::{Style, printable};
use unicode_width::UnicodeWidthStr;

const INDENT: usize = 2;
const GAP: usize = 2;
const NARROWEST_WRAPPED: usize = 12;

pub fn draw(table: &Table, style: Style) -> String {
    let rows = || table.head.iter().chain(&table.body).chain(&table.foot).filter(|row| row.len() > 1);
    let mut widths = vec![0; rows().map(Vec::len).max().unwrap_or(0)];
    for row in rows() {
        row.iter()
            .zip(&mut widths)
            .for_each(|(entry, width)| *width = printable(&entry.text).width().max(*width));
    }
    let Some(first_digit) = table.digits_from else {
        squeeze(&mut widths, style.width);
        if total(&widths, GAP) > style.width {
            return table.body.iter().map(|row| draw_record(row, table.head.first(), style)).collect();
        }
        return draw_columns(
            table,
            &Layout { columns: widths.into_iter().enumerate().collect(), gap: GAP },
            style,
        );
    };
    // Digits are never wrapped. Those that do not fit go into further bands, under the same labels.
    let gap = if total(&widths, GAP) <= style.width { GAP } else { 1 };
    let columns: Vec<(usize, usize)> = widths.iter().copied().enumerate().collect();
    let (labels, digits) = columns.split_at(first_digit);
    let labels = if total(&widths[..first_digit], gap) * 2 > style.width { &labels[..1] } else { labels };
    let room =
        style.width.saturating_sub(INDENT + labels.iter().map(|(_, width)| width + gap).sum::<usize>()) + gap;
    let per_band = if total(&widths, gap) <= style.width {
        digits.len()
    } else {
        room / (gap + widths[first_digit..].iter().max().unwrap_or(&1))
    };
    let bands = digits.chunks(digits.len().div_ceil(digits.len().div_ceil(per_band.max(1))));
    bands
        .map(|band| draw_columns(table, &Layout { columns: [labels, band].concat(), gap }, style))
        .collect::<Vec<_>>()
        .join("\n")
}

/// A row as running text, each entry after its column's title, for a terminal too narrow for the table.
fn draw_record(row: &Row, titles: Option<&Row>, style: Style) -> String {
    let title = |column: usize| {
        titles.filter(|_| row.len() > 1).and_then(|titles| titles.get(column)).map_or("", |title| &title.text)
    };
    let entries = row.iter().enumerate().filter(|(_, entry)| !entry.text.is_empty());
    let text = entries
        .map(|(column, entry)| format!("{} {}", title(column), entry.text).trim().to_owned())
        .collect::<Vec<_>>()
        .join(", ");
    wrap(&printable(&text), style.width - INDENT).join(&format!("\n{:INDENT$}", "")) + "\n"
}

struct Layout {
    /// The index and the width of each column shown.
    columns: Vec<(usize, usize)>,
    gap: usize,
}

fn draw_columns(table: &Table, layout: &Layout, style: Style) -> String {
    let mut out: String =
        table.head.iter().chain(&table.body).map(|row| draw_row(row, layout, style)).collect();
    if !table.foot.is_empty() {
        let length = layout.columns.iter().map(|(_, width)| width + layout.gap).sum::<usize>() - layout.gap;
        out +=
            &format!("{:INDENT$}{}\n", "", style.paint(&style.glyph("─", "-").repeat(length), Tone::Quiet));
    }
    out + &table.foot.iter().map(|row| draw_row(row, layout, style)).collect::<String>()
}

fn total(widths: &[usize], gap: usize) -> usize {
    INDENT + widths.iter().sum::<usize>() + gap * widths.len().saturating_sub(1)
}

/// Narrows the widest columns until the table fits. Their text then wraps.
fn squeeze(widths: &mut [usize], room: usize) {
    widths.iter_mut().for_each(|width| *width = room.min(*width));
    while total(widths, GAP) > room {
        match widths.iter_mut().max() {
            Some(widest) if *widest > NARROWEST_WRAPPED => *widest -= 1,
            _ => break,
        }
    }
}

fn draw_row(row: &Row, layout: &Layout, style: Style) -> String {
    // A row of one entry is a remark across the table.
    if let [Entry { text, tone, .. }] = &row[..] {
        return format!("{:INDENT$}{}\n", "", style.paint(&printable(text), *tone));
    }
    let entries = layout.columns.iter().filter_map(|&(column, width)| Some((row.get(column)?, width)));
    let wrapped: Vec<_> =
        entries.map(|(entry, width)| (entry, width, wrap(&printable(&entry.text), width))).collect();
    let mut out = String::new();
    for line in 0..wrapped.iter().map(|(_, _, lines)| lines.len()).max().unwrap_or(0) {
        let mut text = " ".repeat(INDENT);
        for (entry, width, lines) in &wrapped {
            let piece = lines.get(line).map_or("", String::as_str);
            let (painted, padding) =
                (style.paint(piece, entry.tone), " ".repeat(width.saturating_sub(piece.width())));
            text += &if entry.right_aligned {
                format!("{padding}{painted}")
            } else {
                format!("{painted}{padding}")
            };
            text += &" ".repeat(layout.gap);
        }
        out += text.trim_end();
        out.push('\n');
    }
    out
}
