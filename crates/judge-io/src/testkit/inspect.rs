//! Four more requests, with which the workspace's tests check the cases and the lessons. No
//! installed program has them.
//!
//! | Arguments | Reads | Prints |
//! |---|---|---|
//! | `mistakes` | | a list of the known mistakes' names |
//! | `survivors` | a list: an input, its answer, and so on | a list of the known mistakes that pass them all |
//! | `wrong NAME` | an input, or a list of them | that wrong solver's answer, or a list; empty where it has none |
//! | `diagnoses` | | a list: each wrong solver's diagnosis, as `diagnose` gives it |

use std::collections::HashSet;
use std::io::Write;

use super::case::same;
use super::kit::Kit;
use super::list::{input, pairs, write_list};
use super::mistake::{Mistake, Outcome};

pub(super) fn serve(kit: &dyn Kit, arguments: &[&str], out: &mut dyn Write) -> Outcome<()> {
    match arguments {
        ["mistakes"] => write_list(out, survivors(kit, "")?)?,
        ["survivors"] => write_list(out, survivors(kit, &input()?)?)?,
        ["wrong", name] => {
            let wrong = super::named(kit, name).ok_or("no wrong solver has that name")?;
            let answer = |input: &str| match input {
                "" => String::new(),
                _ => (wrong.solve)(input).unwrap_or_default(),
            };
            let answers: Vec<String> = input()?.split('\0').map(answer).collect();
            write!(out, "{}", answers.join("\0"))?;
        }
        ["diagnoses"] => {
            let diagnoses =
                without_dialects(kit.suspects(&[])).filter_map(|wrong| wrong.diagnosis(None));
            write_list(out, diagnoses.flatten())?;
        }
        _ => return Err("unknown request".into()),
    }
    Ok(())
}

fn without_dialects(all: Vec<Mistake>) -> impl Iterator<Item = Mistake> {
    let mut names = HashSet::new();
    all.into_iter()
        .filter(move |wrong| names.insert(wrong.name.clone()))
}

fn survivors(kit: &dyn Kit, list: &str) -> Outcome<Vec<String>> {
    let pairs = pairs(list)?;
    let survives = |wrong: &Mistake| {
        let passes = |&(input, answer): &(&str, &str)| {
            (wrong.solve)(input).map_or(true, |output| same(&output, answer))
        };
        pairs.iter().all(passes)
    };
    let survivors = without_dialects(kit.mistakes()).filter(survives);
    Ok(survivors.map(|wrong| wrong.name).collect())
}
