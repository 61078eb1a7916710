//! Bytes to lines of text. It never reads past a line's end, so a terminal is not kept waiting.

use std::io::{self, BufReader, Bytes, Read};

use crate::error::{Error, Position};

const LIMIT_MIB: usize = 16;
const CTRL_Z: char = '\u{1a}';

pub(crate) struct Decoder<'a> {
    bytes: Bytes<BufReader<Box<dyn Read + 'a>>>,
    encoding: Option<Encoding>,
    /// Bytes taken since the size limit was last renewed.
    taken: usize,
    /// Where the next character will be.
    position: Position,
    after_carriage_return: bool,
    ended: bool,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    /// With the function that joins two bytes in the right order.
    Utf16(fn([u8; 2]) -> u16),
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(source: Box<dyn Read + 'a>) -> Self {
        Self {
            bytes: BufReader::with_capacity(1024, source).bytes(),
            encoding: None,
            taken: 0,
            position: Position { line: 1, column: 1 },
            after_carriage_return: false,
            ended: false,
        }
    }

    pub(crate) fn renew_limit(&mut self) {
        self.taken = 0;
    }

    /// Appends the next line, without its ending, and returns its number.
    pub(crate) fn read_line(&mut self, text: &mut String) -> Result<Option<usize>, Error> {
        let line = self.position.line;
        while !self.ended {
            let character = self.character()?;
            let follows_return = self.after_carriage_return;
            self.after_carriage_return = character == Some('\r');
            match character {
                None => self.ended = true,
                Some('\n') if follows_return => {}
                Some('\n' | '\r') => {
                    self.position.line += 1;
                    self.position.column = 1;
                    return Ok(Some(line));
                }
                Some(CTRL_Z) => self.close()?,
                Some(character) => {
                    text.push(character);
                    self.position.column += 1;
                }
            }
        }
        Ok((!text.is_empty()).then_some(line))
    }

    /// A Ctrl-Z ends the input, so text after it would be lost.
    fn close(&mut self) -> Result<(), Error> {
        while let Some(character) = self.character()? {
            if character != CTRL_Z && !character.is_whitespace() {
                let message = "expected the end of the input after Ctrl-Z, found more text";
                return Err(Error::invalid(self.position, message));
            }
        }
        self.ended = true;
        Ok(())
    }

    fn character(&mut self) -> Result<Option<char>, Error> {
        let Some(first) = self.byte()? else {
            return Ok(None);
        };
        match self.encoding {
            Some(Encoding::Utf8) => self.utf8(first).map(Some),
            Some(Encoding::Utf16(join)) => self.utf16(first, join).map(Some),
            None => self.first_character(first),
        }
    }

    /// Chooses the encoding by the byte-order mark, and drops the mark.
    fn first_character(&mut self, first: u8) -> Result<Option<char>, Error> {
        self.encoding = Some(Encoding::Utf8);
        if first < 0xFE {
            let character = self.utf8(first)?;
            if character != '\u{feff}' {
                return Ok(Some(character));
            }
        } else {
            self.encoding = Some(match (first, self.byte()?) {
                (0xFF, Some(0xFE)) => Encoding::Utf16(u16::from_le_bytes),
                (0xFE, Some(0xFF)) => Encoding::Utf16(u16::from_be_bytes),
                _ => return Err(self.bad_byte(first)),
            });
        }
        self.character()
    }

    fn utf8(&mut self, first: u8) -> Result<char, Error> {
        if first.is_ascii() {
            return Ok(first.into());
        }
        let mut bytes = [first, 0, 0, 0];
        let length = (first.leading_ones() as usize).min(bytes.len());
        for byte in &mut bytes[1..length] {
            *byte = self.byte()?.unwrap_or(0);
        }
        let text = std::str::from_utf8(&bytes[..length]).unwrap_or("");
        text.chars().next().ok_or_else(|| self.bad_byte(first))
    }

    fn utf16(&mut self, first: u8, join: fn([u8; 2]) -> u16) -> Result<char, Error> {
        let second = self.byte()?.ok_or_else(|| self.bad_byte(first))?;
        let mut units = [join([first, second]), 0];
        if (0xD800..0xDC00).contains(&units[0]) {
            if let (Some(third), Some(fourth)) = (self.byte()?, self.byte()?) {
                units[1] = join([third, fourth]);
            }
        }
        let character = char::decode_utf16(units).next().and_then(Result::ok);
        character.ok_or_else(|| self.bad_byte(first))
    }

    fn byte(&mut self) -> Result<Option<u8>, Error> {
        let byte: io::Result<_> = self.bytes.next().transpose();
        let Some(byte) = byte? else { return Ok(None) };
        self.taken += 1;
        if self.taken > LIMIT_MIB << 20 {
            let message = format!("expected at most {LIMIT_MIB} MiB of input, found more");
            return Err(Error::invalid(self.position, message));
        }
        Ok(Some(byte))
    }

    fn bad_byte(&self, byte: u8) -> Error {
        let expected = "text in UTF-8, or in UTF-16 with a byte-order mark";
        let message = format!("expected {expected}, found the byte 0x{byte:02X}");
        Error::invalid(self.position, message)
    }
}
