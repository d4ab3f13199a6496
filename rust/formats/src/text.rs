//! Text files as people keep them: in which encoding, and with which line endings.

use std::borrow::Cow;

use penrose_mines::{Error, Result, ensure};

/// So much of a file tells what kind it is.
pub const HEAD_BYTES: usize = 1024;

pub enum Encoding<'a> {
    Utf8,
    Utf16,
    Utf32,
    /// The name in an XML declaration, which may be that of no encoding.
    Declared(&'a str),
}

/// UTF-8, unless an XML declaration or a byte-order mark, such as PowerShell's, says otherwise.
/// A binary file is refused, with the kinds of file that are `wanted` instead.
pub fn encoding_of<'a>(head: &'a [u8], wanted: &str) -> Result<Encoding<'a>> {
    match head {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Ok(Encoding::Utf32),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => return Ok(Encoding::Utf16),
        _ => {}
    }
    let is_binary = |byte: &u8| matches!(byte, 0x00..=0x08 | 0x0e..=0x19);
    ensure!(
        !head.starts_with(b"%PDF") && !head.iter().take(HEAD_BYTES).any(is_binary),
        "this kind of file is not read, as it is not UTF-8 text; give {wanted}"
    );
    Ok(declared(head).map_or(Encoding::Utf8, Encoding::Declared))
}

fn declared(head: &[u8]) -> Option<&str> {
    let tag = head
        .strip_prefix(b"<?xml")?
        .split(|&byte| byte == b'>')
        .next()?;
    (0..tag.len()).rev().find_map(|at| {
        let rest = tag[at..].strip_prefix(b"encoding")?.trim_ascii_start();
        let [b'"' | b'\'', value @ ..] = rest.strip_prefix(b"=")?.trim_ascii_start() else {
            return None;
        };
        let ends_name = |byte: &u8| !byte.is_ascii_alphanumeric() && !b"_-".contains(byte);
        let name = value.split(ends_name).next()?;
        str::from_utf8(name).ok().filter(|name| !name.is_empty())
    })
}

/// With every line ending as a line feed, so that errors count lines as editors do, and with no
/// byte-order mark. Text that starts with one of `lax_after` may have bytes that were not decoded.
pub fn tidied<'a>(text: &'a str, lax_after: &[String]) -> Result<Cow<'a, str>> {
    let blank = |sign: char| sign.is_whitespace() || matches!(sign, '\x1c'..='\x1f');
    let is_lax = lax_after
        .iter()
        .any(|start| text.trim_start_matches(blank).starts_with(start));
    let mut text = Cow::from(text.trim_start_matches('\u{feff}'));
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if !is_lax {
        check_decoded(&text, 1)?;
    }
    Ok(text)
}

/// Refuses what was not text, or was in an encoding that it did not announce.
pub fn check_decoded(text: &str, first_line: usize) -> Result<()> {
    let faults = ['\0', char::REPLACEMENT_CHARACTER].map(|mark| text.find(mark));
    let Some(at) = faults.into_iter().flatten().min() else {
        return Ok(());
    };
    let line = first_line + text[..at].matches('\n').count();
    Err(Error::Invalid(format!("line {line} is not UTF-8 text")))
}
