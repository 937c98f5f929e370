//! The words that people and tools use for folders, and ways to compare names.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const TRAINING: &str = "train training trainings trainval entrenamiento entrainement apprentissage \
    treino treinamento addestramento обучение 训练 训练集 訓練 訓練集 学習 학습 훈련";
const TEST: &str = "test tests testing val valid validate validation eval evaluation holdout \
    heldout dev prueba pruebas validacion teste validacao validierung тест 测试 测试集 測試 測試集 \
    验证 验证集 テスト 検証 테스트 검증";
const UNLABELLED: &str = "unlabelled unlabeled unsorted unclassified uncategorized uncategorised \
    unannotated pred predict prediction predictions inference tosort tolabel topredict toclassify";
/// Folders that hold photos and say nothing about them.
const CONTAINERS: &str = "image images img imgs photo photos picture pictures pic pics data dataset \
    datasets dcim takeout archive download downloads upload uploads folder export batch part fold \
    split onedrive jpegimages bilder fotos imagenes imagens immagini daten datos dados donnees \
    图片 照片 画像 写真 사진";
/// These make a container's or a split's name longer without changing its meaning.
const FILLERS: &str = "set sets seg my the all our new raw of for from and to file files jpg jpeg png \
    camera roll google icloud drive whatsapp untitled copy input original resized sample samples \
    single cls loc t z v";
/// Each is a class beside other classes, and otherwise a container.
const EVERYDAY: &str = "train camera raw all original files input cameraroll";
/// With a number, each is a class if it holds photos, and a container if it holds classes.
const NUMBERED: &str = "group team pupil student day week session round run set v version";
const ANNOTATIONS: &str = "masks labels annotations segmentations segmentationclass \
    segmentationobject trimaps thumbnails thumbs";
/// What cameras and apps start a file's name with.
const CAMERA_PREFIXES: &str = "dsc dscn dscf dji pxl mvimg gopr p pano burst vid mov wp win fb \
    screenshot screen shot scan frame capture snapshot snap signal received at e unnamed";

pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|each| each == word)
}

/// For comparing names whatever their letter case, their kind of space, or the width of their
/// letters. NFKC would go too far: "x²" and "x2" may be two classes.
pub fn fold(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    let plain = |c: char| match c {
        '０'..='９' | 'ａ'..='ｚ' => c.nfkc().next().unwrap_or(c),
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    name.to_lowercase().nfc().map(plain).collect()
}

/// Takes the accents off Latin letters. Other scripts need their marks.
fn unaccented(text: &str) -> String {
    let is_accent = |c: char| is_combining_mark(c) && c < '\u{370}';
    text.nfd().filter(|&c| !is_accent(c)).nfc().collect()
}

/// Sorts as people do: "2" before "10", and "é" with "e".
pub fn natural_key(text: &str) -> String {
    let plain = if text.is_ascii() { fold(text) } else { unaccented(&fold(text)) };
    let (mut key, mut rest) = (String::new(), plain.as_str());
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let after = rest[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let number = rest[start..rest.len() - after.len()].trim_start_matches('0');
        key += &format!("{}{:03}{number}", &rest[..start], number.len());
        rest = after;
    }
    key + rest
}

/// The words of a name as they are written: "myTest_set2" has "my", "Test" and "set".
fn written_words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty()) {
        let (mut start, mut was_lower) = (0, false);
        for (at, letter) in run.char_indices() {
            // "iCloud" is one word.
            if was_lower && letter.is_uppercase() && at - start > 1 {
                words.push(&run[start..at]);
                start = at;
            }
            was_lower = letter.is_lowercase();
        }
        words.push(&run[start..]);
    }
    words
}

/// The words of a name, in lower case and without accents.
pub fn words_of(name: &str) -> Vec<String> {
    written_words(name).into_iter().map(|word| unaccented(&fold(word))).collect()
}

fn is_filler(word: &str) -> bool {
    is_among(CONTAINERS, word) || is_among(FILLERS, word)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Split {
    Training,
    Test,
}

/// Also reads words that are run together, such as "testset".
fn split_of_word(word: &str) -> Option<Split> {
    let is_in = |list: &str| {
        let mut rests = list.split(' ').filter_map(|each| word.strip_prefix(each));
        rests.any(|rest| rest.is_empty() || (rest.len() > 2 && is_filler(rest)))
    };
    let lists = [(TRAINING, Split::Training), (TEST, Split::Test)];
    lists.into_iter().find(|(list, _)| is_in(list)).map(|(_, split)| split)
}

/// The split that a name mentions, and its other words: "cats_test" gives the test set and "cats".
pub fn split_in(name: &str) -> Option<(Split, String)> {
    let (mut splits, mut rest) = (Vec::new(), Vec::new());
    for (written, word) in written_words(name).into_iter().zip(words_of(name)) {
        match split_of_word(&word) {
            Some(split) => splits.push(split),
            None if is_filler(&word) => {}
            None => rest.push(written),
        }
    }
    // "train_val" is trained on.
    let split =
        if splits.contains(&Split::Training) { Split::Training } else { *splits.first()? };
    Some((split, rest.join(" ")))
}

/// The split that a name is, with nothing else in it.
pub fn split_named(name: &str) -> Option<Split> {
    let is_held_out = words_of(name).concat() == "heldout";
    let whole = split_in(name).filter(|(_, rest)| rest.is_empty()).map(|(split, _)| split);
    whole.or(is_held_out.then_some(Split::Test))
}

/// What a folder's name suggests. The folders around it have the last word.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Meaning {
    #[default]
    Name,
    Everyday,
    Numbered,
    Split(Split),
    Container,
    Date,
    Unlabelled,
    Annotations,
}

/// "2023-05-01", "20230501" and an iPhone's "202305__".
fn is_date(name: &str) -> bool {
    let digits: String = name.chars().filter(char::is_ascii_digit).collect();
    let is_long = digits.len() == 8 || (digits.len() == 6 && name.len() > 6);
    is_long && name.starts_with("20") && words_of(name).concat().len() < 2
}

/// The folders that cameras make in DCIM: "100APPLE", "101_PANA".
fn is_camera_folder(name: &str) -> bool {
    let makers = "APPLE CANON NIKON MSDCF OLYMP _PANA _FUJI GOPRO MEDIA ANDRO PHOTO CLOUD RICOH";
    let parts = name.split_at_checked(3);
    parts.is_some_and(|(number, maker)| number.parse::<u16>().is_ok() && is_among(makers, maker))
}

pub fn meaning_of(name: &str) -> Meaning {
    let words = words_of(name);
    let joined = words.concat();
    let has_number = name.contains(|c: char| c.is_ascii_digit());
    let is_year = name.parse::<u16>().is_ok_and(|year| (1990..2100).contains(&year));
    let are_all = |list: &str| {
        is_among(list, &joined)
            || (words.iter().any(|word| is_among(list, word))
                && words.iter().all(|word| is_among(list, word) || is_filler(word)))
    };
    if is_among(EVERYDAY, &joined) && !has_number {
        Meaning::Everyday
    } else if let Some(split) = split_named(name) {
        Meaning::Split(split)
    } else if are_all(UNLABELLED) {
        Meaning::Unlabelled
    } else if are_all(CONTAINERS) || is_camera_folder(name) {
        Meaning::Container
    } else if is_date(name) {
        Meaning::Date
    } else if is_year || (has_number && is_among(NUMBERED, &joined)) {
        Meaning::Numbered
    } else if is_among(ANNOTATIONS, &joined) {
        Meaning::Annotations
    } else {
        Meaning::Name
    }
}

/// Whether the start of a file's name says nothing about what the photo shows.
pub fn is_generic(start: &str) -> bool {
    let is_plain = |word: &String| is_filler(word) || is_among(CAMERA_PREFIXES, word);
    words_of(start).iter().all(is_plain)
}
