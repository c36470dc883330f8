//! Sprague-Grundy tables of octal games and Grundy's game, by the plain definition.

use super::heaps::Rule;
use super::search::Budget;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    /// The digit before the point, then those after it.
    Octal(Vec<u8>),
    Grundy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub period: u64,
    pub preperiod: u64,
}

pub struct Table {
    code: Code,
    values: Vec<u16>,
    period: Option<Period>,
}

impl Table {
    pub fn new(code: Code) -> Table {
        Table { code, values: Vec::new(), period: None }
    }

    pub fn extend(&mut self, last: u64, budget: &Budget, progress: &dyn Fn(u64)) {
        let rule = Rule::Splitting(self.code.clone());
        while self.period.is_none() && self.values.len() as u64 <= last && !budget.is_spent() {
            let (size, mut seen) = (self.values.len() as u64, [false; 4096]);
            for [a, b] in rule.each_option(size) {
                seen[usize::from(self.values[a as usize] ^ self.values[b as usize]) % seen.len()] = true;
            }
            self.values.push(seen.iter().take_while(|&&is_seen| is_seen).count() as u16);
            if size == last || size.is_power_of_two() {
                self.period = self.proved_period();
            }
            progress(size);
        }
    }

    fn proved_period(&self) -> Option<Period> {
        let (Code::Octal(digits), len) = (&self.code, self.values.len()) else { return None };
        (1..len / 2).find_map(|period| {
            let preperiod = (0..len - period)
                .rfind(|&heap| self.values[heap] != self.values[heap + period])
                .map_or(0, |heap| heap + 1);
            (2 * preperiod.max(1) + 2 * period + digits.len() <= len)
                .then_some(Period { period: period as u64, preperiod: preperiod as u64 })
        })
    }

    pub fn known(&self) -> &[u16] {
        &self.values
    }

    pub fn period(&self) -> Option<Period> {
        self.period
    }
}
