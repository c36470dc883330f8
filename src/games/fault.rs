//! What went wrong with a command, where in its line, and the likely fix.

use std::ops::Range;

/// A stretch of a line, counted from the line's end because a parser sees only what remains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    from_end: u32,
    len: u32,
}

impl Span {
    /// The text that a parser consumed between two remainders of one line.
    pub fn between(before: &str, after: &str) -> Span {
        let clamp = |len: usize| u32::try_from(len).unwrap_or(u32::MAX);
        Span { from_end: clamp(before.len()), len: clamp(before.len().saturating_sub(after.len())) }
    }

    /// From the start of this span to the end of a later one.
    pub fn through(self, last: Span) -> Span {
        Span { from_end: self.from_end, len: self.from_end.saturating_sub(last.from_end) + last.len }
    }

    /// The bytes of `line` that the span covers.
    pub fn within(self, line: &str) -> Range<usize> {
        let start = line.floor_char_boundary(line.len().saturating_sub(self.from_end as usize));
        start..line.floor_char_boundary(start + self.len as usize)
    }
}

/// A value and where it was typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

pub type Number = Spanned<u64>;

/// A value that was computed rather than typed.
impl<T> From<T> for Spanned<T> {
    fn from(value: T) -> Self {
        Spanned { value, span: Span::default() }
    }
}

/// The span of a whole list of numbers.
pub fn span_of(numbers: &[Number]) -> Span {
    match (numbers.first(), numbers.last()) {
        (Some(first), Some(last)) => first.span.through(last.span),
        _ => Span::default(),
    }
}

/// A refusal. The details are boxed so that results stay small on the path without errors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    fixes: Vec<String>,
    span: Option<Span>,
    source: Option<Source>,
}

/// The line of a loaded file that a fault points into, instead of the command's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub file: String,
    pub line: usize,
    pub text: String,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Fault {
        Fault(Box::new(Details { message: message.into(), fixes: Vec::new(), span: None, source: None }))
    }

    /// Points the caret, unless it already points somewhere or the value was never typed.
    pub fn at(mut self, span: Span) -> Fault {
        if span != Span::default() && self.0.source.is_none() {
            self.0.span.get_or_insert(span);
        }
        self
    }

    /// Points the caret just past the end of the line.
    pub fn at_end(mut self) -> Fault {
        self.0.span.get_or_insert(Span::default());
        self
    }

    pub fn fix(mut self, fix: impl Into<String>) -> Fault {
        self.0.fixes.push(fix.into());
        self
    }

    /// The same fault as the cause of a larger one, whose line it does not point into.
    pub fn within(&self, context: &str) -> Fault {
        self.fixes()
            .iter()
            .fold(Fault::new(format!("{context}: {}", self.message())), |fault, fix| fault.fix(fix))
    }

    pub fn in_file(mut self, file: &str, line: usize, text: &str) -> Fault {
        self.0.source = Some(Source { file: file.to_owned(), line, text: text.to_owned() });
        self
    }

    pub fn source(&self) -> Option<&Source> {
        self.0.source.as_ref()
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn fixes(&self) -> &[String] {
        &self.0.fixes
    }

    pub fn span(&self) -> Option<Span> {
        self.0.span
    }
}
