//! Saved gear, with rules that may have been edited since.

use super::schema;
use crate::data::episode::ItemKind;
use crate::world::Content;
use crate::world::content::spelling_in;
use crate::world::episode::model::inventory::{Inventory, Stack};
use crate::world::episode::player::tommy::Gear;

/// Divides gear into what the rules have, and the rest.
pub fn sort_out(saved: &schema::Gear, content: &Content) -> (Gear, schema::Gear) {
    let (items, unknown_items) = sort_stacks(&saved.items, |_| true, content);
    let (weapons, unknown_weapons) =
        sort_stacks(&saved.weapons, |item| item.weapon.is_some(), content);
    let unknown = schema::Gear {
        items: unknown_items,
        weapons: unknown_weapons,
    };
    (Gear { items, weapons }, unknown)
}

/// Divides stacks into those whose items the rules have and that `suits`, and the rest.
fn sort_stacks(
    saved: &[schema::Stack],
    suits: impl Fn(&ItemKind) -> bool,
    content: &Content,
) -> (Inventory, Vec<schema::Stack>) {
    let items = &content.rules().items;
    let (mut known, mut unknown) = (Inventory::default(), Vec::new());
    for stack in saved {
        match spelling_in(items, &stack.name).filter(|name| suits(&items[*name])) {
            Some(name) => known.0.push(Stack {
                name: name.clone(),
                count: stack.count,
            }),
            None => unknown.push(stack.clone()),
        }
    }
    (known, unknown)
}
