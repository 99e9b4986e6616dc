use super::{assert_read_or_explained, assert_refused, dry_run, fuzz_rounds, months, mutate, zipped};

/// A sheet's XML, from rows of cells that are separated by commas. `#7` is a number, and `@45186` a date.
fn sheet(rows: &str) -> String {
    let row = |(line, row): (u32, &str)| {
        let cells = ('A'..).zip(row.split(',')).map(|(column, text)| match text.split_at_checked(1) {
            _ if text.is_empty() => String::new(),
            Some(("#", number)) => format!("<c r='{column}{line}'><v>{number}</v></c>"),
            Some(("@", serial)) => format!("<c r='{column}{line}' s='1'><v>{serial}</v></c>"),
            _ => format!("<c r='{column}{line}' t='inlineStr'><is><t>{text}</t></is></c>"),
        });
        format!("<row r='{line}'>{}</row>", cells.collect::<String>())
    };
    format!(
        "<worksheet><sheetData>{}</sheetData></worksheet>",
        (1..).zip(rows.lines()).map(row).collect::<String>()
    )
}

/// Its sheets are named S1, S2 and so on.
fn workbook(sheets: &[impl AsRef<[u8]>]) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |item: &dyn Fn(usize) -> String| (1..=sheets.len()).map(item).collect::<String>();
    let list = each(&|n| format!("<sheet name='S{n}' sheetId='{n}' r:id='r{n}'/>"));
    let links =
        each(&|n| format!("<Relationship Id='r{n}' Type='{TYPES}/worksheet' Target='worksheets/{n}.xml'/>"));
    let root = format!("<Relationship Id='r' Type='{TYPES}/officeDocument' Target='xl/workbook.xml'/>");
    let parts = [
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/workbook.xml", format!("<workbook xmlns:r='{TYPES}'><sheets>{list}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        (
            "xl/styles.xml",
            "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs></styleSheet>".into(),
        ),
    ];
    let names = Vec::from_iter((1..=sheets.len()).map(|n| format!("xl/worksheets/{n}.xml")));
    let sheets = names.iter().zip(sheets).map(|(name, xml)| (name.as_str(), xml.as_ref()));
    zipped("", &Vec::from_iter(parts.iter().map(|(name, xml)| (*name, xml.as_bytes())).chain(sheets)))
}

fn import(sheets: &[&str], options: &[&str]) -> Result<String, String> {
    dry_run("csv", workbook(&Vec::from_iter(sheets.iter().map(|rows| sheet(rows)))), options)
}

#[test]
fn a_sheet_reads_like_its_csv() {
    let rows = "Check-ins\n\n,user,date,is_backup\n,007,@45186,#0\n,#122101,2023/9/3,#1\n,a\"b,#20230918\n,Total,,#1";
    let csv = "\n\nuser,date,is_backup\n007,2023-09-17,0\n122101,2023-09-03,1\na\"b,2023-09-18,\nTotal,,1";
    assert_eq!(import(&[rows], &[]).unwrap(), dry_run("csv", csv, &[]).unwrap());
}

#[test]
fn midnight_is_a_time_only_in_a_column_of_times() {
    let zones = ["--stored-in", "UTC", "--time-zone", "-05:00"];
    assert_eq!(months(import(&["user,date\na,@45186\na,@45190"], &zones)), ["2023-09: 17, 21"]);
    assert_eq!(months(import(&["user,date\na,@45186\na,@45190.5"], &zones)), ["2023-09: 16, 21"]);
}

#[test]
fn refuses_what_a_sheet_has_lost_and_names_its_row() {
    assert_refused(
        import(&["user,date\n\n#1.2345678901234568E+18,@45186"], &[]),
        &["row 3", "--literal-ids"],
    );
    assert_refused(
        import(&["user,date,note\na,@45186,two&#10;lines\na,#45186"], &[]),
        &["row 3", "serial number"],
    );
    assert_refused(import(&["user,date\ntwo&#10;lines,@45186"], &[]), &["row 2", "control character"]);
    assert_refused(dry_run("csv", zipped("", &[("a.csv", "user,date")]), &[]), &["no whole .xlsx"]);
    assert_refused(dry_run("csv", b"\xd0\xcf\x11\xe0\xa1\xb1", &[]), &[".xls workbook"]);
}

#[test]
fn the_sheet_is_the_one_with_the_columns_or_must_be_named() {
    let sheets = ["", "About this file", "user,date\na,@45186", "user,date\na,@45187"];
    assert_eq!(months(import(&sheets[..3], &[])), ["2023-09: 17"]);
    assert_refused(import(&sheets, &[]), &["\"S3\", \"S4\"", "--sheet"]);
    assert_eq!(months(import(&sheets, &["--sheet", "S4"])), ["2023-09: 18"]);
    assert_refused(import(&sheets, &["--sheet", "S5"]), &["no such sheet", "\"S1\""]);
    assert_refused(import(&sheets, &["--sheet", "S2"]), &["S2", "--user-column"]);
}

#[test]
fn fuzz_sheets() {
    let original = sheet("user,date\n#7,@45186.5\n张三,@45187");
    let pieces =
        ["", "<", ">", "'", "9", "0", "-", "e99", "ZZZ", "99999999999", "<c>", "</row>", "&", " t='s'"];
    for mut rng in fuzz_rounds() {
        let preview = dry_run("csv", workbook(&[mutate(&mut rng, original.as_bytes(), &pieces)]), &[]);
        assert_read_or_explained(preview, &["row ", "sheet ", "no days"]);
    }
}
