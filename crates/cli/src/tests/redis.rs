use daybit_core::{Mask, Month};

use super::{assert_refused, fuzz_rounds, mutate, pick};
use crate::import::redis::layout::{Bitmap, Layout};
use crate::import::redis::pattern::KeyPattern;

fn read(pattern: &str, key: impl AsRef<[u8]>) -> anyhow::Result<Option<String>> {
    let found = pattern.parse::<KeyPattern>()?.read(key.as_ref())?;
    Ok(found.map(|(user, month)| format!("{user} {month}")))
}

#[test]
fn reads_the_user_and_the_month() {
    for (pattern, key, expected) in [
        ("USER_SIGN_KEY:{user}:{yyyy}{MM}", "USER_SIGN_KEY:122101:202309", "122101 2023-09"),
        ("userSign_{user}_{yyyy}{M}", "userSign_123456_20211", "123456 2021-01"),
        ("userSign_{user}_{yyyy}{M}", "userSign_o_x_2021_202111", "o_x_2021 2021-11"),
        ("sign:{yyyy}-{MM}:{user}", "sign:2023-09:shop:张三", "shop:张三 2023-09"),
        ("sign:{{user}}:{yyyy}{MM}", "sign:{007}:202309", "007 2023-09"),
        ("{user}{yyyy}{MM}", "42202309", "42 2023-09"),
    ] {
        assert_eq!(read(pattern, key).unwrap().unwrap(), expected);
    }
}

#[test]
fn other_keys_do_not_match() {
    for key in ["s:1:202313", "s:1:20239", "s::202309", "s:1:202309:lock", "x:s:1:202309", "s:1:2023+9", "s:"]
    {
        assert_eq!(read("s:{user}:{yyyy}{MM}", key).unwrap(), None, "{key}");
    }
}

#[test]
fn refuses_a_key_with_two_readings_or_a_bad_id() {
    assert_refused(
        read("s:{yyyy}{M}{user}", "s:2021115"),
        &["ambiguous", "\"15\" in 2021-01", "\"5\" in 2021-11"],
    );
    assert_refused(read("s:{user}:{yyyy}{MM}", "s:me:202309"), &["not `me`"]);
    assert_refused(read("s:{user}:{yyyy}{MM}", b"s:\xff:202309"), &["not UTF-8"]);
}

#[test]
fn a_pattern_has_each_field_once() {
    for pattern in
        ["", "s:{user}:{yyyy}{mm}", "s:{yyyy}{MM}", "{user}{user}{yyyy}{MM}", "{user}{yyyy}{MM}{M}"]
    {
        assert_refused(read(pattern, ""), &["once each"]);
    }
}

#[test]
fn the_text_of_a_pattern_is_no_glob() {
    assert_eq!(r"a[*?]\:{user}:{yyyy}{MM}".parse::<KeyPattern>().unwrap().glob(), r"*a\[\*\?\]\\:*");
}

#[test]
fn each_layout_has_its_own_days() {
    let days = |layout: Layout, bytes: &[u8], month: &str| layout.days(Bitmap::new(bytes, 0), month.parse()?);
    assert_eq!(days(Layout::FromZero, &[0xE8], "2023-09").unwrap(), Mask(23));
    assert_eq!(days(Layout::FromOne, &[0x74], "2023-09").unwrap(), Mask(23));
    assert_eq!(days(Layout::FromOne, &[0, 0, 0, 1], "2023-10").unwrap(), Mask::of_day(31));
    assert_eq!(days(Layout::FromZero, &[], "2023-09").unwrap(), Mask::EMPTY);

    assert_refused(days(Layout::FromOne, &[0xE8], "2023-09"), &["offset 0", "--layout redis-0"]);
    assert_refused(days(Layout::FromZero, &[0, 0, 0, 8], "2023-02"), &["offset 28", "--layout redis-1"]);
    assert_refused(Layout::FromOne.days(Bitmap::new(&[0; 4], 1), "2023-10".parse().unwrap()), &["past 31"]);
}

#[test]
fn fuzz_key_patterns() {
    let texts = ["", "", ":", "_", "1", "20", "{", "}", "签", "*"];
    for mut rng in fuzz_rounds() {
        let mut fields = ["{user}", "{yyyy}", pick(&mut rng, &["{MM}", "{M}"])];
        rng.shuffle(&mut fields);
        let pattern = fields.map(|field| format!("{}{field}", pick(&mut rng, &texts))).concat();
        let key_of = |user: &str, month: Month| {
            let numbers = pattern.replace("{yyyy}", &month.year().to_string());
            let numbers = numbers.replace("{MM}", &format!("{:02}", month.number()));
            numbers.replace("{M}", &month.number().to_string()).replace("{user}", user)
        };
        let user: String =
            (0..rng.usize(1..6)).map(|_| pick(&mut rng, &['0', '1', '2', ':', '张'])).collect();
        let month = Month::new(rng.i32(2000..2030), rng.u32(1..=12)).unwrap();
        let key = key_of(&user, month);

        // A key is read as it was written, or refused: never as another user's.
        match read(&pattern, &key) {
            Ok(found) => assert_eq!(found, Some(format!("{user} {month}")), "{pattern} {key}"),
            refused => assert_refused(refused, &["ambiguous"]),
        }
        let damaged = mutate(&mut rng, key.as_bytes(), &texts);
        if let Ok(Some((user, month))) = pattern.parse::<KeyPattern>().unwrap().read(&damaged) {
            assert_eq!(key_of(user.as_str(), month).as_bytes(), damaged, "{pattern}");
        }
        let damaged = String::from_utf8_lossy(&mutate(&mut rng, pattern.as_bytes(), &texts)).into_owned();
        if let Ok(Some(found)) = read(&damaged, &key) {
            assert!(key.contains(found.rsplit_once(' ').unwrap().0), "{damaged} {key}");
        }
    }
}
