//! The steps in order, for one band against one `b`.

use super::band::{self, Lanes};
use super::class::{Class, Lists};
use super::layer::{Colour, Layer, Side};
use super::lines::LineSet;
use super::lookup::Lookup;
use super::memory::OutOfMemory;
use super::product::{self, Factor};
use super::simd::Simd;
use super::tally::Tally;
use super::{dense, sparse};

/// Evaluates an expression with the kernel's instructions enabled.
macro_rules! vectorised {
    ($simd:expr, $code:expr) => {
        $simd.enable(
            #[inline(always)]
            || $code,
        )
    };
}

/// Both colours' sliced classes for some sets `a`.
#[derive(Debug)]
pub(crate) struct Band {
    a: Vec<LineSet>,
    colours: [(Lanes, Method<dense::Sliced, sparse::Sliced>); 2],
}

/// Both colours' probe classes for one set `b`.
#[derive(Debug)]
pub(crate) struct Probes {
    b: LineSet,
    colours: [(Class, Method<dense::Probes, sparse::Probes>); 2],
}

#[derive(Debug)]
enum Method<Dense, Sparse> {
    Dense(Dense),
    Sparse(Sparse),
}

/// One thread's kernel and buffers.
#[derive(Debug)]
pub(crate) struct Engine<S> {
    simd: S,
    lists: [Lists; 2],
    tallies: [Tally; 2],
    dense: Lookup<{ dense::WIDTH }>,
    sparse: sparse::Scratch,
}

impl<S: Simd> Engine<S> {
    pub(crate) fn new(simd: S) -> Self {
        Self {
            simd,
            lists: Default::default(),
            tallies: Default::default(),
            dense: Lookup::default(),
            sparse: sparse::Scratch::default(),
        }
    }

    pub(crate) fn band(&mut self, layer: &Layer, a: &[LineSet]) -> Result<Band, OutOfMemory> {
        let [white, black] = Colour::BOTH.map(|colour| {
            let (lanes, unsliced) =
                band::lay_out(layer, colour, a, &mut self.lists[colour as usize])?;
            let rows = layer.columns(colour, Side::Probe).len();
            let method = vectorised!(
                self.simd,
                match layer.is_dense(colour) {
                    true => dense::Sliced::new(layer.n, &unsliced).map(Method::Dense),
                    false => sparse::Sliced::new(layer.n, &unsliced, rows).map(Method::Sparse),
                }
            );
            Ok((lanes, method?))
        });
        Ok(Band {
            a: a.to_vec(),
            colours: [white?, black?],
        })
    }

    pub(crate) fn probes(&mut self, layer: &Layer, b: LineSet) -> Result<Probes, OutOfMemory> {
        let [white, black] = Colour::BOTH.map(|colour| {
            let class = Class::new(layer, colour, Side::Probe, b);
            let sets = layer
                .columns(colour, Side::Probe)
                .iter()
                .map(|&set| colour.share(set));
            let lists = &mut self.lists[colour as usize];
            lists.build(&class, sets.clone())?;
            let rows: Vec<_> = sets.map(|set| lists.on(set)).collect();
            let method = vectorised!(
                self.simd,
                match layer.is_dense(colour) {
                    true => dense::Probes::new(&rows).map(Method::Dense),
                    false => sparse::Probes::new(layer.n, &rows).map(Method::Sparse),
                }
            );
            Ok((class, method?))
        });
        Ok(Probes {
            b,
            colours: [white?, black?],
        })
    }

    /// The sum of the unit `(a, b)` for each `a` of the band.
    pub(crate) fn sums(
        &mut self,
        layer: &Layer,
        band: &Band,
        probes: &Probes,
    ) -> Result<Vec<u128>, OutOfMemory> {
        for colour in Colour::BOTH {
            self.fill_tally(layer, colour, band, probes)?;
        }
        let simd = self.simd;
        let sums = band.a.iter().enumerate().map(|(index, &a)| {
            let [white, black] = [0, 1].map(|colour| {
                let Lanes { strips, ranges } = &band.colours[colour].0;
                Factor {
                    tally: &self.tallies[colour],
                    strips,
                    range: ranges[index].clone(),
                }
            });
            match u128::from(layer.symmetry.row_weight(a, probes.b)) {
                0 => 0,
                weight => weight * vectorised!(simd, product::sum(simd, &white, &black)),
            }
        });
        Ok(sums.collect())
    }

    fn fill_tally(
        &mut self,
        layer: &Layer,
        colour: Colour,
        band: &Band,
        probes: &Probes,
    ) -> Result<(), OutOfMemory> {
        let (lanes, sliced) = &band.colours[colour as usize];
        let (class, probes) = &probes.colours[colour as usize];
        let (simd, tally) = (self.simd, &mut self.tallies[colour as usize]);
        let first_row = layer.first_columns(colour, Side::Probe, band.a[0]);
        let rows = layer.columns(colour, Side::Probe).len();
        let first_written = if layer.is_dense(colour) { first_row } else { 0 };
        tally.reset(lanes.strips.len(), rows, first_written)?;

        // The number of tables is a constant in each copy of the loops, which unrolls them.
        macro_rules! count {
            ($method:ident, $lists:expr, $($tables:literal)*) => {
                match class.tables() {
                    $($tables => vectorised!(simd, {
                        $method::count::<S, $tables>(simd, $lists, class, first_row, &mut self.$method, tally)
                    }),)*
                    _ => unreachable!("no colour with room has a class of that size"),
                }
            };
        }
        match (sliced, probes) {
            (Method::Dense(sliced), Method::Dense(probes)) => {
                count!(dense, (sliced, probes), 1 2 3)
            }
            (Method::Sparse(sliced), Method::Sparse(probes)) => {
                count!(sparse, (sliced, probes), 3 4 5 6)
            }
            _ => unreachable!("a layer has one method for each colour"),
        }
    }
}
