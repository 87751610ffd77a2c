//! Decoding, on a made-up processor: these cover AVX-512 where it cannot run.

use anyhow::Result;
use iced_x86::Register;

use super::Leak;
use super::machine::{ExtendedState, Machine};
use super::stride::{End, Stride};

const INTEL: [usize; 8] = [0, 160, 576, 960, 1024, 1088, 1152, 1664];
const AMD: [usize; 8] = [0, 160, 576, 0, 0, 832, 896, 1408];

/// A machine whose memory is some code at address 0, followed by breakpoints.
#[derive(Clone)]
struct Model {
    code: &'static [u8],
    general: [u64; 16],
    extended: ExtendedState,
}

impl Machine for Model {
    fn general(&self, register: Register) -> u64 {
        if register.is_gpr() { self.general[register.number()] } else { 0 }
    }

    fn extended(&self) -> Result<ExtendedState> {
        Ok(self.extended.clone())
    }

    fn read(&self, address: u64, bytes: &mut [u8]) -> Result<()> {
        for (byte, i) in bytes.iter_mut().zip(address as usize..) {
            *byte = self.code.get(i).copied().unwrap_or(0xcc);
        }
        Ok(())
    }
}

impl Model {
    fn new(code: &'static [u8], offsets: [usize; 8]) -> Self {
        let mut area = vec![0; 2688];
        area[512] = 0xe7;
        Self { code, general: [0; 16], extended: ExtendedState { area, offsets } }
    }

    fn stride(&self) -> Stride {
        Stride::decode(self, 0).unwrap()
    }

    /// How the first stride shows a change to the machine, if it does.
    fn leak(&self, change: impl FnOnce(&mut Self)) -> Option<Leak> {
        let mut changed = self.clone();
        change(&mut changed);
        let mut watches = self.stride().watches.into_iter().map(|(_, watch)| watch);
        let differing = watches.find(|watch| {
            let [mut before, mut after] = [Vec::new(), Vec::new()];
            watch.read(self, |value| before.push(value)).unwrap();
            watch.read(&changed, |value| after.push(value)).unwrap();
            before != after
        });
        differing.map(|watch| watch.leak)
    }

    /// The bytes of the XSAVE area whose top bits the first stride shows in this way.
    fn leaking_bytes(&self, leak: Leak) -> Vec<usize> {
        (0..2688)
            .filter(|&i| self.leak(|model| model.extended.area[i] ^= 0x80) == Some(leak))
            .collect()
    }

    /// The general registers that the first stride shows in this way.
    fn leaking_registers(&self, leak: Leak) -> Vec<Register> {
        let numbers = (0..16).filter(|&i| self.leak(|model| model.general[i] ^= 1) == Some(leak));
        numbers.map(|i| Register::RAX + i as u32).collect()
    }
}

#[test]
fn a_k_mask_is_watched_on_memory_accesses() {
    let load = &[0x62, 0xf1, 0xfe, 0x4b, 0x6f, 0x07]; // vmovdqu64 zmm0{k3}, [rdi]
    let store = &[0x62, 0xf1, 0xfe, 0x4b, 0x7f, 0x07]; // vmovdqu64 [rdi]{k3}, zmm0
    let blend = &[0x62, 0xf2, 0xf5, 0x4b, 0x64, 0x07]; // vpblendmq zmm0{k3}, zmm1, [rdi]
    for offsets in [INTEL, AMD] {
        let k3 = offsets[5] + 24;
        for code in [load, store, blend] {
            assert_eq!(Model::new(code, offsets).leaking_bytes(Leak::Mask), [k3]);
        }
    }
}

#[test]
fn a_k_mask_is_watched_in_each_lane_and_no_further() {
    let cases: [(&[u8], usize); 4] = [
        (&[0x62, 0xf1, 0x7f, 0x4b, 0x6f, 0x07], 64), // vmovdqu8 zmm0{k3}, [rdi]
        (&[0x62, 0xf1, 0x7e, 0x4b, 0x7f, 0x07], 16), // vmovdqu32 [rdi]{k3}, zmm0
        (&[0x62, 0xf1, 0xfe, 0x2b, 0x6f, 0x07], 4),  // vmovdqu64 ymm0{k3}, [rdi]
        (&[0x62, 0xf2, 0xfd, 0x4b, 0x59, 0x07], 8),  // vpbroadcastq zmm0{k3}, [rdi]
    ];
    for (code, lanes) in cases {
        for bit in 0..64 {
            let flip =
                |model: &mut Model| model.extended.area[INTEL[5] + 24 + bit / 8] ^= 1 << (bit % 8);
            let expected = (bit < lanes).then_some(Leak::Mask);
            assert_eq!(Model::new(code, INTEL).leak(flip), expected, "{code:02x?}, bit {bit}");
        }
    }
}

#[test]
fn a_k_mask_between_registers_is_free() {
    let blend = &[0x62, 0xf2, 0xf5, 0x4b, 0x64, 0xc2]; // vpblendmq zmm0{k3}, zmm1, zmm2
    assert_eq!(Model::new(blend, INTEL).stride().watches, []);
}

#[test]
fn every_lane_of_a_vector_index_is_watched() {
    // vpgatherqq zmm0{k1}, [rdi + 8 * zmm2]
    let gather = Model::new(&[0x62, 0xf2, 0xfd, 0x49, 0x91, 0x04, 0xd7], INTEL);
    let zmm2 = (192..208).chain(608..624).chain(1216..1248);
    assert_eq!(gather.leaking_bytes(Leak::VectorIndex), Vec::from_iter(zmm2));

    // vpscatterqq [rdi + 8 * zmm17]{k1}, zmm17
    let scatter = Model::new(&[0x62, 0xe2, 0xfd, 0x41, 0xa1, 0x0c, 0xcf], AMD);
    assert_eq!(scatter.leaking_bytes(Leak::VectorIndex), Vec::from_iter(1472..1536));
    assert_eq!(scatter.leaking_bytes(Leak::Mask), [840]);
}

#[test]
fn a_vector_mask_is_watched_by_its_signs() {
    let load = &[0xc4, 0xe2, 0xf5, 0x8c, 0x07]; // vpmaskmovq ymm0, ymm1, [rdi]
    assert_eq!(Model::new(load, INTEL).leaking_bytes(Leak::Mask), [183, 191, 599, 607]);
    let gather = &[0xc4, 0xe2, 0xf5, 0x91, 0x04, 0xd7]; // vpgatherqq ymm0, [rdi + 8 * ymm2], ymm1
    assert_eq!(Model::new(gather, INTEL).leaking_bytes(Leak::Mask), [183, 191, 599, 607]);
    let store = &[0x66, 0x0f, 0xf7, 0xc1]; // maskmovdqu xmm0, xmm1
    assert_eq!(Model::new(store, INTEL).leaking_bytes(Leak::Mask), Vec::from_iter(176..192));
}

#[test]
fn a_component_not_in_use_reads_as_zero() {
    let mut state = ExtendedState { area: vec![0xff; 2688], offsets: INTEL };
    state.area[512] = 0b10;
    assert_eq!(state.register(Register::K1), [0; 8]);
    assert_eq!(state.register(Register::YMM1), [[0xff; 16], [0; 16]].concat());
}

#[test]
fn addresses_are_watched_wherever_they_hide() {
    use Register::*;
    let cases: [(&[u8], &[Register]); 7] = [
        (&[0x48, 0x8b, 0x04, 0xcf], &[RCX, RDI]), // mov rax, [rdi + 8 * rcx]
        (&[0x48, 0x8d, 0x04, 0xcf], &[]),         // lea rax, [rdi + 8 * rcx]
        (&[0x0f, 0x18, 0x0e], &[RSI]),            // prefetcht0 [rsi]
        (&[0x50], &[RSP]),                        // push rax
        (&[0xf3, 0xa4], &[RCX, RSI, RDI]),        // rep movsb
        (&[0x48, 0x0f, 0xa3, 0x07], &[RAX, RDI]), // bt [rdi], rax
        (&[0x48, 0x8d, 0x46, 0x08, 0x8a, 0x00], &[RSI]), // lea rax, [rsi + 8]; mov al, [rax]
    ];
    for (code, registers) in cases {
        assert_eq!(
            Model::new(code, INTEL).leaking_registers(Leak::Address),
            registers,
            "{code:02x?}"
        );
    }
}

#[test]
fn every_operand_of_a_division_is_watched() {
    let divide = Model::new(&[0x48, 0xf7, 0xf1], INTEL); // div rcx
    assert_eq!(
        divide.leaking_registers(Leak::Division),
        [Register::RAX, Register::RCX, Register::RDX]
    );
}

#[test]
fn a_stride_ends_before_what_it_cannot_foresee() {
    let cases: [(&[u8], u64); 6] = [
        (&[0x48, 0x8b, 0x07, 0x8a, 0x00], 3), // mov rax, [rdi]; mov al, [rax]
        (&[0x48, 0x0f, 0x44, 0xfe, 0x8a, 0x07], 4), // cmove rdi, rsi; mov al, [rdi]
        (&[0x5f, 0x8a, 0x07], 1),             // pop rdi; mov al, [rdi]
        (&[0x90, 0x74, 0x00], 1),             // nop; je
        (&[0x90, 0xeb, 0xfd], 1),             // nop; jmp back to the nop
        // kmovw k3, esi; vmovdqu64 zmm0{k3}, [rdi]
        (&[0xc5, 0xf8, 0x92, 0xde, 0x62, 0xf1, 0xfe, 0x4b, 0x6f, 0x07], 4),
    ];
    for (code, end) in cases {
        assert_eq!(Model::new(code, INTEL).stride().end, End::Before(end), "{code:02x?}");
    }
}
