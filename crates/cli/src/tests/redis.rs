use daybit_core::{Date, DateRange, Mask, Month};

use super::{assert_refused, fuzz_rounds, mutate, pick, some_days};
use crate::import::redis::java;
use crate::import::redis::layout::{Layout, Stored};
use crate::import::redis::pattern::{KeyPattern, Reading};

/// Such as `42 2023-09`, `42 2023-01-01..2023-12-31`, or the date of a day's key.
fn read(pattern: &str, key: impl AsRef<[u8]>) -> anyhow::Result<Option<String>> {
    let found = pattern.parse::<KeyPattern>()?.read(&java::unwrap(key.as_ref()))?;
    Ok(found.map(|Reading { user, period }| match user {
        Some(user) if period == period.from.month().range() => format!("{user} {}", period.from.month()),
        Some(user) => format!("{user} {}..{}", period.from, period.to),
        None => period.from.to_string(),
    }))
}

/// As Spring's default RedisTemplate writes a key.
fn serialized(key: &str) -> Vec<u8> {
    let text = cesu8::to_java_cesu8(key);
    [&b"\xac\xed\x00\x05t"[..], &(text.len() as u16).to_be_bytes(), &text].concat()
}

fn days(layout: Layout, bytes: &[u8], month: &str) -> anyhow::Result<Mask> {
    let dates = layout.dates(&Stored::new(bytes.to_vec(), 0)?, month.parse::<Month>()?.range())?;
    Ok(dates.into_iter().fold(Mask::EMPTY, |mask, date| mask | Mask::of_day(date.day())))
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
        ("sign:{yyyy}:{user}", "sign:2024:42", "42 2024-01-01..2024-12-31"),
        ("dau:{yyyy}{MM}{dd}", "dau:20240229", "2024-02-29"),
        ("dau:{d}.{M}.{yyyy}", "dau:1.11.2024", "2024-11-01"),
        ("s:{user}:{yyyy}{MM}", "s:🔥:202309", "🔥 2023-09"),
    ] {
        assert_eq!(read(pattern, serialized(key)).unwrap().unwrap(), expected);
        assert_eq!(read(pattern, key).unwrap().unwrap(), expected);
    }
}

#[test]
fn other_keys_do_not_match() {
    for key in ["s:1:202313", "s:1:20239", "s::202309", "s:1:202309:lock", "x:s:1:202309", "s:1:2023+9", "s:"]
    {
        assert_eq!(read("s:{user}:{yyyy}{MM}", key).unwrap(), None, "{key}");
    }
    for key in ["d:20230229", "d:202302011", "d:20230201:ios"] {
        assert_eq!(read("d:{yyyy}{MM}{dd}", key).unwrap(), None, "{key}");
    }
}

#[test]
fn finds_the_patterns_separator_in_an_id() {
    for (pattern, user, separator) in [
        ("s:{user}:{yyyy}{MM}", "count:42", Some(':')),
        ("s_{yyyy}{MM}_{user}", "42_lock", Some('_')),
        ("s:{{user}}:{yyyy}{MM}", "a}:{b", Some(':')),
        ("s:{yyyy}-{MM}:{user}", "0a1b-2c3d", None),
        ("u{user}m{yyyy}{MM}", "mum", None),
    ] {
        assert_eq!(pattern.parse::<KeyPattern>().unwrap().separator_in(&user.parse().unwrap()), separator);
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
    assert_refused(read("d:{yyyy}{M}{d}", "d:2021111"), &["2021-01-11 or 2021-11-01"]);
}

#[test]
fn a_pattern_has_each_field_once() {
    for pattern in [
        "",
        "s:{user}:{yyyy}{mm}",
        "s:{yyyy}{MM}",
        "{user}{user}{yyyy}{MM}",
        "{user}{yyyy}{MM}{M}",
        "{user}{yyyy}{MM}{dd}",
    ] {
        assert_refused(read(pattern, ""), &["once each"]);
    }
}

#[test]
fn the_text_of_a_pattern_is_no_glob() {
    assert_eq!(r"a[*?]\:{user}:{yyyy}{MM}".parse::<KeyPattern>().unwrap().glob(), r"*a\[\*\?\]\\:*");
}

#[test]
fn each_layout_has_its_own_days() {
    assert_eq!(days(Layout::FromZero, &[0xE8], "2023-09").unwrap(), Mask(23));
    assert_eq!(days(Layout::FromOne, &[0x74], "2023-09").unwrap(), Mask(23));
    assert_eq!(days(Layout::FromOne, &[0, 0, 0, 1], "2023-10").unwrap(), Mask::of_day(31));
    assert_eq!(days(Layout::FromZero, &[], "2023-09").unwrap(), Mask::EMPTY);

    assert_refused(days(Layout::FromOne, &[0xE8], "2023-09"), &["offset 0", "--layout redis-0"]);
    assert_refused(days(Layout::FromZero, &[0, 0, 0, 8], "2023-02"), &["offset 28", "--layout redis-1"]);
    assert_refused(days(Layout::FromOne, &[0, 0, 0, 0, 1], "2023-10"), &["past 31"]);
    assert_refused(days(Layout::FromOne, b"HYLL\x01\0", "2023-10"), &["HyperLogLog"]);
    assert_refused(days(Layout::FromOne, &serialized("23"), "2023-10"), &["Java object"]);
}

#[test]
fn an_integer_has_day_1_in_its_lowest_bit() {
    for (text, mask) in [("23", 23), ("\"23\"", 23), ("0", 0), ("1073741823", (1 << 30) - 1)] {
        assert_eq!(days(Layout::Integer, text.as_bytes(), "2023-09").unwrap(), Mask(mask));
    }
    for text in ["1073741824", "99999999999", "0110"] {
        assert_refused(days(Layout::Integer, text.as_bytes(), "2023-09"), &[text, "no mask"]);
    }
    assert_refused(days(Layout::Integer, &[0xE8], "2023-09"), &["no decimal number", "redis-0"]);
}

#[test]
fn a_years_offsets_count_its_leap_day() {
    let date = |layout: Layout, year, offset: usize| {
        let mut bytes = vec![0; Stored::START_BYTES];
        bytes[offset / 8] = 0x80 >> (offset % 8);
        let period = DateRange::new(Date::new(year, 1, 1).unwrap(), Date::new(year, 12, 31).unwrap());
        layout.dates(&Stored::new(bytes, 0)?, period).map(|dates| dates[0].to_string())
    };
    assert_eq!(date(Layout::FromOne, 2023, 60).unwrap(), "2023-03-01");
    assert_eq!(date(Layout::FromOne, 2024, 60).unwrap(), "2024-02-29");
    assert_eq!(date(Layout::FromOne, 2024, 366).unwrap(), "2024-12-31");
    assert_eq!(date(Layout::FromZero, 2023, 364).unwrap(), "2023-12-31");
    assert_refused(date(Layout::FromZero, 2023, 365), &["offset 365", "--layout redis-1"]);
    assert_refused(date(Layout::FromOne, 2024, 367), &["past 366"]);
}

#[test]
fn fuzz_keys_of_days() {
    let texts = ["", "", ":", "-", "1", "0", "签"];
    for mut rng in fuzz_rounds() {
        let mut fields = ["{yyyy}", pick(&mut rng, &["{MM}", "{M}"]), pick(&mut rng, &["{dd}", "{d}"])];
        rng.shuffle(&mut fields);
        let pattern = fields.map(|field| format!("{}{field}", pick(&mut rng, &texts))).concat();
        let key_of = |date: Date| {
            let (month, day) = (date.month().number(), date.day());
            let key = pattern.replace("{yyyy}", &date.month().year().to_string());
            let key = key.replace("{MM}", &format!("{month:02}")).replace("{M}", &month.to_string());
            key.replace("{dd}", &format!("{day:02}")).replace("{d}", &day.to_string())
        };
        let date = Date::from_epoch_days(rng.i32(10_000..22_000));
        let key = if rng.bool() { serialized(&key_of(date)) } else { key_of(date).into_bytes() };

        match read(&pattern, &key) {
            Ok(found) => assert_eq!(found, Some(date.to_string()), "{pattern}"),
            refused => assert_refused(refused, &["ambiguous"]),
        }
        let damaged = mutate(&mut rng, &key, &texts);
        if let Ok(Some(found)) = read(&pattern, &damaged) {
            let key = key_of(found.parse().unwrap());
            assert!(damaged == key.as_bytes() || damaged == serialized(&key), "{pattern} {damaged:?}");
        }
    }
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
        if let Ok(Some(Reading { user, period })) = pattern.parse::<KeyPattern>().unwrap().read(&damaged) {
            assert_eq!(key_of(user.unwrap().as_str(), period.from.month()).as_bytes(), damaged, "{pattern}");
        }
        let damaged = String::from_utf8_lossy(&mutate(&mut rng, pattern.as_bytes(), &texts)).into_owned();
        if let Ok(Some(found)) = read(&damaged, &key) {
            assert!(key.contains(found.rsplit_once(' ').unwrap().0), "{damaged} {key}");
        }
    }
}

#[test]
fn fuzz_values_in_each_layout() {
    let month = Month::new(2023, 9).unwrap();
    for mut rng in fuzz_rounds() {
        let days = some_days(&mut rng, 31);
        let bitmap = |first_offset: u32| {
            let bits: u32 = days.iter().map(|day| (1 << 31) >> (day - 1 + first_offset)).sum();
            bits.to_be_bytes().to_vec()
        };
        let number = days.iter().map(|day| 1 << (day - 1)).sum::<u32>().to_string();
        // September has no 31st.
        let expected = (!days.contains(&31)).then(|| Vec::from_iter(days.iter().map(|&day| month.date(day))));
        for (layout, value) in [
            (Layout::FromZero, bitmap(0)),
            (Layout::FromOne, bitmap(1)),
            (Layout::Integer, number.into_bytes()),
        ] {
            let dates = |value| layout.dates(&Stored::new(value, 0)?, month.range());
            let damaged = mutate(&mut rng, &value, &["", "0", "9", "\"", ",", "-", "\0"]);
            assert_eq!(dates(value).ok(), expected);
            assert!(dates(damaged).iter().flatten().all(|date| date.month() == month));
        }
    }
}
