//! The wrong solvers that test cases and generators have to expose, by name.

use super::flawed::{square, Flaw, Solver, GOAL, NAMES};

/// The mistakes that people make with the rules and the search.
pub fn of_rule() -> Vec<(String, Solver)> {
    use Flaw::*;
    let flaws = [
        ("finished-piece-passes", FinishedPiecePasses),
        ("blocked-move-skips-turn", BlockedMoveSkipsTurn),
        (
            "copies-per-route",
            CopyPerRoute(&["25d", "30d", "35d", "40"]),
        ),
        ("copies-of-25", CopyPerRoute(&["25d"])),
        ("copies-of-30", CopyPerRoute(&["30d"])),
        ("copies-of-35", CopyPerRoute(&["35d"])),
        ("copies-of-40", CopyPerRoute(&["40"])),
        ("square-known-by-number", SquareKnownByNumber),
        ("goal-occupied", GoalOccupied),
        ("shortcut-in-mid-move", ShortcutInMidMove),
        ("square-never-freed", SquareNeverFreed),
        ("memo-on-turn-and-score", MemoOnTurnAndScore),
    ];
    let flawed = |(name, flaw)| changed(name, |solver| solver.flaw = Some(flaw));
    let mut all = Vec::from(flaws.map(flawed));
    all.push(changed("inner-30-taken-for-corner", |solver| {
        solver.shortcut[square("30d")] = solver.shortcut[square("30")];
    }));
    all
}

/// Every single wrong entry in the tables of scores and arrows.
///
/// A score is off by one either way: a game that notices that also notices a larger error in the
/// same direction. No move ends on the start, so its score is never read. Each arrow, shortcuts
/// included, is turned to each other square.
pub fn of_board() -> Vec<(String, Solver)> {
    let sound = Solver::sound();
    let mut all = Vec::new();
    for (at, name) in NAMES.into_iter().enumerate().skip(1) {
        for points in [sound.points[at] - 1, sound.points[at] + 1] {
            let name = format!("{name}-scores-{points}");
            all.push(changed(&name, |solver| solver.points[at] = points));
        }
    }
    for (from, name) in NAMES.into_iter().enumerate().take(GOAL) {
        for (to, target) in NAMES.into_iter().enumerate() {
            if sound.next[from] != to {
                let name = format!("{name}-leads-to-{target}");
                all.push(changed(&name, |solver| solver.next[from] = to));
            }
            if sound.shortcut[from].is_some_and(|right| right != to) {
                let name = format!("{name}-turns-to-{target}");
                all.push(changed(&name, |solver| solver.shortcut[from] = Some(to)));
            }
        }
    }
    all
}

/// Every entry of a table of whole moves, counted one square short or long.
pub fn of_move_table() -> Vec<(String, Solver)> {
    let sound = Solver::sound();
    let mut all = Vec::new();
    for (from, name) in NAMES.into_iter().enumerate().take(GOAL) {
        for thrown in 1..=5 {
            for moved in [thrown - 1, thrown + 1] {
                if sound.destination(from, moved) != sound.destination(from, thrown) {
                    let flaw = Flaw::Miscount {
                        from,
                        thrown,
                        moved,
                    };
                    let name = format!("{thrown}-from-{name}-moves-{moved}");
                    all.push(changed(&name, |solver| solver.flaw = Some(flaw)));
                }
            }
        }
    }
    all
}

fn changed(name: &str, change: impl FnOnce(&mut Solver)) -> (String, Solver) {
    let mut solver = Solver::sound();
    change(&mut solver);
    (name.to_owned(), solver)
}
