//! Builds the page: the Rust core as WebAssembly, its bindings, the TypeScript and the static files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};

use crate::shrink;

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds the site afresh, and gives its folder.
pub fn site(root: &Path) -> Result<PathBuf> {
    let (web, site) = (root.join("web"), root.join("target/web"));
    shrink::ensure_installed()?;
    let module = compile_core(root)?;
    // The script `build` in web/package.json bundles the bindings from here.
    let bindings = root.join("target/wasm/bindings");
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("core").web(true)?.typescript(false).generate(&bindings)?;
    if site.exists() {
        fs::remove_dir_all(&site).with_context(|| format!("cannot clear {}", site.display()))?;
    }
    fs::create_dir_all(&site)?;
    shrink::shrink(&bindings.join("core_bg.wasm"), &site.join("core.wasm")).context("cannot shrink the core")?;

    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    if !web.join("node_modules/esbuild").exists() {
        run(Command::new(npm).arg("ci").current_dir(&web))?;
    }
    run(Command::new(npm).args(["run", "--silent", "build"]).current_dir(&web))?;
    for file in fs::read_dir(web.join("static"))? {
        let file = file?;
        fs::copy(file.path(), site.join(file.file_name()))?;
    }
    println!("Built {}: {} KB with gzip.", site.display(), compressed_size(&site)?.div_ceil(1000));
    Ok(site)
}

fn compile_core(root: &Path) -> Result<PathBuf> {
    // The profile's own folder in `target` would be the site's.
    let folder = root.join("target/wasm");
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--locked", "--package", "douse-wasm", "--profile", "web", "--target", TARGET]);
    cargo.arg("--target-dir").arg(&folder).current_dir(root);
    cargo.args(["--config", &format!("target.{TARGET}.rustflags = ['-Ctarget-feature=+simd128']")]);
    run(&mut cargo).with_context(|| {
        format!("cannot build the core; if its target is missing, run `rustup target add {TARGET}`")
    })?;
    Ok(folder.join(TARGET).join("web/douse_wasm.wasm"))
}

pub fn run(command: &mut Command) -> Result<()> {
    let name = command.get_program().to_string_lossy().into_owned();
    let status = command.status().with_context(|| format!("cannot run {name}"))?;
    ensure!(status.success(), "{name} ended with {status}");
    Ok(())
}

/// The bytes of all the files, each compressed as a host would.
fn compressed_size(path: &Path) -> Result<usize> {
    if path.is_dir() {
        return fs::read_dir(path)?.map(|entry| compressed_size(&entry?.path())).sum();
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&fs::read(path)?)?;
    Ok(encoder.finish()?.len())
}
