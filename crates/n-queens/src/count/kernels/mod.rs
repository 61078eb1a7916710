//! The vector instructions. `simd.rs` lists the operations, and each kernel implements them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
mod avx512;
pub(super) mod kernel;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
pub(crate) mod processor;
pub(crate) mod simd;
