//! Samples of the engine's work, against the published totals.

use judge_io::testkit::sweep;
use n_queens::estimate::Survey;
use n_queens::{Counter, Kernel, Work};

/// OEIS A000170 up to n = 27, and then the README of github.com/peterallenwebb/pnqueens.
const PUBLISHED: [(usize, u128); 9] = [
    (13, 73_712),
    (18, 666_090_624),
    (21, 314_666_222_712),
    (24, 227_514_171_973_736),
    (25, 2_207_893_435_808_352),
    (26, 22_317_699_616_364_044),
    (27, 234_907_967_154_122_528),
    (28, 2_564_269_152_506_723_832),
    (29, 28_898_919_943_828_158_328),
];

/// No program has confirmed n = 29, so this is the one outside check on it.
#[test]
fn sampled_placements_agree_with_the_published_totals() {
    for (n, published) in PUBLISHED.into_iter().filter(|&(n, _)| n <= sweep(21, 29)) {
        let survey = Survey::new(&Counter::new(), &Work::new(n).unwrap()).unwrap();
        let draws = sweep(2000, 8000);
        let (placements, error) = survey.placements(9663, &|drawn| drawn >= draws).unwrap();
        let miss = (placements - published as f64).abs();
        println!(
            "n = {n}: {placements:e} ± {error:e}, off by {:.1} errors",
            miss / error
        );
        assert!(miss < 3.0 * error && error < 0.05 * placements);
    }
}

#[test]
fn sixteen_threads_fit_in_sixteen_gigabytes() {
    for n in sweep(30, 24)..=Counter::MAX_SIZE {
        let work = Work::new(n).unwrap();
        for kernel in Kernel::available() {
            let survey = Survey::new(&Counter::new().kernel(kernel), &work).unwrap();
            assert!(survey.bytes(16) < 16_000_000_000, "n = {n}, {kernel}");
        }
    }
}
