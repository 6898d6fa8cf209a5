//! Blocks, labels and jumps, and destroying the objects that a jump leaves behind.

use std::collections::{BTreeMap, HashMap};

use super::{Checker, ScopeId};
use crate::diagnostic::{Position, Result};
use crate::tree::{Expr, LabelId, Statement, StatementKind};

/// Where `break` or `continue` goes, and how many objects are alive there.
#[derive(Clone, Copy)]
pub struct Exit {
    pub label: LabelId,
    alive: usize,
}

/// What to go back to at the end of a block.
pub struct OpenBlock {
    scope: ScopeId,
    declared: usize,
    alive: usize,
}

/// An object with a destructor: a number of its own, and what destroys it.
type Alive = (usize, Expr);

struct NamedLabel {
    id: LabelId,
    first_mention: Position,
    /// The objects that are alive at it, once it is placed.
    alive: Option<Vec<usize>>,
}

#[derive(Default)]
pub(super) struct Jumps {
    alive: Vec<Alive>,
    objects: usize,
    named: BTreeMap<&'static str, NamedLabel>,
    /// Each `goto` that may have objects to destroy has a label of its own until the end.
    leaving: HashMap<LabelId, (&'static str, Vec<Alive>)>,
}

impl Jumps {
    pub fn add_object(&mut self, destroy: Expr) {
        self.objects += 1;
        self.alive.push((self.objects, destroy));
    }

    pub fn has_live_objects(&self) -> bool {
        !self.alive.is_empty()
    }

    /// What destroys all but the first `kept` objects.
    pub fn cleanups(&self, kept: usize) -> Vec<Expr> {
        self.alive
            .iter()
            .skip(kept)
            .rev()
            .map(|(_, destroy)| destroy.clone())
            .collect()
    }
}

impl Checker {
    pub fn open_block(&mut self) -> OpenBlock {
        OpenBlock {
            scope: self.enter_scope(),
            declared: self.body.declared.len(),
            alive: self.body.jumps.alive.len(),
        }
    }

    pub fn close_block(&mut self, block: OpenBlock, mut statements: Vec<Statement>) -> Statement {
        statements.extend(self.destroy_since(block.alive));
        self.scope = block.scope;
        let locals = self.body.declared.split_off(block.declared);
        self.statement(StatementKind::Block(locals, statements))
    }

    /// How many objects are alive.
    pub fn objects_alive(&self) -> usize {
        self.body.jumps.alive.len()
    }

    /// Ends the lives of all but the first `kept` objects.
    pub fn destroy_since(&mut self, kept: usize) -> Vec<Statement> {
        let statements = self.evaluating(self.body.jumps.cleanups(kept));
        self.body.jumps.alive.truncate(kept);
        statements
    }

    pub fn new_label(&mut self, name: &str) -> LabelId {
        self.body.function.labels.push(name.into());
        LabelId(self.body.function.labels.len() - 1)
    }

    pub fn new_exit(&mut self) -> Exit {
        Exit {
            label: self.new_label(""),
            alive: self.objects_alive(),
        }
    }

    pub fn leave_by(&self, exit: Exit) -> Vec<Statement> {
        let mut statements = self.evaluating(self.body.jumps.cleanups(exit.alive));
        statements.push(self.statement(StatementKind::Goto(exit.label)));
        statements
    }

    fn named_label(&mut self, name: &'static str) -> &mut NamedLabel {
        let (labels, first_mention) = (&mut self.body.function.labels, self.at);
        self.body.jumps.named.entry(name).or_insert_with(|| {
            labels.push(name.into());
            NamedLabel {
                id: LabelId(labels.len() - 1),
                first_mention,
                alive: None,
            }
        })
    }

    /// Notes that a label is here. Assembly's need no statement, and may be local to their lines.
    pub(super) fn mark_label(&mut self, name: &'static str) -> (LabelId, bool) {
        let alive = self
            .body
            .jumps
            .alive
            .iter()
            .map(|object| object.0)
            .collect();
        let label = self.named_label(name);
        (label.id, label.alive.replace(alive).is_none())
    }

    pub fn label(&mut self, name: &'static str) -> Result<Statement> {
        match self.mark_label(name) {
            (id, true) => Ok(self.statement(StatementKind::Label(id))),
            _ => self.error(format!("this function already has a label `{name}`")),
        }
    }

    pub fn goto(&mut self, name: &'static str) -> Statement {
        let mut target = self.named_label(name).id;
        if self.body.jumps.has_live_objects() {
            target = self.new_label("");
            let jumps = &mut self.body.jumps;
            jumps.leaving.insert(target, (name, jumps.alive.clone()));
        }
        self.statement(StatementKind::Goto(target))
    }

    pub(super) fn resolve_jumps(&self, body: &mut [Statement]) -> Result<()> {
        let Jumps { named, leaving, .. } = &self.body.jumps;
        if let Some((name, label)) = named.iter().find(|(_, label)| label.alive.is_none()) {
            return Err(label
                .first_mention
                .error(format!("this function has no label `{name}`")));
        }
        let mut resolve = |statement: &mut Statement| {
            if let StatementKind::Goto(target) = statement.kind
                && let Some((name, objects)) = leaving.get(&target)
            {
                let label = &named[name];
                let is_left =
                    |object: &&Alive| !label.alive.iter().flatten().any(|&kept| kept == object.0);
                let mut steps = self.evaluating(
                    objects
                        .iter()
                        .rev()
                        .filter(is_left)
                        .map(|object| object.1.clone()),
                );
                steps.push(Statement {
                    kind: StatementKind::Goto(label.id),
                    position: statement.position,
                });
                statement.kind = StatementKind::Block(Vec::new(), steps);
            }
        };
        if !leaving.is_empty() {
            body.iter_mut()
                .for_each(|statement| statement.visit(&mut resolve));
        }
        Ok(())
    }
}
