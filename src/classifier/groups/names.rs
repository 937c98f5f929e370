//! What file names say about where photos came from.

/// The photo that Roboflow made this one from: `cat_jpg` for `train/cat_jpg.rf.03f9….jpg`.
pub fn source(path: &str) -> Option<&str> {
    let (source, _) = path.rsplit(['/', '\\']).next()?.split_once(".rf.")?;
    Some(source).filter(|source| !source.is_empty())
}

/// The pairs of photos whose paths differ only in their numbers, with no other photo's between.
pub fn consecutive<'a>(paths: impl Iterator<Item = (usize, &'a str)>) -> Vec<[usize; 2]> {
    let key = |(photo, path): (usize, &'a str)| {
        let path = path.split_once(".rf.").map_or(path, |(source, _)| source);
        let words =
            path.split(|letter: char| letter.is_ascii_digit()).filter(|run| !run.is_empty());
        let numbers =
            path.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty());
        let by_value = numbers.map(|run| run.trim_start_matches('0')).map(|run| (run.len(), run));
        (Vec::from_iter(words), Vec::from_iter(by_value), photo)
    };
    let mut keys = Vec::from_iter(paths.map(key));
    keys.sort();
    let follows = keys.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1);
    follows.map(|pair| [pair[0].2, pair[1].2]).collect()
}
