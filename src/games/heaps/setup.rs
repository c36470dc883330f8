//! Checks `new heaps`, and computes what the game will need.

use super::exhaustive::Solved;
use super::values::Library;
use super::{HeapSum, Rule};
use crate::games::dice::Dice;
use crate::games::fault::{Fault, Number, Span, Spanned};
use crate::games::notation::{check_heap_count, starting_heaps};
use crate::games::search::Search;
use crate::games::value::Side;
use crate::games::wording::excerpt;
use crate::games::{Opening, Setup};

const MOST_RULES: usize = 100;

#[derive(Default)]
pub struct HeapsSetup {
    rules: Vec<Rule>,
    heaps: Vec<Number>,
    rule_of: Vec<u8>,
    pub misere: Option<Span>,
}

impl HeapsSetup {
    /// Adds heaps under one rule.
    pub fn add(&mut self, rule: Spanned<Rule>, heaps: Vec<Number>) -> Result<(), Fault> {
        let index = self.rules.iter().position(|known| *known == rule.value).unwrap_or(self.rules.len());
        if index == MOST_RULES {
            return Err(
                Fault::new(format!("the limit is {MOST_RULES} different rules in a game")).at(rule.span)
            );
        } else if index == self.rules.len() {
            self.rules.push(rule.value);
        }
        self.heaps.extend(heaps);
        self.rule_of.resize(self.heaps.len(), index as u8);
        check_heap_count(&self.heaps)
    }
}

impl Setup for HeapsSetup {
    fn open(self: Box<Self>, first: Side, _: &mut Dice, search: &mut Search) -> Result<Opening, Fault> {
        let game = HeapSum::new(
            self.rules.into(),
            self.rule_of,
            starting_heaps(&self.heaps)?,
            self.misere.is_some(),
        );
        match game.prepare(search) {
            Ok(()) => Ok(Opening { game: Box::new(game), first }),
            Err(OutOfReach::Table { heap, reached }) => {
                let (Number { value, span }, rule) = (self.heaps[heap], excerpt(&game.rule(heap).to_string()));
                let problem = format!("the table for {rule} got to {reached} within the time limit, with no period proved");
                let fault = Fault::new(format!("a heap of {value} is out of reach: {problem}")).at(span);
                Err(fault.fix(format!("use heaps up to {reached}, or allow longer with `set time SECONDS`")))
            }
            Err(OutOfReach::Search) => {
                Err(Fault::new("this sum is too large for `misere`: values do not add in misere play, and the search reached its limit")
                    .at(self.misere.unwrap_or_default())
                    .fix("use fewer stones; `misere` works at any size for a single subtraction heap, and in `new nim`"))
            }
        }
    }
}

pub(super) enum OutOfReach {
    Table { heap: usize, reached: u64 },
    Search,
}

impl HeapSum {
    /// Computes all that the game can come to need, since heaps only shrink.
    pub(super) fn prepare(&self, search: &mut Search) -> Result<(), OutOfReach> {
        if !self.has_values {
            return search
                .tables
                .get::<Solved>()
                .solve(self, &search.budget, search.progress)
                .map(drop)
                .ok_or(OutOfReach::Search);
        }
        for (rule, index) in self.rules.iter().zip(0..) {
            let heaps = (0..self.heaps.len()).filter(|&heap| self.rule_of[heap] == index);
            let Some(heap) = heaps.max_by_key(|&heap| self.heaps[heap]) else { continue };
            let (values, progress) =
                (search.tables.get::<Library>().entry(rule, self.misere), search.progress);
            if values.reach() <= self.heaps[heap] {
                values.extend(self.heaps[heap], &search.budget, &|known| {
                    progress(&format!("computing {known} values"))
                });
            }
            if values.reach() <= self.heaps[heap] {
                return Err(OutOfReach::Table { heap, reached: values.reach().saturating_sub(1) });
            }
        }
        Ok(())
    }
}
