//! C++, where it differs from C.

use super::c::{self, aborted, ABORT_OR_SANITIZER, C};
use crate::language::definition::*;

const CATCH_ALL: (&str, &str) = ("bits/stdc++.h", include_str!("support/stdc++.h"));
/// The newest GCC's lacks `assert`, which the judges' has.
const BEFORE_IT: (&str, &str) = (
    "first/bits/stdc++.h",
    "#include <cassert>\n#include_next <bits/stdc++.h>\n",
);

pub(super) const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    tools: &["g++", "clang++", "c++"],
    variable: "CXX",
    flags_variable: Some("CXXFLAGS"),
    support: &[c::NOTHING, CATCH_ALL, BEFORE_IT],
    flags: Flags {
        debug: "-g -fsanitize=address,undefined -fno-sanitize-recover=all \
                -D_GLIBCXX_DEBUG -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
        ..C.flags
    },
    // More compilers know a standard by the name of its draft.
    standards: &[
        ("C++20", "-std=gnu++2a"),
        ("C++17", "-std=gnu++17"),
        ("C++23", "-std=gnu++2b"),
        ("C++26", "-std=gnu++2c"),
        ("C++14", "-std=gnu++14"),
        ("C++11", "-std=gnu++11"),
        ("C++98", "-std=gnu++98"),
    ],
    headers: Some(Headers {
        nearby: "-iquote {folder} -isystem {scratch}/first -idirafter {scratch}",
        catch_all: Some(CATCH_ALL),
        ..c::HEADERS
    }),
    check: Some(Check {
        arguments: "-fsyntax-only -Wfatal-errors -Wno-unused-command-line-argument {source}",
        is_slip,
    }),
    shortcoming: Some((
        concat!(
            r"^\S.*: fatal error: '(?:ext/pb_ds/(?:assoc_container|tree_policy|priority_queue)\.hpp",
            r"|ext/rope|bits/extc\+\+\.h)' file not found$"
        ),
        "it lacks a header of GCC's own library; install GCC and set CXX to it",
    )),
    crashes: Crashes {
        last_words: &[
            // A checked container of GCC's library.
            LastWords(
                ABORT_OR_SANITIZER,
                r"^(?<cause>Error: .*(?:\n.+)*)\n\nObjects involved in the operation:$",
            ),
            c::ASSERTION,
            c::MINGWS_ASSERTION,
            // An uncaught exception, in GCC's library and in Clang's.
            LastWords(
                ABORT_OR_SANITIZER,
                concat!(
                    r"(?<cause>terminate called after throwing an instance of ",
                    r"'(?:(?<refusal>std::bad_alloc)|.*)'(?:\n  what\(\):.*)?)",
                    aborted!()
                ),
            ),
            LastWords(
                ABORT_OR_SANITIZER,
                concat!(
                    r"(?<cause>terminating (?:with|due to) uncaught exception of type ",
                    r"(?<refusal>std::bad_alloc:)?.*)",
                    aborted!()
                ),
            ),
            c::UNDEFINED_BEHAVIOUR,
            c::BAD_ADDRESS,
        ],
        ..C.crashes
    },
    flush: "cout << endl, or fflush(stdout)",
    ..C
};

/// Every standard needs the same `;` and `}`, unless the source has a word that only some reserve.
fn is_slip(error: &str, source: &str) -> bool {
    let lacks_punctuation = form(
        r": error: expected (?:(?:.,. or )?.[;}].|initializer |function body |.* at end of input)",
    );
    let differs = form(concat!(
        r"\b(?:concept|requires|co_(?:await|return|yield)|const(?:eval|init)|char8_t)\b",
        r"|__cp|\)[\w\s]*\b(?:pre|post)\s*\("
    ));
    lacks_punctuation.is_match(error) && !differs.is_match(source)
}
