use super::{
    assert_read_or_explained, assert_refused, dry_run, fuzz_rounds, listed, months, mutate, some_days,
};

const CLEAN: &str = "user,date,is_backup\n007,2023-09-17,0\n7,2023-09-03,1\n张三,2023-09-18,0\n";

fn csv(content: impl AsRef<[u8]>, options: &[&str]) -> Result<String, String> {
    dry_run("csv", content, options)
}

#[test]
fn previews_each_user_with_ids_as_text() {
    let expected = r#""007": 1 day done, current streak 0, longest 1
  2023-09: 17
"7": 1 day done, current streak 0, longest 1
  2023-09: made up 3
"张三": 1 day done, current streak 0, longest 1
  2023-09: 18
The import would write about 45 rows.
Dry run: the input has 3 users, with 3 days done. Nothing was written."#;
    assert_eq!(csv(CLEAN, &[]).unwrap(), expected);
}

#[test]
fn a_time_in_its_own_column_is_not_dropped_when_zones_are_given() {
    let (split, zones) =
        ("user,date,time\na,2025-03-01,20:00:00\n", ["--stored-in", "UTC", "--time-zone", "+08:00"]);
    assert_refused(csv(split, &zones), &["\"time\"", "Join the date and the time"]);
    assert!(csv(split, &[]).unwrap().contains("2025-03: 1"));
    assert!(csv("user,date\na,2025-03-01 20:00:00\n", &zones).unwrap().contains("2025-03: 2"));
    assert_eq!(csv(CLEAN, &zones), csv(CLEAN, &[]));
}

#[test]
fn files_as_people_save_them_read_like_a_clean_one() {
    let clean = csv(CLEAN, &[]);
    for saved in [
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', ", "),
        CLEAN.replace(',', "|") + "(3 rows)\n",
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",\n\n,,,\n  \n"),
        CLEAN.replace("user,date,is_backup", "User ID, DATE ,isBackup"),
        CLEAN.replace(",0\n", ",FALSE\n").replace(",1\n", ",TRUE\n"),
        CLEAN.replace(",0\n", ",\\N\n").replace(",1\n", ",1.0\n"),
        CLEAN.replace(",0\n", ",\0\n").replace(",1\n", ",\u{1}\n"),
        CLEAN.replace("007", "=\"007\""),
        CLEAN.replace("007", " \"007\""),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}{CLEAN}\u{feff}{CLEAN}"),
        format!("Check-ins; by user, and date\n\n{CLEAN}"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        "uid;date;is_backup\n007;17.09.2023;否\n7;03.09.2023;是\n张三;18.09.2023;\n".to_owned(),
    ] {
        assert_eq!(csv(&saved, &[]), clean, "{saved:?}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(csv(utf16, &[]), clean);
}

#[test]
fn another_encoding_must_be_named() {
    let gbk = encoding_rs::GBK.encode(CLEAN).0;
    assert_refused(csv(&gbk, &[]), &["row 4", "not UTF-8", "--encoding"]);
    assert_eq!(csv(&gbk, &["--encoding", "gbk"]), csv(CLEAN, &[]));
    assert_refused(csv(b"user,date\n\x81,2023-09-17\n", &["--encoding", "gbk"]), &["row 2", "not GBK"]);
}

#[test]
fn the_last_row_can_settle_the_order_of_the_first() {
    assert_eq!(months(csv("user,date\na,3/4/2025\na,13/4/2025\n", &[])), ["2025-04: 3, 13"]);
    assert_eq!(months(csv("user,date\na,3/4/2025\na,3/13/2025\n", &[])), ["2025-03: 4, 13"]);
    assert_refused(csv("user,date\na,2025-04-13\na,3/4/2025\n", &[]), &["row 3", "--date-order"]);
    assert_refused(csv("user,date\na,13/4/2025\na,4/13/2025\n", &[]), &["row 3", "row 2"]);
}

#[test]
fn an_error_names_the_line_whatever_comes_before_it() {
    for end in ["\n", "\r\n", "\r"] {
        let lines = ["Title", "", "user,date,note", "a,2023-09-17,\"two", "lines\"", "", "a,soon,"];
        assert_refused(csv(lines.join(end), &[]), &["row 7", "\"soon\""]);
    }
}

#[test]
fn a_day_done_on_time_stays_so_in_either_order() {
    for (first, second) in [(0, 1), (1, 0)] {
        let rows = format!("user,date,is_backup\na,2023-09-17,{first}\na,2023-09-17,{second}\n");
        assert_eq!(months(csv(rows, &[])), ["2023-09: 17"]);
    }
}

#[test]
fn options_name_other_columns() {
    let rows = "会员,签到时间,补签,user\n张三,2023-09-17,1,x\n";
    let options = ["--user-column", "会员", "--date-column", "签到时间", "--make-up-column", "补签"];
    assert_eq!(months(csv(rows, &options)), ["2023-09: made up 17"]);
    assert_refused(csv(CLEAN, &["--make-up-column", "late"]), &["No column is named \"late\""]);
}

#[test]
fn refuses_what_would_be_misread() {
    for (rows, words) in [
        ("", &["empty"][..]),
        ("user,date\n", &["no days"]),
        ("PK\u{3}\u{4}", &["workbook"]),
        (
            "INSERT INTO t (id, user, date, note) VALUES\n(1, 7, 20230917, 0);\n",
            &["SQL dump", "mysql --batch"],
        ),
        ("--\n-- A dump\n\nCOPY t (id, user, date, note) FROM stdin;\n", &["SQL dump", "psql --csv"]),
        ("SQLite format 3\0", &["SQLite", "sqlite3 -header"]),
        ("a,2023-09-17\n", &["--user-column", "--date-column"]),
        ("user,user_id,date\na,1,2023-09-17\n", &["\"user\" or \"user_id\"", "--user-column"]),
        ("user,date,Date\na,2023-09-17,2023-09-18\n", &["two columns"]),
        ("user,date\n,2023-09-17\n", &["row 2", "id is empty"]),
        ("user,date\nme,2023-09-17\n", &["row 2", "not `me`"]),
        ("user,date\na,2999-01-01\n", &["row 2", "future"]),
        ("user,date\na,2023-09-17,2023-09-18\n", &["row 2", "more cells"]),
        ("user,date,is_backup\na,2023-09-17,2\n", &["row 2", "neither true"]),
        ("user,date,note\na,2023-09-17,\"hi\nb,2023-09-18\n", &["row 2", "quotation mark"]),
        ("user,date,note\na,2023-09-17,\"hi\nb,2023-09-18,\"ho\n", &["row 2", "quotation mark"]),
        ("uid,flag,ctime\na,23,2023-09-17\n", &["--masks"]),
        ("uid,flag,date\na,23,2023-09-17\n", &["row 2", "--masks"]),
    ] {
        assert_refused(csv(rows, &[]), words);
    }
}

#[test]
fn ids_that_a_spreadsheet_damaged_are_refused_unless_they_are_meant() {
    let row = |id| format!("user;date\n{id};2023-09-17\n");
    for id in [
        "1.23E+11",
        "1,23E+11",
        "1E+11",
        "122101.0",
        "122,101",
        "1.001",
        "1\u{a0}001",
        "１２",
        "1234567890123450000",
        "NULL",
        "#N/A",
        "'007",
        "'ann'",
        "’7",
        "7'",
        "b'7'",
    ] {
        assert_refused(csv(row(id), &[]), &["row 2", id, "--literal-ids"]);
        assert!(csv(row(id), &["--literal-ids"]).unwrap().starts_with(&format!("\"{id}\"")));
    }
    for id in
        ["12e45", "192.168.100.101", "4294967296", "1234567890123456789", "=1+1", "a.0", "o'brien", "james'"]
    {
        assert!(csv(row(id), &[]).unwrap().starts_with(&format!("\"{id}\"")));
    }
    let by_chance = "user,date\n1234567890123450000,2023-09-17\n1234567890123456789,2023-09-17\n";
    assert_eq!(months(csv(by_chance, &[])).len(), 2);
}

#[test]
fn reads_masks_of_months_and_weeks() {
    let masks =
        |period, flag, ctime| csv(format!("uid;flag;ctime\na;{flag};{ctime}\n"), &["--masks", period]);
    for ctime in ["2023-09-17 08:00:00", "2023-09", "202309", "2023年9月"] {
        assert_eq!(months(masks("month", "23", ctime)), ["2023-09: 1-3, 5"]);
    }
    for flag in ["1073741823", "1,073,741,823", "1.073.741.823", "1073741823.0", "1.073741823E+09"] {
        assert_eq!(months(masks("month", flag, "2023-09-17")), ["2023-09: 1-30"]);
    }
    // 2025-01-05 is the Sunday of a week that began in the year before.
    assert_eq!(months(masks("week", "87", "2025-01-05")), ["2024-12: 30-31", "2025-01: 1, 3, 5"]);

    assert_refused(masks("month", "1073741824", "2023-09-17"), &["row 2", "day 31", "30 days"]);
    assert_refused(masks("week", "128", "2023-09-17"), &["day 8", "7 days"]);
    for (flag, cause) in [
        ("1.07E+09", "rounded"),
        ("1.000", "1 or 1000"),
        ("010111", "decimal"),
        ("-1", "whole"),
        ("", "whole"),
    ] {
        assert_refused(masks("month", flag, "2023-10-17"), &["row 2", cause]);
    }
}

#[test]
fn a_masks_year_and_month_may_have_a_column_each() {
    let masks = |rows: &str, options: &[&str]| csv(rows, &[&["--masks", "month"], options].concat());
    for month in ["2023,9", "2023,09", "2023,Sep", "2023年,9月", "2023.0,9E+00", "2023,202309"] {
        // The row was written in the next month.
        let rows = format!("uid,year,month,mask,ctime\na,{month},23,2023-10-01\n");
        assert_eq!(months(masks(&rows, &[])), ["2023-09: 1-3, 5"], "{month}");
        assert_eq!(months(masks(&rows, &["--date-column", "ctime"])), ["2023-10: 1-3, 5"]);
    }
    assert_eq!(
        months(masks("uid,y,m,mask\na,2023,9,4\n", &["--year-column", "y", "--month-column", "m"])),
        ["2023-09: 3"]
    );
    assert_refused(masks("uid,y,m,mask\na,2023,9,4\n", &[]), &["--date-column", "--year-column"]);
    for month in ["2023,0", "2023,13", "23,9", "2023,202209", ","] {
        assert_refused(masks(&format!("uid,year,month,mask\na,{month},1\n"), &[]), &["row 2", "no month"]);
    }
}

#[test]
fn ids_that_a_database_takes_for_one_are_refused_unless_they_are_meant() {
    let rows = |a, b| format!("user,date\n{a},2023-09-17\nother,2023-09-17\n{b},2023-09-18\n");
    for (a, b) in [
        ("ann", "ANN"),
        ("Ann", "ann"),
        ("Ann", "aNN"),
        ("ann", "ａｎｎ"),
        ("Zoé", "Zoe\u{301}"),
        ("STRASSE", "straße"),
    ] {
        assert_refused(csv(rows(a, b), &[]), &[a, b, "--literal-ids"]);
        assert!(csv(rows(a, b), &["--literal-ids"]).unwrap().contains("3 users"));
    }
    assert!(csv(rows("Ann", "Ann"), &[]).unwrap().contains("2 users"));
}

#[test]
fn reads_the_tables_that_database_clients_print() {
    let psql = " user | date\n------+------------\n    7 | 2023-09-17\n    7 | 2023-09-19\n(2 rows)\n\n";
    let mysql = "+------+------------+\n| user | date       |\n+------+------------+\n|    7 | 2023-09-17 |\n\
                 |    7 | 2023-09-19 |\n+------+------------+\n2 rows in set (0.00 sec)\n";
    for table in
        [psql, mysql, &psql.replace("rows", "行记录"), "Copy of days\nuser,date\n7,2023-09-17\n7,2023-09-19"]
    {
        assert_eq!(csv(table, &[]), csv("user,date\n7,2023-09-17\n7,2023-09-19", &[]), "{table}");
    }
}

#[test]
fn only_a_last_row_without_a_date_is_a_total() {
    for total in ["Total,,1", "合计：,3,", ",Grand Total,1"] {
        let expected = format!("Left out row 5, which is a total.\n{}", csv(CLEAN, &[]).unwrap());
        assert_eq!(csv(format!("{CLEAN}{total}\n,,\n"), &[]).unwrap(), expected);
    }
    assert!(csv(format!("{CLEAN}total,2023-09-17,0\n"), &[]).unwrap().contains("4 users"));
    assert_refused(csv(format!("{CLEAN}Total,,1\na,2023-09-17,0\n"), &[]), &["row 5", "not a date"]);
}

#[test]
fn a_dry_run_names_what_it_ignores_and_what_it_assumes() {
    let preview = csv("id,user,date,device\n1,a,2023-09-17 08:00,ios\n", &[]).unwrap();
    assert!(
        preview.starts_with("Ignored columns: \"id\", \"device\".\nTimes without an offset"),
        "{preview}"
    );
}

#[test]
fn a_dry_run_warns_of_an_import_that_would_use_up_the_free_plans_day() {
    let preview = |users| {
        let rows: String = (0..users).map(|user| format!("{user},2023-09-17\n")).collect();
        csv(format!("user,date\n{rows}"), &[]).unwrap()
    };
    assert!(!preview(1000).contains("free plan"));
    assert!(preview(25_000).contains("free plan allows 100,000 a day"));
}

#[test]
fn many_interleaved_rows_add_up() {
    let rows = (1..=28).flat_map(|day| (0..300).map(move |user| format!("u{user},2023-02-{day:02}\n")));
    let preview = csv(format!("user,date\n{}", rows.collect::<String>()), &[]);
    assert!(preview.as_ref().unwrap().contains("300 users, with 8,400 days done"));
    assert_eq!(months(preview), ["2023-02: 1-28"; 5]);
}

#[test]
fn fuzz_tables() {
    let original = "uid,flag,ctime,is_backup\n007,23,17.09.2023 8:00,0\n张三,\"1,023\",2023-10-01T00:00Z,1\n";
    let pieces = [
        "", ",", ";", "\t", "\"", "\n", "\r", "\u{feff}", "=\"", "e9", "0", ".", " ", "月", "|", "--",
        "Total", "(2 rows)", "٣", "'",
    ];
    for mut rng in fuzz_rounds() {
        let damaged = mutate(&mut rng, original.as_bytes(), &pieces);
        let preview = csv(&damaged, &["--masks", "month", "--time-zone", "UTC", "--stored-in", "UTC"]);
        assert_read_or_explained(preview, &["row ", "no days"]);
    }
}

#[test]
fn fuzz_masks_of_months_and_weeks() {
    for mut rng in fuzz_rounds() {
        // February 2021 has 28 days, and begins on a Monday.
        let (period, length, header, place) = match rng.u8(..3) {
            0 => ("month", 28, "date", format!("2021-02-{:02}", rng.u32(1..=28))),
            1 => ("month", 28, "year,month", "2021,2".to_owned()),
            _ => ("week", 7, "date", format!("2021-02-{:02}", rng.u32(1..=7))),
        };
        let days = some_days(&mut rng, length + 1);
        let mask: u32 = days.iter().map(|day| 1 << (day - 1)).sum();
        let preview = csv(format!("user,{header},mask\na,{place},{mask}\n"), &["--masks", period]);
        if days.contains(&(length + 1)) {
            assert_refused(preview, &["row 2", &format!("has {length} days")]);
        } else {
            assert_eq!(months(preview), [format!("2021-02: {}", listed(&days))]);
        }
    }
}
