//! Holds the workspace to the architecture page: imports point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::Visit;
use syn::{Item, ItemUse, UseTree, Visibility};

const ROOTS: [&str; 9] = [
    "vga-modex/src/lib.rs",
    "vga-modex/capi/src/lib.rs",
    "vga-modex/dos/src/lib.rs",
    "game/src/lib.rs",
    "game/data/src/lib.rs",
    "game/ports/nibbles/src/lib.rs",
    "game/ports/tanks/src/lib.rs",
    "tools/src/main.rs",
    "tools/cc/src/lib.rs",
];

/// The parts of a path, such as `["pc", "bios"]`.
type Names = Vec<String>;

/// What one file says of others.
#[derive(Default)]
struct Module {
    file: PathBuf,
    /// What each `use` brings in, by the name that it gets.
    aliases: BTreeMap<String, Names>,
    /// The paths that it imports or spells out. Passing a name on with `pub use` is not using it.
    used: Vec<Names>,
}

impl Module {
    fn add_use(&mut self, mut path: Names, tree: &UseTree, is_passed_on: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_passed_on);
            }
            UseTree::Group(group) => {
                let items = group.items.iter();
                return items.for_each(|item| self.add_use(path.clone(), item, is_passed_on));
            }
            UseTree::Glob(_) => return self.used.push(path),
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(it.rename.to_string())),
        };
        path.extend((name != "self").then(|| name.to_string()));
        self.used.extend((!is_passed_on).then(|| path.clone()));
        let alias = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        self.aliases.insert(alias, path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(Vec::new(), &item.tree, item.vis != Visibility::Inherited);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone word in lower case is a variable, even if a module has its name.
        let names = Vec::from_iter(path.segments.iter().map(|it| it.ident.to_string()));
        if names.len() > 1 || self.aliases.contains_key(&names[0]) {
            self.used.push(names);
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    /// Tests inside a file may reach anywhere.
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            syn::visit::visit_item_mod(self, module);
        }
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn read(&mut self, name: Names, file: PathBuf) {
        let syntax = syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap();
        let is_head = name.is_empty() || file.ends_with("mod.rs");
        let folder = if is_head {
            file.with_file_name("")
        } else {
            file.with_extension("")
        };
        for item in &syntax.items {
            if let Item::Mod(child) = item
                && child.content.is_none()
            {
                let child = child.ident.to_string();
                let places = [format!("{child}.rs"), format!("{child}/mod.rs")];
                let place = places
                    .iter()
                    .map(|it| folder.join(it))
                    .find(|it| it.exists());
                self.read([name.clone(), vec![child]].concat(), place.unwrap());
            }
        }
        let mut module = Module {
            file,
            ..Module::default()
        };
        module.visit_file(&syntax);
        self.0.insert(name, module);
    }

    /// The module that defines what `path` means in the module `at`, unless another crate does.
    fn resolve(&self, at: &[String], path: &[String]) -> Option<Names> {
        let Some((first, rest)) = path.split_first() else {
            return Some(at.to_vec());
        };
        let child = [at, std::slice::from_ref(first)].concat();
        match (first.as_str(), self.0[at].aliases.get(first)) {
            ("crate", _) => self.resolve(&[], rest),
            ("super", _) => self.resolve(at.split_last()?.1, rest),
            ("self", _) => self.resolve(at, rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            (_, Some(alias)) if alias[0] != *first => self.resolve(at, &[alias, rest].concat()),
            (_, Some(_)) => None,
            _ => Some(at.to_vec()),
        }
    }

    fn imports(&self, name: &Names) -> impl Iterator<Item = Names> {
        (self.0[name].used.iter()).filter_map(|path| self.resolve(name, path))
    }

    /// Each set of files that import one another, directly or not. With a `depth`, every folder
    /// that deep counts as one file, its `mod.rs`.
    fn circles(&self, depth: usize) -> BTreeSet<Vec<PathBuf>> {
        let whole = |name: &Names| name[..depth.min(name.len())].to_vec();
        let mut imports = BTreeMap::<Names, BTreeSet<Names>>::new();
        for name in self.0.keys() {
            let used = self.imports(name).map(|it| whole(&it));
            imports.entry(whole(name)).or_default().extend(used);
        }
        let reach = BTreeMap::from_iter(imports.keys().map(|it| (it, reachable(&imports, it))));
        let circle_of = |name| {
            let mutual = reach[name].iter().filter(|it| reach[*it].contains(name));
            Vec::from_iter(mutual.map(|it| self.0[*it].file.clone()))
        };
        (imports.keys().map(circle_of))
            .filter(|it| it.len() > 1)
            .collect()
    }
}

fn reachable<'a>(
    imports: &'a BTreeMap<Names, BTreeSet<Names>>,
    start: &'a Names,
) -> BTreeSet<&'a Names> {
    let (mut seen, mut queue) = (BTreeSet::new(), vec![start]);
    while let Some(name) = queue.pop() {
        if seen.insert(name) {
            queue.extend(&imports[name]);
        }
    }
    seen
}

/// The circles of a crate, among its files and among its folders.
fn circles(root: &Path) -> BTreeSet<Vec<PathBuf>> {
    let mut modules = Crate::default();
    modules.read(Vec::new(), root.to_owned());
    let deepest = modules.0.keys().map(Vec::len).max().unwrap();
    (1..=deepest)
        .flat_map(|depth| modules.circles(depth))
        .collect()
}

#[test]
fn no_import_circle_crosses_a_folder_and_the_world_has_none() {
    let workspace = Path::new("../..");
    let is_forbidden = |circle: &Vec<PathBuf>| {
        circle
            .iter()
            .any(|file| file.parent() != circle[0].parent())
            || circle[0].starts_with(workspace.join("game/src/world"))
    };
    let circles = ROOTS.iter().flat_map(|root| circles(&workspace.join(root)));
    let forbidden = Vec::from_iter(circles.filter(is_forbidden));
    assert!(forbidden.is_empty(), "{forbidden:#?}");
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    fs::write(file("lib.rs"), "mod a; mod b; mod c; pub use a::A;").unwrap();
    fs::write(file("a.rs"), "pub struct A(super::b::B);").unwrap();
    fs::write(file("b.rs"), "use crate::A; pub struct B;").unwrap();
    fs::write(file("c.rs"), "use crate::A;").unwrap();
    let expected = BTreeSet::from([vec![file("a.rs"), file("b.rs")]]);
    assert_eq!(circles(&file("lib.rs")), expected);
}
