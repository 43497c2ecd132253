//! Orders byte strings so that each resembles those just before it.

use std::collections::HashMap;

/// Two strings are alike by the runs of this many bytes that they share.
const RUN: usize = 6;

/// A run that more strings have is always near at hand, so it says nothing.
const MOST_HOLDERS: usize = 40;

/// A string's pull on the next choice halves with each this many bytes that follow it.
const HALF_LIFE: f64 = 2000.0;

/// The indices of `strings`, each chosen for being the most like the recent ones.
pub fn chain(strings: &[&[u8]]) -> Vec<usize> {
    let mut holders: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (index, string) in strings.iter().enumerate() {
        for run in string.windows(RUN) {
            let holders = holders.entry(run).or_default();
            if holders.last() != Some(&index) {
                holders.push(index);
            }
        }
    }
    let scales: Vec<f64> = strings.iter().map(|string| (string.len() as f64 + 20.0).sqrt()).collect();
    let (mut left, mut order): (Vec<usize>, Vec<usize>) = ((0..strings.len()).collect(), Vec::new());
    let mut pulls = vec![0.0f64; strings.len()];
    while let Some(place) = (0..left.len()).max_by(|&one, &other| pulls[left[one]].total_cmp(&pulls[left[other]])) {
        let chosen = left.remove(place);
        order.push(chosen);
        let fading = (-(strings[chosen].len() as f64) / HALF_LIFE).exp2();
        pulls.iter_mut().for_each(|pull| *pull *= fading);
        let mut runs: Vec<&[u8]> = strings[chosen].windows(RUN).collect();
        runs.sort_unstable();
        runs.dedup();
        for holders in runs.iter().map(|run| &holders[run]).filter(|holders| holders.len() <= MOST_HOLDERS) {
            holders.iter().for_each(|&holder| pulls[holder] += 1.0 / holders.len() as f64 / scales[holder]);
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_strings_become_neighbours() {
        let strings = ["sort the bulbs", "walk every word", "", "sort the switches", "walk every coset"];
        assert_eq!(chain(&strings.map(str::as_bytes)), [4, 1, 3, 0, 2]);
    }
}
