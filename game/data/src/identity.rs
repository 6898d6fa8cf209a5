//! Which data set this is, wherever it is kept and however it has been edited.

use super::episode::{VERSION, check_version, from_toml};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use vga_modex::text;

/// The file in which a data set records its [`Identity`].
pub const IDENTITY_FILE: &str = "identity.toml";

/// The most characters in an id or a name.
const LONGEST: usize = 40;

/// What tells one data set from all others: up to 40 of `a` to `z`, `0` to `9` and `-`.
///
/// After a prefix it is a safe file name on every system.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct SetId(String);

impl SetId {
    /// The id that is this number in 16 hexadecimal digits.
    pub fn from_number(number: u64) -> Self {
        Self(format!("{number:016x}"))
    }

    /// As it is written in files.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for SetId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-';
        if (1..=LONGEST).contains(&text.len()) && text.chars().all(is_allowed) {
            return Ok(Self(text.to_ascii_lowercase()));
        }
        Err(format!(
            "an id is 1 to {LONGEST} of the letters a to z, digits and hyphens"
        ))
    }
}

impl TryFrom<String> for SetId {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for SetId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// A data set's id and the name to show for it. Saves and demos record both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// Decides whether two sets are the same.
    pub id: SetId,
    /// For people. It may change, and two sets may share it.
    pub name: String,
    /// The id that it shared with every copy of an unedited starter before it got its own. What
    /// was stored under that id belongs to this set too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formerly: Option<SetId>,
    /// Its sources had no id, and their first build found no set to take one from. So it may be
    /// the set without an id that was last played where it now is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inherits: bool,
}

impl Identity {
    /// `name` is made one line of at most 40 characters.
    pub fn new(id: SetId, name: &str) -> Self {
        let words = name.split(|c: char| c.is_whitespace() || c.is_control());
        let line = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        let name = String::from_iter(line.chars().take(LONGEST));
        Self {
            id,
            name: name.trim_end().to_owned(),
            formerly: None,
            inherits: false,
        }
    }

    /// Checks that a save or demo which records `recorded` belongs to this set.
    pub fn accepts(&self, recorded: &Self) -> Result<(), OtherSet> {
        if recorded.id == self.id || Some(&recorded.id) == self.formerly.as_ref() {
            return Ok(());
        }
        let label = |set: &Self| {
            if recorded.name == self.name {
                format!("{set} (id {})", set.id)
            } else {
                set.to_string()
            }
        };
        Err(OtherSet {
            recorded: label(recorded),
            loaded: label(self),
        })
    }

    /// Reads the contents of an [`IDENTITY_FILE`].
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        let text = text::decode(bytes);
        check_version(from_toml::<Header>(&text)?.version.into())?;
        let identity: Self = from_toml(&text)?;
        Ok(identity.named(&identity.name))
    }

    /// The same set under another name, which is tidied as by [`new`](Self::new).
    #[must_use]
    pub fn named(&self, name: &str) -> Self {
        Self {
            name: Self::new(self.id.clone(), name).name,
            ..self.clone()
        }
    }

    /// The contents of an [`IDENTITY_FILE`].
    pub fn to_toml(&self) -> String {
        let keys = toml::to_string(self).expect("TOML holds text");
        format!("version = {VERSION}\n{keys}")
    }
}

/// The name, in quotation marks.
impl fmt::Display for Identity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\"{}\"", self.name.replace(char::is_control, " "))
    }
}

/// A save or demo was made with another data set than the one that is loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it belongs to the data set {recorded}, not to {loaded}")]
pub struct OtherSet {
    recorded: String,
    loaded: String,
}
