//! Makes the core's module smaller to download, without changing what it computes.

mod binaryen;
mod likeness;
mod order;
mod traps;

use std::fs;
use std::path::Path;

use anyhow::Result;
pub use binaryen::ensure_installed;
use walrus::Module;

/// Writes the module in the file `from` to the file `to`, made small.
pub fn shrink(from: &Path, to: &Path) -> Result<()> {
    let mut module = Module::from_file(from)?;
    traps::strip_panics(&mut module);
    module.emit_wasm_file(to)?;
    let bytes = order::by_likeness(&binaryen::optimised(to)?)?;
    wasmparser::validate(&bytes)?;
    Ok(fs::write(to, bytes)?)
}
