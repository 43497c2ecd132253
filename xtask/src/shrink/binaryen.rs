//! Runs Binaryen's optimiser.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use walrus::{ExportItem, Module, RefType};

use crate::build::run;

/// What the compiler uses. Older versions of Binaryen assume none of them.
const FEATURES: &str = "bulk-memory multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext simd";

/// Inlining makes the module shorter but harder to compress. The lowest addresses are the far end of the stack.
///
/// `--traps-never-happen` must not be added: a failed bounds check is a trap.
const PASSES: [&str; 3] = ["-Os", "--one-caller-inline-max-function-size=0", "--low-memory-unused"];

pub fn ensure_installed() -> Result<()> {
    run(Command::new("wasm-opt").arg("--version").stdout(Stdio::null()))
        .context("the page needs wasm-opt on PATH; install the package binaryen, version 108 or later")
}

/// The optimised module. The file is overwritten.
pub fn optimised(file: &Path) -> Result<Vec<u8>> {
    let features = FEATURES.split(' ').map(|feature| format!("--enable-{feature}"));
    run(Command::new("wasm-opt").arg(file).args(features).args(PASSES).arg("--output").arg(file))?;
    let mut module = Module::from_file(file)?;
    restore_table_export(&mut module)?;
    Ok(module.emit_wasm())
}

/// The bindings need the table of JavaScript's values, but version 108 exports the table of functions in its place.
fn restore_table_export(module: &mut Module) -> Result<()> {
    let values = module.tables.iter().find(|table| table.element_ty == RefType::EXTERNREF).map(|table| table.id());
    for export in module.exports.iter_mut() {
        if let ExportItem::Table(table) = &mut export.item {
            *table = values.context("the module has no table of JavaScript's values")?;
        }
    }
    Ok(())
}
