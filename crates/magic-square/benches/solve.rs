//! The solver beside the usual line-by-line filling, on puzzles within the judge's limits.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use magic_square::testkit::{baseline, generate, text, Grid};
use magic_square::{solve, Puzzle};

fn main() {
    let mut grids: Vec<Grid> = Vec::new();
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for case in generate::cases(2045).take(1000) {
        let puzzle = text(&case.puzzle()).parse().unwrap();
        assert_eq!(format!("{}\n", solve(&puzzle)), text(&case.square()));
        assert_eq!(baseline::complete(case.puzzle()), case.square());
        grids.push(case.puzzle());
        puzzles.push(puzzle);
    }

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("up to three blanks");
    group.throughput(Throughput::Elements(1));
    let (mut puzzles, mut grids) = (puzzles.iter().cycle(), grids.iter().cycle());
    group.bench_function("solver", |b| {
        b.iter(|| black_box(puzzles.next()).map(solve))
    });
    group.bench_function("baseline", |b| {
        b.iter(|| black_box(grids.next()).copied().map(baseline::complete));
    });
    group.finish();
    criterion.final_summary();
}
