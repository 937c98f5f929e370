//! What each subject looks like. Backgrounds and poses vary enough that raw pixels overfit.

use fastrand::Rng;

use super::Subject;
use super::canvas::{Canvas, Colour, Pose, colour, mix};

/// Dusk colours: pictures much brighter than real photos make the course's learning rate diverge.
const SKIES: [u32; 8] =
    [0x1d4560, 0x4d2a45, 0x1c4a40, 0x2f3166, 0x5c2f28, 0x15526b, 0x22304a, 0x4a4020];
const GROUNDS: [u32; 5] = [0x24502a, 0x4f3a20, 0x17403c, 0x44281c, 0x283246];
const FURS: [u32; 7] = [0xe8913a, 0xd9772e, 0x8c8a8f, 0x6b6468, 0xf0dfc4, 0xa5693c, 0xc9a06a];
const PAINTS: [u32; 7] = [0xe5533d, 0xf2b134, 0x6fa5d2, 0xd98aa7, 0xc9a06a, 0xd9772e, 0xf08a3c];
const INK: Colour = [42.0, 34.0, 34.0];
const WHITE: Colour = [253.0, 250.0, 244.0];
const PINK: Colour = [240.0, 150.0, 155.0];
const BOTH_SIDES: [f32; 2] = [-1.0, 1.0];

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

#[inline(never)]
fn pick(rng: &mut Rng, palette: &[u32]) -> Colour {
    // A `usize` range would draw differently on 32-bit and 64-bit machines.
    let chosen = palette[usize::from(rng.u8(..palette.len() as u8))];
    colour(chosen).map(|value| (value + between(rng, -10.0, 10.0)).clamp(0.0, 255.0))
}

pub fn paint(subject: Subject, canvas: &mut Canvas, rng: &mut Rng) {
    backdrop(canvas, rng);
    canvas.pose = Pose {
        centre: (between(rng, -0.42, 0.42), between(rng, -0.3, 0.35)),
        scale: between(rng, 0.6, 1.05),
        tilt: between(rng, -0.4, 0.4),
        mirrored: rng.bool(),
    };
    match subject {
        Subject::Cat => cat(canvas, rng),
        Subject::Dog => dog(canvas, rng),
        Subject::Fish => fish(canvas, rng),
        Subject::House => house(canvas, rng),
        Subject::Flower => flower(canvas, rng),
        Subject::Bird => bird(canvas, rng),
    }
}

fn backdrop(canvas: &mut Canvas, rng: &mut Rng) {
    let sky = pick(rng, &SKIES);
    canvas.gradient(sky, mix(sky, WHITE, 0.08));
    for _ in 0..3 {
        let centre = (between(rng, -1.0, 1.0), between(rng, -1.0, 0.2));
        canvas.dot(centre, between(rng, 0.08, 0.3), mix(sky, WHITE, 0.14));
    }
    let hill = (between(rng, -0.8, 0.8), between(rng, 1.1, 1.6));
    canvas.ellipse(hill, (2.0, 0.8), pick(rng, &GROUNDS));
}

fn cat(canvas: &mut Canvas, rng: &mut Rng) {
    let (fur, iris) = (pick(rng, &FURS), pick(rng, &[0x9ccc5a, 0xf2c94c, 0x7cc4e0]));
    let (shade, ear) = (mix(fur, INK, 0.25), between(rng, -0.88, -0.74));
    canvas.ellipse((0.0, 1.0), (0.5, 0.8), mix(fur, INK, 0.1));
    for side in BOTH_SIDES {
        canvas.polygon(&[(side * 0.58, -0.1), (side * 0.54, ear), (side * 0.08, -0.42)], fur);
        canvas.polygon(
            &[(side * 0.49, -0.25), (side * 0.48, ear + 0.16), (side * 0.22, -0.42)],
            PINK,
        );
    }
    canvas.ellipse((0.0, 0.0), (0.62, 0.5), fur);
    if rng.bool() {
        for x in [-0.13, 0.0, 0.13] {
            canvas.line((x, -0.45), (x * 0.8, -0.28), 0.055, shade);
        }
    }
    for side in BOTH_SIDES {
        canvas.ellipse((side * 0.1, 0.22), (0.14, 0.11), mix(fur, WHITE, 0.7));
        canvas.ellipse((side * 0.26, -0.06), (0.13, 0.11), iris);
        canvas.ellipse((side * 0.26, -0.06), (0.04, 0.1), INK);
        for y in [0.08, 0.22, 0.36] {
            canvas.line((side * 0.26, 0.21), (side * 0.85, y), 0.018, WHITE);
        }
    }
    canvas.polygon(&[(-0.08, 0.09), (0.08, 0.09), (0.0, 0.19)], PINK);
}

fn dog(canvas: &mut Canvas, rng: &mut Rng) {
    let fur = pick(rng, &FURS);
    canvas.ellipse((0.0, 1.0), (0.5, 0.8), mix(fur, INK, 0.1));
    canvas.ellipse((0.0, -0.05), (0.48, 0.55), fur);
    canvas.ellipse((0.0, 0.25), (0.3, 0.26), mix(fur, WHITE, 0.7));
    for side in BOTH_SIDES {
        canvas.line((side * 0.42, -0.4), (side * 0.6, 0.1), 0.3, mix(fur, INK, 0.45));
        canvas.dot((side * 0.19, -0.15), 0.08, INK);
        canvas.dot((side * 0.19 + 0.025, -0.18), 0.025, WHITE);
    }
    canvas.line((0.0, 0.4), (0.0, between(rng, 0.42, 0.56)), 0.16, PINK);
    canvas.ellipse((0.0, 0.15), (0.12, 0.085), INK);
}

fn fish(canvas: &mut Canvas, rng: &mut Rng) {
    let scales = pick(rng, &PAINTS);
    let fin = mix(scales, INK, 0.25);
    canvas.polygon(&[(-0.35, 0.0), (-0.88, -0.38), (-0.88, 0.38)], fin);
    canvas.polygon(&[(-0.2, -0.25), (-0.1, -0.62), (0.35, -0.3)], fin);
    canvas.ellipse((0.08, 0.0), (0.62, between(rng, 0.33, 0.45)), scales);
    for x in [-0.2, 0.08] {
        canvas.ellipse((x, 0.0), (0.06, 0.28), mix(scales, WHITE, 0.7));
    }
    canvas.dot((0.42, -0.07), 0.1, WHITE);
    canvas.dot((0.44, -0.07), 0.055, INK);
    canvas.dot((0.8, -0.4), 0.07, WHITE);
}

fn house(canvas: &mut Canvas, rng: &mut Rng) {
    let (wall, roof) = (mix(pick(rng, &PAINTS), WHITE, 0.55), pick(rng, &PAINTS));
    canvas.pose.tilt /= 4.0;
    let mut block = |left: f32, top: f32, right: f32, bottom: f32, colour: Colour| {
        canvas.polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)], colour);
    };
    block(0.25, -0.7, 0.42, -0.2, mix(roof, INK, 0.5));
    block(-0.55, -0.15, 0.55, 0.75, wall);
    block(-0.38, 0.2, -0.08, 0.75, mix(roof, INK, 0.4));
    block(0.1, 0.1, 0.4, 0.4, colour(0xffe9a0));
    canvas.polygon(&[(-0.72, -0.12), (0.72, -0.12), (0.0, between(rng, -0.85, -0.6))], roof);
}

fn flower(canvas: &mut Canvas, rng: &mut Rng) {
    let (petal, leaf) = (pick(rng, &PAINTS), colour(0x3f8a4f));
    canvas.line((0.0, 0.0), (0.05, 1.6), 0.09, leaf);
    canvas.ellipse((0.27, 0.62), (0.25, 0.1), leaf);
    for (x, y) in [(1.0, 0.0), (0.5, 0.87), (-0.5, 0.87), (-1.0, 0.0), (-0.5, -0.87), (0.5, -0.87)]
    {
        canvas.dot((0.38 * x, 0.38 * y - 0.15), 0.22, mix(petal, WHITE, between(rng, 0.0, 0.25)));
    }
    canvas.dot((0.0, -0.15), 0.22, pick(rng, &[0xffd75e, 0x6b4423]));
}

fn bird(canvas: &mut Canvas, rng: &mut Rng) {
    let (feathers, beak) = (pick(rng, &PAINTS), colour(0xf5a623));
    canvas.line((-1.6, 0.72), (1.6, 0.62), 0.1, colour(0x6b4a32));
    for x in [-0.08, 0.1] {
        canvas.line((x, 0.4), (x, 0.65), 0.04, beak);
    }
    canvas.polygon(&[(-0.3, 0.3), (-0.88, -0.15), (-0.3, 0.0)], mix(feathers, INK, 0.3));
    canvas.polygon(&[(0.5, -0.4), (0.82, -0.28), (0.5, -0.18)], beak);
    canvas.ellipse((0.0, 0.12), (0.48, 0.38), feathers);
    canvas.dot((0.3, -0.3), 0.28, feathers);
    canvas.ellipse((-0.1, 0.12), (0.27, 0.17), mix(feathers, INK, 0.3));
    canvas.dot((0.38, -0.35), 0.05, INK);
}
