//! Puts like functions side by side. Gzip looks back only 32 KB, so it must meet a generic function's copies together.

use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, CustomSectionReader, FunctionSectionReader, Import, Parser, Payload, TypeRef};

use super::likeness;

/// The module with its own functions reordered, and with no custom section.
pub fn by_likeness(bytes: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(bytes) {
        match payload? {
            Payload::ImportSection(imports) => {
                let is_function = |import: &Import| matches!(import.ty, TypeRef::Func(_));
                imported = imports.into_imports().flatten().filter(is_function).count();
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = likeness::chain(&bodies);
    let mut renumbered: Vec<usize> = (0..imported + order.len()).collect();
    for (place, &own) in order.iter().enumerate() {
        renumbered[imported + own] = imported + place;
    }
    let mut module = Module::new();
    Reorder { order, renumbered }.parse_core_module(&mut module, Parser::new(0), bytes)?;
    Ok(module.finish())
}

struct Reorder {
    /// The module's own functions in their new order.
    order: Vec<usize>,
    /// The new index for each old one. Imported functions come first, and keep theirs.
    renumbered: Vec<usize>,
}

impl Reencode for Reorder {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.renumbered[old as usize] as u32)
    }

    fn parse_function_section(&mut self, out: &mut FunctionSection, old: FunctionSectionReader) -> Result<(), Error> {
        let types: Vec<u32> = old.into_iter().collect::<Result<_, _>>()?;
        for &own in &self.order {
            out.function(types[own]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, out: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies: Vec<_> = old.into_iter().collect::<Result<_, _>>()?;
        self.order.clone().into_iter().try_for_each(|own| self.parse_function_body(out, bodies[own].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}
