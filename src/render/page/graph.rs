//! Who was winning at each ply.

use super::drawing::{Drawing, RULE, Shape, ink};
use crate::games::value::Value;
use crate::games::view::Tone;

const LEFT: usize = 100;
const SPAN: usize = 280;
const ROW: usize = 32;
const MOST_DOTS: usize = 40;

/// Where a ply stands on the horizontal axis.
pub fn x_of(ply: usize, plies: usize) -> usize {
    LEFT + ply * SPAN / plies.saturating_sub(1).max(1)
}

/// `values` are for the user, from ply 0.
pub fn draw(values: &[Value]) -> Drawing {
    let levels: Vec<(Value, &str)> = [
        (Value::Win, "you win"),
        (Value::Draw, "draw"),
        (Value::Loss, "you lose"),
        (Value::Unknown, "unknown"),
    ]
    .into_iter()
    .filter(|(level, _)| matches!(level, Value::Win | Value::Loss) || values.contains(level))
    .collect();
    let y_of = |value| 20 + ROW * levels.iter().take_while(|(level, _)| *level != value).count();
    let point = |(ply, &value): (usize, &Value)| (x_of(ply, values.len()), y_of(value));

    let mut shapes = Vec::new();
    for &(level, name) in &levels {
        let y = y_of(level);
        shapes.push(Shape::label((LEFT - 16, y), "end", 15, level.into(), name));
        shapes.push(Shape::Line { points: vec![(LEFT, y), (LEFT + SPAN, y)], stroke: RULE, thickness: 1 });
    }
    let mut points: Vec<_> = values.iter().enumerate().map(point).collect();
    points.dedup();
    shapes.push(Shape::Line { points, stroke: ink(Tone::Quiet), thickness: 2 });
    if values.len() <= MOST_DOTS {
        shapes.extend(values.iter().enumerate().map(|(ply, value)| {
            let fill = ink((*value).into());
            Shape::Circle { centre: point((ply, value)), radius: 4, fill, stroke: fill, thickness: 1 }
        }));
    }
    let axis = 14 + ROW * levels.len();
    shapes.push(Shape::label((LEFT - 16, axis), "end", 15, Tone::Quiet, "ply"));
    for ply in 0..values.len().min(2) {
        let ply = ply * (values.len() - 1);
        shapes.push(Shape::label((x_of(ply, values.len()), axis), "middle", 15, Tone::Quiet, ply));
    }
    let description = "Who was winning at each ply".to_owned();
    Drawing { width: LEFT + SPAN + 24, height: axis + 16, description, shapes }
}
