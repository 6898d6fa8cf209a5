//! The tokens of preprocessed C or C++, and where each came from.

use std::ops::Range;

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(source = [u8], skip br"[ \t\r\n\f]+")]
pub enum Kind {
    #[regex(br"[A-Za-z_$][A-Za-z0-9_$]*")]
    Name,
    #[regex(br"[0-9][A-Za-z0-9_.]*")]
    Number,
    /// The preprocessor leaves only line markers and pragmas.
    #[regex(br"#[^\n]*")]
    Directive,
    /// Literals and punctuation. Whatever else there is comes a byte at a time.
    #[regex(br#""([^"\\\n]|\\[^\n])*""#)]
    #[regex(br"'([^'\\\n]|\\[^\n])*'")]
    #[regex(br"\.\.\.|::|->|\+\+|--|<<=|>>=|[-+=!<>]=")]
    Other,
}

pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    /// Whether it is in one of our headers or the host's.
    pub in_library: bool,
    /// For an opening bracket, the index of its partner; otherwise its own.
    end: usize,
    /// The latest line marker before it.
    marker: Range<usize>,
}

pub struct Tokens {
    pub text: Vec<u8>,
    pub list: Vec<Token>,
    pub pragmas: Vec<Token>,
}

// A line marker's flags.
const ENTERS: u8 = b'1';
const LEAVES: u8 = b'2';
const IS_SYSTEM: u8 = b'3';

/// A line marker, such as `# 12 "GAME.C" 1 3`: the next line's number, its file, and flags.
fn parse_marker(directive: &[u8]) -> Option<(usize, &[u8], &[u8])> {
    let open = directive.iter().position(|&byte| byte == b'"')?;
    let close = directive.iter().rposition(|&byte| byte == b'"')?;
    let line = str::from_utf8(&directive[1..open])
        .ok()?
        .trim()
        .parse()
        .ok()?;
    Some((
        line,
        directive.get(open + 1..close)?,
        &directive[close + 1..],
    ))
}

impl Tokens {
    pub fn new(text: Vec<u8>) -> Self {
        let (mut list, mut pragmas) = (Vec::new(), Vec::new());
        let (mut open_files, mut marker) = (Vec::new(), 0..0);
        for (kind, span) in Kind::lexer(&text).spanned() {
            let kind = kind.unwrap_or(Kind::Other);
            let in_library = open_files.last() == Some(&true);
            let token = Token {
                kind,
                span: span.clone(),
                in_library,
                end: list.len(),
                marker: marker.clone(),
            };
            if kind != Kind::Directive {
                list.push(token);
            } else if let Some((_, _, flags)) = parse_marker(&text[span.clone()]) {
                marker = span;
                if flags.contains(&ENTERS) {
                    open_files.push(flags.contains(&IS_SYSTEM));
                } else if flags.contains(&LEAVES) {
                    open_files.pop();
                }
            } else {
                pragmas.push(token);
            }
        }
        let mut tokens = Self {
            text,
            list,
            pragmas,
        };
        tokens.pair_brackets();
        tokens
    }

    fn pair_brackets(&mut self) {
        let mut open = Vec::new();
        for index in 0..self.list.len() {
            if matches!(self.at(index), "(" | "[" | "{") {
                open.push(index);
            } else if matches!(self.at(index), ")" | "]" | "}")
                && let Some(opener) = open.pop()
            {
                self.list[opener].end = index;
            }
        }
    }

    /// A token's text; empty past either end, and if it is not UTF-8.
    pub fn at(&self, index: usize) -> &str {
        str::from_utf8(self.bytes(index)).unwrap_or_default()
    }

    /// A token's text, which in a literal may be code page 437.
    pub fn bytes(&self, index: usize) -> &[u8] {
        self.list
            .get(index)
            .map_or(&[], |token| &self.text[token.span.clone()])
    }

    pub fn spelling(&self, token: &Token) -> &str {
        str::from_utf8(&self.text[token.span.clone()]).unwrap_or_default()
    }

    /// The text of the token that is `back` places before another.
    pub fn before(&self, index: usize, back: usize) -> &str {
        self.at(index.wrapping_sub(back))
    }

    pub fn is_name(&self, index: usize) -> bool {
        self.list
            .get(index)
            .is_some_and(|token| token.kind == Kind::Name)
    }

    /// The bracket that closes the one at `index`; for any other token, itself.
    pub fn end(&self, index: usize) -> usize {
        self.list.get(index).map_or(index, |token| token.end)
    }

    /// The bracket that the one at `index` closes.
    pub fn opener(&self, index: usize) -> Option<usize> {
        (0..index).rev().find(|&open| self.end(open) == index)
    }

    /// Whether the token comes straight after a cast such as `(char *)`.
    pub fn follows_pointer_cast(&self, index: usize) -> bool {
        self.before(index, 1) == ")" && self.before(index, 2) == "*"
    }

    /// The tokens between the bracket at `open` and its partner, [at one level](Self::same_level).
    pub fn inside(&self, open: usize) -> impl Iterator<Item = usize> {
        self.same_level(open + 1)
            .take_while(move |&index| index < self.end(open))
    }

    /// The tokens from `start` on, without what is inside brackets or their closers.
    pub fn same_level(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), |&index| Some(self.end(index) + 1))
            .take_while(|&index| index < self.list.len())
    }

    /// The first token at the level of `start` that is one of `wanted`.
    pub fn find(&self, start: usize, wanted: &[&str]) -> Option<usize> {
        self.same_level(start)
            .find(|&index| wanted.contains(&self.at(index)))
    }

    /// The indices of the tokens that are not in a library header.
    pub fn program(&self) -> impl Iterator<Item = usize> {
        (0..self.list.len()).filter(|&index| !self.list[index].in_library)
    }

    /// The other words of a type such as `unsigned long int`.
    pub fn rest_of_type(&self, word: usize) -> Vec<&str> {
        const WORDS: [&str; 9] = [
            "char", "short", "int", "long", "double", "signed", "unsigned", "const", "volatile",
        ];
        let is_type_word = |word: &&str| WORDS.contains(word);
        let before = (1..).map(|back| self.before(word, back));
        let after = (word + 1..).map(|index| self.at(index));
        before
            .take_while(is_type_word)
            .chain(after.take_while(is_type_word))
            .collect()
    }

    /// The file that a token is in, and its line.
    pub fn place(&self, token: &Token) -> (String, usize) {
        let (first_line, file, _) =
            parse_marker(&self.text[token.marker.clone()]).unwrap_or_default();
        let newlines = self.text[token.marker.end..token.span.start]
            .iter()
            .filter(|&&byte| byte == b'\n');
        (
            String::from_utf8_lossy(file).into_owned(),
            first_line
                .saturating_add(newlines.count())
                .saturating_sub(1),
        )
    }
}
