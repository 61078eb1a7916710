//! Each kernel on one thread, beside textbook backtracking.

use std::hint::black_box;
use std::num::NonZeroUsize;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use n_queens::testkit::textbook;
use n_queens::{Counter, Kernel};

/// OEIS A000170.
const BOARDS: [(usize, u64); 3] = [(8, 92), (14, 365_596), (17, 95_815_104)];

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("count");
    group.sampling_mode(SamplingMode::Flat);
    for (n, published) in BOARDS {
        for kernel in Kernel::available() {
            let counter = Counter::new().kernel(kernel).threads(NonZeroUsize::MIN);
            assert_eq!(counter.count(n).unwrap(), published.into());
            group.bench_function(BenchmarkId::new(kernel.name(), n), |bencher| {
                bencher.iter(|| counter.count(black_box(n)));
            });
        }
        // Backtracking takes half a minute at the largest size.
        if n <= 14 {
            assert_eq!(textbook(n), published);
            group.bench_function(BenchmarkId::new("textbook", n), |bencher| {
                bencher.iter(|| textbook(black_box(n)));
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
