//! Cuts a file into tokens.

use crate::diagnostic::{Position, Result};
use crate::dialect::{Compiler, Language};
use crate::token::{Kind, Token, intern};

const PUNCTUATORS: [&str; 48] = [
    "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "*=",
    "/=", "%=", "+=", "-=", "&=", "^=", "|=", "##", "[", "]", "(", ")", "{", "}", ".", "&", "*",
    "+", "-", "~", "!", "/", "%", "<", ">", "^", "|", "?", ":", ";", "=", ",", "#",
];
const CPP_PUNCTUATORS: [&str; 3] = ["->*", "::", ".*"];

/// The tokens of `text`, which has a `char` for each byte.
///
/// Comments nest if the file makes sense in no other way, as it did with Borland's option for that.
pub fn tokens(
    text: &str,
    file: &'static str,
    language: Language,
    compiler: Compiler,
) -> Result<Vec<Token>> {
    let (bytes, line_starts, comment_ends) = join_continued_lines(text, compiler);
    let read = |do_comments_nest| {
        let lexer = Lexer {
            bytes: &bytes,
            line_starts: &line_starts,
            comment_ends: &comment_ends,
            next: 0,
            file,
            language,
            do_comments_nest,
        };
        lexer.all()
    };
    let plain = read(false)?;
    if !has_stray_comment_end(&plain) {
        return Ok(plain);
    }
    let nested = read(true).ok();
    Ok((nested.filter(|tokens| !has_stray_comment_end(tokens))).unwrap_or(plain))
}

fn has_stray_comment_end(tokens: &[Token]) -> bool {
    let is_end = |[star, slash]: &[Token; 2]| {
        star.text == "*" && slash.text.starts_with('/') && !slash.follows_space
    };
    tokens.array_windows().any(is_end)
}

/// The bytes, where each line of the original starts in them, and where a `//` comment would end.
fn join_continued_lines(text: &str, compiler: Compiler) -> (Vec<u8>, Vec<usize>, Vec<usize>) {
    let mut bytes = Vec::with_capacity(text.len());
    let (mut line_starts, mut comment_ends) = (Vec::new(), Vec::new());
    for line in text.split('\n') {
        line_starts.push(bytes.len());
        let continued = line.trim_end_matches([' ', '\t']).strip_suffix('\\');
        bytes.extend(continued.unwrap_or(line).chars().map(|byte| byte as u8));
        bytes.extend(continued.is_none().then_some(b'\n'));
        // Borland's comments could end in a folder's name.
        if compiler == Compiler::Borland || !line.ends_with('\\') {
            comment_ends.push(bytes.len());
        }
    }
    (bytes, line_starts, comment_ends)
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$')
}

struct Lexer<'a> {
    bytes: &'a [u8],
    line_starts: &'a [usize],
    comment_ends: &'a [usize],
    next: usize,
    file: &'static str,
    language: Language,
    do_comments_nest: bool,
}

impl Lexer<'_> {
    fn all(mut self) -> Result<Vec<Token>> {
        let mut tokens = Vec::new();
        let (mut starts_line, mut follows_space) = (true, false);
        loop {
            match self.rest() {
                [] => return Ok(tokens),
                [b'\n', ..] => {
                    starts_line = true;
                    self.next += 1;
                }
                // Code page 437's FFh is a blank too.
                [..=b' ' | 0x7F | 0xFF, ..] => self.next += 1,
                [b'/', b'*', ..] => self.skip_comment()?,
                [b'/', b'/', ..] => {
                    starts_line = true;
                    self.skip_line_comment();
                }
                [b'L', b'"' | b'\'', ..] => self.next += 1,
                _ => {
                    let may_span_lines = opens_gnu_assembly(&tokens);
                    tokens.push(self.token(starts_line, follows_space, may_span_lines));
                    (starts_line, follows_space) = (false, false);
                    continue;
                }
            }
            follows_space = true;
        }
    }

    fn rest(&self) -> &[u8] {
        &self.bytes[self.next..]
    }

    fn position(&self) -> Position {
        let line = self.line_starts.partition_point(|&at| at <= self.next);
        Position {
            file: self.file,
            line: line as u32,
        }
    }

    fn skip_line_comment(&mut self) {
        let later = self.comment_ends.partition_point(|&end| end <= self.next);
        self.next = *self.comment_ends.get(later).unwrap_or(&self.bytes.len());
    }

    fn skip_comment(&mut self) -> Result<()> {
        let (start, mut depth) = (self.position(), 1);
        self.next += 2;
        while depth > 0 {
            let (change, length) = match self.rest() {
                [] => return Err(start.error("this comment never ends")),
                [b'*', b'/', ..] => (-1, 2),
                [b'/', b'*', ..] if self.do_comments_nest => (1, 2),
                _ => (0, 1),
            };
            depth += change;
            self.next += length;
        }
        Ok(())
    }

    fn token(&mut self, starts_line: bool, follows_space: bool, may_span_lines: bool) -> Token {
        let rest = self.rest();
        let found = match rest {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => Some((Kind::Number, number(rest))),
            [b'"', ..] => quoted(rest, may_span_lines).map(|length| (Kind::String, length)),
            [b'\'', ..] => quoted(rest, false).map(|length| (Kind::Character, length)),
            [first, ..] if is_in_word(*first) => {
                let length = rest.iter().take_while(|&&byte| is_in_word(byte)).count();
                Some((Kind::Word, length))
            }
            _ => self.punctuator().map(|text| (Kind::Punctuator, text.len())),
        };
        let (kind, length) = found.unwrap_or((Kind::Stray, 1));
        let text = String::from_iter(rest[..length].iter().map(|&byte| char::from(byte)));
        let at = self.position();
        self.next += length;
        Token {
            kind,
            text: intern(&text.replace('\n', "\\n")),
            at,
            follows_space,
            starts_line,
            packing: 1,
        }
    }

    fn punctuator(&self) -> Option<&'static str> {
        let own: &[_] = match self.language {
            Language::Cpp => &CPP_PUNCTUATORS,
            _ => &[],
        };
        let mut known = own.iter().chain(&PUNCTUATORS).copied();
        known.find(|text| self.rest().starts_with(text.as_bytes()))
    }
}

/// The length of the number that `bytes` starts with. `0xE+1` is a sum, as DOS compilers read it.
fn number(bytes: &[u8]) -> usize {
    let mut is_decimal = true;
    for (index, pair) in bytes.array_windows().enumerate() {
        match *pair {
            [b'e' | b'E', b'+' | b'-'] if is_decimal => {}
            [last, next] if is_in_word(next) || next == b'.' => {
                is_decimal &= last.is_ascii_digit() || last == b'.';
            }
            _ => return index + 1,
        }
    }
    bytes.len()
}

/// Whether the text of a GNU `asm` comes next, which gcc 2 let run over several lines.
fn opens_gnu_assembly(before: &[Token]) -> bool {
    let words = before
        .iter()
        .rev()
        .take(3)
        .map(|it| it.text.trim_matches('_'));
    let mut words = words.filter(|&word| word != "volatile");
    words.next() == Some("(") && words.next() == Some("asm")
}

/// The length of the literal that `bytes` starts with, if it ends where it must.
fn quoted(bytes: &[u8], may_span_lines: bool) -> Option<usize> {
    let mut index = 1;
    loop {
        match &bytes[index..] {
            [b'\n', ..] if may_span_lines => index += 1,
            [] | [b'\n', ..] | [b'\\', b'\n', ..] => return None,
            [b'\\', _, ..] => index += 2,
            [byte, ..] if *byte == bytes[0] => return Some(index + 1),
            _ => index += 1,
        }
    }
}

/// Drops the comments that `;` starts in Microsoft's and Watcom's inline assembly.
pub fn drop_assembly_comments(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept = Vec::with_capacity(tokens.len());
    // How many braces are open in the assembly, while there is any.
    let mut open_braces = None;
    for line in tokens.chunk_by(|_, next| !next.starts_line) {
        if line[0].text == "#" {
            kept.extend(line);
            continue;
        }
        if open_braces == Some(0) && !matches!(line[0].text, "{" | ";") {
            open_braces = None;
        }
        for (index, token) in line.iter().enumerate() {
            open_braces = match (token.text, open_braces) {
                ("_asm" | "__asm", None) => Some(0),
                ("{", Some(count)) => Some(count + 1),
                ("}", Some(0 | 1)) => None,
                ("}", Some(count)) => Some(count - 1),
                // A block on one line, `{ cli; }`, is Borland's form and can mean nothing else.
                (";", Some(_)) if !is_in_block_of_one_line(line, index) => break,
                _ => open_braces,
            };
            kept.push(*token);
        }
        let awaits_block = (kept.last()).is_some_and(|last| matches!(last.text, "_asm" | "__asm"));
        if open_braces == Some(0) && !awaits_block {
            open_braces = None;
        }
    }
    kept
}

fn is_in_block_of_one_line(line: &[Token], index: usize) -> bool {
    let has = |tokens: &[Token], text| tokens.iter().any(|token| token.text == text);
    has(&line[..index], "{") && has(&line[index..], "}")
}
