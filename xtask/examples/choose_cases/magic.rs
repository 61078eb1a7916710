//! The candidates for magic-square are its patterns of blanks, in every shape of square.

use magic_square::testkit::generate::{every_shape, Case};
use magic_square::testkit::slips::{Slip, KINDS};
use magic_square::testkit::{text, Grid, Kit};

use crate::problem::{Candidate, Problem};

pub(crate) struct MagicSquare;

const FIXED: [&str; 9] = [
    // The square of 1 to 9.
    "0 1 6\n3 0 7\n4 9 0\n",
    "8 1 0\n3 0 7\n0 9 2\n",
    "8 0 0\n3 0 7\n4 9 2\n",
    "0 0 6\n3 5 7\n4 0 2\n",
    // Small values, where a wrong line sum comes close to fitting.
    "0 4 4\n4 0 4\n4 4 0\n",
    "1 5 0\n5 0 1\n0 1 5\n",
    "7 0 0\n1 5 9\n7 0 3\n",
    // The largest total, and the widest spread.
    "20000 20000 0\n20000 0 20000\n0 20000 20000\n",
    "16000 0 13999\n7999 0 12001\n6001 0 4000\n",
];

impl Problem for MagicSquare {
    const NAME: &str = "magic-square";
    type Slip = Slip;
    type Case = Case;

    fn kit(&self) -> impl judge_io::testkit::Kit {
        Kit
    }

    fn fixed(&self) -> Vec<String> {
        FIXED.map(String::from).into()
    }

    fn kinds(&self) -> Vec<(&'static str, Vec<Slip>)> {
        KINDS.map(|(words, kind)| (words, kind())).into()
    }

    fn case(&self, input: &str, answer: &str) -> Case {
        let grid = |text| -> Grid { magic_square::testkit::grid(text).expect("it is a grid") };
        Case::of(&grid(input), &grid(answer))
    }

    fn shows(&self, slip: &Slip, case: &Case) -> bool {
        slip.shows_on(case)
    }

    fn candidate(&self, number: Candidate) -> String {
        text(&every_shape()[number as usize].puzzle())
    }

    fn showings(&self, slip: &Slip) -> Vec<Candidate> {
        let shown = (0..).zip(every_shape()).filter(|(_, it)| slip.shows_on(it));
        shown.map(|(number, _)| number).collect()
    }
}
