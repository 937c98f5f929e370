//! From a file's own colours to sRGB.

use std::cell::RefCell;

use qcms::{DataType, Intent, Profile, Transform};

use super::cicp::Cicp;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Colours {
    Grey,
    Rgb,
    /// Amounts of ink: 0 is none.
    Cmyk,
}

impl Colours {
    pub fn channels(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::Rgb => 3,
            Self::Cmyk => 4,
        }
    }
}

/// What a file says about its colours.
#[derive(Debug, Clone, PartialEq)]
pub enum ColourSpace {
    Srgb,
    Icc(Vec<u8>),
    Cicp(Cicp),
}

impl From<Option<Vec<u8>>> for ColourSpace {
    fn from(icc_profile: Option<Vec<u8>>) -> Self {
        icc_profile.map_or(Self::Srgb, Self::Icc)
    }
}

impl From<Cicp> for ColourSpace {
    fn from(codes: Cicp) -> Self {
        if codes.is_like_srgb() { Self::Srgb } else { Self::Cicp(codes) }
    }
}

impl ColourSpace {
    /// Like a browser, this ignores a profile that it cannot use.
    pub(super) fn to_srgb(&self, colours: Colours, samples: Vec<u8>) -> Vec<u8> {
        match self {
            Self::Srgb => plain_rgb(colours, samples),
            Self::Cicp(cicp) => cicp.to_srgb(plain_rgb(colours, samples)),
            Self::Icc(profile) => with_conversion(profile, colours, |found| match found {
                Some(Conversion::Known(space)) => space.to_srgb(colours, samples),
                Some(Conversion::General(transform)) => apply(transform, colours, &samples),
                None => plain_rgb(colours, samples),
            }),
        }
    }
}

fn plain_rgb(colours: Colours, samples: Vec<u8>) -> Vec<u8> {
    let through_inks = |&[cyan, magenta, yellow, black]: &[u8; 4]| {
        let light = |ink: u8| (u16::from(255 - ink) * u16::from(255 - black) + 127) / 255;
        [cyan, magenta, yellow].map(|ink| light(ink) as u8)
    };
    match colours {
        Colours::Rgb => samples,
        Colours::Grey => Vec::from_iter(samples.iter().map(|&grey| [grey; 3])).into_flattened(),
        Colours::Cmyk => {
            Vec::from_iter(samples.as_chunks().0.iter().map(through_inks)).into_flattened()
        }
    }
}

fn apply(transform: &Transform, colours: Colours, samples: &[u8]) -> Vec<u8> {
    let mut rgb = vec![0; samples.len() / colours.channels() * 3];
    transform.convert(samples, &mut rgb);
    rgb
}

/// How to apply an ICC profile.
enum Conversion {
    /// It describes a colour space that has a quicker way.
    Known(ColourSpace),
    General(Box<Transform>),
}

/// Keeps the latest conversion, because a camera gives all its photos the same profile.
fn with_conversion<T>(
    profile: &[u8],
    colours: Colours,
    work: impl FnOnce(Option<&Conversion>) -> T,
) -> T {
    type Kept = (Vec<u8>, Colours, Option<Conversion>);
    thread_local!(static LATEST: RefCell<Option<Kept>> = const { RefCell::new(None) });
    LATEST.with_borrow_mut(|latest| {
        latest.take_if(|kept| kept.0 != profile || kept.1 != colours);
        let kept =
            latest.get_or_insert_with(|| (profile.into(), colours, conversion(profile, colours)));
        work(kept.2.as_ref())
    })
}

/// `None` if the profile is of no use.
fn conversion(profile: &[u8], colours: Colours) -> Option<Conversion> {
    let (signature, input) = match colours {
        Colours::Grey => (b"GRAY", DataType::Gray8),
        Colours::Rgb => (b"RGB ", DataType::RGB8),
        Colours::Cmyk => (b"CMYK", DataType::CMYK),
    };
    // The header names the profile's colour space at byte 16.
    profile.get(16..20).filter(|found| found == signature)?;
    let source = Profile::new_from_slice(profile, false)?;
    // With `precache_output_transform`, qcms would round one way on x86 and another in wasm.
    let srgb = Profile::new_sRGB();
    let transform = Transform::new_to(&source, &srgb, input, DataType::RGB8, Intent::Perceptual)?;

    let channels = colours.channels() as u32;
    let probe = (0..6_u32.pow(channels)).flat_map(|index| {
        (0..channels).map(move |place| (index / 6_u32.pow(place) % 6 * 51) as u8)
    });
    let probe = Vec::from_iter(probe);
    let converted = apply(&transform, colours, &probe);
    let is_blanking = converted.as_chunks::<3>().0.iter().all(|pixel| pixel == &converted[..3]);
    let agrees = |space: &ColourSpace| {
        let expected = space.to_srgb(colours, probe.clone());
        converted.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2)
    };
    // Nearly every camera and phone embeds one of these two.
    let known = [ColourSpace::Srgb, ColourSpace::Cicp(Cicp::DISPLAY_P3)].into_iter().find(agrees);
    let general = || Conversion::General(Box::new(transform));
    (!is_blanking).then(|| known.map_or_else(general, Conversion::Known))
}
