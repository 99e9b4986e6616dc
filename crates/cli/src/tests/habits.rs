use super::{
    assert_read_or_explained, assert_refused, dry_run, dry_run_path, fuzz_rounds, listed, months, mutate,
    pick, some_days, zipped,
};

const HABITS: &str = "\
Position,Name,Type,Question,Description,FrequencyNumerator,FrequencyDenominator,Color,Unit,Target Type,Target Value
001,跑步,YES_NO,,,3,7,#000000,,,
002,Water,NUMERICAL,Glasses?,,1,1,#000000,glasses,AT_LEAST,\"7,5\"
003,Café,NUMERICAL,,,1,1,#000000,cups,AT_MOST,2.0
004,Water,YES_NO,The plants?,,1,1,#000000,,,
";
const AMOUNTS: &str = "Date,Value,Notes\n2024-03-06,UNKNOWN,\n2024-03-05,SKIP,\n2024-03-04,7500,\n\
                       2024-03-03,2001,\n2024-03-02,2000,\n2024-03-01,NO,\n";
const EXPORT: [(&str, &str); 5] = [
    ("Habits.csv", HABITS),
    ("Checkmarks.csv", "not read"),
    (
        "001 /Checkmarks.csv",
        "Date,Value,Notes\n2999-01-01,YES_AUTO,\n2024-03-05,YES_MANUAL,\"sore\n2024-03-06, rest\"\n\
         2024-03-04,SKIP,\n2024-03-03,YES_AUTO,\n2024-03-02,YES_MANUAL,\n2024-03-01,NO,\n",
    ),
    ("002 Water/Checkmarks.csv", AMOUNTS),
    ("003 Caf/Checkmarks.csv", AMOUNTS),
];

fn from_loop(files: &[(&str, &str)], habit: &str, options: &[&str]) -> Result<String, String> {
    dry_run("loop", zipped("", files), &[&["--user", "a", "--habit", habit], options].concat())
}

#[test]
fn skipped_and_not_due_days_keep_the_streak_but_future_ones_are_left() {
    let preview = from_loop(&EXPORT, "跑步", &[]);
    assert!(preview.as_ref().unwrap().contains("2 days done, current streak 0, longest 2"));
    assert_eq!(months(preview), ["2024-03: 2, 5; excused 3-4"]);
}

#[test]
fn a_numeric_habit_is_done_when_it_meets_its_target() {
    assert_eq!(months(from_loop(&EXPORT, "#2", &[])), ["2024-03: 4; excused 5"]);
    assert_eq!(months(from_loop(&EXPORT, "cafe\u{301}", &[])), ["2024-03: 1-2; excused 5"]);
    assert_eq!(months(from_loop(&EXPORT, "#2", &["--at-least", "0"])), ["2024-03: 2-4; excused 5"]);
}

#[test]
fn a_target_for_a_week_is_not_applied_to_each_day() {
    let weekly = |target: &str, days: &str, options: &[&str]| {
        let list = format!(
            "Position,Name,Type,FrequencyDenominator,Target Type,Target Value\n1,A,NUMERICAL,7,{target}\n"
        );
        from_loop(&[("Habits.csv", &list), ("001 A/Checkmarks.csv", days)], "A", options)
    };
    let close = "2024-03-07,2000\n2024-03-01,4000\n";
    assert_refused(weekly("AT_MOST,5", close, &[]), &["at most 5 in 7 days", "--at-most"]);
    assert_refused(weekly("AT_LEAST,4", close, &[]), &["at least 4 in 7 days", "--at-least"]);
    assert_eq!(months(weekly("AT_MOST,5", close, &["--at-most", "2"])), ["2024-03: 7"]);
    assert_eq!(months(weekly("AT_LEAST,4", close, &["--at-least", "0"])), ["2024-03: 1, 7"]);

    // However these are read, both days are done.
    assert_eq!(months(weekly("AT_MOST,5", "2024-03-08,2000\n2024-03-01,4000\n", &[])), ["2024-03: 1, 8"]);
    assert_eq!(months(weekly("AT_LEAST,2", close, &[])), ["2024-03: 1, 7"]);
}

#[test]
fn prints_the_schedule_that_matches_a_habit() {
    let preview = |frequency: &str| {
        let list = format!("Position,Name,NumRepetitions,Interval\n1,A,{frequency}\n");
        from_loop(&[("Habits.csv", &list), ("001 A/Checkmarks.csv", "2024-03-01,2\n")], "A", &[]).unwrap()
    };
    assert!(preview("3,7").contains(r#"Give the program "schedule": {"per_week": 3}"#));
    assert!(preview("1,3").contains(r#"nearest that a program can have is "schedule": {"per_week": 2}"#));
    assert!(preview("2,30").contains("No schedule matches"));
    for daily in ["1,1", "7,7", "1,0"] {
        assert!(!preview(daily).contains("schedule"));
    }
}

#[test]
fn says_what_becomes_of_notes_and_amounts_and_prints_the_goal() {
    let preview = |habit, options: &[&str]| from_loop(&EXPORT, habit, options).unwrap();
    assert!(preview("#1", &[]).contains("It has 1 note and 0 amounts."));
    let water = preview("#2", &[]);
    for line in [
        "Rounded 2 amounts down",
        "It has 0 notes and 3 amounts.",
        r#""goal": {"amount":8,"unit":"glasses"}"#,
    ] {
        assert!(water.contains(line), "{water}");
    }
    let scaled = preview("#2", &["--scale", "1000"]);
    assert!(scaled.contains(r#""goal": {"amount":7500}"#) && !scaled.contains("Rounded"), "{scaled}");
    assert!(preview("#3", &[]).contains("No goal matches"));
    assert!(!preview("#2", &["--at-least", "0"]).contains("goal"));
    assert_refused(from_loop(&EXPORT, "#2", &["--scale", "1000000000"]), &["2024-03-02", "smaller --scale"]);

    let days =
        format!("Date,Value,Notes\n2999-01-01,SKIP,later\n2024-03-01,YES_MANUAL,{}\n", "长".repeat(501));
    let preview = from_loop(&[EXPORT[0], ("001 /Checkmarks.csv", &days)], "#1", &[]).unwrap();
    assert!(preview.contains("Cut 1 note to 500") && preview.contains("1 note on days that have not begun"));
}

#[test]
fn habitbull_has_comments_and_amounts_too() {
    let rows = "Walk,,,2024-03-01,1,rain\nWalk,,,2024-03-01,1,rain\nRead,,,2024-03-01,20,\nRead,,,2024-03-02,99999999999,\n";
    assert!(from_habitbull(rows, "Walk").unwrap().contains("It has 1 note and 0 amounts."));
    let unclear = from_habitbull("Swim,,,2024-03-01,1.250,\n", "Swim").unwrap();
    assert!(unclear.contains("1 amount that could have decimals or thousands"), "{unclear}");
    let read = from_habitbull(rows, "Read").unwrap();
    assert!(
        read.contains("It has 0 notes and 1 amount.") && read.contains("Left out 1 amount above"),
        "{read}"
    );
}

#[test]
fn reads_the_digits_of_the_phones_language() {
    let list = "Position,Name,Type,Target Type,Target Value\n۰۱۲,آب,NUMERICAL,AT_LEAST,۲٫۵\n";
    for folder in ["012 /Checkmarks.csv", "۰۱۲/Checkmarks.csv", "٠١٢ x/Checkmarks.csv"] {
        let export = [("Habits.csv", list), (folder, "۲۰۲۴-۰۳-۰۹,۲۵۰۰\n٢٠٢٤-٠٣-٠٨,٢٤٠٠\n2024-03-07,3000\n")];
        assert_eq!(months(from_loop(&export, "آب", &[])), ["2024-03: 7, 9"]);
    }
}

#[test]
fn reads_older_exports_and_asks_for_the_target_that_they_lack() {
    let export = [
        ("Habits.csv", "Position,Name,Description\n001,Read,\n002,Pages,\n003,New,\n"),
        (
            "001 Read/Checkmarks.csv",
            "2024-03-05,2\n2024-03-04,3\n2024-03-03,1\n2024-03-02,0\n2024-03-01,-1\n",
        ),
        ("002 Pages/Checkmarks.csv", "2024-03-02,30000\n2024-03-01,5000\n"),
        ("003 New/Checkmarks.csv", ""),
    ];
    assert_eq!(months(from_loop(&export, "Read", &[])), ["2024-03: 5; excused 3-4"]);
    assert_eq!(months(from_loop(&export, "Read", &["--at-most", "1"])), ["2024-03: 5; excused 3-4"]);
    assert_refused(from_loop(&export, "Pages", &[]), &["no target", "--at-least"]);
    assert_eq!(months(from_loop(&export, "Pages", &["--at-least", "10"])), ["2024-03: 2"]);
    assert_refused(from_loop(&export, "New", &[]), &["no days"]);
}

#[test]
fn lists_the_habits_of_a_zip_a_rezipped_folder_or_a_folder() {
    let list = dry_run("loop", zipped("", &EXPORT), &[]);
    assert!(
        list.as_ref()
            .unwrap()
            .starts_with("#1 \"跑步\": 2 days done, 2024-03-02 to 2024-03-05\n#2 \"Water\"")
    );
    assert_eq!(dry_run("loop", zipped("Loop export/", &EXPORT), &[]), list);

    let folder = tempfile::tempdir().unwrap();
    for (name, content) in EXPORT {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    assert_eq!(dry_run_path("loop", folder.path(), &[]), list);
}

#[test]
fn refuses_a_habit_or_an_export_that_is_unclear() {
    assert_refused(from_loop(&EXPORT, "Water", &[]), &["several", "--habit '#2'", "The plants?"]);
    assert_refused(from_loop(&EXPORT, "Swim", &[]), &["no habit is named", "跑步"]);
    assert_refused(from_loop(&EXPORT, "#4", &[]), &["folder 004"]);
    assert_refused(from_loop(&EXPORT[1..], "#1", &[]), &["Habits.csv"]);
    assert_refused(dry_run("loop", "SQLite format 3", &[]), &["Export as CSV"]);

    let with = |days| from_loop(&[EXPORT[0], ("001 /Checkmarks.csv", days)], "#1", &[]);
    assert_refused(with("2024-03-01,2\n2024-03-02,MAYBE\n"), &["001 /Checkmarks.csv", "row 2", "MAYBE"]);
    assert_refused(with("2999-03-01,2\n"), &["row 1", "future"]);
    assert_refused(with(&"\n".repeat(17 << 20)), &["larger than 16 MB"]);
}

fn from_habitbull(rows: &str, habit: &str) -> Result<String, String> {
    let header = "HabitName,HabitDescription,HabitCategory,CalendarDate,Value,CommentText";
    dry_run("habitbull", format!("{header}\n{rows}"), &["--user", "a", "--habit", habit])
}

#[test]
fn a_habitbull_value_above_zero_is_done() {
    let rows = "Walk,,Health,3/1/2024,1,\nWalk,,Health,3/1/2024,1,again\nWalk,,Health,3/2/2024,0,\n\
                Walk,,Health,3/3/2024,99999999999,\nWalk,,Health,3/4/2024,0.5,\nWalk,,Health,3/5/2024,-1,\n\
                Walk,,Health,3/6/2024,\"1,200.5\",\nDraw,,Art,3/20/2024,1,\n";
    assert_eq!(months(from_habitbull(rows, "Walk")), ["2024-03: 1, 3-4, 6"]);
    assert_refused(from_habitbull("Walk,,,2024-03-01,NaN,\n", "Walk"), &["row 2", "not a number"]);
    assert_refused(from_habitbull("Walk,,,3/4/2024,1,\n", "Walk"), &["row 2", "--date-order"]);
}

#[test]
fn habitbull_habits_of_one_name_are_not_mixed() {
    let rows = "Practise,piano,Art,2024-03-01,1,\nPractise,French,Study,2024-03-02,1,\n";
    assert_refused(from_habitbull(rows, "Practise"), &["several", "piano", "French"]);
    assert_eq!(months(from_habitbull(rows, "#2")), ["2024-03: 2"]);
}

#[test]
fn a_habitbull_habit_stays_one_however_its_text_is_stored() {
    let rows = "Café visit,,Social,2024-03-01,1,\nCafe\u{301}\u{a0}visit,,SOCIAL.,2024-03-02,1,\n";
    assert_eq!(months(from_habitbull(rows, "Café visit")), ["2024-03: 1-2"]);
}

const DAMAGE: [&str; 14] =
    ["", ",", "\"", "\n", "-", "0", "9", ".", "e99", "NaN", "٣", "SKIP", "4294967295", "9223372036854775807"];

#[test]
fn fuzz_loop_files() {
    for mut rng in fuzz_rounds() {
        let mut files = EXPORT.map(|(name, content)| (name, content.as_bytes().to_vec()));
        let (habit, own_file) = pick(&mut rng, &[("#1", 2), ("#2", 3), ("#3", 4)]);
        let (_, content) = &mut files[pick(&mut rng, &[0, own_file])];
        *content = mutate(&mut rng, content, &DAMAGE);
        let preview = dry_run("loop", zipped("", &files), &["--user", "a", "--habit", habit]);
        assert_read_or_explained(
            preview,
            &["row ", "Checkmarks.csv", "no habit is named", "no days", "--scale"],
        );
    }
}

#[test]
fn fuzz_a_damaged_archive_gives_the_same_days_or_none() {
    let import = |zip: &[u8]| dry_run("loop", zip, &["--user", "a", "--habit", "#2"]);
    let whole = zipped("", &EXPORT);
    let expected = import(&whole).unwrap();
    for mut rng in fuzz_rounds() {
        let mut zip = whole.clone();
        match rng.u8(..4) {
            0 => zip.truncate(rng.usize(..whole.len())),
            1 => zip = mutate(&mut rng, &whole, &DAMAGE),
            _ => zip[rng.usize(..whole.len())] = rng.u8(..),
        }
        if let Ok(preview) = import(&zip) {
            assert_eq!(preview, expected);
        }
    }
}

#[test]
fn fuzz_habitbull_files() {
    let (done, missed) = (["1", "0.5", "\"2,5\"", "\"1,200\"", "٣", "true"], ["0", "0.0", "-1", "", "false"]);
    for mut rng in fuzz_rounds() {
        let days = some_days(&mut rng, 6);
        let mut rows = Vec::from_iter((1..=6).flat_map(|day| {
            let value = pick(&mut rng, if days.contains(&day) { &done[..] } else { &missed });
            [
                format!("Walk,,Health,2024-03-0{day},{value},\"a, b\"\n"),
                format!("Draw,,Art,2024-03-0{day},1,\n"),
            ]
        }));
        rng.shuffle(&mut rows);
        assert_eq!(months(from_habitbull(&rows.concat(), "Walk")), [format!("2024-03: {}", listed(&days))]);

        let damaged = mutate(&mut rng, rows.concat().as_bytes(), &DAMAGE);
        let preview = from_habitbull(&String::from_utf8_lossy(&damaged), "Walk");
        assert_read_or_explained(preview, &["row ", "several habits", "no habit is named", "no days"]);
    }
}
