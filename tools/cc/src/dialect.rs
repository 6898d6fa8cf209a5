//! Which compiler a program was written for, and what follows from that.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compiler {
    #[default]
    Borland,
    Microsoft,
    Watcom,
    Djgpp,
}

impl Compiler {
    pub const NAMES: [(&str, Self); 4] = [
        ("borland", Self::Borland),
        ("microsoft", Self::Microsoft),
        ("watcom", Self::Watcom),
        ("djgpp", Self::Djgpp),
    ];

    /// The model that a program gets when nothing names one.
    pub(crate) fn usual_model(self) -> Model {
        match self {
            Self::Borland | Self::Microsoft => Model::Large,
            Self::Watcom | Self::Djgpp => Model::Flat,
        }
    }
}

/// A memory model. All but `Flat` are 16-bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Model {
    Tiny,
    Small,
    Medium,
    Compact,
    #[default]
    Large,
    Huge,
    /// 32-bit `int` and linear pointers, with the first megabyte at 0.
    Flat,
}

impl Model {
    pub const NAMES: [(&str, Self); 7] = [
        ("tiny", Self::Tiny),
        ("small", Self::Small),
        ("medium", Self::Medium),
        ("compact", Self::Compact),
        ("large", Self::Large),
        ("huge", Self::Huge),
        ("flat", Self::Flat),
    ];

    /// The model with this name, in any case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let mut names = Self::NAMES.into_iter();
        Some(names.find(|(known, _)| known.eq_ignore_ascii_case(name))?.1)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Whether a function is far unless it says otherwise.
    pub(crate) fn has_far_code(self) -> bool {
        matches!(self, Self::Medium | Self::Large | Self::Huge)
    }

    /// Whether a pointer to data is far unless it says otherwise.
    pub(crate) fn has_far_data(self) -> bool {
        matches!(self, Self::Compact | Self::Large | Self::Huge)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub compiler: Compiler,
    pub model: Model,
    /// Whether plain `char` is signed.
    pub has_signed_char: bool,
    /// The most that a member of a structure is aligned to, in bytes, until a pragma changes it.
    pub packing: u8,
    /// Whether an enumeration takes one byte if its values fit, as with Borland's `-b-`.
    pub has_byte_enums: bool,
}

impl Dialect {
    /// The compiler with its default options.
    pub(crate) fn new(compiler: Compiler, model: Model) -> Self {
        Self {
            compiler,
            model,
            has_signed_char: compiler != Compiler::Watcom,
            has_byte_enums: false,
            packing: match compiler {
                // Watcom's was 1 until version 11.
                Compiler::Borland | Compiler::Watcom => 1,
                Compiler::Microsoft => 2,
                Compiler::Djgpp => 4,
            },
        }
    }

    pub(crate) fn is_flat(self) -> bool {
        self.model == Model::Flat
    }

    /// The bytes in an `int`, a near pointer and a slot of the stack.
    pub(crate) fn word_size(self) -> u32 {
        if self.is_flat() { 4 } else { 2 }
    }
}

/// As the command line would say it.
impl std::fmt::Display for Dialect {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let compiler = Compiler::NAMES[self.compiler as usize].0;
        write!(f, "--compiler {compiler} --model {}", self.model.name())
    }
}

impl Default for Dialect {
    fn default() -> Self {
        Self::new(Compiler::default(), Model::default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Assembly,
}

impl Language {
    /// The language of files with this extension, in any case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            "asm" => Some(Self::Assembly),
            _ => None,
        }
    }
}
