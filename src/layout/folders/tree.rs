//! The folders as a tree, and the part that each plays among its neighbours.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::layout::files::File;
use crate::layout::words::{Meaning, Split, fold, meaning_of, split_in};

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Role {
    /// A class, or a wrapper around classes.
    #[default]
    Named,
    /// A split or a container, which is looked through.
    Transparent,
    Unlabelled,
    /// Masks and thumbnails, which are pictures but not examples.
    Annotations,
}

#[derive(Default)]
pub struct Folder {
    pub name: String,
    pub meaning: Meaning,
    pub role: Role,
    pub split: Option<Split>,
    /// Indices into the listing.
    pub files: Vec<usize>,
    pub children: BTreeMap<String, Folder>,
    /// Likely photos in this folder itself.
    pub own_photos: usize,
    /// The same, with those of all folders below.
    pub photos: usize,
    /// How many classes would be found if this folder were given alone, not counting itself.
    pub classes: usize,
    /// Its name makes it a split or a container, and its place suggests a class.
    pub may_be_class: bool,
}

impl Folder {
    /// A folder with one child for each archive, and one called "" for the other files.
    pub fn of_sources(files: &[File], names_are_literal: bool) -> Self {
        let mut root = Self::default();
        for (index, file) in files.iter().enumerate() {
            let photos = usize::from(file.may_be_photo());
            let source = file.given.archive.clone().unwrap_or_default();
            let mut folder = &mut root;
            for name in std::iter::once(&source).chain(&file.folders) {
                folder = folder.children.entry(name.clone()).or_insert_with(|| Self::named(name));
                folder.photos += photos;
            }
            folder.files.push(index);
            folder.own_photos += photos;
        }
        root.assign_roles(names_are_literal);
        root
    }

    fn named(name: &str) -> Self {
        let meaning = if name.trim().is_empty() { Meaning::Container } else { meaning_of(name) };
        Self { name: name.trim().into(), meaning, ..Self::default() }
    }

    /// The folders inside that hold photos.
    pub fn subfolders(&self) -> impl Iterator<Item = &Self> {
        self.children.values().filter(|child| child.photos > 0)
    }

    pub fn named_subfolders(&self) -> Vec<&Self> {
        self.subfolders().filter(|child| child.role == Role::Named).collect()
    }

    /// Whether its photos are in class folders, apart from a few strays.
    fn wraps_classes(&self) -> bool {
        self.classes > 0 && self.own_photos * 2 < self.photos
    }

    fn assign_roles(&mut self, names_are_literal: bool) {
        self.children.values_mut().for_each(|child| child.assign_roles(names_are_literal));
        let siblings = Siblings::of(self);
        for child in self.children.values_mut().filter(|child| child.photos > 0) {
            child.take_role(&siblings);
            let is_literal = names_are_literal && !child.wraps_classes() && !child.name.is_empty();
            let is_among_classes = siblings.names > 0 && !siblings.has_training;
            let could_be_class = match child.meaning {
                Meaning::Everyday => true,
                Meaning::Split(_) | Meaning::Unlabelled if is_among_classes => true,
                _ => child.may_be_class,
            };
            if is_literal && could_be_class {
                (child.role, child.split) = (Role::Named, None);
            }
        }
        let named = self.named_subfolders();
        let looked_through = self.subfolders().filter(|child| {
            child.role == Role::Transparent || (child.role == Role::Named && named.len() == 1)
        });
        self.classes = looked_through.map(|child| child.classes).fold(named.len(), usize::max);
    }

    fn take_role(&mut self, siblings: &Siblings) {
        let is_leaf = !self.wraps_classes();
        let mentioned = split_in(&self.name);
        (self.role, self.split) = match self.meaning {
            Meaning::Split(split) => {
                // "control" beside "test", or "test 1" beside "test 2".
                let has_peer = siblings.names == 1 || siblings.test_leaves > 1;
                self.may_be_class = is_leaf && has_peer && !siblings.has_training;
                (Role::Transparent, Some(split))
            }
            Meaning::Everyday => {
                // "train" may be the vehicle.
                let split = mentioned.map(|(split, _)| split);
                let is_beside_names = siblings.names + siblings.everyday > 1;
                let is_split = split.is_some() && (!is_leaf || siblings.has_test);
                self.may_be_class = is_split && is_leaf && siblings.names > 0;
                if is_beside_names && !is_split {
                    (Role::Named, None)
                } else {
                    (Role::Transparent, split)
                }
            }
            Meaning::Container | Meaning::Date => {
                let is_one_of_dates = self.meaning == Meaning::Date && siblings.dates > 1;
                let is_among_classes = siblings.names > 0 || is_one_of_dates;
                self.may_be_class = is_leaf && is_among_classes && !self.name.is_empty();
                (Role::Transparent, None)
            }
            Meaning::Numbered if !is_leaf => (Role::Transparent, None),
            Meaning::Unlabelled => (Role::Unlabelled, None),
            Meaning::Annotations if siblings.has_container => (Role::Annotations, None),
            _ => match mentioned {
                Some((split, rest)) => self.role_with_split_word(split, rest, siblings),
                None => (Role::Named, None),
            },
        };
    }

    /// "fruit_test" is a split, "test tube" is a class, and "cats_test" can be both.
    fn role_with_split_word(
        &mut self,
        split: Split,
        rest: String,
        siblings: &Siblings,
    ) -> (Role, Option<Split>) {
        let is_paired = siblings.pairs.contains(&fold(&rest));
        if is_paired && siblings.pairs.len() > 1 && !self.wraps_classes() {
            self.name = rest;
            return (Role::Named, Some(split));
        }
        let repeats_classes = self.subfolders().any(|c| siblings.leaves.contains(&fold(&c.name)));
        let holds_classes = self.wraps_classes() && self.classes > 1;
        if is_paired || (holds_classes && (siblings.leaves.is_empty() || repeats_classes)) {
            (Role::Transparent, Some(split))
        } else {
            (Role::Named, None)
        }
    }
}

/// What the folders that lie side by side are called.
#[derive(Default)]
struct Siblings {
    names: usize,
    everyday: usize,
    dates: usize,
    test_leaves: usize,
    has_training: bool,
    has_test: bool,
    has_container: bool,
    /// The folded names of the named folders that hold photos and not classes.
    leaves: HashSet<String>,
    /// "cats", where there are both "cats_train" and "cats_test".
    pairs: HashSet<String>,
}

impl Siblings {
    fn of(parent: &Folder) -> Self {
        let mut siblings = Self::default();
        let mut splits_by_rest = HashMap::new();
        for folder in parent.subfolders() {
            let is_leaf = !folder.wraps_classes();
            let mentioned = split_in(&folder.name);
            siblings.has_training |= matches!(mentioned, Some((Split::Training, _)));
            match folder.meaning {
                Meaning::Name | Meaning::Numbered => {
                    siblings.names += 1;
                    siblings.leaves.extend(is_leaf.then(|| fold(&folder.name)));
                }
                Meaning::Everyday => siblings.everyday += 1,
                Meaning::Date => siblings.dates += 1,
                Meaning::Container => siblings.has_container |= !folder.name.is_empty(),
                Meaning::Split(Split::Test) => {
                    siblings.has_test = true;
                    siblings.test_leaves += usize::from(is_leaf);
                }
                _ => {}
            }
            if let Some((split, rest)) = mentioned.filter(|(_, rest)| !rest.is_empty())
                && *splits_by_rest.entry(fold(&rest)).or_insert(split) != split
            {
                siblings.pairs.insert(fold(&rest));
            }
        }
        siblings
    }
}
