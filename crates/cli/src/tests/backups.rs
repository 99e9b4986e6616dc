use daybit_api::limits::MAX_RESTORE_BYTES;
use daybit_core::Instant;

use super::{assert_refused, fuzz_rounds, mutate};
use crate::backup::file::{Reader, Writer};

const PAGES: [&str; 2] = [
    r#"{"format":1,"users":[{"user":"张三"}],"next_cursor":"a"}"#,
    r#"{"format":1,"users":[],"next_cursor":null}"#,
];

fn written() -> String {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, 1, Instant::from_epoch_ms(0)).unwrap();
    for page in PAGES {
        writer.add(page.replace(',', ",\n").into()).unwrap();
    }
    writer.finish().unwrap();
    String::from_utf8(bytes).unwrap()
}

fn read(file: impl AsRef<[u8]>) -> anyhow::Result<Vec<String>> {
    let mut reader = Reader::new(file.as_ref())?;
    let pages = std::iter::from_fn(|| reader.next_page().transpose());
    pages.map(|page| Ok(String::from_utf8_lossy(&page?).into_owned())).collect()
}

#[test]
fn pages_come_back_also_after_an_editor_saved_the_file() {
    assert_eq!(read(written()).unwrap(), PAGES);
    assert_eq!(read(format!("\u{feff}{}\r\n", written().replace('\n', "\r\n"))).unwrap(), PAGES);
}

#[test]
fn a_file_cut_at_any_byte_is_refused() {
    let file = written();
    let after_header = file.find('\n').unwrap();
    for length in 0..file.trim_end().len() {
        let cause = if length < after_header { "" } else { "truncated" };
        assert_refused(read(&file.as_bytes()[..length]), &[cause]);
    }
}

#[test]
fn says_what_is_wrong_with_a_file() {
    let file = written();
    assert_refused(read("user,date\n"), &["not a Daybit backup"]);
    assert_refused(read(file.replace("backup\":1", "backup\":3")), &["format 3", "format 2"]);
    assert_refused(read(file.replace("张三", "李四")), &["checksum"]);
    assert_refused(read(file.replace(PAGES[0], "")), &["2 pages, and has 1"]);
    assert_refused(read(file.repeat(2)), &["follows the closing line"]);
    assert_refused(read(file.replace("张三", &"a".repeat(MAX_RESTORE_BYTES))), &["longer than a page"]);
}

#[test]
fn fuzz_backups() {
    let file = written();
    for mut rng in fuzz_rounds() {
        let damaged =
            mutate(&mut rng, file.as_bytes(), &["", "\n", "\r", "{", "}", "\"", "0", " ", PAGES[1]]);
        if let Ok(pages) = read(&damaged) {
            assert_eq!(pages, PAGES, "{}", String::from_utf8_lossy(&damaged));
        }
    }
}
