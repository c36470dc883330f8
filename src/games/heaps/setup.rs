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

    fn tabulate(&self, search: &mut Search) -> Result<(), Fault> {
        for (index, rule) in self.rules.iter().enumerate() {
            let heaps = self.heaps.iter().zip(&self.rule_of).filter(|&(_, &of)| usize::from(of) == index);
            let Some((largest, _)) = heaps.max_by_key(|(heap, _)| heap.value) else { continue };
            let (name, progress) = (excerpt(&rule.to_string()), search.progress);
            let values = search.tables.get::<Library>().entry(rule, self.misere.is_some());
            values.extend(largest.value, &search.budget, &|known| {
                progress(&format!("computing {name}: {known} values"))
            });
            if values.reach() <= largest.value {
                let reached = values.reach().saturating_sub(1);
                return Err(Fault::new(format!("a heap of {} is out of reach: the table for {name} got to {reached} within the time limit, with no period proved", largest.value))
                    .at(largest.span)
                    .fix(format!("use heaps up to {reached}, or allow longer with `set time SECONDS`")));
            }
        }
        Ok(())
    }
}

impl Setup for HeapsSetup {
    fn open(self: Box<Self>, first: Side, _: &mut Dice, search: &mut Search) -> Result<Opening, Fault> {
        let game = HeapSum::new(
            self.rules.clone().into(),
            self.rule_of.clone(),
            starting_heaps(&self.heaps)?,
            self.misere.is_some(),
        );
        if game.has_values {
            self.tabulate(search)?;
        } else if search.tables.get::<Solved>().solve(&game, &search.budget).is_none() {
            return Err(Fault::new("this sum is too large for `misere`: values do not add in misere play, and the search reached its limit")
                .at(self.misere.unwrap_or_default())
                .fix("use fewer stones; `misere` works at any size for a single subtraction heap, and in `new nim`"));
        }
        Ok(Opening { game: Box::new(game), first })
    }
}
