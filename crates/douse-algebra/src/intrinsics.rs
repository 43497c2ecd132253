//! The only unsafe code: carry-less multiplication, and a hint about memory pages.

#![allow(unsafe_code)]

use crate::poly::kernels::{Kernel, Portable};

/// Asks for huge pages under the unused room of `words`, which is about to be filled.
///
/// Faulting in a large board 4 KiB at a time costs more than solving it. This is only a hint, and only on Linux.
#[inline]
pub fn prefer_huge_pages(words: &mut Vec<u64>) {
    #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
    {
        use std::ffi::{c_int, c_void};
        unsafe extern "C" {
            fn madvise(address: *mut c_void, length: usize, advice: c_int) -> c_int;
        }
        const MADV_HUGEPAGE: c_int = 14;
        const HUGE_PAGE: usize = 2 << 20;

        let room = words.spare_capacity_mut();
        let skipped = room.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let length = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies within the vector's allocation, and the advice changes no contents.
            unsafe { madvise(room.as_mut_ptr().byte_add(skipped).cast(), length, MADV_HUGEPAGE) };
        }
    }
    let _ = words;
}

/// Runs `kernel` with the processor's carry-less multiplication, or without if there is none.
#[inline]
pub(crate) fn run_carryless(kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("pclmulqdq") && std::arch::is_x86_feature_detected!("avx") {
        // SAFETY: the processor has the features that the function enables.
        return unsafe { x86::run(kernel) };
    }
    #[cfg(target_arch = "aarch64")]
    if std::arch::is_aarch64_feature_detected!("aes") {
        // SAFETY: the processor has the features that the function enables.
        return unsafe { arm::run(kernel) };
    }
    kernel.run(Portable);
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m128i, _mm_alignr_epi8, _mm_clmulepi64_si128, _mm_xor_si128};
    use std::mem::transmute;

    use crate::poly::kernels::{Kernel, Multiplier};

    /// Only [`run`] makes one, so holding one shows that the instructions exist.
    #[derive(Clone, Copy)]
    struct Pclmul;

    #[target_feature(enable = "pclmulqdq,avx")]
    pub(super) fn run(kernel: impl Kernel) {
        kernel.run(Pclmul);
    }

    impl Multiplier for Pclmul {
        type Pair = __m128i;
        type Factor = __m128i;

        #[inline(always)]
        fn pair(self, words: [u64; 2]) -> __m128i {
            // SAFETY: both types are 16 bytes of any value.
            unsafe { transmute(words) }
        }

        #[inline(always)]
        fn words(self, pair: __m128i) -> [u64; 2] {
            // SAFETY: both types are 16 bytes of any value.
            unsafe { transmute(pair) }
        }

        #[inline(always)]
        fn factor(self, word: u64) -> __m128i {
            self.pair([word, 0])
        }

        #[inline(always)]
        fn sum(self, left: __m128i, right: __m128i) -> __m128i {
            // SAFETY: `self` shows that the instruction exists.
            unsafe { _mm_xor_si128(left, right) }
        }

        #[inline(always)]
        fn middle(self, low: __m128i, high: __m128i) -> __m128i {
            // SAFETY: `self` shows that the instruction exists.
            unsafe { _mm_alignr_epi8::<8>(high, low) }
        }

        #[inline(always)]
        fn products(self, pair: __m128i, factor: &__m128i) -> [__m128i; 2] {
            // SAFETY: `self` shows that the instruction exists.
            unsafe { [_mm_clmulepi64_si128::<0>(pair, *factor), _mm_clmulepi64_si128::<1>(pair, *factor)] }
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::{uint64x2_t, veorq_u64, vextq_u64, vmull_p64, vreinterpretq_u64_p128};
    use std::mem::transmute;

    use crate::poly::kernels::{Kernel, Multiplier};

    /// Only [`run`] makes one, so holding one shows that the instructions exist.
    #[derive(Clone, Copy)]
    struct Pmull;

    #[target_feature(enable = "neon,aes")]
    pub(super) fn run(kernel: impl Kernel) {
        kernel.run(Pmull);
    }

    impl Multiplier for Pmull {
        type Pair = uint64x2_t;
        type Factor = u64;

        #[inline(always)]
        fn pair(self, words: [u64; 2]) -> uint64x2_t {
            // SAFETY: both types are 16 bytes of any value.
            unsafe { transmute(words) }
        }

        #[inline(always)]
        fn words(self, pair: uint64x2_t) -> [u64; 2] {
            // SAFETY: both types are 16 bytes of any value.
            unsafe { transmute(pair) }
        }

        #[inline(always)]
        fn factor(self, word: u64) -> u64 {
            word
        }

        #[inline(always)]
        fn sum(self, left: uint64x2_t, right: uint64x2_t) -> uint64x2_t {
            // SAFETY: `self` shows that the instruction exists.
            unsafe { veorq_u64(left, right) }
        }

        #[inline(always)]
        fn middle(self, low: uint64x2_t, high: uint64x2_t) -> uint64x2_t {
            // SAFETY: `self` shows that the instruction exists.
            unsafe { vextq_u64::<1>(low, high) }
        }

        #[inline(always)]
        fn products(self, pair: uint64x2_t, factor: &u64) -> [uint64x2_t; 2] {
            let [low, high] = self.words(pair);
            // SAFETY: `self` shows that the instructions exist.
            unsafe {
                [vreinterpretq_u64_p128(vmull_p64(low, *factor)), vreinterpretq_u64_p128(vmull_p64(high, *factor))]
            }
        }
    }
}
