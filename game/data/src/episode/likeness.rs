//! `like`, by which a kind of character takes the keys that it leaves out from another.

use super::document::Document;
use crate::Names;
use toml::de::DeValue;

const LIKE: &str = "like";
/// How many kinds can stand behind one.
const LONGEST_LINE: usize = 8;

/// Gives each table of `section` the keys that it lacks and the one that it is `like` has.
pub(super) fn inherit(document: &mut Document, section: &str) -> Result<(), String> {
    let Some(DeValue::Table(kinds)) = document.root.get_mut(section).map(|it| it.get_mut()) else {
        return Ok(());
    };
    let written = kinds.clone();
    let names = Names::from_iter(written.keys().map(|name| name.get_ref()));
    for (_, kind) in kinds.iter_mut() {
        let DeValue::Table(kind) = kind.get_mut() else {
            continue;
        };
        let mut ancestors = 0;
        while let Some(like) = kind.remove(LIKE) {
            let refuse = |cause: String| document.lines.locate(like.span(), cause);
            let name = (like.get_ref().as_str())
                .ok_or_else(|| refuse("`like` needs a name in quotes".into()))?;
            let parent = names.find(name).ok_or_else(|| {
                let suggestion = names.suggestion(name);
                refuse(format!(
                    "there is no {name:?} among the {section}{suggestion}"
                ))
            })?;
            ancestors += 1;
            if ancestors > LONGEST_LINE {
                return Err(refuse(format!(
                    "`like` goes round in a circle, or through more than {LONGEST_LINE} {section}"
                )));
            }
            for (key, value) in written[parent].get_ref().as_table().into_iter().flatten() {
                kind.entry(key.clone()).or_insert_with(|| value.clone());
            }
        }
    }
    Ok(())
}
