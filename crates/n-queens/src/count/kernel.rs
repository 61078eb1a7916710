//! Choosing the vector instructions at run time.

use std::fmt;

use super::simd::{self, Simd};

/// The instructions that a count runs on. All kernels give the same sums.
///
/// ```
/// use n_queens::Kernel;
///
/// assert!(Kernel::best().is_available());
/// assert_eq!(Kernel::available().next(), Some(Kernel::Portable));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Any processor.
    Portable,
    /// x86-64 with AVX2, BMI1 and BMI2.
    Avx2,
    /// x86-64 with AVX-512 F, BW and BITALG. It needs the `avx512` feature.
    Avx512,
}

/// A computation that is written once for all kernels.
pub(crate) trait WithSimd {
    type Output;

    fn run(self, simd: impl Simd) -> Self::Output;
}

impl Kernel {
    /// Every kernel, slowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Portable, Self::Avx2, Self::Avx512].into_iter()
    }

    /// The kernels that this build can run on this processor, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::all().filter(|kernel| kernel.is_available())
    }

    /// The fastest available kernel.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    /// Whether this build can run the kernel on this processor.
    pub fn is_available(self) -> bool {
        struct Nothing;
        impl WithSimd for Nothing {
            type Output = ();
            fn run(self, _: impl Simd) {}
        }
        self.with(Nothing).is_some()
    }

    /// The name that `--kernel` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// Runs `job`, if the kernel is available.
    pub(crate) fn with<J: WithSimd>(self, job: J) -> Option<J::Output> {
        #[allow(unreachable_patterns)]
        match self {
            Self::Portable => Some(job.run(simd::portable::Portable)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => simd::avx2::Avx2::detect().map(|simd| job.run(simd)),
            #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
            Self::Avx512 => simd::avx512::Avx512::detect().map(|simd| job.run(simd)),
            _ => None,
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
