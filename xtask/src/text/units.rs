//! Figures for people.

use std::time::Duration;

/// Three significant digits, in the unit that suits.
pub(crate) fn time(seconds: f64) -> String {
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)];
    let fitting = units
        .into_iter()
        .find(|&(_, size)| seconds >= size * 0.9995);
    let (unit, size) = fitting.unwrap_or(("ns", 1e-9));
    format!("{} {unit}", three_digits(seconds / size))
}

/// The same, but rounded up as [`memory`] is.
pub(crate) fn time_used(used: Duration) -> String {
    let nanoseconds = used.as_nanos();
    // Windows counts CPU time in ticks, and often none.
    let Some(digits) = nanoseconds.checked_ilog10() else {
        return "0 ms".to_owned();
    };
    let step = 10u128.pow(digits.saturating_sub(2));
    time(nanoseconds.next_multiple_of(step) as f64 / 1e9)
}

pub(crate) fn ratio(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

/// Rounded up, so that what is over a limit never reads as equal to it.
pub(crate) fn memory(bytes: u64) -> String {
    format!("{:.1} MB", (bytes * 10).div_ceil(1 << 20) as f64 / 10.0)
}

/// `1 input`, `2 inputs`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn three_digits(value: f64) -> String {
    let decimals = match value {
        ..0.1 => 3,
        ..9.995 => 2,
        ..99.95 => 1,
        _ => 0,
    };
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_have_three_digits() {
        let shown = [4.2e-8, 1.234e-5, 0.000_999_9, 0.25, 754.3].map(super::time);
        assert_eq!(shown, ["42.0 ns", "12.3 µs", "1.00 ms", "250 ms", "754 s"]);
    }

    #[test]
    fn just_over_a_limit_does_not_read_as_the_limit() {
        assert_eq!(super::memory((272 << 20) + 4096), "272.1 MB");
        assert_eq!(super::memory(272 << 20), "272.0 MB");
        let used = [2_000_001, 10_000_001, 2_000_000, 0].map(super::Duration::from_micros);
        assert_eq!(
            used.map(super::time_used),
            ["2.01 s", "10.1 s", "2.00 s", "0 ms"]
        );
    }
}
