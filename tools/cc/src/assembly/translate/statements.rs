//! The `asm` statements of a C function as statements of its native one.

use std::collections::BTreeMap;

use super::control::{Body, destinations, label};
use super::flow::{Flow, Step};
use crate::assembly::assemble::Blocks;
use crate::assembly::image::Image;
use crate::diagnostic::Result;

fn end_label(block: usize) -> String {
    format!("asm_end_{block}")
}

/// The declarations for the top of the function, and a statement for each block.
pub fn statements(
    image: &Image,
    blocks: &Blocks,
    c_label: &dyn Fn(&str) -> String,
) -> Result<(String, Vec<String>)> {
    let base = image.chunks[0].address.linear();
    let starts = blocks.ranges.iter().map(|range| base + range.start);
    let own_labels = blocks.own_labels.iter().map(|(offset, _)| base + offset);
    let flow = Flow::explore(
        image,
        starts
            .chain(own_labels.clone())
            .chain(image.mentioned_code()),
    )?;
    let steps: Vec<&Step> = flow.steps.values().collect();
    let c_labels: BTreeMap<u32, String> = blocks
        .c_labels
        .iter()
        .map(|(offset, name)| (base + offset, c_label(name)))
        .collect();

    let inner_label = |address: u32| {
        flow.steps
            .contains_key(&address)
            .then(|| label(address))
            .or_else(|| c_labels.get(&address).cloned())
    };
    // Going forward to where a statement ends must still run the C that follows it.
    let label_from = |step: &Step, address: u32| {
        let ended = blocks
            .ranges
            .iter()
            .position(|range| base + range.end == address)
            .filter(|_| address > step.start());
        ended.map(end_label).or_else(|| inner_label(address))
    };
    let computed = flow
        .computed_targets(image)
        .into_iter()
        .chain(c_labels.keys().copied());
    let mut cases: BTreeMap<u32, String> = computed
        .filter_map(|address| Some((address, inner_label(address)?)))
        .collect();
    cases.extend(
        steps
            .iter()
            .filter(|step| step.is_call())
            .filter_map(|step| Some((step.end(), label_from(step, step.end())?))),
    );
    let mut labelled = destinations(&steps);
    labelled.extend(cases.keys().copied().chain(own_labels));
    let body = Body {
        image,
        steps,
        labelled,
        label: &label_from,
        functions: &BTreeMap::new(),
    };

    let named = |address: u32| {
        let names = blocks
            .own_labels
            .iter()
            .filter(|(offset, _)| base + offset == address);
        names
            .map(|(_, name)| format!("{}: ", c_label(name)))
            .collect()
    };
    let check = body.check();
    let statement = |(index, range): (usize, &std::ops::Range<u32>)| {
        let steps: Vec<&Step> = flow
            .steps
            .range(base + range.start..base + range.end)
            .map(|(_, step)| step)
            .collect();
        let end = end_label(index);
        format!(
            "{{\n{}{end}:; {check}}}\n",
            body.lines(&steps, Some(&end), &named)
        )
    };
    let statements: Vec<String> = blocks.ranges.iter().enumerate().map(statement).collect();
    let needs_frame = statements
        .iter()
        .any(|statement| statement.contains("asm_frame"));
    let declarations = if needs_frame {
        format!(
            "{} if (0) {{ {} }}\n",
            body.variables("0"),
            body.dispatch(&cases, "1")
        )
    } else {
        String::new()
    };
    Ok((declarations, statements))
}
