//! The code of a program's assembly files as native functions.
//!
//! Code that jumps or falls into other code shares a function with it, whatever the PROCs say.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::control::{Body, destinations, label};
use super::flow::{Flow, Step};
use super::line_directive;
use crate::assembly::image::{Address, Image};
use crate::diagnostic::Result;

#[derive(Default)]
pub struct Translation {
    /// What each piece holds at the start.
    pub images: Vec<Vec<u8>>,
    pub declarations: String,
    pub definitions: String,
    /// The code that may be called through a pointer.
    pub entries: Vec<(Address, String)>,
}

/// Sets of addresses that are merged as links between them are found.
#[derive(Default)]
struct Regions(BTreeMap<u32, u32>);

impl Regions {
    fn leader(&mut self, address: u32) -> u32 {
        let mut leader = address;
        while let Some(&above) = self.0.get(&leader) {
            leader = above;
        }
        if leader != address {
            self.0.insert(address, leader);
        }
        leader
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.leader(a), self.leader(b));
        if a != b {
            self.0.insert(a.max(b), a.min(b));
        }
    }
}

fn regions<'a>(flow: &'a Flow, image: &Image) -> Vec<Vec<&'a Step>> {
    let mut regions = Regions::default();
    for (&address, step) in &flow.steps {
        let leads = step
            .next()
            .into_iter()
            .chain(step.target.filter(|_| !step.is_call()));
        leads
            .filter(|lead| flow.steps.contains_key(lead))
            .for_each(|lead| regions.join(address, lead));
    }
    for (&first, landings) in &flow.landings {
        landings
            .iter()
            .for_each(|&landing| regions.join(first, landing));
    }
    let file = |address| flow.steps.get(&address).map(|step| step.at.file);
    let mentioned: BTreeSet<u32> = image.mentioned_code().collect();
    for &(jump, first) in &flow.computed_jumps {
        let in_tables = mentioned
            .iter()
            .copied()
            .filter(|&target| file(target) == file(jump));
        in_tables
            .chain([first])
            .for_each(|target| regions.join(jump, target));
    }
    let mut by_leader = BTreeMap::<u32, Vec<&Step>>::new();
    for (&address, step) in &flow.steps {
        by_leader
            .entry(regions.leader(address))
            .or_default()
            .push(step);
    }
    by_leader.into_values().collect()
}

/// `names` are for the code that has one, and `used` is what C refers to.
pub fn functions(
    image: &Image,
    names: BTreeMap<u32, String>,
    used: BTreeSet<(u32, String)>,
) -> Result<Translation> {
    let pointed: BTreeSet<u32> = used
        .iter()
        .map(|(address, _)| *address)
        .chain(image.mentioned_code())
        .collect();
    let flow = Flow::explore(image, pointed.iter().copied())?;
    let called = flow
        .steps
        .values()
        .filter(|step| step.is_call())
        .filter_map(|step| step.target);
    let name = |address: u32| {
        (
            address,
            names
                .get(&address)
                .cloned()
                .unwrap_or_else(|| format!("code_{address:x}_asm")),
        )
    };
    let functions: BTreeMap<u32, String> = called
        .chain(pointed.iter().copied())
        .filter(|address| flow.steps.contains_key(address))
        .map(name)
        .collect();

    let mut out = Translation::default();
    let cases: String = functions
        .keys()
        .filter(|address| pointed.contains(address))
        .chain(
            image
                .natives
                .keys()
                .filter(|address| !functions.contains_key(address)),
        )
        .map(|address| format!("case {address:#x}: "))
        .collect();
    let _ = writeln!(
        out.definitions,
        "static int dos_asm_is_entry(dos_u32 address) {{ switch (address) {{ {cases}return 1; }} return 0; }}"
    );
    for (address, name) in &functions {
        let _ = writeln!(out.declarations, "static void {name}(void);");
        out.entries.extend(
            pointed
                .contains(address)
                .then(|| (flow.steps[address].address, name.clone())),
        );
    }
    // A name for the very end of a segment has no code, or shares an address with another's.
    for (address, name) in used
        .iter()
        .filter(|(address, name)| functions.get(address) != Some(name))
    {
        let _ = writeln!(
            out.declarations,
            "static void {name}(void) {{ dos_call({address:#x}); }}"
        );
    }
    let computed = flow.computed_targets(image);
    for steps in regions(&flow, image) {
        out.definitions += &function(image, steps, &functions, &computed);
    }
    Ok(out)
}

fn function(
    image: &Image,
    steps: Vec<&Step>,
    functions: &BTreeMap<u32, String>,
    computed: &BTreeSet<u32>,
) -> String {
    let own: BTreeSet<u32> = steps.iter().map(|step| step.start()).collect();
    let entries: Vec<(&Step, &String)> = steps
        .iter()
        .filter_map(|&step| Some((step, functions.get(&step.start())?)))
        .collect();
    let Some(&(first, name)) = entries.first() else {
        return String::new();
    };
    let return_sites = steps
        .iter()
        .filter(|step| step.is_call())
        .map(|step| step.end());
    let cases = own
        .intersection(computed)
        .copied()
        .chain(return_sites.filter(|site| own.contains(site)));
    let cases: BTreeMap<u32, String> = cases.map(|address| (address, label(address))).collect();
    let mut labelled = destinations(&steps);
    labelled.extend(
        cases
            .keys()
            .copied()
            .chain(entries.iter().map(|(step, _)| step.start())),
    );
    let own_label = |_: &Step, address| own.contains(&address).then(|| label(address));
    let body = Body {
        image,
        steps,
        labelled,
        label: &own_label,
        functions,
    };

    let mut out = line_directive(first.at);
    if let [_] = entries[..] {
        let start = first.start();
        let _ = writeln!(
            out,
            "static void {name}(void) {{ {} {} goto {};",
            body.variables(&format!("{start:#x}")),
            body.check(),
            label(start)
        );
    } else {
        let starts: String = entries
            .iter()
            .map(|(step, _)| format!(" case {:#x}: goto {};", step.start(), label(step.start())))
            .collect();
        let _ = writeln!(
            out,
            "static void {name}_shared(dos_u32 entry) {{ {} {} switch (entry) {{{starts} }}",
            body.variables("entry"),
            body.check()
        );
    }
    out += &body.lines(&body.steps, None, &|_| String::new());
    out += &line_directive(body.steps.last().map_or(first.at, |step| step.at));
    let _ = writeln!(
        out,
        "{} }}",
        body.dispatch(&cases, "dos_asm_is_entry(asm_frame.target)")
    );
    for (step, entry) in entries.iter().filter(|_| entries.len() > 1) {
        let _ = writeln!(
            out,
            "{}static void {entry}(void) {{ {name}_shared({:#x}); }}",
            line_directive(step.at),
            step.start()
        );
    }
    out
}
