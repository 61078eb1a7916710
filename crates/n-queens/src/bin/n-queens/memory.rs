//! Refusing a count that cannot fit. Linux would grant the memory, and kill the process later.

use std::fs;
use std::path::Path;

use anyhow::ensure;
use indicatif::HumanBytes;
use n_queens::{Counter, Work};

/// Smaller boards need only a few megabytes a thread.
const SMALLEST_CHECKED: usize = 21;

pub(crate) fn check(counter: &Counter, work: &Work) -> anyhow::Result<()> {
    let n = work.size();
    let Some(available) = (n >= SMALLEST_CHECKED).then(available).flatten() else {
        return Ok(());
    };
    let needed = counter.memory_needed(work);
    ensure!(
        needed <= available,
        "n = {n} needs about {} of memory, and only {} can be had; with `--threads 1` it needs {}",
        HumanBytes(needed),
        HumanBytes(available),
        HumanBytes(
            counter
                .clone()
                .threads(std::num::NonZeroUsize::MIN)
                .memory_needed(work)
        ),
    );
    Ok(())
}

/// The tightest of the limits that Linux states; `None` on other systems.
fn available() -> Option<u64> {
    let free = number_after("/proc/meminfo", "MemAvailable:").map(|kib| kib * 1024);
    let address_space = number_after("/proc/self/limits", "Max address space");
    free.into_iter()
        .chain(address_space)
        .chain(control_group_limit())
        .min()
}

/// Containers and Slurm jobs are limited through the process's control group or one above it.
fn control_group_limit() -> Option<u64> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limits = memberships.lines().filter_map(|line| {
        let (mount, file, group) = match line.split_once(':')?.1.split_once(':')? {
            ("", group) => ("/sys/fs/cgroup", "memory.max", group),
            ("memory", group) => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups
            .filter_map(|group| number_after(Path::new(mount).join(group).join(file), ""))
            .min()
    });
    limits.min()
}

fn number_after(path: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}
