//! The slice's sorts, for items that are not plain `usize` or `u32`.
//!
//! The standard sorts are compiled again for each item and key, at about a kilobyte of download each. So in a browser
//! these share one copy, which sorts indices. Everywhere else each is the standard sort that it is named after.

use std::cmp::Ordering;

use crate::IS_BROWSER;

/// [`slice::sort_by`].
#[inline]
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if IS_BROWSER { shared(items, compare) } else { items.sort_by(compare) }
}

/// [`slice::sort_by_key`].
#[inline]
pub fn by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    if IS_BROWSER { shared(items, |one, other| key(one).cmp(&key(other))) } else { items.sort_by_key(key) }
}

/// [`slice::sort_by_cached_key`].
#[inline]
pub fn by_cached_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    if IS_BROWSER { shared_by_cached_key(items, key) } else { items.sort_by_cached_key(key) }
}

/// [`slice::sort_unstable`].
#[inline]
pub fn unstable<T: Ord>(items: &mut [T]) {
    if IS_BROWSER { shared(items, T::cmp) } else { items.sort_unstable() }
}

/// [`slice::sort_unstable_by_key`].
#[inline]
pub fn unstable_by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    if IS_BROWSER { by_key(items, key) } else { items.sort_unstable_by_key(key) }
}

fn shared<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = sorted_indices(items.len(), &|one, other| compare(&items[one], &items[other]));
    arrange(order, &mut |one, other| items.swap(one, other));
}

fn shared_by_cached_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    let keys: Vec<Key> = items.iter().map(key).collect();
    let order = sorted_indices(keys.len(), &|one, other| keys[one].cmp(&keys[other]));
    arrange(order, &mut |one, other| items.swap(one, other));
}

/// A merge sort, of runs that double in length.
#[inline(never)]
fn sorted_indices(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let (mut order, mut merged, mut run) = ((0..len).collect::<Vec<_>>(), vec![0; len], 1);
    while run < len {
        for start in (0..len).step_by(2 * run) {
            let (middle, end) = (len.min(start + run), len.min(start + 2 * run));
            let (mut left, mut right) = (start, middle);
            for place in &mut merged[start..end] {
                let takes_left = right == end || left < middle && compare(order[left], order[right]).is_le();
                let next = if takes_left { &mut left } else { &mut right };
                *place = order[*next];
                *next += 1;
            }
        }
        (order, merged, run) = (merged, order, 2 * run);
    }
    order
}

/// Brings the item at `order[place]` to each place, a cycle at a time.
#[inline(never)]
fn arrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut order[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_shared_sorts_are_the_stable_sort(items in prop::collection::vec((0..9u8, any::<u16>()), 0..200)) {
            let [mut expected, mut compared, mut cached] = [items.clone(), items.clone(), items];
            expected.sort_by_key(|item| item.0);
            shared(&mut compared, |one, other| one.0.cmp(&other.0));
            shared_by_cached_key(&mut cached, |item| item.0);
            prop_assert_eq!([&compared, &cached], [&expected; 2]);
        }
    }
}
