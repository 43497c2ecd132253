//! The nullity of square boards, beside one NTL gcd for each.

use anyhow::Result;
use douse_algebra::Limits;
use douse_algebra::rectangle::square_nullities;

use crate::harness::{Bench, Row, agree, best_of};

pub fn run(bench: &Bench) -> Result<()> {
    let peer = bench.peer("ntl_nullity.cpp", &["-lntl", "-pthread"])?;
    let cases = [
        ("Nullity at n = 1,000,000, which the sieve settles with no gcd", 1_000_000..=1_000_000, "10×"),
        ("Nullity at n = 1,048,574, which needs the whole gcd", 1_048_574..=1_048_574, "10×"),
        ("The table of nullities to 25,000", 1..=25_000, "30×"),
    ];
    for (work, sizes, target) in cases {
        let (terms, time) = best_of(3, || {
            let mut terms = Vec::new();
            let mut keep = |size, nullity| {
                terms.push(format!("{size} {nullity}"));
                true
            };
            square_nullities(sizes.clone(), &Limits::PLAIN, &mut keep).map(|()| terms)
        });
        let (terms, finished) = (terms?, bench.run(&peer, &[&sizes.start().to_string(), &sizes.end().to_string()])?);
        agree("the number of terms", finished.output.lines().count() - 1, terms.len())?;
        finished.output.lines().zip(&terms).try_for_each(|(peer, douse)| agree("a term", peer, douse))?;
        Row::new(work, time.cpu).peer("NTL's gcd", finished.field("seconds")?).target(target).print();
    }
    println!("\nDebian's NTL has no carry-less multiplication. A native build is 2 to 3 times faster.");
    Ok(())
}
