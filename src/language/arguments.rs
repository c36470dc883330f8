//! The grammar of settings, expectations and the smaller arguments.

use super::command::{Command, Expectation, Setting};
use super::table;
use super::tokens::{
    Parsed, choice, is_blank, keyword, number, required, some_numbers, spanned, symbol, word,
};
use crate::games::fault::{Fault, Number, Spanned};
use crate::games::value::{Side, Value};
use crate::games::wording::{count, excerpt};
use crate::history::Winner;
use crate::history::opponent::Opponent;
use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::combinator::opt;
use nom::sequence::preceded;
use std::time::Duration;

const SIDES: [(&str, Side); 5] = [
    ("me", Side::Me),
    ("opponent", Side::Opponent),
    ("computer", Side::Opponent),
    ("jury", Side::Opponent),
    ("participant", Side::Me),
];

pub fn side(input: &str) -> Parsed<'_, Side> {
    choice("side", &SIDES, input).map(|(rest, side)| (rest, side.value))
}

pub fn opponent_kind(input: &str) -> Parsed<'_, Spanned<Opponent>> {
    choice("opponent", &Opponent::ALL.map(|kind| (kind.name(), kind)), input)
}

/// Applies `mistakes=`, which on its own implies a casual opponent.
pub fn with_mistakes(
    kind: Option<Spanned<Opponent>>,
    mistakes: Option<Number>,
) -> Result<Option<Spanned<Opponent>>, Fault> {
    let Some(share) = mistakes else { return Ok(kind) };
    if let Some(kind) = kind.filter(|kind| !matches!(kind.value, Opponent::Casual { .. })) {
        let fault = Fault::new(format!("a {} opponent has no share of mistakes", kind.value.name()));
        return Err(fault.at(share.span).fix("`mistakes=` goes with `casual`"));
    }
    match u8::try_from(share.value) {
        Ok(mistakes @ 0..=100) => {
            Ok(Some(Spanned { value: Opponent::Casual { mistakes }, span: share.span }))
        }
        _ => Err(Fault::new(format!("{} is not a percentage", share.value))
            .at(share.span)
            .fix("`mistakes=` runs from 0 to 100")),
    }
}

fn token(input: &str) -> Parsed<'_, Spanned<&str>> {
    spanned(take_while1(|c| c != '#' && !is_blank(c)))(input)
}

/// `XX./OO./X..`, in either case, returned in capitals.
pub fn board(input: &str) -> Parsed<'_, Spanned<String>> {
    let (rest, typed) = required("a board such as `XX./OO./X..`", token)(input)?;
    let refuse = |message: String| {
        Fault::new(message)
            .at(typed.span)
            .fix("write the rows from the top with X, O and dots: `XX./OO./X..`")
    };
    // Word processors turn three dots into one character.
    let board = typed.value.trim_matches(['"', '\'']).replace('\u{2026}', "...").to_ascii_uppercase();
    if let Some(stray) = board.chars().find(|c| !"XO./".contains(*c)) {
        return Err(refuse(format!("a board cannot hold `{stray}`")).into());
    }
    let width = board.find('/').unwrap_or(board.len());
    if let Some((index, row)) = board.split('/').enumerate().find(|(_, row)| row.len() != width) {
        return Err(
            refuse(format!("row {index} has {}, but row 0 has {width}", count(row.len(), "cell"))).into()
        );
    }
    Ok((rest, Spanned { value: board, span: typed.span }))
}

/// A positive time, with a decimal point or comma.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let time = text
        .trim_end_matches('s')
        .replace(',', ".")
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or_else(|| format!("`{}` is not a positive number of seconds", excerpt(text)))
}

type SubParser<T> = fn(&str) -> Parsed<'_, T>;

/// A word that chooses how the rest is read, with an optional `=` after it.
fn dispatch<'a, T>(
    what: &str,
    parsers: &[(&'static str, SubParser<T>)],
    input: &'a str,
) -> Parsed<'a, Spanned<T>> {
    let (rest, parser) = choice(what, parsers, input)?;
    preceded(opt(symbol('=')), spanned(parser.value)).parse(rest)
}

pub fn set(input: &str) -> Parsed<'_, Command> {
    let settings: [(_, SubParser<Setting>); 4] = [
        ("coach", |input| {
            choice("switch", &[("on", true), ("off", false)], input)
                .map(|(rest, on)| (rest, Setting::Coach(on.value)))
        }),
        ("opponent", |input| {
            let mistakes =
                preceded((keyword("mistakes"), opt(symbol('='))), required("a percentage", number));
            let (rest, (kind, mistakes)) = (opponent_kind, opt(mistakes)).parse(input)?;
            Ok((rest, Setting::Opponent(with_mistakes(Some(kind), mistakes)?.unwrap_or(kind))))
        }),
        ("time", |input| {
            let (rest, typed) = required("a number of seconds", token)(input)?;
            let time = seconds(typed.value)
                .map_err(|message| Fault::new(message).at(typed.span).fix("for example `set time 0.5`"))?;
            Ok((rest, Setting::Time(time)))
        }),
        ("seed", |input| required("a number", number).map(|seed| Setting::Seed(seed.value)).parse(input)),
    ];
    dispatch("setting", &settings, input).map(|(rest, setting)| (rest, Command::Set(setting.value)))
}

pub fn expect(input: &str) -> Parsed<'_, Command> {
    let subjects: [(_, SubParser<Expectation>); 4] = [
        ("heaps", |input| {
            let sizes =
                |heaps: Vec<Number>| Expectation::Heaps(heaps.iter().map(|heap| heap.value).collect());
            required("the heaps' sizes", some_numbers).map(sizes).parse(input)
        }),
        ("board", |input| board.map(|board| Expectation::Board(board.value)).parse(input)),
        ("value", |input| {
            let values =
                [Value::Win, Value::Draw, Value::Loss, Value::Unknown].map(|value| (value.name(), value));
            choice("value", &values, input).map(|(rest, value)| (rest, Expectation::Value(value.value)))
        }),
        ("winner", |input| {
            let sides = SIDES.map(|(name, side)| (name, Some(Winner::from(side))));
            let winners = [&sides[..], &[("draw", Some(Winner::Draw)), ("none", None)]].concat();
            choice("winner", &winners, input).map(|(rest, winner)| (rest, Expectation::Winner(winner.value)))
        }),
    ];
    dispatch("thing to expect", &subjects, input)
        .map(|(rest, expectation)| (rest, Command::Expect(expectation)))
}

/// The optional count after `undo` and `redo`.
pub fn steps(input: &str) -> Parsed<'_, u64> {
    match opt(number).parse(input)? {
        (_, Some(Number { value: 0, span })) => {
            Err(Fault::new("the count of steps must be at least 1").at(span).into())
        }
        (rest, steps) => Ok((rest, steps.map_or(1, |steps| steps.value))),
    }
}

pub fn help(input: &str) -> Parsed<'_, Command> {
    let (rest, Some(topic)) = opt(word).parse(input)? else {
        return Ok((input, Command::Help(None)));
    };
    let spec = table::find(topic.value).ok_or_else(|| super::unknown_command(topic.value).at(topic.span))?;
    // `help new nim` and `help ttt place` name the command by its first word.
    let (rest, _) = opt(word).parse(rest)?;
    Ok((rest, Command::Help(Some(spec))))
}
