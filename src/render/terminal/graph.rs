//! Who was winning at each ply.

use crate::games::value::Value;
use crate::games::view::Tone;
use crate::render::style::Style;

const LABEL: usize = 12;

/// `values` are for the user, from ply 0. A long game is sampled evenly.
pub fn draw(values: &[Value], style: Style) -> String {
    let (room, last) = (style.width.saturating_sub(LABEL + 1).clamp(8, 100), values.len().saturating_sub(1));
    let pitch = (room / values.len().max(1)).clamp(1, 3);
    let columns = values.len().min(room);
    let samples: Vec<Value> =
        (0..columns).map(|column| values[column * last / (columns - 1).max(1)]).collect();
    let mut out = String::new();
    for (value, label) in [
        (Value::Win, "you win"),
        (Value::Draw, "draw"),
        (Value::Loss, "you lose"),
        (Value::Unknown, "unknown"),
    ] {
        if matches!(value, Value::Win | Value::Loss) || samples.contains(&value) {
            let bars: String = samples
                .iter()
                .map(|&sample| if sample == value { style.glyph("█", "#") } else { " " }.repeat(pitch))
                .collect();
            out += &format!(
                "{label:>10} {}{}\n",
                style.glyph("│", "|"),
                style.paint(bars.trim_end(), value.into())
            );
        }
    }
    let axis = format!(
        "{:>10}  0{last:>width$}",
        "ply",
        width = (columns * pitch).saturating_sub(pitch.div_ceil(2)).max(2)
    );
    out + &style.paint(&axis, Tone::Quiet) + "\n"
}
