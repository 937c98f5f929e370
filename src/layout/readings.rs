//! Weighs what folders, tables and file names say, and puts the readings in order.

use std::collections::{HashMap, HashSet};

use super::files::{File, Listing};
use super::folders::{Folders, Rule};
use super::table::{Labelling, Tables};
use super::words::{fold, natural_key};
use super::{
    Destination, FileLabel, Layout, LayoutProblem, Placement, Reading, classes, file_names,
};

/// A reading whose labels, one for each file of the listing, are not tidied yet.
struct Draft {
    id: String,
    description: String,
    labels: Vec<FileLabel>,
    table_problems: Vec<LayoutProblem>,
}

impl Draft {
    fn new(id: &str, description: impl Into<String>, labels: Vec<FileLabel>) -> Self {
        Self { id: id.into(), description: description.into(), labels, table_problems: Vec::new() }
    }
}

struct Evidence<'a> {
    listing: &'a Listing<'a>,
    destination: &'a Destination,
    folders: Folders,
    tables: Tables<'a>,
}

pub fn rank(listing: &Listing, destination: &Destination) -> Layout {
    let files = &listing.files;
    let mut folders = Folders::read(files, Rule::Outer, &destination.classes);
    if destination.has_the_photos {
        folders.labels.iter_mut().for_each(|label| label.class = None);
    }
    let tables = Tables::read(files, &folders, destination.has_the_photos);
    tables.mark_test_photos(&mut folders.labels);
    file_names::complete(files, &mut folders.labels);
    let evidence = Evidence { listing, destination, folders, tables };

    let (drafts, question) = evidence.drafts();
    let mut readings: Vec<Reading> = Vec::new();
    for reading in drafts.into_iter().map(|draft| evidence.finish(draft)) {
        // "unlabelled" keeps its name, as callers ask for it.
        match readings.iter_mut().find(|other| other.photos == reading.photos) {
            Some(same) if reading.id == "unlabelled" && same.table_problems.is_empty() => {
                (same.id, same.description) = (reading.id, reading.description);
            }
            Some(_) => {}
            None => readings.push(reading),
        }
    }
    Layout { question: question.filter(|_| readings.len() > 1), readings }
}

fn class_count(files: &[File], labels: &[FileLabel]) -> usize {
    let photos = files.iter().zip(labels).filter(|(file, _)| file.may_be_photo());
    photos.flat_map(|(_, label)| label.class.as_deref().map(fold)).collect::<HashSet<_>>().len()
}

impl Evidence<'_> {
    /// The drafts, best first, and the question if the best is in doubt.
    fn drafts(&self) -> (Vec<Draft>, Option<String>) {
        let files = &self.listing.files;
        let folder_classes = class_count(files, &self.folders.labels);
        let (mut drafts, mut question) = (Vec::new(), None);
        if !self.destination.has_the_photos {
            drafts = self.drafts_from_folders();
            question = self.folders.question.clone();
            if let Some(labels) = file_names::read(files, &self.folders.labels) {
                let names = Draft::new("names", "The file names give the classes", labels);
                drafts.insert(if folder_classes < 2 { 0 } else { drafts.len() }, names);
                if folder_classes < 2 {
                    let doubt = "The file names seem to hold labels. Are those the classes?";
                    let has_rival = folder_classes == 1 && !self.folders.is_only_a_guess;
                    question = has_rival.then(|| doubt.into());
                }
            }
        }

        let labellings = self.tables.labellings();
        let from_tables: Vec<_> =
            labellings.iter().map(|each| self.table_draft(each, folder_classes > 1)).collect();
        if let (Some(best), Some((_, agrees))) = (labellings.first(), from_tables.first()) {
            let leads = *agrees || best.is_named_as_labels;
            if !agrees && (leads || best.is_from_spreadsheet) {
                question = Some("The table and the folders give different classes.".into());
            } else if leads {
                question = best.has_rival.then(|| "Which column holds the classes?".into());
            }
            let place = if leads { 0 } else { 1 };
            drafts.splice(place..place, from_tables.into_iter().map(|(draft, _)| draft));
        }

        let one_name = self.folders.outer_name.as_ref();
        if let Some(name) = one_name.filter(|_| !self.destination.has_the_photos) {
            let description = format!("All photos are one class, “{name}”");
            drafts.push(Draft::new("one-class", description, self.all_labelled(Some(name))));
        }
        if !self.destination.has_the_photos || drafts.is_empty() {
            let labels = self.all_labelled(None);
            // A course file or a Teachable Machine project has labelled its own photos.
            let description = if self.listing.labelled.is_empty() {
                "The photos have no labels yet"
            } else if files.iter().any(File::may_be_photo) {
                "Only the data set’s photos have labels"
            } else {
                "The photos come with their labels"
            };
            drafts.push(Draft::new("unlabelled", description, labels));
        }
        (drafts, question)
    }

    fn all_labelled(&self, class: Option<&String>) -> Vec<FileLabel> {
        let label = |label: &FileLabel| FileLabel { class: class.cloned(), test: label.test };
        self.folders.labels.iter().map(label).collect()
    }

    fn drafts_from_folders(&self) -> Vec<Draft> {
        let by = |rule| {
            let mut labels =
                Folders::read(&self.listing.files, rule, &self.destination.classes).labels;
            self.tables.mark_test_photos(&mut labels);
            labels
        };
        let description = "Each folder is a class, with all that is below it";
        vec![
            Draft::new("folders", description, self.folders.labels.clone()),
            Draft::new("inner-folders", "The innermost folders are the classes", by(Rule::Inner)),
            Draft::new(
                "all-folders",
                "Every folder is a class, whatever its name",
                by(Rule::Literal),
            ),
        ]
    }

    /// Also tells whether the table agrees with the class folders, which then label the rest.
    fn table_draft(&self, table: &Labelling, has_class_folders: bool) -> (Draft, bool) {
        let mut classes = table.classes.clone();
        let by_folder = || self.folders.labels.iter().map(|label| label.class.as_ref());
        let pairs: HashSet<(&String, &String)> = (table.classes.iter().zip(by_folder()))
            .filter_map(|(table, folder)| table.as_ref().zip(folder))
            .filter(|_| has_class_folders)
            .collect();
        let mut agrees = pairs.iter().all(|(table, folder)| fold(table) == fold(folder));
        // A table of class numbers takes the names of the folders that they stand for.
        let names: HashMap<_, _> = pairs.iter().copied().collect();
        let is_one_to_one = names.values().collect::<HashSet<_>>().len() == pairs.len();
        if is_one_to_one && names.keys().all(|class| class.parse::<u32>().is_ok()) {
            agrees = true;
            for class in classes.iter_mut().flatten() {
                *class = names.get(class).map_or(class.as_str(), |name| name).to_owned();
            }
        }

        let mut labels = self.all_labelled(None);
        let mut table_problems = table.problems.clone();
        let labels_tests = labels.iter().zip(&classes).any(|(l, class)| l.test && class.is_some());
        for (at, (class, folder)) in classes.into_iter().zip(by_folder()).enumerate() {
            let (file, has_row) = (&self.listing.files[at], table.has_row[at]);
            let fallback = folder.filter(|_| agrees && has_class_folders && !has_row);
            labels[at].class = class.or(fallback.cloned());
            // A test set without labels is usual, and is no fault of the table.
            let is_expected = (labels_tests || !labels[at].test) && !self.folders.is_annotation[at];
            if file.may_be_photo() && !has_row && labels[at].class.is_none() && is_expected {
                table_problems.push(file.problem("The table has no row for it."));
            }
        }
        let draft = Draft::new(&format!("table:{}", table.column), &table.description, labels);
        (Draft { table_problems, ..draft }, agrees)
    }

    fn finish(&self, draft: Draft) -> Reading {
        let Draft { id, description, mut labels, mut table_problems } = draft;
        let Listing { files, labelled, hidden, system_files } = self.listing;
        let mut skipped: Vec<_> =
            hidden.iter().map(|f| f.problem("It is in a hidden folder.")).collect();
        table_problems.extend(self.tables.problems.iter().cloned());

        let mut case_matters = self.folders.case_matters.clone();
        // In a table or a file's name, "a" and "A" are most likely letters to tell apart.
        if id == "names" || id.starts_with("table:") {
            let classes = labels.iter().flat_map(|label| label.class.as_deref());
            case_matters.extend(classes.filter(|class| class.chars().count() == 1).map(fold));
        }
        classes::unify_spellings(&mut labels, &case_matters, self.destination);

        let place = |file: &File, FileLabel { class, test }: FileLabel| Placement {
            file: file.index,
            class,
            held_out: false,
            from_test_set: test,
        };
        let mut found = Vec::new();
        for (at, (file, label)) in files.iter().zip(labels).enumerate() {
            if self.tables.is_used(at) {
                continue;
            } else if self.folders.is_annotation[at] && file.may_be_photo() {
                skipped.push(file.problem("It is in a folder of masks or thumbnails."));
            } else if file.may_be_photo() || (label.class.is_some() && file.may_be_misnamed()) {
                found.push(place(file, label));
            } else {
                skipped.push(file.problem(file.why_skipped()));
            }
        }
        found.sort_by_cached_key(|photo| photo.class.clone().map(|c| (natural_key(&c), c)));

        let own_label = |file: &File| place(file, file.given.label.clone().unwrap_or_default());
        let mut photos: Vec<_> = labelled.iter().map(own_label).chain(found).collect();
        let notes = Vec::from_iter(classes::hold_out(&mut photos, self.destination));
        photos.sort_by_key(|photo| (photo.class.is_none(), photo.held_out));
        Reading {
            id,
            description,
            photos,
            skipped,
            system_files: *system_files,
            table_problems,
            notes,
        }
    }
}
