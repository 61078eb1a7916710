//! `estimate` says what a count would cost, and never looks like one.

use crate::program::{assert_refused, run};

/// The fields of the JSON object, in order.
fn fields(arguments: &str) -> Vec<(String, f64)> {
    let (code, out, errors) = run(&format!("estimate {arguments} --json"), "");
    assert_eq!(code, 0, "{errors}");
    let object = out
        .strip_prefix('{')
        .and_then(|out| out.strip_suffix("}\n"));
    let field = |field: &str| {
        let (name, value) = field.split_once(':').unwrap();
        (name.trim_matches('"').to_owned(), value.parse().unwrap())
    };
    object.unwrap().split(',').map(field).collect()
}

/// OEIS A000170. So short a sample is the smallest one, which the seed fixes.
#[test]
fn the_placements_are_within_their_error_on_small_boards() {
    for (n, total) in [(0, 1.0), (1, 1.0), (3, 0.0), (8, 92.0), (17, 95_815_104.0)] {
        let (names, values): (Vec<_>, Vec<_>) = fields(&format!("{n} --seed 1 --seconds 1e-9"))
            .into_iter()
            .unzip();
        assert_eq!(
            names,
            [
                "n",
                "core_seconds",
                "peak_bytes",
                "placements",
                "placements_error"
            ]
        );
        assert!(values
            .iter()
            .all(|value| (0.0..f64::INFINITY).contains(value)));
        assert_eq!(values[0], f64::from(n));
        assert!((values[3] - total).abs() <= 3.0 * values[4], "{values:?}");
    }
}

#[test]
fn the_memory_is_for_the_threads_asked_for() {
    let bytes = |threads| fields(&format!("16 --threads {threads}"))[2].1;
    assert!(bytes(1000) > 50.0 * bytes(1));
}

#[test]
fn no_figure_can_be_taken_for_a_count() {
    let (code, out, _) = run("estimate 1 --kernel portable --seed 7", "");
    assert!(
        code == 0 && out.starts_with("Estimates for n = 1, from a sample"),
        "{out}"
    );
    assert!(out.contains("portable kernel (seed 7)"), "{out}");
    assert!(out.contains("about 1.00e0, with a standard error"), "{out}");
}

#[test]
fn a_sample_that_must_overrun_is_announced() {
    let (code, _, errors) = run("estimate 23 --seconds 0.01", "");
    assert!(
        code == 0 && errors.contains("smallest useful sample"),
        "{errors}"
    );
}

#[test]
fn bad_requests_are_refused() {
    assert_refused(run("estimate 31", ""), 2, "between 0 and 30");
    for seconds in ["0", "-1", "nan", "inf", "soon"] {
        let outcome = run(&format!("estimate 8 --seconds {seconds}"), "");
        assert_refused(outcome, 2, "seconds above 0");
    }
}
