//! Every method and depth, whatever the estimate would choose, on every available kernel.

use judge_io::testkit::sweep;

use super::*;
use crate::count::kernels::simd::Cells;
use crate::count::steps::method::{DEEPEST, MOST_DENSE_PROBE_QUEENS};
use crate::count::steps::tally::FULL;
use crate::count::units::work::{Unit, Units};
use crate::{sum_plainly, Kernel};

fn engines() -> impl Iterator<Item = Engine> {
    Kernel::available()
        .filter_map(Kernel::processor)
        .map(Engine::new)
}

/// Each method for both colours, except where a colour has too many queens to be dense.
fn every_method(layer: &Layer) -> impl Iterator<Item = [Method; 2]> + '_ {
    let dense = (0..=DEEPEST).map(|depth| Method::Dense {
        depths: depth..=depth,
    });
    dense.chain([Method::Sparse]).map(|method| {
        Colour::BOTH.map(|colour| match layer.class_queens(colour, Side::Probe) {
            0..=MOST_DENSE_PROBE_QUEENS => method.clone(),
            _ => Method::Sparse,
        })
    })
}

fn with_pairing<T>(
    engine: &mut Engine,
    layer: &Layer,
    methods: &[Method; 2],
    (a, b): (&[LineSet], LineSet),
    count: impl Fn(&mut Engine, Pairing<'_>) -> Result<T, OutOfMemory>,
) -> T {
    let band = &engine.band(layer, methods, a).unwrap();
    let probes = &engine.probes(layer, methods, b, a[0]).unwrap();
    let wanted = &vec![true; a.len()];
    let pairing = Pairing {
        layer,
        band,
        probes,
        wanted,
    };
    count(engine, pairing).unwrap()
}

#[test]
fn every_method_agrees_with_the_plain_count() {
    let mut nonzero = 0;
    for layer in [13, 16].into_iter().flat_map(Layer::all) {
        let (a, b) = (&layer.a[..layer.a.len().min(6)], layer.b[layer.b.len() / 2]);
        let expected: Vec<_> = a
            .iter()
            .map(|&a| sum_plainly(layer.n, Unit::new(a, b)).unwrap())
            .collect();
        nonzero += expected.iter().filter(|&&sum| sum > 0).count();
        for mut engine in engines() {
            for methods in every_method(&layer) {
                let sums = with_pairing(&mut engine, &layer, &methods, (a, b), Engine::sums);
                assert_eq!(sums, expected, "{methods:?}, {:?}", engine.processor);
            }
        }
    }
    assert!(nonzero > 10);
}

#[test]
fn a_full_cell_is_counted_afresh() {
    for layer in [11, 12].into_iter().flat_map(Layer::all) {
        let units = Units::new(layer);
        let (layer, mut engine) = (&units.layer, engines().last().unwrap());
        for (a, b) in units.indices().step_by(5) {
            let methods = every_method(layer).next().unwrap();
            let sets = (&layer.a[a..=a], layer.b[b]);
            let sum = with_pairing(&mut engine, layer, &methods, sets, |engine, pairing| {
                engine.sums(pairing)?;
                for tally in &mut engine.tallies {
                    tally.strip(0).fill(Cells([FULL; STRIP]));
                }
                engine.sum(pairing, 0)
            });
            assert_eq!(sum, sum_plainly(layer.n, units.unit(a, b)).unwrap());
        }
    }
}

/// The recorded units that leave few column sets to count, for these sizes.
fn every_method_gives_the_released_sums(
    sizes: std::ops::RangeInclusive<usize>,
    engines: &mut [Engine],
) {
    let mut checked = Vec::new();
    for line in include_str!("../../../../tests/count/released-sums.txt").lines() {
        let ["small", n, rows, sum] = line.split(' ').collect::<Vec<_>>()[..] else {
            continue;
        };
        let (n, rows): (usize, u32) = (n.parse().unwrap(), rows.parse().unwrap());
        if !sizes.contains(&n) {
            continue;
        }
        let layer = Layer::all(n)
            .find(|layer| layer.queens(Colour::White) == rows.count_ones() as usize)
            .unwrap();
        let among = |sets: &[LineSet]| {
            *sets
                .iter()
                .find(|set| set.lines().all(|row| rows >> row & 1 == 1))
                .unwrap()
        };
        let (a, b) = (among(&layer.a), among(&layer.b));
        for engine in &mut *engines {
            for methods in every_method(&layer) {
                let counted = with_pairing(engine, &layer, &methods, (&[a], b), Engine::sums)[0];
                assert_eq!(
                    counted.to_string(),
                    sum,
                    "{line}: {methods:?}, {:?}",
                    engine.processor
                );
            }
        }
        checked.push(n);
    }
    checked.dedup();
    assert_eq!(checked, Vec::from_iter(sizes));
}

#[test]
fn every_method_gives_the_released_sums_at_21_and_22() {
    every_method_gives_the_released_sums(21..=22, &mut Vec::from_iter(engines()));
}

#[test]
fn every_method_gives_the_released_sums_from_23() {
    every_method_gives_the_released_sums(23..=sweep(23, 28), &mut [engines().last().unwrap()]);
}
