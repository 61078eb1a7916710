//! Finds, in what a dying program wrote, the line that names the fault and its place in the source.

use std::path::Path;

/// A solution's source: the path by which a crash names it, and the name that its author knows.
pub(crate) type Names<'a> = (&'a Path, &'a str);

pub(crate) struct Crash {
    /// As in `a.cpp:3`.
    pub(crate) place: Option<String>,
    /// As in `runtime error: signed integer overflow`.
    cause: String,
    /// Standard error, with the source's own name in it.
    pub(crate) stderr: String,
    /// Where in that the line that names the fault starts.
    pub(crate) start: usize,
}

/// What marks the line that names a fault, whether the mark is part of the news, and how many
/// further lines the news may take. The first mark that is present counts.
const MARKS: [(&str, Keep, usize); 12] = [
    ("Error: attempt to ", Keep::Mark, 1), // libstdc++'s checked containers
    ("Assertion ", Keep::Mark, 0),
    ("terminate called after ", Keep::Mark, 1),
    ("panic: ", Keep::Mark, 0),
    ("runtime error: ", Keep::Mark, 0),
    ("AddressSanitizer: ", Keep::Mark, 0),
    ("Exception in thread \"main\" ", Keep::Rest, 0),
    (" panicked at ", Keep::NextLines, 1),
    ("Unhandled exception. ", Keep::Rest, 0),     // .NET
    ("Unhandled Exception:", Keep::NextLines, 1), // Mono
    ("Error: ", Keep::Line, 0),
    ("': ", Keep::Rest, 0), // Ruby, after the method's name
];

#[derive(Clone, Copy)]
enum Keep {
    Line,
    Mark,
    Rest,
    NextLines,
}

const PYTHON_TRACE: &str = "Traceback (most recent call last)";

impl Crash {
    pub(crate) fn find(stderr: &[u8], source: Option<Names<'_>>) -> Option<Self> {
        let stderr = String::from_utf8_lossy(stderr);
        let lines = stderr.split_inclusive('\n');
        let mut stderr: String = lines.filter(|line| !is_nodes_own_frame(line)).collect();
        let (start, news) = cause(&stderr)?;
        let mut place = None;
        if let Some((path, name)) = source {
            place = line_number(&stderr[start..], path).map(|line| format!("{name}:{line}"));
            stderr = stderr.replace(&*path.to_string_lossy(), name);
        }
        let (start, _) = cause(&stderr)?;
        Some(Self {
            place,
            cause: news,
            stderr,
            start,
        })
    }

    pub(crate) fn fault(&self) -> String {
        match &self.place {
            Some(place) => format!("{place}: {}", self.cause),
            None => self.cause.clone(),
        }
    }

    /// The cause without its numbers and what it quotes, which differ from one input to the next.
    pub(crate) fn kind(&self) -> String {
        let unquoted = self.cause.split(['\'', '"']).next().unwrap_or_default();
        unquoted.replace(|c: char| c.is_ascii_digit() || c == '-', "")
    }
}

/// Node ends every trace with the steps by which it loaded the program.
fn is_nodes_own_frame(line: &str) -> bool {
    line.starts_with("    at node:") || (line.starts_with("    at ") && line.contains(" (node:"))
}

/// Where the line that names the fault starts, and what it says.
fn cause(stderr: &str) -> Option<(usize, String)> {
    if let Some(start) = stderr.rfind(PYTHON_TRACE) {
        return Some((start, stderr.trim_end().lines().last()?.to_owned()));
    }
    let find = |&(mark, keep, more)| Some((stderr.find(mark)?, mark, keep, more));
    let (at, mark, keep, more) = MARKS.iter().find_map(find)?;
    let start = stderr[..at].rfind('\n').map_or(0, |end| end + 1);
    let (from, skipped) = match keep {
        Keep::Line => (start, 0),
        Keep::Mark => (at, 0),
        Keep::Rest => (at + mark.len(), 0),
        Keep::NextLines => (at, 1),
    };
    let lines = stderr[from..].lines().take(more + 1).skip(skipped);
    let news = lines.map(str::trim).collect::<Vec<_>>().join(" ");
    // Addresses differ on every run, and tell a learner nothing.
    let ends = [" on address", " on unknown address"].map(|sign| news.find(sign));
    let end = ends.into_iter().flatten().next().unwrap_or(news.len());
    Some((start, news[..end].trim_end().to_owned()))
}

/// The innermost frame in the source. Python prints that one last, and the others first.
fn line_number<'a>(report: &'a str, source: &Path) -> Option<&'a str> {
    let name = source.file_name()?.to_string_lossy();
    let digits = |rest: &'a str| {
        let rest = rest.trim_start_matches("line ");
        let number = rest.split(|c: char| !c.is_ascii_digit()).next();
        number.filter(|number| !number.is_empty())
    };
    match report.rsplit_once(&format!("{name}\", line ")) {
        Some((_, rest)) => digits(rest),
        None => report.split(&format!("{name}:")).skip(1).find_map(digits),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_runtimes_report_gives_its_fault_and_line() {
        let source = (Path::new("/t/Main.x"), "mine.x");
        for (stderr, fault) in [
            (
                "trace\n/t/Main.x:2:74: runtime error: division by zero\n #0 main /t/Main.x:9",
                "mine.x:2: runtime error: division by zero",
            ),
            (
                "==1==ERROR: AddressSanitizer: SEGV on unknown address 0x0\n #1 f /t/Main.x:7:3",
                "mine.x:7: AddressSanitizer: SEGV",
            ),
            (
                "thread 'main' panicked at /t/Main.x:3:5:\nattempt to add with overflow\nnote",
                "mine.x:3: attempt to add with overflow",
            ),
            (
                "Exception in thread \"main\" Oops\n\tat A.f(Main.x:4)\n\tat A.main(Main.x:8)",
                "mine.x:4: Oops",
            ),
            (
                "Traceback (most recent call last):\n File \"/t/Main.x\", line 9\n \
                 File \"/t/Main.x\", line 5\nKeyError: 1\n",
                "mine.x:5: KeyError: 1",
            ),
            (
                "TypeError: no\n    at f (/t/Main.x:6:1)",
                "mine.x:6: TypeError: no",
            ),
            (
                "/t/Main.x:66:in `/': divided by 0 (ZeroDivisionError)\n\tfrom /t/Main.x:70",
                "mine.x:66: divided by 0 (ZeroDivisionError)",
            ),
            (
                "Unhandled exception. Oops: no\n   at P.Main() in /t/Main.x:line 9",
                "mine.x:9: Oops: no",
            ),
            (
                "\nUnhandled Exception:\nOops: no\n  at P.Main () [0x0] in /t/Main.x:9",
                "mine.x:9: Oops: no",
            ),
        ] {
            let crash = Crash::find(stderr.as_bytes(), Some(source));
            assert_eq!(crash.unwrap().fault(), fault);
        }
        assert!(Crash::find(b"only a trace\n", Some(source)).is_none());
    }

    #[test]
    fn nodes_own_frames_are_dropped() {
        let own = "TypeError: no\n    at f (a.js:6:1)\n";
        let loading = "    at Module.load (node:internal/modules/cjs/loader:1266:32)\n    \
                       at node:internal/main/run_main_module:28:49\n";
        let crash = Crash::find([own, loading].concat().as_bytes(), None);
        assert_eq!(crash.unwrap().stderr, own);
    }
}
