//! Worst cases, beside the covering radius in GAP's GUAVA package, which gives a range where it gives up.

use anyhow::{Context, Result, ensure};

use crate::harness::{Bench, Row};

const GAMES: [&str; 7] = ["pg:2,4", "ag:2,4", "ag:3,4", "berlekamp:5x5", "berlekamp:6x6", "ag:2,8", "pg:2,8"];

pub fn run(bench: &Bench) -> Result<()> {
    for game in GAMES {
        let switches = &bench.douse(&["export", game])?.json()?["switches"];
        std::fs::write(bench.path("radius.g"), script(&switches.to_string()))?;
        let peer = bench.run("sh", &["-c", "gap -q -b radius.g < /dev/null"]).context("is gap-guava installed?")?;
        let (least, most): (u64, u64) = (peer.field("least")?, peer.field("most")?);

        let ours = bench.douse(&["worst", game, "--json", "--threads", "1", "--time-limit", "none"])?;
        let radius = ours.json()?["lower_bound"].as_u64().context("douse gave no bound")?;
        ensure!((least..=most).contains(&radius), "{game}: GUAVA gives {least}..{most}, and douse {radius}");
        let row = Row::new(format!("`worst {game}`, which is {radius}"), ours.time.cpu);
        if least == most {
            row.peer("GUAVA, without starting GAP", peer.field::<f64>("microseconds")? / 1e6).print();
        } else {
            row.note(format!("GUAVA gives only {least}..{most}")).print();
        }
    }
    Ok(())
}

/// JSON's lists of integers are also GAP's.
fn script(switches: &str) -> String {
    format!(
        r#"LoadPackage("guava", false);;
        switches := {switches};;
        rows := List(switches, bulbs -> List([0 .. Maximum(Flat(switches))], bulb -> Number(bulbs, b -> b = bulb)));;
        code := GeneratorMatCode(rows * Z(2), GF(2));;
        start := NanosecondsSinceEpoch();;
        radius := Flat([CoveringRadius(code)]);;
        Print("\nmicroseconds ", QuoInt(NanosecondsSinceEpoch() - start, 1000), "\n");
        Print("least ", Minimum(radius), "\nmost ", Maximum(radius), "\n");
        QUIT;"#
    )
}
