use super::{assert_read_or_explained, assert_refused, dry_run, fuzz_rounds, mutate};

const CLEAN: &str = "user,points,freezes,card\n007,1000,2,1\n张三,35,0,0\nnobody,0,,\n";

fn balances(content: impl AsRef<[u8]>) -> Result<String, String> {
    dry_run("balances", content, &["--item", "card"])
}

#[test]
fn previews_users_and_sums() {
    let expected = r#"Left out 1 user with nothing.
"007": 1,000 points, 2 freezes, 1 of "card"
"张三": 35 points, 0 freezes
The import would write about 26 rows.
Dry run: the input has 2 users, with 1,035 points, 2 freezes, 1 of "card". Nothing was written."#;
    assert_eq!(balances(CLEAN).unwrap(), expected);
}

#[test]
fn files_as_people_save_them_read_like_a_clean_one() {
    let clean = balances(CLEAN);
    for saved in [
        CLEAN.replace("1000", "\"1,000\""),
        CLEAN.replace("1000", "1 000"),
        CLEAN.replace("1000", "1000.00").replace(",,", ",NULL,\\N"),
        CLEAN.replace(',', ";").replace("1000", "1.000"),
        CLEAN.replace("user,points", "Wallets\r\n\r\nUser ID,Balance"),
    ] {
        assert_eq!(balances(&saved), clean, "{saved}");
    }
    let with_total = balances(format!("{CLEAN}Total,1035,2,1\n")).unwrap();
    assert_eq!(with_total, format!("Left out row 5, which is a total.\n{}", clean.as_ref().unwrap()));

    let listed = "uid\tcoins\tice\titems\n007\t1000\t2\t{\"card\": 1}\n张三\t35\t0\t{}\nnobody\t0\t0\t\n";
    assert_eq!(dry_run("balances", listed, &["--points-column", "coins", "--freezes-column", "ice"]), clean);
    assert_eq!(dry_run("balances", CLEAN.replace("card", "补签卡"), &["--item", "card=补签卡"]), clean);
    assert!(dry_run("balances", CLEAN, &[]).unwrap().contains("Ignored columns: \"card\"."));
}

#[test]
fn refuses_what_would_give_a_wrong_balance() {
    for (rows, words) in [
        ("a,-5", &["row 2", "points", "whole number"][..]),
        ("a,12.5", &["whole number"]),
        ("a,12.000\nb,7.500", &["row 2", "decimals or thousands"]),
        ("a,12.125\nb,7", &["row 2", "decimals or thousands"]),
        ("a,1.2E+07", &["rounded"]),
        ("a,1000000000000001", &["whole number"]),
        ("a,5,367", &["freezes", "0 to 366"]),
        ("a,5,0,x", &["card", "whole number"]),
        ("a,5\nb,1\na,5", &["row 4", "row 2", "one row"]),
        ("ann,5\nANN,1", &["--literal-ids"]),
        ("'007,5", &["apostrophe"]),
        ("a,5\nTotal,5\nb,1", &["row 3", "total"]),
        ("a,0", &["nobody"]),
    ] {
        assert_refused(balances(format!("user,points,freezes,card\n{rows}\n")), words);
    }
    assert_refused(dry_run("balances", "user,points,items\na,1,card\n", &[]), &["row 2", "JSON"]);
    assert_refused(dry_run("balances", "user,points,note\na,1,\"x\nb,2,\"y\n", &[]), &["quotation mark"]);
    assert_refused(dry_run("balances", CLEAN, &["--item", "card=points"]), &["repeats"]);
}

#[test]
fn fuzz_balances() {
    let original = "user,points,items,card\n007,\"1,200\",\"{\"\"a\"\": 1}\",3\n张三,35,,0\nTotal,1235,,3\n";
    let pieces = ["", ",", ";", "\"", "\n", "-", "e9", "0", ".", "99999999999999", "{", "Total"];
    for mut rng in fuzz_rounds() {
        let preview = balances(mutate(&mut rng, original.as_bytes(), &pieces));
        assert_read_or_explained(preview, &["row ", "nobody"]);
    }
}
