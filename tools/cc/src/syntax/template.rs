//! Templates of classes and functions. Each is kept as tokens, and read again for each instance.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Parser;
use super::declarator::Form;
use crate::diagnostic::Result;
use crate::semantics::{Entity, FunctionId, ScopeId, Value};
use crate::token::Kind as TokenKind;
use crate::tree::SymbolId;
use crate::types::{Kind, Record, RecordKind, Signature, Type};

/// These stop a template that makes ever more instances of itself.
const MOST_INSTANCES: usize = 2000;
const LONGEST_NAME: usize = 1000;

/// A template's parameters with what each stands for.
type Bindings = Vec<(&'static str, Entity)>;

/// A declaration that has parameters.
#[derive(Clone)]
struct Pattern {
    /// Each has a type if it stands for a constant.
    parameters: Vec<(&'static str, Option<Type>)>,
    /// The index of its first token after them.
    start: usize,
}

impl Pattern {
    fn bind(&self, arguments: &[Entity]) -> Bindings {
        self.parameters
            .iter()
            .map(|parameter| parameter.0)
            .zip(arguments.iter().cloned())
            .collect()
    }
}

struct ClassTemplate {
    name: &'static str,
    /// Its definition, once there is one.
    pattern: Pattern,
    is_defined: bool,
    /// The members that are defined outside it.
    members: Vec<Pattern>,
}

struct Instance {
    template: usize,
    arguments: Vec<Entity>,
    record: Rc<Record>,
    /// The scope round the class, which has the template's parameters.
    scope: ScopeId,
    is_begun: bool,
    members_read: usize,
}

#[derive(Clone)]
struct FunctionTemplate {
    pattern: Pattern,
    /// Its type, with a class of no members standing for each parameter.
    signature: Rc<Signature>,
    stand_ins: Vec<Rc<Record>>,
}

#[derive(Default)]
pub(super) struct Templates {
    classes: Vec<ClassTemplate>,
    instances: Vec<Instance>,
    functions: HashMap<&'static str, Vec<FunctionTemplate>>,
    /// Each function template's first token, with the arguments that it has been read with.
    expanded: HashSet<(usize, String)>,
    /// The instance that is named at a token in a scope, and the token after its name.
    named: HashMap<(usize, ScopeId), (usize, usize)>,
    /// Those of the template that is being read.
    bindings: Option<Bindings>,
    /// Whether they are stand-ins, for which no class is defined.
    has_stand_ins: bool,
}

impl Templates {
    pub fn is_expanding(&self) -> bool {
        self.bindings.is_some()
    }
}

fn spelt(arguments: &[Entity]) -> String {
    let spell = |argument: &Entity| match argument {
        Entity::Type(ty) => ty.to_string(),
        Entity::Constant(value, _) => value.to_string(),
        _ => String::new(),
    };
    arguments.iter().map(spell).collect::<Vec<_>>().join(", ")
}

impl Parser<'_> {
    pub(super) fn template_named(&self, name: &str) -> Option<usize> {
        match self.checker.find_from(ScopeId::FILE, name)? {
            Entity::Template(template) => Some(template),
            _ => None,
        }
    }

    /// The class template whose name and `<` come next.
    pub(super) fn template_next(&self) -> Option<usize> {
        (self.ahead(1) == "<").then(|| self.template_named(self.peek().text))?
    }

    /// Reads and keeps a declaration that starts with `template`.
    pub(super) fn template(&mut self) -> Result<()> {
        self.advance();
        if !self.is("<") || self.ahead(1) == ">" {
            // What is written for one type, or only asks for an instance, is an ordinary declaration.
            self.next += if self.is("<") { 2 } else { 0 };
            return self.declaration(None).map(drop);
        }
        let parameters = self.between("<", ">", Self::template_parameters)?;
        let pattern = Pattern {
            parameters,
            start: self.next,
        };
        if matches!(self.peek().text, "class" | "struct" | "union")
            && matches!(self.ahead(2), "{" | ":" | ";")
        {
            self.class_template(pattern.clone())?;
        } else if let Some(template) = self.owner_of_member() {
            self.templates.classes[template]
                .members
                .push(pattern.clone());
        } else {
            self.function_template(pattern.clone())?;
        }
        self.next = pattern.start;
        while !self.is("{") && !self.eat(";") {
            if self.advance().kind == TokenKind::End {
                return self.expected("`;`");
            }
        }
        if self.token(self.next - 1).text != ";" {
            self.skip_brackets()?;
        }
        Ok(())
    }

    fn template_parameters(&mut self) -> Result<Vec<(&'static str, Option<Type>)>> {
        let mut parameters = Vec::new();
        while parameters.is_empty() || self.eat(",") {
            parameters.push(if self.eat("class") || self.eat("typename") {
                (
                    if self.is(",") || self.is(">") {
                        ""
                    } else {
                        self.identifier()?
                    },
                    None,
                )
            } else {
                let specifiers = self.specifiers(None)?;
                let declarator =
                    self.declarator(&specifiers.ty, specifiers.modifiers, Form::Member)?;
                if declarator.ty.int().is_none() {
                    return self.error("a template's parameter must be a class or an integer");
                }
                (declarator.name.text, Some(declarator.ty))
            });
        }
        Ok(parameters)
    }

    fn class_template(&mut self, pattern: Pattern) -> Result<()> {
        self.advance();
        let (name, is_defined) = (self.identifier()?, !self.is(";"));
        let Some(template) = self.template_named(name) else {
            self.checker
                .bind(name, Entity::Template(self.templates.classes.len()));
            self.templates.classes.push(ClassTemplate {
                name,
                pattern,
                is_defined,
                members: Vec::new(),
            });
            return Ok(());
        };
        if is_defined {
            let class = &mut self.templates.classes[template];
            (class.pattern, class.is_defined) = (pattern, true);
        }
        Ok(())
    }

    /// The class template that the declaration here is a member of.
    fn owner_of_member(&self) -> Option<usize> {
        let head = (self.next..self.tokens.len())
            .take_while(|&index| !matches!(self.token(index).text, "(" | "{" | ";" | "="));
        let is_qualifier = |&index: &usize| {
            self.token(index + 1).text == "<"
                && self.token(self.closing(index + 1) + 1).text == "::"
        };
        head.filter(is_qualifier)
            .filter_map(|index| self.template_named(self.token(index).text))
            .last()
    }

    fn function_template(&mut self, pattern: Pattern) -> Result<()> {
        let stand_in = |(name, _): &(&str, _)| {
            self.checker.new_record(
                format!("{name}#{}", pattern.start),
                RecordKind::Struct,
                ScopeId::FILE,
            )
        };
        let stand_ins: Vec<_> = pattern.parameters.iter().map(stand_in).collect();
        let arguments: Vec<_> = stand_ins
            .iter()
            .map(|record| Entity::Type(Kind::Record(record.clone()).into()))
            .collect();
        self.templates.has_stand_ins = true;
        let declarator = self.expanding(&pattern, &arguments, None, |parser| {
            let specifiers = parser.specifiers(None)?;
            parser.declarator(&specifiers.ty, specifiers.modifiers, Form::Member)
        })?;
        self.templates.has_stand_ins = false;
        let (name, Some(signature)) = (declarator.name.text, declarator.ty.signature().cloned())
        else {
            return self.error("a template must be of a class, a function or a member");
        };
        let home = self.checker.global_scope();
        if !matches!(self.checker.find_in(home, name), Some(Entity::Functions(_))) {
            self.checker
                .bind_in(home, name, Entity::Functions(Vec::new()));
        }
        self.templates
            .functions
            .entry(name)
            .or_default()
            .push(FunctionTemplate {
                pattern,
                signature,
                stand_ins,
            });
        Ok(())
    }

    /// Reads a pattern with its parameters bound in `scope` or a new one, and comes back.
    fn expanding<T>(
        &mut self,
        pattern: &Pattern,
        arguments: &[Entity],
        scope: Option<ScopeId>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let scope = scope.unwrap_or_else(|| self.checker.new_scope(ScopeId::FILE, None));
        let bindings = pattern.bind(arguments);
        for (name, entity) in &bindings {
            self.checker.bind_in(scope, name, entity.clone());
        }
        let outer = (
            self.next,
            self.checker.scope,
            self.checker.at,
            self.checker.unevaluated,
            self.has_c_linkage,
            self.is_in_angles,
        );
        (
            self.next,
            self.checker.scope,
            self.checker.unevaluated,
            self.has_c_linkage,
            self.is_in_angles,
        ) = (pattern.start, scope, 0, false, false);
        let outer_bindings = self.templates.bindings.replace(bindings);
        let result = self.nested(read)?;
        self.templates.bindings = outer_bindings;
        (
            self.next,
            self.checker.scope,
            self.checker.at,
            self.checker.unevaluated,
            self.has_c_linkage,
            self.is_in_angles,
        ) = outer;
        Ok(result)
    }

    /// Goes into the scope of a class, for a member that is defined outside it.
    pub(super) fn enter_class(&mut self, class: &Record) {
        self.checker.scope = self.checker.scope_of(class);
        if let Some(bindings) = self.templates.bindings.clone() {
            self.checker.enter_scope();
            bindings
                .into_iter()
                .for_each(|(name, entity)| self.checker.bind(name, entity));
        }
    }

    /// Reads `Name<arguments>`, and defines that class if it can be defined now.
    pub(super) fn template_instance(&mut self, template: usize) -> Result<Type> {
        let key = (self.next, self.checker.scope);
        let (instance, end) = match self.templates.named.get(&key) {
            Some(&known) => known,
            None => {
                self.advance();
                let arguments =
                    self.between("<", ">", |parser| parser.template_arguments(template))?;
                (self.instance_for(template, arguments)?, self.next)
            }
        };
        self.templates.named.insert(key, (instance, end));
        self.next = end;
        self.define_instance(instance)?;
        Ok(Kind::Record(self.templates.instances[instance].record.clone()).into())
    }

    /// Reads `Name<arguments>` before a body that is written for those alone.
    pub(super) fn specialization(&mut self, template: usize) -> Result<Rc<Record>> {
        self.advance();
        let arguments = self.between("<", ">", |parser| parser.template_arguments(template))?;
        let index = self.instance_for(template, arguments)?;
        let instance = &mut self.templates.instances[index];
        (instance.is_begun, instance.members_read) = (true, usize::MAX);
        Ok(instance.record.clone())
    }

    fn template_arguments(&mut self, template: usize) -> Result<Vec<Entity>> {
        let mut arguments = Vec::new();
        for (_, ty) in self.templates.classes[template].pattern.parameters.clone() {
            if !arguments.is_empty() {
                self.expect(",")?;
            }
            arguments.push(match ty {
                Some(ty) => Entity::Constant(self.constant("a template's argument")?, ty),
                None if self.starts_type(false)? => Entity::Type(self.type_name()?),
                None => return self.expected("a type"),
            });
        }
        Ok(arguments)
    }

    fn instance_for(&mut self, template: usize, arguments: Vec<Entity>) -> Result<usize> {
        let ClassTemplate { name, pattern, .. } = &self.templates.classes[template];
        let (full, instances) = (
            format!("{name}<{}>", spelt(&arguments)),
            &self.templates.instances,
        );
        if let Some(known) = instances
            .iter()
            .position(|instance| instance.record.name == full)
        {
            return Ok(known);
        }
        if instances.len() >= MOST_INSTANCES || full.len() > LONGEST_NAME {
            return self.error(format!("the template `{name}` makes instances without end"));
        }
        let kind = if self.token(pattern.start).text == "union" {
            RecordKind::Union
        } else {
            RecordKind::Struct
        };
        let scope = self.checker.new_scope(ScopeId::FILE, None);
        let record = self.checker.new_record(full, kind, scope);
        self.checker.bind_in(
            scope,
            name,
            Entity::Type(Kind::Record(record.clone()).into()),
        );
        self.templates.instances.push(Instance {
            template,
            arguments,
            record,
            scope,
            is_begun: false,
            members_read: 0,
        });
        Ok(self.templates.instances.len() - 1)
    }

    fn define_instance(&mut self, index: usize) -> Result<()> {
        let instance = &mut self.templates.instances[index];
        let class = &self.templates.classes[instance.template];
        if instance.is_begun || !class.is_defined || self.templates.has_stand_ins {
            return Ok(());
        }
        instance.is_begun = true;
        let (pattern, arguments, record, scope) = (
            class.pattern.clone(),
            instance.arguments.clone(),
            instance.record.clone(),
            instance.scope,
        );
        self.expanding(&pattern, &arguments, Some(scope), |parser| {
            parser.next += 2;
            parser.class_body(&record, false)
        })
    }

    /// Declares, for each class that has been made, the members that are defined outside it.
    pub(super) fn expand_members(&mut self) -> Result<()> {
        let mut index = 0;
        while let Some(instance) = self.templates.instances.get_mut(index) {
            let members = &self.templates.classes[instance.template].members;
            match members
                .get(instance.members_read)
                .filter(|_| instance.is_begun)
                .cloned()
            {
                Some(member) => {
                    instance.members_read += 1;
                    let arguments = instance.arguments.clone();
                    self.expanding(&member, &arguments, None, |parser| parser.declaration(None))?;
                }
                None => index += 1,
            }
        }
        Ok(())
    }

    /// Declares the instances of function templates that suit a call, and returns the functions of
    /// that name if there are new ones.
    pub(super) fn expand_for_call(
        &mut self,
        name: &'static str,
        arguments: &[Value],
    ) -> Result<Vec<FunctionId>> {
        if !self.templates.functions.contains_key(name) {
            return Ok(Vec::new());
        }
        let types: Vec<_> = arguments
            .iter()
            .map(|value| self.checker.decayed_type_of(value))
            .collect();
        self.expand_functions(name, &types)?;
        // Inside an instance, the name is also bound to that instance alone.
        let scopes = [
            self.checker.find(name),
            self.checker.find_in(ScopeId::FILE, name),
        ];
        Ok(match scopes {
            [Some(Entity::Functions(near)), Some(Entity::Functions(all))]
                if near.iter().all(|it| all.contains(it)) =>
            {
                all
            }
            [Some(Entity::Functions(functions)), _] => functions,
            _ => Vec::new(),
        })
    }

    /// Gives a body to a function that has only been declared, if a template has one for it.
    pub(super) fn define_from_template(&mut self, symbol: SymbolId) -> Result<()> {
        let symbol = &self.checker.unit.symbols[symbol.0];
        let Some(signature) = symbol.ty.signature() else {
            return Ok(());
        };
        let types: Vec<_> = signature
            .parameters
            .iter()
            .map(|ty| ty.referent().clone())
            .collect();
        self.expand_functions(&symbol.name.clone(), &types)
    }

    fn expand_functions(&mut self, name: &str, types: &[Type]) -> Result<()> {
        for template in self
            .templates
            .functions
            .get(name)
            .cloned()
            .unwrap_or_default()
        {
            let mut found = vec![None; template.stand_ins.len()];
            let mut pairs = template.signature.parameters.iter().zip(types);
            let suits = pairs.all(|(parameter, ty)| {
                self.deduce(
                    &template.stand_ins,
                    parameter.referent(),
                    &ty.plain(),
                    &mut found,
                )
            });
            let arguments: Option<Vec<_>> =
                found.into_iter().map(|ty| ty.map(Entity::Type)).collect();
            let Some(arguments) = arguments.filter(|_| suits) else {
                continue;
            };
            let spelling = spelt(&arguments);
            if self.templates.expanded.len() >= MOST_INSTANCES || spelling.len() > LONGEST_NAME {
                return self.error(format!("the template `{name}` makes instances without end"));
            }
            if self
                .templates
                .expanded
                .insert((template.pattern.start, spelling))
            {
                self.expanding(&template.pattern, &arguments, None, |parser| {
                    parser.declaration(None)
                })?;
            }
        }
        Ok(())
    }

    /// Finds what the stand-ins in `pattern` must be for it to be `ty`. False means a conflict.
    fn deduce(
        &self,
        stand_ins: &[Rc<Record>],
        pattern: &Type,
        ty: &Type,
        found: &mut [Option<Type>],
    ) -> bool {
        match (&pattern.kind, &ty.kind) {
            (Kind::Record(record), _) if stand_ins.contains(record) => {
                let own = Type {
                    is_const: ty.is_const && !pattern.is_const,
                    ..ty.plain()
                };
                let index = stand_ins
                    .iter()
                    .position(|other| other == record)
                    .unwrap_or(0);
                found[index].get_or_insert(own).kind == ty.kind
            }
            (
                Kind::Pointer(a, _) | Kind::Reference(a, _) | Kind::Array(a, _),
                Kind::Pointer(b, _) | Kind::Reference(b, _) | Kind::Array(b, _),
            ) => self.deduce(stand_ins, a, b, found),
            (Kind::Function(a), Kind::Function(b)) => {
                let mut pairs = a
                    .parameters
                    .iter()
                    .zip(&b.parameters)
                    .chain([(&a.result, &b.result)]);
                pairs.all(|(a, b)| self.deduce(stand_ins, a, b, found))
            }
            (Kind::Record(a), Kind::Record(b)) => {
                let instances = &self.templates.instances;
                let Some(wanted) = instances.iter().find(|instance| instance.record == *a) else {
                    return true;
                };
                let is_given = |instance: &&Instance| {
                    instance.template == wanted.template
                        && self.checker.derives(b, &instance.record)
                };
                let mut pairs = instances
                    .iter()
                    .find(is_given)
                    .into_iter()
                    .flat_map(|given| wanted.arguments.iter().zip(&given.arguments));
                pairs.all(|pair| match pair {
                    (Entity::Type(a), Entity::Type(b)) => self.deduce(stand_ins, a, b, found),
                    _ => true,
                })
            }
            _ => true,
        }
    }
}
