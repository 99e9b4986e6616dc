use super::{assert_refused, dry_run, fuzz_rounds, listed, months, pick, some_days};

/// A row for each value, from the 1st on.
fn with_column(heading: &str, values: &[&str], options: &[&str]) -> Result<String, String> {
    let rows: String =
        (1..).zip(values).map(|(day, value)| format!("a,2023-09-{day:02},{value}\n")).collect();
    dry_run("csv", format!("user,date,{heading}\n{rows}"), options)
}

#[test]
fn a_column_that_may_mark_misses_needs_a_choice() {
    for (heading, done, missed) in [
        ("status", "DONE", "MISSED"),
        ("signStatus", "1", "2"),
        ("Attendance", "P", "A"),
        ("签到状态", "已签", "未签"),
        ("present", "t", "f"),
        ("is_signed", "1", "0"),
        ("是否签到", "1", "0"),
        ("is_deleted", "0", "1"),
        ("deleted_at", "NULL", "2023-10-01"),
        ("kind", "ok", "Absent"),
        ("anwesend", "TRUE", "FALSE"),
    ] {
        let import = |options: &[&str]| with_column(heading, &[done, missed, done], options);
        assert_refused(import(&[]), &[heading, missed, "--where", "--all-rows"]);
        let chosen = import(&["--where", &format!("{heading}={done}")]);
        assert!(
            chosen
                .as_ref()
                .unwrap()
                .starts_with(&format!("Left out 1 row by --where, for values such as \"{missed}\"."))
        );
        assert_eq!(months(chosen), ["2023-09: 1, 3"]);
        assert_eq!(months(import(&["--all-rows"])), ["2023-09: 1-3"]);
    }
    for (heading, value) in [("status", "MISSED"), ("status", "0"), ("present", "f")] {
        assert_refused(with_column(heading, &[value, value], &[]), &["--where"]);
    }
}

#[test]
fn other_columns_need_none() {
    for (heading, values) in [
        ("status", ["COMPLETED", "completed"]),
        ("present", ["t", "TRUE"]),
        ("del_flag", ["0", "0"]),
        ("completed_at", ["2023-09-01", "2023-09-02"]),
        ("points", ["0", "1"]),
        ("note", ["no", "missed the bus"]),
        ("design", ["", "blue"]),
    ] {
        assert_eq!(months(with_column(heading, &values, &[])), ["2023-09: 1-2"], "{heading}");
    }
}

#[test]
fn conditions_allow_any_value_of_one_column_and_must_hold_for_every_column() {
    let values = ["ON_TIME,0", "ｌａｔｅ,FALSE", "MISSED,0", "ON_TIME,1"];
    let import =
        |options: &str| with_column("status,is_deleted", &values, &Vec::from_iter(options.split(' ')));
    assert_eq!(
        months(import("--where Status=on_time --where status=LATE --where is_deleted=0")),
        ["2023-09: 1-2"]
    );
    assert_refused(import("--where status=ON_TIME"), &["is_deleted", "--all-rows"]);
    assert_refused(import("--where status=DONE"), &["no days", "4 rows by --where"]);
    assert_refused(import("--where state=DONE"), &["No column is named \"state\"", "--where"]);
    assert_eq!(months(with_column("shop", &["001", "1"], &["--where", "shop=001"])), ["2023-09: 1"]);
}

#[test]
fn a_miss_needs_no_date() {
    let rows = "user,date,status\na,2023-09-01,DONE\na,NULL,MISSED\n";
    assert_refused(dry_run("csv", rows, &[]), &["--where"]);
    assert_eq!(months(dry_run("csv", rows, &["--where", "status=DONE"])), ["2023-09: 1"]);
}

#[test]
fn fuzz_no_miss_is_imported_unasked() {
    let yes_or_no =
        (&["1", "TRUE", "t", "yes", " 1.0", "是"][..], &["0", "FALSE", "f", "no", "否", "NULL", ""][..]);
    let words = (&["done", "DONE", " Done", "ｄｏｎｅ"][..], &["missed", "late", "未签", "2", ""][..]);
    let columns = [("is_signed", yes_or_no), ("Present", yes_or_no), ("status", words), ("签到状态", words)];
    for mut rng in fuzz_rounds() {
        let (heading, (done, missed)) = pick(&mut rng, &columns);
        let days = some_days(&mut rng, 6);
        let values = Vec::from_iter(
            (1..=6).map(|day| pick(&mut rng, if days.contains(&day) { done } else { missed })),
        );
        let expected = [format!("2023-09: {}", listed(&days))];

        let unasked = with_column(heading, &values, &[]);
        if days.len() == values.len() {
            assert_eq!(months(unasked), expected, "{values:?}");
        } else {
            assert_refused(unasked, &[heading, "--where"]);
        }
        let condition = format!("{heading}={}", pick(&mut rng, done));
        assert_eq!(months(with_column(heading, &values, &["--where", &condition])), expected, "{values:?}");
    }
}
