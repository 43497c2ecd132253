//! Disjoint classes of numbers that can be joined (union-find).

/// A partition of `0..len`. Each number points to a smaller one of its class, or to itself if it is the least.
pub struct Classes(Vec<usize>);

impl Classes {
    /// Each number in a class of its own.
    pub fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    /// Merges the classes of two numbers.
    #[inline]
    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.least(first), self.least(second));
        self.0[first.max(second)] = first.min(second);
    }

    /// The number of classes, and the class of each number. Classes are numbered in the order of their least members.
    pub fn numbered(mut self) -> (usize, Vec<usize>) {
        let mut count = 0;
        for member in 0..self.0.len() {
            let smaller = self.0[member];
            self.0[member] = if smaller == member { count } else { self.0[smaller] };
            count += usize::from(smaller == member);
        }
        (count, self.0)
    }

    #[inline]
    fn least(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }
}
