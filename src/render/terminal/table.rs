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
    squeeze(&mut widths, style.width);
    let mut out = String::new();
    for row in table.head.iter().chain(&table.body) {
        out += &draw_row(row, &widths, style);
    }
    if !table.foot.is_empty() {
        let rule = style.glyph("─", "-").repeat(total(&widths) - INDENT);
        out += &format!("{:INDENT$}{}\n", "", style.paint(&rule, Tone::Quiet));
    }
    out + &table.foot.iter().map(|row| draw_row(row, &widths, style)).collect::<String>()
}

fn total(widths: &[usize]) -> usize {
    INDENT + widths.iter().sum::<usize>() + GAP * widths.len().saturating_sub(1)
}

/// Narrows the widest columns until the table fits. Their text then wraps.
fn squeeze(widths: &mut [usize], room: usize) {
    widths.iter_mut().for_each(|width| *width = room.min(*width));
    while total(widths) > room {
        match widths.iter_mut().max() {
            Some(widest) if *widest > NARROWEST_WRAPPED => *widest -= 1,
            _ => break,
        }
    }
}

fn draw_row(row: &Row, widths: &[usize], style: Style) -> String {
    // A row of one entry is a remark across the table.
    if let [Entry { text, tone, .. }] = &row[..] {
        return format!("{:INDENT$}{}\n", "", style.paint(&printable(text), *tone));
    }
    let wrapped: Vec<Vec<String>> =
        row.iter().zip(widths).map(|(entry, &width)| wrap(&printable(&entry.text), width)).collect();
    let mut out = String::new();
    for line in 0..wrapped.iter().map(Vec::len).max().unwrap_or(0) {
        let mut text = " ".repeat(INDENT);
        for ((entry, lines), width) in row.iter().zip(&wrapped).zip(widths) {
            let piece = lines.get(line).map_or("", String::as_str);
            let (painted, padding) =
                (style.paint(piece, entry.tone), " ".repeat(width.saturating_sub(piece.width())));
            text += &if entry.right_aligned {
                format!("{padding}{painted}{:GAP$}", "")
            } else {
                format!("{painted}{padding}{:GAP$}", "")
            };
        }
        out += text.trim_end();
        out.push('\n');
    }
    out
}
