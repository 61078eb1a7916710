//! Each documented input form gives the right values or the right refusal.

use std::io::{self, Read};

use judge_io::{Error, Reader};

fn three(source: impl Read) -> Result<Vec<u32>, Error> {
    let mut reader = Reader::new(source);
    let values = (1..=3).map(|index| reader.value(format_args!("cell {index}"), 0..=20_000));
    let values = values.collect::<Result<_, _>>()?;
    reader.finish()?;
    Ok(values)
}

fn refusal(source: impl Read) -> String {
    three(source).unwrap_err().to_string()
}

#[test]
fn everyday_spellings_read_alike() {
    for text in [
        "8 1 600",
        "\u{feff}8 1 600\r\n\u{1a}",
        "8\r1\r600\u{1a}\r\n",
        "\n\n 8\t\t1 \n600\n\n",
        "8\u{a0}1\u{3000}\u{200b}600",
        "８，１，６００",
        "8,1,600,",
        "8, 1, 600",
        "8,1, 600",
        "8;1;600",
        "[[8,1], [600]]",
        "+8 01 600",
    ] {
        assert_eq!(three(text.as_bytes()).unwrap(), [8, 1, 600], "{text:?}");
    }
}

#[test]
fn a_refusal_names_the_place_the_value_and_what_was_found() {
    let range = "between 0 and 20000";
    let whole = format!("a whole number {range}");
    for (text, place, cell, expected, found) in [
        ("1 2 20001", "1, column 5", 3, range, "20001"),
        ("1\r\n-2 3", "2, column 1", 2, range, "-2"),
        ("１　x 3", "1, column 3", 2, &whole, "\"x\""),
        ("1 2.5 3", "1, column 3", 2, &whole, "\"2.5\""),
        ("1 - 3", "1, column 3", 2, &whole, "\"-\""),
        ("\x1b[2J", "1, column 1", 1, &whole, "\"\\x1b\""),
        ("1 2\n", "1, column 4", 3, &whole, "the end of the input"),
        ("", "1, column 1", 1, &whole, "the end of the input"),
    ] {
        let message = format!("line {place}: cell {cell} must be {expected}, found {found}");
        assert_eq!(refusal(text.as_bytes()), message);
    }
}

#[test]
fn an_overflowing_value_is_refused_and_shortened() {
    let nines = "9".repeat(500);
    let shown = format!("found {}...", &nines[..24]);
    assert!(refusal(nines.as_bytes()).ends_with(&shown));
    let mut reader = Reader::from_text(&nines);
    assert!(reader.value("wide", 0..=i128::MAX).is_err());
}

#[test]
fn extra_values_are_refused() {
    assert_eq!(
        refusal("1 2 3\n\n 4".as_bytes()),
        "line 3, column 2: too many values: expected the end of the input, found \"4\""
    );
    assert!(refusal("1 2 3\u{1a}4".as_bytes()).contains("after Ctrl-Z"));
}

#[test]
fn a_bracket_needs_its_partner() {
    for (text, start) in [
        ("[8, 1, 60", "line 1, column 10: the list is cut short"),
        (
            "[[8, 1],\n [600]\n",
            "line 2, column 7: the list is cut short",
        ),
        ("８, 1], [600]]", "line 1, column 5: the start of the list"),
    ] {
        let message = refusal(text.as_bytes());
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_comma_inside_a_number_is_named() {
    for (text, start) in [
        ("1 20,000", "line 1, column 5: the comma in \"20,000\""),
        ("1,5 2", "line 1, column 2: the comma in \"1,5\""),
        ("1,5;2", "line 1, column 2: the comma in \"1,5\""),
        ("12,500, 3", "line 1, column 3: the comma in \"12,500\""),
        ("1\n20,000", "line 2, column 3: the comma in \"20,000\""),
    ] {
        let message = refusal(text.as_bytes());
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn bad_bytes_are_placed() {
    for (bytes, place) in [
        (&b"1\n2 \xB0\xA1"[..], "line 2, column 3"),
        (b"1 \xE3\x80", "line 1, column 3"),
        (b"\xFF1", "line 1, column 1"),
        (b"\xFF\xFE1\x002", "line 1, column 2"),
        (b"\xFE\xFF\xD8\x00\x001", "line 1, column 1"),
    ] {
        let message = refusal(bytes);
        assert!(message.starts_with(place), "{message}");
        assert!(message.contains("found the byte 0x"), "{message}");
    }
}

#[test]
fn an_endless_stream_is_refused() {
    let _watchdog = judge_io::testkit::watchdog();
    for byte in [b'1', b' ', b'\n', 0] {
        assert!(refusal(io::repeat(byte)).contains("at most 16 MiB"));
    }
}

#[test]
fn records_have_a_limit_each_and_keep_their_line_numbers() {
    let padded = || io::repeat(b' ').take(9 << 20).chain(&b"7\n"[..]);
    let mut reader = Reader::new(padded().chain(padded()).chain(&b"\n7\n7"[..]));
    for line in [1, 2, 4, 5] {
        let mut record = reader.next_record().unwrap().unwrap();
        assert_eq!(record.value("first", 0..=9).unwrap(), 7);
        let missing = record.value("second", 0..=9).unwrap_err();
        assert_eq!(missing.position().unwrap().line, line);
        assert!(missing.to_string().ends_with("the end of the line"));
    }
    assert!(reader.next_record().unwrap().is_none());
}

#[test]
fn a_value_needs_nothing_past_its_line() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    for line in ["8\n", "8\r"] {
        let mut reader = Reader::new(line.as_bytes().chain(Broken));
        assert_eq!(reader.value("n", 0..=9).unwrap(), 8);
        let failure = reader.finish().unwrap_err();
        assert_eq!(failure.to_string(), "cannot read the input: unplugged");
    }
}

#[test]
fn bytes_may_arrive_singly_and_between_interruptions() {
    struct Trickle<'a>(&'a [u8], bool);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.1 = !self.1;
            if self.1 {
                return Err(io::ErrorKind::Interrupted.into());
            }
            self.0.read(&mut buffer[..1])
        }
    }
    // In UTF-16 these two spaces hold the bytes of LF and CR, and end no line.
    let text = "\u{feff}８\r\n1\u{200a}\u{200d}600 4\r\n";
    let utf16 = |split: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(split).collect();
    for bytes in [
        Vec::from(text),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        for message in [refusal(&bytes[..]), refusal(Trickle(&bytes, false))] {
            assert!(
                message.starts_with("line 2, column 8: too many"),
                "{message}"
            );
        }
    }
}

#[test]
fn the_limit_is_exact() {
    let padded = |size: u64| io::repeat(b' ').take(size - 5).chain(&b"1 2 3"[..]);
    assert_eq!(three(padded(16 << 20)).unwrap(), [1, 2, 3]);
    assert!(refusal(padded((16 << 20) + 1)).starts_with("line 1, column 16777217: "));
}

#[test]
fn a_refusal_becomes_an_io_error() {
    let error = io::Error::from(three(&b"1 2 x"[..]).unwrap_err());
    assert_eq!(error.kind(), io::ErrorKind::InvalidData);
    assert_eq!(error.to_string(), refusal(&b"1 2 x"[..]));
}

#[test]
fn a_line_with_a_bad_byte_still_counts_as_one() {
    let mut reader = Reader::new(&b"1\xB0\r\n2"[..]);
    assert!(reader.next_record().is_err());
    assert_eq!(reader.next_record().unwrap().unwrap().position().line, 2);
}
