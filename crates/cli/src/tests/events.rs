use std::fs;
use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::{assert_refused, fuzz_rounds, mutate, pick};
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
fn fuzz_kills_at_any_point_lose_and_double_nothing() {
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

#[test]
fn fuzz_any_text_stays_in_its_cell_and_is_no_formula() {
    let characters = ['=', '+', '-', '@', '＝', '\'', '"', ',', ' ', '\t', '\r', '\n', '\0', '1', '张'];
    for mut rng in fuzz_rounds() {
        let user: String = (0..rng.usize(..6)).map(|_| pick(&mut rng, &characters)).collect();
        let text = Format::Csv.header() + &Format::Csv.line(&json!({"data": {"user": user, "program": "p"}}));
        let rows =
            Vec::from_iter(csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap));
        let [row] = &rows[..] else { panic!("not one row: {text}") };
        assert!(row[3].chars().next().is_none_or(|first| "'\",1张".contains(first)), "{text}");
        assert_eq!((row[3].strip_prefix('\'').unwrap_or(&row[3]), &row[4]), (user.as_str(), "p"));
    }
}

#[test]
fn fuzz_a_state_file_that_is_refused_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["state", "events"].map(|name| folder.path().join(name));
    let read = || paths.each_ref().map(|path| fs::read(path).unwrap());
    // It is not closed, so the state has the file's name and length.
    open(folder.path(), "events", &CSV).unwrap().append("1\n", "1").unwrap();
    let [state, events] = read();

    // A round that is not refused waits for the disk.
    for mut rng in fuzz_rounds().step_by(4) {
        let damaged =
            mutate(&mut rng, &state, &["", "\"", ",", "}", "null", "-", "9", "99999999999999999999"]);
        fs::write(&paths[0], &damaged).unwrap();
        fs::write(&paths[1], &events).unwrap();
        match open(folder.path(), "events", &CSV) {
            Ok(_) => assert!(events.starts_with(&read()[1]), "the file of events is at most cut"),
            Err(_) => assert_eq!(read(), [damaged, events.clone()]),
        }
    }
}
