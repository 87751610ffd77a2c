//! The Cortex-M4's routines in the Arm instruction set of ARMv6, for 32-bit Linux and Android.
//!
//! The ARM11 has `umaal` but not Thumb-2. Nearly every instruction reads the same in both sets. The
//! few that ARMv6 lacks are spelt out here, with no other register and no change to the flags. The
//! assembler refuses any that this misses, in `mcu/tests/test_armv6.py`.

use crate::generate::Generated;
use crate::thumb::{blake2s, m4};

pub fn files() -> Vec<Generated> {
    let translated = m4::files().into_iter().chain(blake2s::files()).filter_map(|file| {
        let name = file.path.strip_prefix("backend/fused/thumb/m4_")?;
        let text = String::from_utf8(file.contents).expect("assembly is text");
        let contents = text.lines().map(translate).collect::<String>().into_bytes();
        Some(Generated { path: format!("backend/fused/armv6/{name}"), contents })
    });
    translated.collect()
}

/// The lines that stand for this one.
fn translate(line: &str) -> String {
    match line {
        ".thumb" => return ".arm\n".into(),
        ".thumb_func" => return String::new(),
        _ => {}
    }
    let Some((name, operands)) = line.strip_prefix("    ").and_then(|text| text.split_once(' '))
    else {
        let line = line.replace("the Cortex-M4", "ARMv6").replace("Cortex-M4", "ARMv6");
        return line.replace("xtask/src/thumb", "xtask/src/armv6.rs") + "\n";
    };
    let name = name.trim_end_matches(".w");
    let instructions = match (name, &operands.split(", ").collect::<Vec<_>>()[..]) {
        ("movw", [to, value]) => match value[1..].parse::<u8>() {
            Ok(_) => vec![format!("mov {to}, {value}")],
            Err(_) => vec![byte("mov", to, value, 0, 0), byte("orr", to, value, 1, 0)],
        },
        // It follows a `movw`, which has cleared the high half.
        ("movt", [to, value]) => vec![byte("orr", to, value, 0, 16), byte("orr", to, value, 1, 16)],
        ("sbfx", [to, from, "#0", width]) => {
            let shift = 32 - number(width);
            vec![format!("lsl {to}, {from}, #{shift}"), format!("asr {to}, {to}, #{shift}")]
        }
        ("mls", [to, a, b, from]) if to != from => {
            vec![format!("mul {to}, {a}, {b}"), format!("sub {to}, {from}, {to}")]
        }
        ("mls", [to, a, b, _]) => {
            assert!(a != to && a != b, "no factor to negate in `{line}`");
            let negate = format!("rsb {a}, {a}, #0");
            vec![negate.clone(), format!("mla {to}, {a}, {b}, {to}"), negate]
        }
        // In the Arm set these need neighbouring registers, and on ARMv6 aligned addresses.
        ("ldrd" | "strd", [low, high, base, offset]) => {
            let offset = number(offset.strip_suffix(']').expect("the base is not written back"));
            let word = |register, offset| format!("{} {register}, {base}, #{offset}]", &name[..3]);
            let mut words = vec![word(low, offset), word(high, offset + 4)];
            if base[1..] == **low {
                words.reverse();
            }
            words
        }
        _ => vec![format!("{name} {operands}")],
    };
    instructions.iter().map(|instruction| format!("    {instruction}\n")).collect()
}

/// Applies the byte at `index` of an immediate, which may be an expression, moved up by `shift`.
fn byte(name: &str, to: &str, value: &str, index: u32, shift: u32) -> String {
    format!("{name} {to}, #(({}) & {:#x}) << {shift}", &value[1..], 0xff << (8 * index))
}

fn number(immediate: &str) -> i32 {
    immediate[1..].parse().expect("the immediate is a decimal number")
}
