//! Turns each panic into a bare trap. A page has nowhere to print the message, so a trap is all that it ever saw.

use walrus::ir::{Instr, InstrSeq, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, Module};

pub fn strip_panics(module: &mut Module) {
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut TrapAtOnce, function, entry);
    }
    walrus::passes::gc::run(module);
    for id in module.data.iter().map(|data| data.id()).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = data.kind {
            blank_locations(&mut data.value, address as usize);
        }
    }
}

/// Drops the instructions from which every path leads to a trap.
struct TrapAtOnce;

impl VisitorMut for TrapAtOnce {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        if let Some((Instr::Unreachable(_), _)) = block.instrs.last() {
            let trap = block.instrs.len() - 1;
            let kept = block.instrs[..trap].iter().rposition(|(instruction, _)| !goes_straight_on(instruction));
            block.instrs.drain(kept.map_or(0, |last| last + 1)..trap);
        }
    }
}

fn goes_straight_on(instruction: &Instr) -> bool {
    use Instr::*;
    let is_variable = matches!(instruction, LocalGet(_) | LocalSet(_) | LocalTee(_) | GlobalGet(_) | GlobalSet(_));
    is_variable || matches!(instruction, Call(_) | Const(_) | Unop(_) | Binop(_) | Select(_) | Load(_) | Store(_))
}

/// Zeroes each panic's place in the source, and its file's name, in static data that lies at `address`.
///
/// A place is four words: the name's address and length, a line and a column.
fn blank_locations(data: &mut [u8], address: usize) {
    let original = data.to_vec();
    for (index, record) in original.windows(16).enumerate().step_by(4) {
        let word = |at: usize| u32::from_le_bytes(record.as_chunks().0[at]) as usize;
        let Some(start) = word(0).checked_sub(address) else { continue };
        let name = start..start + word(1) + 1;
        let is_source =
            |name: &[u8]| name.ends_with(b".rs\0") && name[..name.len() - 1].iter().all(|&byte| byte >= b' ');
        if original.get(name.clone()).is_some_and(is_source) {
            data[name].fill(0);
            data[index..index + 16].fill(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_gone_but_its_check_still_traps() {
        let mut module = Module::default();
        let kind = module.types.add(&[walrus::ValType::I32], &[]);
        let [panic, work] = ["panic", "work"].map(|name| module.add_import_func("host", name, kind).0);
        let mut builder = walrus::FunctionBuilder::new(&mut module.types, &[], &[]);
        builder.func_body().block(None, |block| {
            let end = block.id();
            block.i32_const(1).call(work).i32_const(2).br_if(end).i32_const(3).call(panic).unreachable();
        });
        let checked = builder.finish(Vec::new(), &mut module.funcs);
        module.exports.add("checked", checked);

        strip_panics(&mut module);
        assert_eq!(module.imports.iter().map(|import| &import.name).collect::<Vec<_>>(), ["work"]);
        let function = module.funcs.get(checked).kind.unwrap_local();
        let block = function.block(function.block(function.entry_block())[0].0.unwrap_block().seq);
        assert!(matches!(block[..], [_, _, _, (Instr::BrIf(_), _), (Instr::Unreachable(_), _)]));
    }

    #[test]
    fn only_places_in_source_files_are_blanked() {
        let record = |words: [u32; 4]| words.map(u32::to_le_bytes).concat();
        let (place, other) = (record([100, 7, 12, 5]), record([108, 7, 12, 5]));
        let mut data = [&b"src1.rs\0presses\0"[..], &place, &other].concat();
        blank_locations(&mut data, 100);
        assert_eq!(data, [&[0; 8][..], b"presses\0", &[0; 16], &other].concat());
    }
}
