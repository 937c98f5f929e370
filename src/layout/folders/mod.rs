//! Finds the class folders, however they are wrapped and split.

mod tree;

use std::collections::{HashMap, HashSet};

use tree::{Folder, Role};

use super::files::File;
use super::words::{Meaning, Split, fold};
use super::{FileLabel, KnownClass};

#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// The outermost folders that have named neighbours are the classes.
    Outer,
    /// The innermost named folders are.
    Inner,
    /// As `Outer`, and a folder such as "test" or "images" beside classes is one too.
    Literal,
}

/// What the folders say. The vectors follow the listing.
#[derive(Default)]
pub struct Folders {
    pub labels: Vec<FileLabel>,
    pub is_annotation: Vec<bool>,
    /// Folded names that neighbours spell differently on purpose, such as "a" and "A".
    pub case_matters: HashSet<String>,
    /// The name for one class of everything.
    pub outer_name: Option<String>,
    pub question: Option<String>,
    /// The one class is named by a folder above a split or a container, which is weak evidence.
    pub is_only_a_guess: bool,
}

impl Folders {
    pub fn read(files: &[File], rule: Rule, known: &[KnownClass]) -> Self {
        let root = Folder::of_sources(files, rule == Rule::Literal);
        let found = Self {
            labels: vec![FileLabel::default(); files.len()],
            is_annotation: vec![false; files.len()],
            ..Self::default()
        };
        let mut walk = Walk { rule, found, is_firm: vec![false; files.len()], distant_name: None };
        for source in root.children.values() {
            let name = (source.role == Role::Named).then_some(source.name.as_str());
            let test = is_test(source, false);
            walk.doubt_role(source);
            if source.role == Role::Unlabelled {
                walk.fill(source, None, false, test);
            } else {
                walk.search(source, Place { name, test, is_source: true, ..Place::default() });
            }
        }
        walk.drop_unsupported_classes(files, known);
        walk.doubt_single_class(&root);
        walk.found
    }
}

/// The innermost split decides, so a folder called "test" that holds splits is only a wrapper.
fn is_test(folder: &Folder, parent_is_test: bool) -> bool {
    let holds_test = || folder.subfolders().any(|child| child.split == Some(Split::Test));
    folder.split.map_or(parent_is_test, |split| split == Split::Test && !holds_test())
}

#[derive(Clone, Copy, Default)]
struct Place<'a> {
    /// The nearest named folder, which is the class of photos that have no other.
    name: Option<&'a str>,
    /// Whether a split or a container lies between that folder and this one.
    is_distant: bool,
    test: bool,
    /// The top of an archive, or of the files that came in none.
    is_source: bool,
    /// Beside the folder that holds the real classes.
    is_aside: bool,
}

struct Walk {
    rule: Rule,
    found: Folders,
    /// Whether a file's class is one of several folders side by side, and not just the nearest name.
    is_firm: Vec<bool>,
    /// A class that was named by a folder above a split or a container.
    distant_name: Option<String>,
}

impl Walk {
    fn ask(&mut self, question: String) {
        self.found.question.get_or_insert(question);
    }

    fn label(&mut self, folder: &Folder, class: Option<&str>, is_firm: bool, test: bool) {
        for &file in &folder.files {
            self.found.labels[file] = FileLabel { class: class.map(Into::into), test };
            self.is_firm[file] = is_firm;
            self.found.is_annotation[file] = folder.role == Role::Annotations;
        }
    }

    /// Gives a class to everything in and below a folder.
    fn fill(&mut self, folder: &Folder, class: Option<&str>, is_firm: bool, test: bool) {
        self.label(folder, class, is_firm, test);
        for child in folder.children.values() {
            let is_inner =
                self.rule == Rule::Inner && child.role == Role::Named && child.photos > 0;
            let class = if is_inner { class.and(Some(child.name.as_str())) } else { class };
            self.fill(child, class, is_firm, is_test(child, test));
        }
    }

    /// Looks for the classes in a folder that is not known to be one.
    fn search(&mut self, folder: &Folder, place: Place) {
        let named = folder.named_subfolders();
        if self.found.outer_name.is_none() && (folder.own_photos > 0 || named.len() > 1) {
            self.found.outer_name = place.name.map(Into::into);
        }
        if self.is_class_with_subfolders(folder, &named, place) {
            return self.fill(folder, place.name, false, place.test);
        }
        let own_class = place.name.filter(|_| folder.classes == 0);
        if place.is_distant && folder.own_photos > 0 && own_class.is_some() {
            self.distant_name = own_class.map(Into::into);
        }
        self.label(folder, own_class, false, place.test);

        let is_main = |child: &Folder| {
            child.role == Role::Transparent && child.split != Some(Split::Test) && child.classes > 1
        };
        let is_aside = place.is_aside || folder.subfolders().any(is_main);
        if named.len() > 1 {
            self.note_spellings(&named);
            self.doubt_level(&named);
        }
        for child in folder.children.values() {
            let test = is_test(child, place.test);
            let name = Some(child.name.as_str());
            self.doubt_role(child);
            match child.role {
                _ if child.photos == 0 => self.fill(child, None, false, test),
                Role::Unlabelled | Role::Annotations => self.fill(child, None, false, test),
                Role::Transparent => {
                    // Neither an archive nor a phone gives its name to the folders in it.
                    let ends_name = place.is_source || child.name.eq_ignore_ascii_case("dcim");
                    let name = own_class.filter(|_| !ends_name);
                    let inside = Place { name, test, is_distant: true, is_source: false, ..place };
                    self.search(child, inside);
                }
                Role::Named if named.len() > 1 && !is_aside => self.fill(child, name, true, test),
                Role::Named => {
                    self.search(child, Place { name, test, is_aside, ..Place::default() })
                }
            }
        }
    }

    /// Tells "cat/" with "cat/more/" from "garden/" with "garden/cat/" and "garden/dog/".
    fn is_class_with_subfolders(&mut self, folder: &Folder, named: &[&Folder], at: Place) -> bool {
        let (own, below) = (folder.own_photos, folder.photos - folder.own_photos);
        let Some(name) = at.name.filter(|_| own > 0 && !named.is_empty() && !at.is_aside) else {
            return false;
        };
        let are_batches = named.iter().all(|child| child.meaning == Meaning::Numbered);
        let has_no_classes = folder.classes == 1 || are_batches;
        let is_class = has_no_classes && own * 5 > below && !at.is_source;
        let is_clear = if has_no_classes { is_class && own > below } else { own <= below * 3 };
        if !is_clear {
            self.ask(format!("“{name}” holds both photos and folders. Which are the classes?"));
        }
        is_class
    }

    fn note_spellings(&mut self, classes: &[&Folder]) {
        let mut spellings = HashMap::new();
        for Folder { name, split, .. } in classes {
            if *spellings.entry((fold(name), split)).or_insert(name) != name {
                self.found.case_matters.insert(fold(name));
            }
        }
    }

    /// "ana/cat", "ana/dog", "ben/cat" and "ben/dog" can be sorted by either level.
    fn doubt_level(&mut self, classes: &[&Folder]) {
        let holds_classes = |folder: &Folder| {
            let is_batch = |child: &Folder| child.meaning == Meaning::Numbered;
            folder.own_photos == 0 && folder.classes > 1 && !folder.subfolders().all(is_batch)
        };
        if classes.iter().filter(|folder| holds_classes(folder)).count() * 2 > classes.len() {
            self.ask("There are folders inside the folders. Which are the classes?".into());
        }
    }

    fn doubt_role(&mut self, folder: &Folder) {
        if folder.may_be_class && folder.role != Role::Named {
            self.ask(format!("Is “{}” a class, or only a folder of photos?", folder.name));
        }
    }

    /// The nearest name is a class only where nothing better was found, or others agree with it.
    fn drop_unsupported_classes(&mut self, files: &[File], known: &[KnownClass]) {
        let (mut classes, mut sources) = (HashSet::new(), HashSet::new());
        for ((file, label), _) in
            files.iter().zip(&self.found.labels).zip(&self.is_firm).filter(|(_, firm)| **firm)
        {
            classes.extend(label.class.as_deref().map(fold));
            sources.insert(&file.given.archive);
        }
        classes.extend(known.iter().map(|class| fold(&class.name)));
        for (file, label) in files.iter().zip(&mut self.found.labels) {
            let has_better =
                sources.contains(&file.given.archive) || (label.test && !sources.is_empty());
            label.class.take_if(|class| has_better && !classes.contains(&fold(class)));
        }
    }

    fn doubt_single_class(&mut self, root: &Folder) {
        let classes: HashSet<_> = self.found.labels.iter().flat_map(|label| &label.class).collect();
        let sources: Vec<_> = root.subfolders().collect();
        let tops: Vec<_> = sources.iter().flat_map(|source| source.subfolders()).collect();
        let name = match (classes.len(), tops.as_slice()) {
            (0, [top]) if top.meaning == Meaning::Everyday => Some(top.name.clone()),
            (1, _) => self.distant_name.take().filter(|name| classes.contains(name)),
            _ => None,
        };
        if let Some(name) = name {
            self.found.is_only_a_guess = true;
            self.ask(format!("Is “{name}” a class, or only a folder of photos?"));
        }
    }
}
