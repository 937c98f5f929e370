//! Near-duplicate groups: photos that must not be tested against each other, whatever their labels.
//!
//! What is known comes first: one recording, or one source name. The rest is found from
//! fingerprints: [`candidates`] picks pairs, [`align`] lays one on the other, [`compare`] measures
//! what is left, and [`links`] runs those three. docs/report.md gives the rules in words.

mod align;
mod candidates;
mod compare;
mod links;
mod names;
mod sets;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;

use self::compare::are_within;
use self::links::{Link, Links, SAME_LIGHT};
use self::sets::Sets;
use crate::photo::Fingerprint;

/// More photos than this with one source name, such as `image_jpg`, share it by accident.
const MOST_FROM_ONE_SOURCE: usize = 50;
/// A scene is a fixed camera's, and not one photo, if it has more than an eighth of all photos,
/// within these limits.
const FIXED_CAMERA_FRAMES: (usize, usize) = (6, 24);
/// A fixed camera's frames that are the same are copies if there are no more than this. More are
/// the scene at rest, seen again and again.
const MOST_COPIES: usize = 3;
/// Saving a frame again moves its thumbnail by about 3 grey levels. A thing that stands one pixel
/// of the photo further on moves it by 12 or more.
const SAVED_AGAIN: u8 = 6;

/// What grouping needs to know about a photo.
#[derive(Debug, Clone, Copy)]
pub struct Member<'a> {
    pub id: &'a str,
    /// The original path if it is known, or else the file's name.
    pub name: &'a str,
    /// The same for all frames of one recording or video.
    pub recording: Option<&'a str>,
    pub fingerprint: &'a Fingerprint,
    pub held_out: bool,
}

/// One entry for each photo, in the order in which they were given.
#[derive(Debug, Clone, PartialEq)]
pub struct Groups {
    /// Counted from 0 in the order of the groups' smallest ids, those of training photos first. No
    /// group has both training and held-out photos.
    pub group: Vec<usize>,
    /// For a held-out photo, the training photo that it is a copy of.
    pub copy_of: Vec<Option<usize>>,
}

/// The result does not depend on the photos' order, and held-out photos do not change the groups of
/// training photos.
pub fn group(photos: &[Member]) -> Groups {
    let mut order = Vec::from_iter(0..photos.len());
    order.sort_by_key(|&at| (photos[at].held_out, photos[at].id, photos[at].name));
    let photos = Vec::from_iter(order.iter().map(|&at| photos[at]));
    let fingerprints = Vec::from_iter(photos.iter().map(|photo| photo.fingerprint));
    let split = photos.partition_point(|photo| !photo.held_out);
    let (training, held_out) = (0..split, split..photos.len());

    let mut grouping = Grouping { photos: &photos, links: Links::new(&fingerprints) };
    grouping.link(training.clone());
    let training_sets = grouping.sets(training.clone());
    let namesakes = grouping.namesakes(held_out.clone(), training.clone());
    grouping.links.search(held_out.clone(), training);
    grouping.link(held_out.clone());
    let held_out_sets = grouping.sets(held_out);

    let mut groups = Groups { group: vec![0; photos.len()], copy_of: vec![None; photos.len()] };
    let mut numbers = BTreeMap::new();
    for (photo, &given) in order.iter().enumerate() {
        let sets = if photo < split { &training_sets } else { &held_out_sets };
        let next = numbers.len();
        groups.group[given] = *numbers.entry((photo < split, sets.root(photo))).or_insert(next);
    }
    let copies = grouping.links.found.iter().filter(|link| grouping.is_leak(link));
    for link in namesakes.iter().chain(copies) {
        let [copy, original] = link.photos.map(|photo| order[photo]);
        groups.copy_of[copy].get_or_insert(original);
    }
    groups
}

/// Photos go by their place in `photos`, where the training photos come first.
struct Grouping<'a> {
    photos: &'a [Member<'a>],
    links: Links<'a>,
}

impl<'a> Grouping<'a> {
    fn link(&mut self, part: Range<usize>) {
        // The frames of a recording are one group already.
        let unknown = part.clone().filter(|&photo| self.photos[photo].recording.is_none());
        for pair in names::consecutive(unknown.map(|photo| (photo, self.photos[photo].name))) {
            self.links.check(pair, true);
        }
        self.links.search(part.clone(), part);
    }

    /// The groups of `part`, by the links among the photos up to its end.
    fn sets(&self, part: Range<usize>) -> Sets {
        let mut sets = Sets::new(self.photos.len());
        let recordings = self.sharing(part.clone(), |photo| photo.recording);
        for photos in recordings.values().chain(self.sources(part.clone()).values()) {
            photos.windows(2).for_each(|pair| sets.join([pair[0], pair[1]]));
        }
        let in_one_light = self.stills_in_one_light(part.end);
        for link in &self.links.found {
            let [photo, _] = link.photos;
            let joins = if !link.is_in_place() {
                link.is_steady()
            } else if self.is_fixed_camera(photo, part.end) {
                let is_burst = link.is_consecutive && link.is_in_same_light();
                let is_rare = self.links.stills.size(photo) <= MOST_COPIES;
                let is_repeat = is_rare || in_one_light[self.links.stills.root(photo)];
                (is_burst && link.is_steady()) || (link.is_exact() && is_repeat)
            } else {
                true
            };
            if joins {
                sets.join(link.photos);
            }
        }
        sets
    }

    fn is_fixed_camera(&self, photo: usize, among: usize) -> bool {
        let (fewest, most) = FIXED_CAMERA_FRAMES;
        self.links.scenes.size(photo) > (among / 8).clamp(fewest, most)
    }

    /// For the root of each still, whether all its frames are equally bright.
    fn stills_in_one_light(&self, among: usize) -> Vec<bool> {
        let mut ranges = vec![(f32::MAX, 0.0); self.photos.len()];
        for (photo, member) in self.photos[..among].iter().enumerate() {
            let light =
                member.fingerprint.luma.iter().map(|&value| u32::from(value) + 1).sum::<u32>()
                    as f32;
            let (low, high) = &mut ranges[self.links.stills.root(photo)];
            (*low, *high) = (light.min(*low), light.max(*high));
        }
        ranges.iter().map(|(low, high)| high / low < 1.0 + SAME_LIGHT).collect()
    }

    /// Whether it leads from a held-out photo to a training photo that it is a copy of.
    fn is_leak(&self, link: &Link) -> bool {
        let [copy, original] = link.photos;
        let is_copy = if link.is_in_place() && self.is_fixed_camera(copy, self.photos.len()) {
            let [first, second] = link.photos.map(|photo| self.photos[photo].fingerprint);
            link.is_exact()
                && are_within(first, second, SAVED_AGAIN)
                && self.links.stills.size(copy) <= MOST_COPIES
        } else {
            link.is_copy() && link.is_whole_view
        };
        is_copy && self.photos[copy].held_out && !self.photos[original].held_out
    }

    /// Held-out photos that share a source name with a training photo, and a view too: names alone
    /// can meet by accident.
    fn namesakes(&mut self, held_out: Range<usize>, training: Range<usize>) -> Vec<Link> {
        let sources = self.sources(training);
        let namesake = |photo: usize| {
            let originals = sources.get(names::source(self.photos[photo].name)?)?;
            let mut links =
                originals.iter().filter_map(|&original| self.links.check([photo, original], false));
            links.find(Link::is_steady)
        };
        held_out.filter_map(namesake).collect()
    }

    fn sources(&self, part: Range<usize>) -> BTreeMap<&'a str, Vec<usize>> {
        let mut sources = self.sharing(part, |photo| names::source(photo.name));
        sources.retain(|_, photos| photos.len() <= MOST_FROM_ONE_SOURCE);
        sources
    }

    fn sharing(
        &self,
        part: Range<usize>,
        key: impl Fn(&Member<'a>) -> Option<&'a str>,
    ) -> BTreeMap<&'a str, Vec<usize>> {
        let mut sharing = BTreeMap::<_, Vec<_>>::new();
        for (key, photo) in part.filter_map(|photo| Some((key(&self.photos[photo])?, photo))) {
            sharing.entry(key).or_default().push(photo);
        }
        sharing
    }
}
