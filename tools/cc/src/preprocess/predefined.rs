//! The macros by which a program knows its compiler.

use crate::dialect::{Compiler, Dialect, Language, Model};

/// Each as `-D` takes it.
pub fn macros(dialect: Dialect, language: Language) -> Vec<String> {
    let (compiler, model) = (dialect.compiler, dialect.model);
    let is_flat = dialect.is_flat();
    // Borland's and Microsoft's DOS compilers had no flat model, and large is the nearest.
    let segmented = if is_flat { Model::Large } else { model };
    let name = segmented.name().to_ascii_uppercase();
    let letter = &name[..1];
    let own = match compiler {
        Compiler::Borland => {
            format!("__TURBOC__=0x410 __BORLANDC__=0x410 __MSDOS__ __CDECL__ __{name}__")
        }
        Compiler::Microsoft => {
            format!("_MSC_VER=700 _MSDOS M_I86 _M_I86 M_I86{letter}M _M_I86{letter}M")
        }
        Compiler::Watcom => {
            let processor = match is_flat {
                true => "__386__ M_I386 _M_I386 _M_IX86=300".into(),
                false => format!("__I86__ M_I86 _M_I86 M_I86{letter}M __{name}__"),
            };
            format!("__WATCOMC__=1000 __DOS__ _DOS __X86__ {processor}")
        }
        Compiler::Djgpp => "__DJGPP__=2 __DJGPP_MINOR__=1 DJGPP=2 __GNUC__=2 __GNUC_MINOR__=7 \
            __GO32__ GO32 __MSDOS__ __i386__ __STDC__"
            .into(),
    };
    let is_cpp = language == Language::Cpp;
    let groups = [
        (true, "__MODEX__ MSDOS"),
        (true, own.as_str()),
        (is_flat, "__FLAT__"),
        (model.has_far_data(), "__FAR_DATA__"),
        (model.has_far_code(), "__FAR_CODE__"),
        (!dialect.has_signed_char, "_CHAR_UNSIGNED __CHAR_UNSIGNED__"),
        (is_cpp, "__cplusplus"),
        (
            is_cpp && compiler == Compiler::Borland,
            "__BCPLUSPLUS__=0x310 __TCPLUSPLUS__=0x310",
        ),
    ];
    let groups = groups.into_iter().filter(|&(applies, _)| applies);
    let names = groups.flat_map(|(_, names)| names.split_whitespace());
    names.map(str::to_owned).collect()
}
