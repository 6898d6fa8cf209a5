//! Types as a programmer would write them, for messages and for the link names of C++.

use std::fmt;

use super::{Float, Kind, Rank, Reach, Signature, Type};

impl Type {
    /// The declaration of `inner`, which is a name or part of a declarator, with this type.
    pub fn declare(&self, inner: &str) -> String {
        let constant = if self.is_const { "const " } else { "" };
        let indirect = |to: &Type, sign: String| {
            let inner = format!("{sign}{constant}{inner}");
            match to.kind {
                Kind::Array(..) | Kind::Function(_) => to.declare(&format!("({inner})")),
                _ => to.declare(&inner),
            }
        };
        let name = match &self.kind {
            Kind::Pointer(to, reach) => return indirect(to, format!("{}*", keyword(*reach))),
            Kind::Reference(to, _) => return indirect(to, "&".into()),
            Kind::MemberPointer(class, to, _) => return indirect(to, format!("{}::*", class.name)),
            Kind::Array(element, length) => {
                let length = length.map(|length| length.to_string()).unwrap_or_default();
                return element.declare(&format!("{inner}[{length}]"));
            }
            Kind::Function(signature) => {
                return signature.result.declare(&format!("{inner}{signature}"));
            }
            Kind::Void => "void",
            Kind::Int(int) => match (int.rank, int.signed) {
                (Rank::Bool, _) => "bool",
                (Rank::Char, true) => "char",
                (Rank::Char, false) => "unsigned char",
                (Rank::Short, true) => "short",
                (Rank::Short, false) => "unsigned short",
                (Rank::Int, true) => "int",
                (Rank::Int, false) => "unsigned",
                (Rank::Long, true) => "long",
                (Rank::Long, false) => "unsigned long",
                (Rank::LongLong, true) => "long long",
                (Rank::LongLong, false) => "unsigned long long",
            },
            Kind::Float(Float::Single) => "float",
            Kind::Float(Float::Double) => "double",
            Kind::Float(Float::Extended(_)) => "long double",
            Kind::Enum(enumeration) if enumeration.name.is_empty() => "enum",
            Kind::Enum(enumeration) => &enumeration.name,
            Kind::Record(record) if record.name.is_empty() => "struct",
            Kind::Record(record) => &record.name,
        };
        format!("{constant}{name} {inner}").trim_end().to_owned()
    }
}

fn keyword(reach: Reach) -> &'static str {
    match reach {
        Reach::Near => "near ",
        Reach::Far | Reach::Flat => "",
        Reach::Huge => "huge ",
        Reach::Segment => "_seg ",
        Reach::Through(_) | Reach::Based(_) => "based ",
    }
}

/// The parameter list, in its brackets.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut parameters: Vec<_> = self.parameters.iter().map(Type::to_string).collect();
        parameters.extend(self.is_variadic.then(|| "...".into()));
        write!(
            f,
            "({}){}",
            parameters.join(", "),
            if self.is_const { " const" } else { "" }
        )
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.declare(""))
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{self}`")
    }
}
