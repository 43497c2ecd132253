//! Gathers the places of a small code into classes on which every word is constant.
//!
//! The depth of a word depends only on how many places of each class hold each digit.

use douse_algebra::{Digits, Span, sort};
use rustc_hash::FxHashMap;

use super::{Problem, flats};
use crate::run::Run;

/// No code of more than 2 to this power words is gathered.
const MOST_BITS: f64 = 22.0;

/// Places between two looks at the stop signal.
const POLL_EVERY: usize = 1 << 14;

pub(super) struct Classes {
    /// The places of each class. Those that cannot hold every digit equally often come first.
    pub members: Vec<Vec<usize>>,
    /// The code with one place for each class.
    pub span: Span,
    /// The length of the code before it was gathered or punctured.
    len: usize,
}

impl Classes {
    pub fn of(problem: &Problem, run: &Run) -> Option<Self> {
        let span = (problem.code.size().log2() <= MOST_BITS).then(|| problem.span(run))??;
        run.reserve("the classes of places", 2 * size_of::<usize>() as u128 * span.len() as u128).ok()?;
        let mut by_column: FxHashMap<Vec<u8>, Vec<usize>> = FxHashMap::default();
        for place in 0..span.len() {
            by_column.entry((0..span.rows()).map(|row| span.get(row, place)).collect()).or_default().push(place);
            (!(place + 1).is_multiple_of(POLL_EVERY) || !run.should_stop()).then_some(())?;
        }
        let mut members: Vec<Vec<usize>> = by_column.into_values().collect();
        sort::by_key(&mut members, |places| {
            (places.len().is_multiple_of(span.modulus().into()), places.len(), places[0])
        });
        let firsts: Vec<usize> = members.iter().map(|places| places[0]).collect();
        let classes = Self { span: at(span, &firsts, run)?, members, len: span.len() };
        match flats::grow(&classes, 0) {
            Some((order, _)) => classes.punctured(&order, run),
            None => Some(classes),
        }
    }

    /// Only the classes `kept`, in that order but for the uneven ones coming first.
    pub fn punctured(&self, kept: &[usize], run: &Run) -> Option<Self> {
        let mut kept = kept.to_vec();
        sort::by_key(&mut kept, |&class| self.members[class].len().is_multiple_of(self.modulus()));
        let members = kept.iter().map(|&class| self.members[class].clone()).collect();
        Some(Self { members, span: at(&self.span, &kept, run)?, len: self.len })
    }

    pub fn modulus(&self) -> usize {
        self.span.modulus().into()
    }

    pub fn places(&self) -> usize {
        self.members.iter().map(Vec::len).sum()
    }

    pub fn word_count(&self) -> f64 {
        self.span.size().log2().exp2().round()
    }

    /// Every word's digit on each class.
    pub fn words(&self) -> Vec<Vec<u8>> {
        let mut words = Vec::new();
        self.span.each_in_coset(&Digits::zeros(self.span.modulus(), self.members.len()), &mut |word| {
            words.push(word.to_vec());
            true
        });
        words
    }

    /// Whether a word of the code adds 1 to this class and nothing to earlier ones. Within a coset, the digits of all
    /// such classes can be turned at will.
    pub fn is_turnable(&self, class: usize) -> bool {
        self.span.pivots().binary_search(&class).is_ok_and(|row| self.span.order(row) == self.span.modulus())
    }

    /// A word with `filling(class, digit)` places of each class at each digit but 0.
    pub fn word(&self, filling: impl Fn(usize, usize) -> usize) -> Digits {
        let mut word = Digits::zeros(self.span.modulus(), self.len);
        for (class, places) in self.members.iter().enumerate() {
            let digits = (1..self.modulus()).flat_map(|digit| std::iter::repeat_n(digit as u8, filling(class, digit)));
            places.iter().zip(digits).for_each(|(&place, digit)| word.set(place, digit));
        }
        word
    }
}

/// The words of `span` at `places` alone.
fn at(span: &Span, places: &[usize], run: &Run) -> Option<Span> {
    let row = |row| Digits::new(span.modulus(), places.iter().map(|&place| span.get(row, place)));
    let rows = (0..span.rows()).map(row).collect();
    // The rows are few, and a small problem should be solved under any time limit.
    Run { watch: &(), ..run.aside() }.limited(|limits| Span::new(span.modulus(), places.len(), rows, limits)).ok()
}
