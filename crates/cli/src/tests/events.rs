use std::fs;
use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::{assert_refused, fuzz_rounds};
use crate::events::Selection;
use crate::events::format::Format;
use crate::events::output::Output;

const CSV: Selection = Selection { format: Format::Csv, types: None, program: None };

fn open(folder: &Path, name: &str, selection: &Selection) -> anyhow::Result<Output> {
    Output::open(&folder.join(name), Some(&folder.join("state")), selection, None)
}

#[test]
fn a_csv_line_has_numbers_bare_and_text_in_quotes() {
    let entries = json!([{"points": -20, "note": "a, \"b\"\n"}, {"points": 5}]);
    let data = json!({"user": "007", "program": "daily", "date": null, "streak": 3, "points": 9, "entries": entries});
    let line = Format::Csv.line(&json!({"id": "e1", "type": "day.made_up", "timestamp": "T", "data": data}));
    assert!(line.starts_with(r#""e1","day.made_up","T","007","daily",,3,9,-15,,"["#), "{line}");

    let text = Format::Csv.header() + &line;
    let row = csv::Reader::from_reader(text.as_bytes()).records().next().unwrap().unwrap();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&row[10]).unwrap(), entries);
}

#[test]
fn a_users_text_is_never_a_formula_and_can_be_had_back() {
    for user in ["=1+1", "+1", "-1", "@a", "\t=1", " =1", "＝1", "'a", "a\",\"=1", "a\n=1", "张三"] {
        let text = Format::Csv.header() + &Format::Csv.line(&json!({"data": {"user": user}}));
        let row = csv::Reader::from_reader(text.as_bytes()).records().next().unwrap().unwrap();
        assert!(row[3].starts_with(['\'', 'a', '张']), "{text}");
        assert_eq!(row[3].strip_prefix('\'').unwrap_or(&row[3]), user);
    }
}

#[test]
fn kills_at_any_point_lose_and_double_nothing() {
    const PAGES: usize = 6;
    // Each round waits for the disk.
    for mut rng in fuzz_rounds().step_by(100) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("events");
        'runs: loop {
            let mut output = open(folder.path(), "events", &CSV).unwrap();
            for page in output.cursor().map_or(0, |cursor| cursor.parse().unwrap())..PAGES {
                let lines = format!("{page}a\n{page}b\n");
                if rng.u8(..3) == 0 {
                    // None, some or all of the page was written, and its cursor was not saved.
                    let mut file = fs::File::options().append(true).open(&path).unwrap();
                    file.write_all(&lines.as_bytes()[..rng.usize(..=lines.len())]).unwrap();
                    continue 'runs;
                }
                output.append(&lines, &(page + 1).to_string()).unwrap();
            }
            break output.close().unwrap();
        }
        let all: String = (0..PAGES).map(|page| format!("{page}a\n{page}b\n")).collect();
        assert_eq!(fs::read_to_string(path).unwrap(), Format::Csv.header() + &all);
    }
}

#[test]
fn only_a_finished_file_can_be_left_for_another() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name| open(folder.path(), name, &CSV);
    open("monday").unwrap().append("1\n", "1").unwrap();
    assert_refused(open("tuesday").map(drop), &["killed", "monday"]);

    open("monday").unwrap().close().unwrap();
    let mut output = open("tuesday").unwrap();
    assert_eq!(output.cursor().unwrap(), "1");
    output.append("2\n", "2").unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("tuesday")).unwrap(), Format::Csv.header() + "2\n");
}

#[test]
fn refuses_what_would_mix_or_overwrite() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, notes) = (folder.path(), folder.path().join("notes"));
    fs::write(&notes, "mine").unwrap();
    assert_refused(open(folder, "notes", &CSV).map(drop), &["not empty"]);
    assert_refused(open(folder, "state", &CSV).map(drop), &["is the state file"]);
    assert_refused(
        Output::open(&folder.join("events"), Some(&notes), &CSV, None).map(drop),
        &["no state file"],
    );
    assert_eq!(fs::read_to_string(&notes).unwrap(), "mine");

    let running = open(folder, "events", &CSV).unwrap();
    assert_refused(open(folder, "events", &CSV).map(drop), &["another run"]);
    running.close().unwrap();
    let fewer = Selection { types: Some("day.undone".into()), ..CSV };
    assert_refused(open(folder, "events", &fewer).map(drop), &["another --format, --types or --program"]);
}
