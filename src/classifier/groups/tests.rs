//! On pictures that the tests draw, so that what is a copy of what is known.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Groups, Member, group, names};
use crate::photo::{Fingerprint, Picture};

type Colour = [f32; 3];

/// Patches of colour on a plane, of which a photo shows about −1 to 1 each way.
struct World(Vec<([f32; 2], f32, Colour)>);

impl World {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let tint = [(); 3].map(|()| rng.f32() * 90.0);
        let patch = |index: usize| {
            let place = [(); 2].map(|()| rng.f32() * 3.6 - 1.8);
            let colour = tint.map(|base| base + rng.f32() * 110.0);
            (place, 0.3 - index as f32 / 1200.0, colour)
        };
        Self((0..300).map(patch).collect())
    }

    fn at(&self, point: [f32; 2]) -> Colour {
        let covers = |&&(place, radius, _): &&_| is_within(point, place, radius);
        self.0.iter().rev().find(covers).map_or([90.0; 3], |patch| patch.2)
    }
}

fn is_within([x, y]: [f32; 2], [across, down]: [f32; 2], radius: f32) -> bool {
    (x - across) * (x - across) + (y - down) * (y - down) < radius * radius
}

fn photograph(colour: impl Fn([f32; 2]) -> Colour) -> Fingerprint {
    const SIDE: u32 = 120;
    let place =
        |at: u32| [at % SIDE, at / SIDE].map(|part| (2 * part + 1) as f32 / SIDE as f32 - 1.0);
    let rgb = (0..SIDE * SIDE).flat_map(|at| colour(place(at)).map(|value| value as u8));
    Fingerprint::of(&Picture::from_rgb(SIDE, SIDE, rgb.collect()).unwrap())
}

/// Turned by any angle, perhaps mirrored, cropped and relit.
fn altered(world: &World, rng: &mut Rng) -> Fingerprint {
    let (sin, cos) = (rng.f32() * std::f32::consts::TAU).sin_cos();
    let (zoom, light) = (0.8 + 0.2 * rng.f32(), 0.8 + 0.4 * rng.f32());
    let (mirror, shift) = (if rng.bool() { -1.0 } else { 1.0 }, 0.1 * rng.f32());
    photograph(|[x, y]| {
        let point = [mirror * zoom * (x * cos - y * sin) + shift, zoom * (x * sin + y * cos)];
        world.at(point).map(|value| value * light)
    })
}

#[derive(Clone)]
struct Photo {
    name: String,
    recording: Option<&'static str>,
    fingerprint: Fingerprint,
}

fn named(name: impl Into<String>, fingerprint: Fingerprint) -> Photo {
    Photo { name: name.into(), recording: None, fingerprint }
}

fn grouped(photos: &[Photo]) -> Groups {
    group(&Vec::from_iter(photos.iter().map(|photo| Member {
        id: &photo.name,
        name: &photo.name,
        recording: photo.recording,
        fingerprint: &photo.fingerprint,
        held_out: photo.name.starts_with("test/"),
    })))
}

fn count(groups: &[usize]) -> usize {
    BTreeSet::from_iter(groups).len()
}

/// Eight worlds: three altered photos of each to train on, then a fourth of each of the first four
/// and photos of four new worlds to test on.
fn augmented() -> Vec<Photo> {
    let mut rng = Rng::with_seed(1);
    let training = (0..24).map(|index| ("train", index / 3));
    let parts = training.chain([0, 1, 2, 3, 8, 9, 10, 11].map(|world| ("test", world)));
    let photo = |(part, world)| {
        let name = String::from_iter((0..8).map(|_| rng.lowercase()));
        named(format!("{part}/{name}.jpg"), altered(&World::new(world), &mut rng))
    };
    parts.map(photo).collect()
}

#[test]
fn altered_copies_are_one_photo_in_any_order() {
    let mut photos = augmented();
    let groups = grouped(&photos);
    assert!(groups.group[..24].chunks(3).all(|copies| count(copies) == 1), "{groups:?}");
    assert_eq!(count(&groups.group), 16);
    let worlds = Vec::from_iter(groups.copy_of.iter().map(|original| Some((*original)? / 3)));
    assert_eq!(worlds[24..28], [0, 1, 2, 3].map(Some));
    assert_eq!(worlds.iter().flatten().count(), 4);

    assert_eq!(grouped(&photos[..24]).group, groups.group[..24], "test photos change nothing");
    photos.reverse();
    let reversed = grouped(&photos);
    assert!(reversed.group.iter().rev().eq(&groups.group));
    assert!(reversed.copy_of.iter().rev().map(|at| Some(31 - (*at)?)).eq(groups.copy_of));
}

#[test]
fn what_is_known_needs_no_likeness_but_leaves_no_test_photo_out() {
    let names = [
        "a/cat_jpg.rf.1f.jpg",
        "b/cat_jpg.rf.e2.jpg",
        "c.jpg",
        "d.jpg",
        "e.jpg",
        "test/cat_jpg.rf.77.jpg",
    ];
    let mut photos = Vec::from_iter((0..).zip(names).map(|(seed, name)| {
        let world = World::new(seed);
        named(name, photograph(|point| world.at(point)))
    }));
    for at in [2, 4, 5] {
        photos[at].recording = Some("one take");
    }
    assert_eq!(grouped(&photos), Groups { group: vec![0, 0, 1, 2, 1, 3], copy_of: vec![None; 6] });
}

#[test]
fn a_fixed_cameras_frames_stay_apart() {
    let room = World::new(3);
    let frame = |index: usize| {
        let part = if index < 24 { "train" } else { "test" };
        let ball = [(index % 6) as f32 * 0.3 - 0.75, (index / 6) as f32 * 0.3 - 0.75];
        let light = 0.8 + (index * 7 % 36) as f32 * 0.011;
        let is_ball = |point| !index.is_multiple_of(3) && is_within(point, ball, 0.1);
        let colour = |point| if is_ball(point) { [200.0, 20.0, 20.0] } else { room.at(point) };
        named(
            format!("{part}/{index}.jpg"),
            photograph(|point| colour(point).map(|value| value * light)),
        )
    };
    let mut photos = Vec::from_iter((0..36).map(frame));
    photos.push(named("test/again.jpg", photos[4].fingerprint.clone()));
    let groups = grouped(&photos);
    assert_eq!(count(&groups.group), 37);
    assert_eq!(groups.copy_of, [vec![None; 36], vec![Some(4)]].concat());
}

#[test]
fn a_thing_put_back_almost_where_it_was_is_no_copy() {
    let room = World::new(3);
    let frame = |name: String, ball: [f32; 2]| {
        let colour = |at| if is_within(at, ball, 0.1) { [200.0, 20.0, 20.0] } else { room.at(at) };
        named(name, photograph(colour))
    };
    let spots = (0..16).map(|at| [at % 4, at / 4].map(|step| step as f32 * 0.4 - 0.6));
    let training = spots.clone().map(|ball| frame(format!("train/{ball:?}.jpg"), ball));
    let nudged = spots.map(|[x, y]| frame(format!("test/{x} {y}.jpg"), [x + 1.0 / 60.0, y]));
    assert_eq!(grouped(&Vec::from_iter(training.chain(nudged))).copy_of, [None; 32]);
}

#[test]
fn a_burst_is_one_group_whether_the_camera_or_its_subject_moves() {
    let (street, room) = (World::new(4), World::new(5));
    let pan = (0..12).map(|frame| {
        let fingerprint = photograph(|[x, y]| street.at([x + 0.1 * frame as f32 - 0.6, y]));
        named(format!("pan-{frame}.jpg"), fingerprint)
    });
    let roll = (0..20).map(|frame| {
        let is_ball = |point| is_within(point, [0.03 * frame as f32, 0.0], 0.2);
        let fingerprint =
            photograph(|point| if is_ball(point) { [240.0; 3] } else { room.at(point) });
        named(format!("roll-{frame}.jpg"), fingerprint)
    });
    let groups = grouped(&Vec::from_iter(pan.chain(roll)));
    assert_eq!(groups.group, [vec![0; 12], vec![1; 20]].concat());
}

#[test]
fn rings_of_other_sizes_are_other_drawings_and_blank_frames_are_one() {
    let mut rng = Rng::with_seed(3);
    let ring = |index: usize| {
        let [width, height, pen] = [0.4, 0.4, 0.08].map(|least| least * (1.0 + rng.f32()));
        let middle = [(); 2].map(|()| 0.3 * rng.f32() - 0.15);
        let is_inside = |[x, y]: [f32; 2], less: f32| {
            is_within(
                [(x - middle[0]) / (width - less), (y - middle[1]) / (height - less)],
                [0.0; 2],
                1.0,
            )
        };
        let is_ink = |point| is_inside(point, 0.0) && !is_inside(point, pen);
        named(
            format!("{index}.png"),
            photograph(|point| [if is_ink(point) { 0.0 } else { 255.0 }; 3]),
        )
    };
    let blanks = ["x", "y"].map(|name| named(name, photograph(|_| [0.0; 3])));
    let groups = grouped(&Vec::from_iter((0..30).map(ring).chain(blanks))).group;
    assert_eq!((count(&groups[..30]), count(&groups[30..])), (30, 1));
}

#[test]
fn names_follow_each_other_by_their_numbers_within_a_folder() {
    let paths = ["a/10.jpg", "a/9.jpg", "b/11.jpg", "a/008.jpg", "a/x.jpg"];
    assert_eq!(names::consecutive(paths.into_iter().enumerate()), [[3, 1], [1, 0]]);
}

#[test]
fn pictures_of_any_shape_have_fingerprints_that_can_be_stored() {
    let mut rng = Rng::with_seed(2);
    let photos = [(1, 1), (2000, 1), (3, 700), (341, 256)].map(|(width, height)| {
        let rgb = (0..width * height * 3).map(|_| rng.u8(..)).collect();
        let fingerprint = Fingerprint::of(&Picture::from_rgb(width, height, rgb).unwrap());
        let bytes = fingerprint.to_bytes();
        assert!(bytes.len() <= 4096);
        assert_eq!(Fingerprint::from_bytes(&bytes).as_ref(), Some(&fingerprint));
        assert_eq!(Fingerprint::from_bytes(&bytes[..bytes.len() - 1]), None);
        named(format!("{width}.png"), fingerprint)
    });
    assert_eq!(count(&grouped(&photos).group), 4);
    assert_eq!(grouped(&[]).group, [0; 0]);
}

/// tests/unit/report.test.js expects the same of wasm. A change needs a new `Fingerprint::VERSION`.
#[test]
fn a_fingerprint_is_the_same_on_every_machine() {
    let rgb = (0..341 * 256 * 3).map(|at: u32| (at.wrapping_mul(at) % 65_521 % 251) as u8);
    let fingerprint = Fingerprint::of(&Picture::from_rgb(341, 256, rgb.collect()).unwrap());
    assert_eq!(crc32fast::hash(&fingerprint.to_bytes()), 1_618_385_792);
}
