//! Every game of yut-nori is a candidate.

use std::sync::LazyLock;

use yut_nori::testkit::flawed::{game_number, Solver, GAMES};
use yut_nori::testkit::mistakes::{self, Wrong};
use yut_nori::testkit::{game, generate, Kit};
use yut_nori::{Game, Rule};

use crate::problem::{Candidate, Problem};

pub(crate) struct YutNori;

impl Problem for YutNori {
    const NAME: &str = "yut-nori";
    type Slip = Solver;
    type Case = (Game, i32);

    fn kit(&self) -> impl judge_io::testkit::Kit {
        Kit::default()
    }

    fn fixed(&self) -> Vec<String> {
        let lowest_and_highest = [
            [1, 1, 1, 1, 1, 1, 1, 1, 1, 5],
            [4, 5, 3, 1, 1, 2, 1, 1, 1, 1],
        ];
        // The samples have ten ones and ten fives.
        let all_alike = [[2; 10], [3; 10], [4; 10]];
        let two_must_finish = [5, 5, 5, 5, 5, 5, 2, 1, 5, 2];
        let twenty_blocks_one_route = [1, 4, 4, 4, 4, 2, 1, 1, 1, 5];
        let all = [
            &generate::OPENING[..],
            &lowest_and_highest,
            &all_alike,
            &[two_must_finish, twenty_blocks_one_route],
        ]
        .concat();
        all.iter().map(|it| format!("{}\n", game(it))).collect()
    }

    fn kinds(&self) -> Vec<(&'static str, Vec<Solver>)> {
        let sound = Solver::sound(Rule::Strict);
        let slips = mistakes::KINDS.map(|(words, kind)| (words, kind(&sound)));
        let known = ("A known mistake", mistakes::known(Rule::Strict));
        let solvers = |all: Vec<Wrong>| all.into_iter().flat_map(|it| it.dialects).collect();
        let kinds = slips.into_iter().chain([known]);
        kinds.map(|(words, all)| (words, solvers(all))).collect()
    }

    fn case(&self, input: &str, answer: &str) -> Self::Case {
        let game = input.parse().expect("the input is a game");
        (game, answer.trim().parse().expect("the answer is a score"))
    }

    fn shows(&self, slip: &Solver, (game, best): &Self::Case) -> bool {
        slip.best_score(game) != *best
    }

    fn candidate(&self, number: Candidate) -> String {
        format!("{}\n", game_number(number as usize))
    }

    fn showings(&self, slip: &Solver) -> Vec<Candidate> {
        static BEST: LazyLock<Vec<i16>> =
            LazyLock::new(|| Solver::sound(Rule::Strict).every_score());
        let (scores, best) = (slip.every_score(), &*BEST);
        let differing = (0..GAMES).filter(|&game| scores[game] != best[game]);
        differing.map(|game| game as Candidate).collect()
    }

    /// A careless solver cannot be tried on all games, so it has to be exposed as if it were common.
    fn is_common(&self, slip: &Solver) -> bool {
        static SAMPLE: LazyLock<Vec<(Game, i32)>> = LazyLock::new(|| {
            let mut random = fastrand::Rng::with_seed(0);
            let mut case = |_| YutNori.solved(&generate::uniform(&mut random).to_string());
            (0..600).map(&mut case).collect()
        });
        let mut shown = SAMPLE.iter().filter(|case| self.shows(slip, case));
        slip.is_careless() || shown.nth(SAMPLE.len() / 40).is_some()
    }
}
