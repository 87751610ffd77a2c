//! Replaces each short `memory.copy` of a fixed length by a call to plain loads and stores.
//!
//! The compiler moves every point with that instruction, and V8 leaves the module to run it, which
//! takes about as long as half a field multiplication.

use std::collections::HashMap;

use walrus::ir::{
    BinaryOp, Call, Const, Instr, InstrSeq, LoadKind, MemArg, StoreKind, Value, VisitorMut,
    dfs_pre_order_mut,
};
use walrus::{FunctionBuilder, FunctionId, Module, ValType};

/// Four coordinates of nine limbs.
const LONGEST: i32 = 288;

pub fn shorten(module: &mut Module) -> anyhow::Result<()> {
    let own: Vec<_> = module.funcs.iter_local().map(|(id, _)| id).collect();
    let mut copiers = Copiers(HashMap::new());
    for length in (8..=LONGEST).step_by(8) {
        copiers.0.insert(length, add_copier(module, length)?);
    }
    for id in own {
        let function = module.funcs.get_mut(id).kind.unwrap_local_mut();
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut copiers, function, entry);
    }
    // This drops the lengths that are not used.
    walrus::passes::gc::run(module);
    Ok(())
}

/// Adds a function of a destination and a source. It copies upwards, so it leaves to `memory.copy`
/// a destination that starts within the source.
fn add_copier(module: &mut Module, length: i32) -> anyhow::Result<FunctionId> {
    let memory = module.get_memory_id()?;
    let [to, from] = [ValType::I32; 2].map(|kind| module.locals.add(kind));
    let mut function = FunctionBuilder::new(&mut module.types, &[ValType::I32; 2], &[]);
    let mut body = function.func_body();
    body.local_get(to).local_get(from).binop(BinaryOp::I32Sub);
    body.i32_const(length).binop(BinaryOp::I32LtU).if_else(
        None,
        |overlapping| {
            overlapping.local_get(to).local_get(from).i32_const(length).memory_copy(memory, memory);
        },
        // A vector load would wait for the limbs that were just stored one by one.
        |apart| {
            for offset in (0..length as u64).step_by(8) {
                let place = MemArg { align: 1, offset };
                apart.local_get(to).local_get(from);
                apart.load(memory, LoadKind::I64 { atomic: false }, place);
                apart.store(memory, StoreKind::I64 { atomic: false }, place);
            }
        },
    );
    Ok(function.finish(vec![to, from], &mut module.funcs))
}

/// The function for each length.
struct Copiers(HashMap<i32, FunctionId>);

impl VisitorMut for Copiers {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for (instruction, location) in std::mem::take(&mut sequence.instrs) {
            if let Instr::MemoryCopy(_) = instruction
                && let Some((last, _)) = sequence.instrs.last_mut()
                && let Instr::Const(Const { value: Value::I32(length) }) = last
                && let Some(&func) = self.0.get(length)
            {
                *last = Call { func }.into();
            } else {
                sequence.instrs.push((instruction, location));
            }
        }
    }
}
