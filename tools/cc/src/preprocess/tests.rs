use super::*;
use crate::dialect::{Compiler, Model};
use crate::token::decode;

/// The first is the source. A name in angle brackets is a library header.
struct Texts<'a>(&'a [(&'static str, &'a str)]);

impl Texts<'_> {
    fn named(&self, wanted: &str) -> Option<File> {
        let mut files = self.0.iter();
        let &(name, text) = files.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        let text = decode(text.as_bytes());
        Some(File { name, text })
    }

    fn preprocess(&self, dialect: Dialect) -> Result<Vec<Token>> {
        let source = self.named(self.0[0].0).unwrap();
        let done = preprocess(&source, Language::C, dialect, &Definitions::default(), self)?;
        Ok(done.tokens.tokens)
    }

    fn words(&self, dialect: Dialect) -> String {
        match self.preprocess(dialect) {
            Ok(tokens) => {
                let texts = Vec::from_iter(tokens.iter().map(|token| token.text));
                texts.join(" ").trim_end().to_owned()
            }
            Err(error) => error.to_string(),
        }
    }
}

impl Files for Texts<'_> {
    fn include(&self, name: &str, _: &str) -> std::io::Result<Option<File>> {
        Ok(self.named(name))
    }

    fn library_header(&self, name: &str) -> Option<File> {
        self.named(&format!("<{name}>"))
    }
}

fn words(source: &str) -> String {
    Texts(&[("A.C", source)]).words(Dialect::default())
}

#[test]
fn macros_expand_as_the_standard_says() {
    for (source, expected) in [
        ("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"),
        ("#define x x+y\n#define y x\nx y", "x + x x + y"),
        (
            "#define f(a) [a]\nf f\n(f(1)) f((1,2))",
            "f [ [ 1 ] ] [ ( 1 , 2 ) ]",
        ),
        ("#define s(a) #a\ns( a  +\"\\n\" )", r#""a +\"\\n\"""#),
        (
            "#define j(a,b,c) a##b##c\nj(1,,3) j(,,) j(,x,y) j(<,<,=)",
            "13 xy <<=",
        ),
        (
            "#define p(f,r...) q(f,##r)\np(1) p(1,2,3)",
            "q ( 1 ) q ( 1 , 2 , 3 )",
        ),
        (
            "#define f(a) a\nf(\n#if 0\n1\n#else\n2\n#endif\n) __LINE__",
            "2 8",
        ),
        ("#line 40 \"B.Y\"\n__LINE__ __FILE__", "40 \"B.Y\""),
    ] {
        assert_eq!(words(source), expected, "{source}");
    }
}

#[test]
fn dos_habits_pass() {
    for (source, expected) in [
        ("#define A 1 \\ \r\n+ 2\r\nA\x1ajunk", "1 + 2"),
        ("0xE+1 1e+1 0A000h", "0xE + 1 1e+1 0A000h"),
        ("/* a /* b */ c */ d", "d"),
        ("/* a /* b */ c", "c"),
        ("#if0\nno\n#elif1\nyes\n#endif", "yes"),
        ("#if 0\nit's\n#bogus\n#else junk\nyes\n#endif junk", "yes"),
        (
            "#if sizeof(int) == 2 && sizeof(char *) == 4\nyes\n#endif",
            "yes",
        ),
        (
            "#if -1 > 0u && 'a' == 97 && (1 || 1/0) && !defined X\nyes\n#endif",
            "yes",
        ),
        (
            "#if __TURBOC__ > 0x200 && defined(__LARGE__)\nyes\n#endif",
            "yes",
        ),
    ] {
        assert_eq!(words(source), expected, "{source}");
    }
}

#[test]
fn semicolons_start_comments_only_in_microsofts_assembly() {
    let source = Texts(&[("A.C", "_asm\n{ cli ; it's (\n sti }\na; _asm nop ; b\nc; d")]);
    let microsoft = Dialect::new(Compiler::Microsoft, Model::Large);
    assert_eq!(
        source.words(microsoft),
        "_asm { cli sti } a ; _asm nop c ; d"
    );
    assert!(source.words(Dialect::default()).contains("nop ; b"));
}

#[test]
fn includes_choose_between_the_program_and_the_library() {
    let source = "#include <C:\\TC\\INCLUDE\\DOS.H>\n#include \"dos.h\"\n#include \"FASTGRAF.H\"
        #define NAME \"c:\\game\\own.h\"\n#include NAME\n#include <own.h>\n#include <sys\\stat.h>";
    let files = Texts(&[
        ("A.C", source),
        ("DOS.H", "mine"),
        ("FASTGRAF.H", "copy"),
        ("OWN.H", "#pragma once\nown"),
        ("<dos.h>", "dos"),
        ("<fastgraf.h>", "fg"),
        ("<sys/stat.h>", "stat"),
    ]);
    assert_eq!(files.words(Dialect::default()), "dos mine fg own stat");
}

#[test]
fn tokens_carry_the_packing() {
    let source = "a\n#pragma pack(push,4)\nb\n#pragma option -a\nc\n#pragma pack(pop)\n";
    let tokens = Texts(&[("A.C", source)]).preprocess(Dialect::default());
    let packings = Vec::from_iter(tokens.unwrap().iter().map(|token| token.packing));
    assert_eq!(packings, [1, 4, 2, 1]);
}

#[test]
fn mistakes_and_endless_input_are_errors_at_their_lines() {
    for (source, expected) in [
        ("\n#if 1", "A.C:2: error: this #if has no #endif"),
        ("\n/*", "A.C:2: error: this comment never ends"),
        ("#error no  good", "A.C:1: error: #error no good"),
        ("#if 1/0\n#endif", "A.C:1: error: this condition divides"),
        ("#include \"B.H\"", "A.C:1: error: cannot find B.H"),
        ("#include \"A.C\"", "A.C:1: error: #include is nested too"),
        ("#define f(a)\nf(", "A.C:2: error: the arguments of"),
    ] {
        assert!(words(source).starts_with(expected), "{}", words(source));
    }
    let doubling = format!("#define f(a) a a\n{}x{}", "f(".repeat(40), ")".repeat(40));
    assert!(words(&doubling).contains("is over 8000000 tokens"));
}

#[test]
fn a_file_saved_as_utf_16_reads_as_one_in_utf_8() {
    let text = "\u{feff}char *s = \"é\";\r\n";
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = Vec::from_iter(text.encode_utf16().flat_map(bytes_of));
        assert_eq!(decode(&wide), decode(text.as_bytes()));
    }
}
