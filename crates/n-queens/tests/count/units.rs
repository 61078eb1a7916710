//! Units and shards are what `docs/long-counts.md` says, worked out here from single placements.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use judge_io::testkit::sweep;
use n_queens::testkit::each_placement;
use n_queens::{Counter, Error, Kernel, Shard, Unit, Work};

/// Lines of an `n`×`n` board, as bits.
#[derive(Clone, Copy)]
struct Board(usize);

impl Board {
    fn mirror(self, lines: u32) -> u32 {
        (0..self.0)
            .map(|line| (lines >> line & 1) << (self.0 - 1 - line))
            .sum()
    }

    fn even(self) -> u32 {
        (0..self.0).step_by(2).map(|line| 1 << line).sum()
    }

    fn halves(self, lines: u32) -> (u32, u32) {
        (lines & self.even(), lines & !self.even())
    }

    /// The white rows, or columns, of a placement's images under the mirrors.
    fn images(self, lines: u32) -> Vec<u32> {
        let mut images = vec![lines, self.mirror(lines)];
        if self.0 % 2 == 0 {
            images.extend([lines, self.mirror(lines)].map(|image| !image & ((1 << self.0) - 1)));
        }
        images
    }

    /// The image that names a unit: most lines first on an even board, then least even lines.
    fn kept(self, lines: u32) -> u32 {
        let order = |&image: &u32| (image.count_zeros(), self.halves(image));
        self.images(lines).into_iter().min_by_key(order).unwrap()
    }

    fn key(self, lines: u32) -> u32 {
        self.halves(self.kept(lines)).0
    }
}

fn sums_by_definition(n: usize) -> BTreeMap<u32, u128> {
    let board = Board(n);
    let is_possible = |&rows: &u32| {
        let (even, odd) = board.halves(rows);
        even.count_ones() == odd.count_ones() + n as u32 % 2
    };
    let units = (0..1 << n)
        .filter(is_possible)
        .map(|rows| (board.kept(rows), 0));
    let mut sums: BTreeMap<_, _> = units.collect();
    each_placement(n, &mut |placement| {
        let white = || {
            placement
                .iter()
                .enumerate()
                .filter(|&(row, column)| (row + column) % 2 == 0)
        };
        let rows = white().map(|(row, _)| 1 << row).sum();
        let columns = white().map(|(_, column)| 1 << column).sum();
        *sums.get_mut(&board.kept(rows)).unwrap() += match board.key(columns).cmp(&board.key(rows))
        {
            Ordering::Greater => 2,
            Ordering::Equal => 1,
            Ordering::Less => 0,
        };
    });
    sums
}

fn reported(counter: &Counter, work: &Work) -> BTreeMap<u32, u128> {
    let (mut sums, mut fraction) = (BTreeMap::new(), 0.0);
    let total = counter.run(work, |progress| {
        for &(unit, sum) in progress.finished {
            assert_eq!(sums.insert(unit.white_rows(), sum), None, "reported twice");
        }
        assert!((fraction..=1.0).contains(&progress.fraction));
        fraction = progress.fraction;
        ControlFlow::Continue(())
    });
    assert_eq!(total.unwrap(), sums.values().sum());
    assert!(sums.is_empty() || fraction > 0.999);
    sums
}

#[test]
fn each_unit_has_the_sum_that_its_definition_gives() {
    for n in 0..=12 {
        let (work, expected) = (Work::new(n).unwrap(), sums_by_definition(n));
        for unit in work.units() {
            assert_eq!(
                n_queens::sum_plainly(n, unit).unwrap(),
                expected[&unit.white_rows()]
            );
        }
        assert_eq!(n_queens::count_plainly(n).unwrap(), expected.values().sum());
        assert_eq!(reported(&Counter::new().second_opinion(), &work), expected);
        for kernel in Kernel::available() {
            assert_eq!(
                reported(&Counter::new().kernel(kernel), &work),
                expected,
                "n = {n}"
            );
        }
    }
}

#[test]
fn a_unit_has_the_same_sum_in_any_company() {
    let mut rng = fastrand::Rng::with_seed(9663);
    for n in [14, 15] {
        let whole = reported(&Counter::new(), &Work::new(n).unwrap());
        for share in [0.0, 0.02, 0.5] {
            let mut work = Work::new(n).unwrap();
            work.retain(|_| rng.f64() < share);
            let rows = work.units().map(Unit::white_rows);
            let expected: BTreeMap<_, _> = rows.map(|rows| (rows, whole[&rows])).collect();
            assert_eq!(reported(&Counter::new(), &work), expected);
        }
    }
}

#[test]
fn shards_are_dealt_as_documented() {
    for (n, count) in [(0, 2), (5, 100), (12, 1), (16, 7), (17, 16)] {
        let board = Board(n);
        let units: Vec<_> = Work::new(n).unwrap().units().collect();
        let mut evens: Vec<_> = units
            .iter()
            .map(|unit| board.halves(unit.white_rows()).0)
            .collect();
        evens.sort_unstable_by_key(|&even| (even.count_ones(), even));
        evens.dedup();
        let mut parcels = BTreeMap::<_, Vec<Unit>>::new();
        for unit in units {
            let (even, odd) = board.halves(unit.white_rows());
            let is_before =
                |&&other: &&u32| other.count_ones() == even.count_ones() && other < even;
            let group = evens.iter().filter(is_before).count() / 32;
            let rows = (0..n).filter(|row| odd >> row & 1 == 1);
            let spread: usize = rows.map(|row| (2 * row + 1).abs_diff(n).pow(2)).sum();
            parcels
                .entry((odd.count_ones(), group, spread, odd))
                .or_default()
                .push(unit);
        }
        let mut expected = Vec::new();
        for (turn, units) in (0..).zip(parcels.into_values()) {
            let number = (turn % (2 * count) + 1).min(2 * count - turn % (2 * count));
            expected.extend(
                units
                    .into_iter()
                    .map(|unit| (unit, Shard::new(number, count).unwrap())),
            );
        }

        let shards = (1..=count).map(|number| Shard::new(number, count).unwrap());
        let of = |shard: Shard| {
            shard
                .work(n)
                .unwrap()
                .units()
                .map(|unit| (unit, shard))
                .collect::<Vec<_>>()
        };
        expected.sort_unstable();
        for mut dealt in [
            Shard::assign(n, count).unwrap(),
            shards.flat_map(of).collect(),
        ] {
            dealt.sort_unstable();
            assert_eq!(dealt, expected, "n = {n}");
        }
    }
}

#[test]
fn a_cancelled_count_gives_no_total_and_no_more_news() {
    let mut reports = 0;
    let outcome = Counter::new().run(&Work::new(18).unwrap(), |_| {
        reports += 1;
        if reports < 5 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert_eq!(reports, 5);
}

#[test]
fn an_observer_runs_on_the_calling_thread_and_may_count_too() {
    // An `Rc` cannot be sent to another thread, and need not be.
    let (caller, mut nested) = (std::rc::Rc::new(std::thread::current().id()), 0);
    let total = Counter::new().run(&Work::new(14).unwrap(), |_| {
        assert_eq!(std::thread::current().id(), *caller.clone());
        if nested < 10 {
            assert_eq!(n_queens::count(13).unwrap(), 73_712);
            nested += 1;
        }
        ControlFlow::Continue(())
    });
    assert_eq!((total.unwrap(), nested), (365_596, 10));
}

#[test]
#[should_panic = "in the observer"]
fn a_panic_in_the_observer_reaches_the_caller() {
    let _ = Counter::new().run(&Work::new(18).unwrap(), |progress| {
        assert_eq!(progress.fraction, 0.0, "in the observer");
        ControlFlow::Continue(())
    });
}

#[test]
fn threads_beyond_the_cores_need_no_memory() {
    let work = Work::new(18).unwrap();
    let many = Counter::new().threads(std::num::NonZeroUsize::MAX);
    assert_eq!(
        many.memory_needed(&work),
        Counter::new().memory_needed(&work)
    );
}

#[test]
fn units_of_every_large_board_have_the_released_sums() {
    let lines = include_str!("released-sums.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let records: Vec<Vec<u128>> = lines
        .map(|line| line.split(' ').flat_map(str::parse).collect())
        .collect();
    for n in 21..=sweep(21, 28) {
        let of_board = records.iter().filter(|record| record[0] == n as u128);
        let expected: BTreeMap<_, _> = of_board
            .map(|record| (record[1] as u32, record[2]))
            .collect();
        assert!(expected.len() >= 3);
        let mut work = Work::new(n).unwrap();
        work.retain(|unit| expected.contains_key(&unit.white_rows()));
        assert_eq!(reported(&Counter::new(), &work), expected, "n = {n}");
        if n <= 22 {
            for unit in work.units() {
                assert_eq!(
                    n_queens::sum_plainly(n, unit).unwrap(),
                    expected[&unit.white_rows()]
                );
            }
        }
    }
}

#[test]
fn only_a_shard_that_exists_is_read() {
    assert_eq!("3/16".parse::<Shard>().unwrap(), Shard::new(3, 16).unwrap());
    for text in ["0/4", "5/4", "1/0", "3", "a/b", "1/2/3", "-1/4", ""] {
        assert!(
            matches!(text.parse::<Shard>(), Err(Error::BadShard)),
            "{text}"
        );
    }
}
