//! Every kernel against textbook backtracking and the published counts.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use judge_io::testkit::sweep;
use n_queens::testkit::textbook;
use n_queens::{count_distinct, count_plainly, judge, Counter, Error, Kernel};

/// OEIS A000170, from n = 0.
const ALL: [u128; 21] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2680,
    14200,
    73712,
    365596,
    2279184,
    14772512,
    95815104,
    666090624,
    4968057848,
    39029188884,
];

/// OEIS A002562, from n = 0.
const DISTINCT: [u128; 21] = [
    1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939,
    83263591, 621012754, 4878666808,
];

fn gives_the_published_counts(kernel: Kernel, sizes: RangeInclusive<usize>) {
    for n in sizes {
        let counted = Counter::new().kernel(kernel).count(n);
        assert_eq!(counted.unwrap(), ALL[n], "{kernel}, n = {n}");
    }
}

#[test]
fn small_boards_on_the_available_kernels() {
    for kernel in Kernel::all() {
        if kernel.is_available() {
            gives_the_published_counts(kernel, 0..=16);
        } else {
            let refusal = Counter::new().kernel(kernel).count(8);
            assert!(matches!(refusal, Err(Error::KernelUnavailable(_))));
        }
    }
}

// The other tests take the kernels that are available. These three say whether each one was.
#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "needs a processor with AVX2"]
fn avx2_runs() {
    gives_the_published_counts(Kernel::Avx2, 0..=16);
}

#[test]
#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
#[ignore = "needs a processor with AVX-512, which .ci/avx512 emulates"]
fn avx512_runs() {
    gives_the_published_counts(Kernel::Avx512, 0..=17);
}

#[test]
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
fn neon_runs_unasked() {
    assert_eq!(Kernel::best(), Kernel::Neon);
}

#[test]
fn large_boards_on_the_available_kernels() {
    for kernel in Kernel::available() {
        gives_the_published_counts(kernel, 17..=sweep(17, 20));
    }
    for n in 17..=20 {
        assert_eq!(
            n_queens::distinct_from_total(n, ALL[n]).unwrap(),
            DISTINCT[n]
        );
    }
}

#[test]
fn every_kernel_agrees_with_textbook_backtracking() {
    for n in 0..=13 {
        let expected = textbook(n).into();
        for kernel in Kernel::available() {
            assert_eq!(
                Counter::new().kernel(kernel).count(n).unwrap(),
                expected,
                "{kernel}"
            );
        }
    }
}

#[test]
fn the_judge_entry_point_gives_the_published_counts() {
    for (n, expected) in ALL.into_iter().enumerate().take(17) {
        assert_eq!(judge(&n.to_string()).unwrap(), format!("{expected}\n"));
    }
}

#[test]
fn the_plain_count_and_the_second_opinion_give_the_published_counts() {
    for (n, expected) in ALL.into_iter().enumerate().take(15) {
        assert_eq!(count_plainly(n).unwrap(), expected);
        assert_eq!(Counter::new().second_opinion().count(n).unwrap(), expected);
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for threads in [1, 2, 3, 64, 1000]
        .into_iter()
        .filter_map(NonZeroUsize::new)
    {
        assert_eq!(Counter::new().threads(threads).count(15).unwrap(), ALL[15]);
    }
}

#[test]
fn distinct_counts_are_the_published_ones() {
    for (n, expected) in DISTINCT.into_iter().enumerate().take(16) {
        assert_eq!(count_distinct(n).unwrap(), expected, "n = {n}");
    }
}

#[test]
fn a_board_past_the_limit_is_refused() {
    assert!(matches!(n_queens::count(31), Err(Error::TooLarge { .. })));
    assert!(matches!(
        n_queens::distinct_from_total(31, 0),
        Err(Error::TooLarge { .. })
    ));
    assert!(matches!(count_plainly(31), Err(Error::TooLarge { .. })));
    let refusal = judge("31").unwrap_err().to_string();
    assert_eq!(
        refusal,
        "line 1, column 1: n must be between 0 and 30, found 31"
    );
}
