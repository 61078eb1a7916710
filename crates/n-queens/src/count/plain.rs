//! The whole count as three loops, without the threads, tiling and choice of kernel of `schedule`.
//!
//! This is what `judge` runs, so that it fits a judge's limit on source as one readable file.

use super::engine::Engine;
use super::layer::Layer;
use super::room::Room;
use super::simd::portable::Portable;
use crate::Error;

const BAND: usize = 8;

pub(crate) fn count_plainly(n: usize) -> Result<u128, Error> {
    let (mut engine, mut total) = (Engine::new(Portable), 0);
    for layer in Layer::all(n) {
        let room = Room::new(&layer);
        for sets in layer.a.chunks(BAND) {
            let band = engine.band(&layer, sets)?;
            for &b in &layer.b {
                let has_weight = |a| layer.symmetry.row_weight(a, b) > 0;
                let has_room = |a| room.suffices(room.spreads(a), room.spreads(b));
                if sets.iter().any(|&a| has_weight(a) && has_room(a)) {
                    let probes = engine.probes(&layer, b)?;
                    total += engine.sums(&layer, &band, &probes)?.iter().sum::<u128>();
                }
            }
        }
    }
    Ok(total)
}
