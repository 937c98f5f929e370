//! Colours named by the code points of ITU-T H.273, as HEIC and AVIF (`nclx`) and PNG (`cICP`) do.

use std::sync::LazyLock;

use wide::f32x4;

/// Linear light to sRGB's primaries, from the chromaticities in H.273, table 2.
const FROM_DISPLAY_P3: [[f32; 3]; 3] =
    [[1.22494, -0.22494, 0.0], [-0.04206, 1.04206, 0.0], [-0.01964, -0.07864, 1.09828]];
const FROM_BT_2020: [[f32; 3]; 3] =
    [[1.66049, -0.58764, -0.07285], [-0.12455, 1.1329, -0.00835], [-0.01815, -0.10058, 1.11873]];
const UNCHANGED: [[f32; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// The share of each of BT.2020's primaries in the luminance.
const LUMINANCE: [f32; 3] = [0.2627, 0.678, 0.0593];

const LINEAR: u16 = 8;
const PQ: u16 = 16;
const HLG: u16 = 18;
/// The brightness of white paper in an HDR picture, in cd/m² (ITU-R BT.2408). Brighter is clipped.
const REFERENCE_WHITE: f64 = 203.0;

const LEVELS: usize = 16_384;
/// sRGB's byte for each of so many levels of linear light.
static ENCODED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let encode = |level: usize| match level as f64 / LEVELS as f64 {
        light @ ..0.003_130_8 => 12.92 * light,
        light => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    };
    (0..=LEVELS).map(|level| (encode(level) * 255.0).round() as u8).collect()
});

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cicp {
    pub primaries: u16,
    pub transfer: u16,
}

impl Cicp {
    pub(super) const DISPLAY_P3: Self = Self { primaries: 12, transfer: 13 };

    fn matrix(self) -> [[f32; 3]; 3] {
        match self.primaries {
            9 => FROM_BT_2020,
            11 | 12 => FROM_DISPLAY_P3,
            // The rest are sRGB's, or those of old television, which are close to them.
            _ => UNCHANGED,
        }
    }

    pub(super) fn is_like_srgb(self) -> bool {
        self.matrix() == UNCHANGED && !matches!(self.transfer, LINEAR | PQ | HLG)
    }

    pub(super) fn to_srgb(self, mut rgb: Vec<u8>) -> Vec<u8> {
        let linear: [f32; 256] = std::array::from_fn(|at| self.linear(at as f64 / 255.0) as f32);
        // What each value of each channel adds to sRGB's red, green and blue, and to the luminance.
        let shares = [0, 1, 2].map(|channel| {
            let [red, green, blue] = self.matrix().map(|row| row[channel] * LEVELS as f32);
            linear.map(|light| f32x4::from_array([red, green, blue, LUMINANCE[channel]]) * light)
        });
        let encoded = &*ENCODED;
        for pixel in rgb.as_chunks_mut::<3>().0 {
            let share = |channel: usize| shares[channel][usize::from(pixel[channel])];
            let mut light = share(0) + share(1) + share(2);
            // HLG holds the scene's light. A display of 1,000 cd/m² raises its luminance to 1.2.
            if self.transfer == HLG {
                let luminance = f64::from(light.to_array()[3]);
                light *= f32x4::splat((luminance.powf(0.2) * 1000.0 / REFERENCE_WHITE) as f32);
            }
            let clipped = light.fast_max(f32x4::ZERO).fast_min(f32x4::splat(LEVELS as f32));
            let levels = (clipped + 0.5).fast_trunc_int().to_array();
            *pixel = std::array::from_fn(|channel| encoded[levels[channel] as usize]);
        }
        rgb
    }

    /// The inverses of the curves in H.273, table 3.
    fn linear(self, signal: f64) -> f64 {
        match self.transfer {
            LINEAR => signal,
            PQ => {
                let power = signal.powf(1.0 / 78.843_75);
                let ratio = (power - 0.835_937_5).max(0.0) / (18.851_562_5 - 18.6875 * power);
                ratio.powf(16_384.0 / 2610.0) * 10_000.0 / REFERENCE_WHITE
            }
            HLG if signal <= 0.5 => signal * signal / 3.0,
            HLG => (((signal - 0.559_910_73) / 0.178_832_77).exp() + 0.284_668_92) / 12.0,
            // Screens show the curves of ordinary video as they show sRGB's.
            _ if signal <= 0.040_45 => signal / 12.92,
            _ => ((signal + 0.055) / 1.055).powf(2.4),
        }
    }
}
