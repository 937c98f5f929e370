//! Three smooth-edged shapes, each painted from its signed distance.

pub type Colour = [f32; 3];
pub type Point = (f32, f32);

pub fn colour(rgb: u32) -> Colour {
    [16, 8, 0].map(|shift| f32::from((rgb >> shift) as u8))
}

pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// Where the shapes land. With no pose, the picture runs from −1 to 1, and y points down.
#[derive(Clone, Copy)]
pub struct Pose {
    pub centre: Point,
    pub scale: f32,
    /// The sine of the angle.
    pub tilt: f32,
    pub mirrored: bool,
}

pub struct Canvas {
    side: usize,
    pixels: Vec<Colour>,
    pub pose: Pose,
}

fn length((x, y): Point) -> f32 {
    (x * x + y * y).sqrt()
}

fn distance_to_segment((x, y): Point, from: Point, to: Point) -> f32 {
    let (along, offset) = ((to.0 - from.0, to.1 - from.1), (x - from.0, y - from.1));
    let share = (offset.0 * along.0 + offset.1 * along.1) / (along.0 * along.0 + along.1 * along.1);
    let share = share.clamp(0.0, 1.0);
    length((offset.0 - along.0 * share, offset.1 - along.1 * share))
}

impl Canvas {
    pub fn new(side: usize) -> Self {
        let pose = Pose { centre: (0.0, 0.0), scale: 1.0, tilt: 0.0, mirrored: false };
        Self { side, pixels: vec![[0.0; 3]; side * side], pose }
    }

    pub fn into_rgb(self) -> Vec<u8> {
        self.pixels.as_flattened().iter().map(|value| (value + 0.5) as u8).collect()
    }

    pub fn gradient(&mut self, top: Colour, bottom: Colour) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            *pixel = mix(top, bottom, (index / self.side) as f32 / self.side as f32);
        }
    }

    pub fn ellipse(&mut self, centre: Point, radii: Point, colour: Colour) {
        self.fill(centre, radii.0.max(radii.1), colour, &|(x, y)| {
            let unit = ((x - centre.0) / radii.0, (y - centre.1) / radii.1);
            let slope = length((unit.0 / radii.0, unit.1 / radii.1)).max(1e-6);
            let radius = length(unit).max(1e-3);
            radius * (radius - 1.0) / slope
        });
    }

    pub fn dot(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.ellipse(centre, (radius, radius), colour);
    }

    pub fn line(&mut self, from: Point, to: Point, thickness: f32, colour: Colour) {
        let reach = length((to.0 - from.0, to.1 - from.1)) + thickness;
        self.fill(from, reach, colour, &|point| {
            distance_to_segment(point, from, to) - thickness / 2.0
        });
    }

    /// A convex polygon.
    #[inline(never)]
    pub fn polygon(&mut self, corners: &[Point], colour: Colour) {
        let first = corners[0];
        let reach =
            corners.iter().map(|&(x, y)| length((x - first.0, y - first.1))).fold(0.0, f32::max);
        self.fill(first, reach, colour, &|(x, y)| {
            let (mut nearest, mut on_left) = (f32::MAX, 0);
            for (index, &from) in corners.iter().enumerate() {
                let to = corners[(index + 1) % corners.len()];
                nearest = nearest.min(distance_to_segment((x, y), from, to));
                on_left +=
                    usize::from((to.0 - from.0) * (y - from.1) > (to.1 - from.1) * (x - from.0));
            }
            if on_left % corners.len() == 0 { -nearest } else { nearest }
        });
    }

    /// Paints where `distance` is negative, which is never further than `reach` from `anchor`.
    /// Copied into every shape, it would be a fifth of the lesson's download.
    #[inline(never)]
    fn fill(&mut self, anchor: Point, reach: f32, colour: Colour, distance: &dyn Fn(Point) -> f32) {
        let Pose { centre, scale, tilt: sin, mirrored } = self.pose;
        let (cos, flip) = ((1.0 - sin * sin).sqrt(), if mirrored { -1.0 } else { 1.0 });
        let half = self.side as f32 / 2.0;
        let (zoom, origin) = (scale * half, ((centre.0 + 1.0) * half, (centre.1 + 1.0) * half));
        let span = |origin: f32, offset: f32| {
            let (middle, margin) = (origin + offset * zoom, reach * zoom + 2.0);
            (middle - margin) as usize..((middle + margin) as usize).min(self.side)
        };
        let columns = span(origin.0, flip * anchor.0 * cos - anchor.1 * sin);
        for row in span(origin.1, flip * anchor.0 * sin + anchor.1 * cos) {
            for column in columns.clone() {
                let x = (column as f32 + 0.5 - origin.0) / zoom;
                let y = (row as f32 + 0.5 - origin.1) / zoom;
                let point = (flip * (x * cos + y * sin), y * cos - x * sin);
                let coverage = (0.5 - distance(point) * zoom).clamp(0.0, 1.0);
                let pixel = &mut self.pixels[row * self.side + column];
                *pixel = mix(*pixel, colour, coverage);
            }
        }
    }
}
