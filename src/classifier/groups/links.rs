//! Finds the pairs of photos that show one view, and says how alike each pair is.

use std::ops::Range;

use super::align::{Sketch, Warp, by_keypoints, refine};
use super::candidates::nearest;
use super::compare::{Comparison, are_identical, compare};
use super::sets::Sets;
use crate::photo::Fingerprint;

/// The correlation of sketches from which two whole frames are compared.
const ALIKE_SKETCHES: f32 = 0.93;
/// A photo's candidates are tried, likeliest first, until this many have failed.
const MOST_FAILURES: usize = 2;
/// A picture with much of it blank, such as a drawing, fits another by chance if it may be moved and
/// zoomed. Between these blank shares, the keypoints that must match rise from none to the most.
const BLANK: Range<f32> = 0.3..0.6;
const MATCHES_IF_BLANK: f32 = 22.0;
/// Of 36 keypoints, turned and cropped copies share about 25.
const MANY_MATCHES: usize = 12;
/// Brightness within this share is the same light.
pub const SAME_LIGHT: f32 = 0.02;

/// Two photos of one view.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    pub photos: [usize; 2],
    pub comparison: Comparison,
    /// Their names follow each other, as those of a burst do.
    pub is_consecutive: bool,
    /// Whole frame lies on whole frame, or many keypoints agree: not just one thing on a backdrop.
    pub is_whole_view: bool,
}

impl Link {
    /// The camera did not move.
    pub fn is_in_place(&self) -> bool {
        self.comparison.travel < 1.0
    }

    /// Nothing differs anywhere, beyond what resampling and clipped highlights leave.
    pub fn is_copy(&self) -> bool {
        let resampling = match self.comparison.travel {
            ..0.25 => 6.0,
            ..3.0 => 18.0,
            _ => 30.0,
        };
        self.comparison.difference < resampling + (80.0 * self.comparison.relit).min(15.0)
    }

    pub fn is_in_same_light(&self) -> bool {
        self.comparison.relit < SAME_LIGHT
    }

    /// Only compression differs.
    pub fn is_exact(&self) -> bool {
        self.is_in_same_light() && self.comparison.difference < 2.0 && self.comparison.change < 3.0
    }

    /// Nothing came, went or jumped, as from one frame of a video to the next.
    pub fn is_steady(&self) -> bool {
        self.comparison.change < if self.is_in_place() { 25.0 } else { 35.0 }
    }
}

/// A way in which two photos may lie on each other.
#[derive(Clone, Copy)]
struct Lead {
    warp: Warp,
    /// The keypoints that speak for it. With none, it lays whole frame on whole frame.
    matches: usize,
    promise: f32,
}

/// The links found so far.
pub struct Links<'a> {
    photos: &'a [&'a Fingerprint],
    sketches: Vec<Sketch>,
    pub found: Vec<Link>,
    /// Photos joined by any links.
    linked: Sets,
    /// Photos joined by links in place: all that one camera saw from one spot.
    pub scenes: Sets,
    /// Photos joined by copies in place: one scene with the same things in it.
    pub stills: Sets,
}

impl<'a> Links<'a> {
    pub fn new(photos: &'a [&'a Fingerprint]) -> Self {
        let sketches = photos.iter().map(|photo| Sketch::of(photo)).collect();
        let [linked, scenes, stills] = [(); 3].map(|()| Sets::new(photos.len()));
        Self { photos, sketches, found: Vec::new(), linked, scenes, stills }
    }

    /// Checks a pair that their names suggest.
    pub fn check(&mut self, photos: [usize; 2], is_consecutive: bool) -> Option<Link> {
        let [whole, by_keypoints] = self.leads(photos, &self.sketches[photos[0]].symmetries());
        let unmoved = Lead { warp: Warp::IDENTITY, matches: 0, promise: 0.0 };
        self.follow(photos, [whole.or(Some(unmoved)), by_keypoints], is_consecutive)
    }

    /// Links each of the photos `queries` to those like it among the photos `pool`.
    pub fn search(&mut self, queries: Range<usize>, pool: Range<usize>) {
        let candidates = nearest(self.photos, queries.clone(), pool);
        for (photo, others) in queries.clone().zip(&candidates) {
            let was_tried = |other: usize| {
                (queries.start..photo).contains(&other)
                    && candidates[other - queries.start].contains(&photo)
            };
            let symmetries = self.sketches[photo].symmetries();
            let pairs =
                others.iter().filter(|&&other| !was_tried(other)).map(|&other| [photo, other]);
            let fresh = pairs.filter(|&pair| !self.stills.are_joined(pair));
            let mut ranked = Vec::from_iter(fresh.filter_map(|pair| {
                let leads = self.leads(pair, &symmetries);
                let promise = leads.iter().flatten().map(|lead| lead.promise).reduce(f32::max)?;
                Some((promise, pair, leads))
            }));
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            let mut failures = 0;
            for (rank, (_, pair, leads)) in ranked.into_iter().enumerate() {
                // The likeliest is checked even if a chain leads to it, since it may be a copy.
                if failures < MOST_FAILURES && (rank == 0 || !self.linked.are_joined(pair)) {
                    failures += usize::from(self.follow(pair, leads, false).is_none());
                }
            }
        }
    }

    fn leads(&self, [first, second]: [usize; 2], symmetries: &[Sketch; 8]) -> [Option<Lead>; 2] {
        let (correlation, warp) = self.sketches[second].best_of(symmetries);
        let is_identical = are_identical(self.photos[first], self.photos[second]);
        let correlation = if is_identical { 1.0 } else { correlation };
        // Sketches that are the same promise more than any number of keypoints can.
        let whole = Lead { warp, matches: 0, promise: (correlation - ALIKE_SKETCHES) * 600.0 };
        let matched = by_keypoints(self.photos[first], self.photos[second]);
        let matched =
            matched.map(|(matches, warp)| Lead { warp, matches, promise: matches as f32 });
        [(correlation > ALIKE_SKETCHES).then_some(whole), matched]
    }

    fn follow(
        &mut self,
        photos: [usize; 2],
        mut leads: [Option<Lead>; 2],
        is_consecutive: bool,
    ) -> Option<Link> {
        let [first, second] = photos.map(|photo| self.photos[photo]);
        let link =
            |comparison, is_whole_view| Link { photos, comparison, is_consecutive, is_whole_view };
        if matches!(leads, [Some(whole), Some(matched)] if matched.promise > whole.promise) {
            leads.reverse();
        }
        let matches = leads.iter().flatten().map(|lead| lead.matches).sum::<usize>();
        let mut tried: Option<Warp> = None;
        let attempt = |lead: Lead| {
            let warp = refine(first, second, lead.warp)?;
            if tried.replace(warp).is_some_and(|earlier| earlier.distance(warp) < 0.5) {
                return None;
            }
            let is_whole_frame = warp.is_symmetry();
            let link =
                link(compare(first, second, warp)?, is_whole_frame || matches >= MANY_MATCHES);
            let blank = (link.comparison.blank - BLANK.start) / (BLANK.end - BLANK.start);
            let is_no_accident = (is_whole_frame && link.is_copy())
                || (matches as f32 >= MATCHES_IF_BLANK * blank.min(1.0)
                    && (blank < 1.0 || link.is_steady()));
            is_no_accident.then_some(link)
        };
        let identical = are_identical(first, second).then(|| link(Comparison::default(), true));
        let link = identical.or_else(|| leads.into_iter().flatten().find_map(attempt))?;
        self.found.push(link);
        if link.is_in_place() || link.is_steady() {
            self.linked.join(photos);
        }
        if link.is_in_place() {
            self.scenes.join(photos);
        }
        if link.is_in_place() && link.is_copy() {
            self.stills.join(photos);
        }
        Some(link)
    }
}
