//! The badge's picture. It holds only numbers and fixed words, never a user's text.

use daybit_core::{Date, DateRange, DayStatus, History, Weekday};

const WEEKS: i32 = 53;
const PITCH: i32 = 8;
const MARGIN: i32 = 16;
const GRID_TOP: i32 = 52;
const WIDTH: i32 = 2 * MARGIN + WEEKS * PITCH - 2;
const HEIGHT: i32 = GRID_TOP + 7 * PITCH - 2 + MARGIN;

const STYLE: &str = "\
    svg{--card:#fff;--line:#e4e1dc;--ink:#22201d;--soft:#6b665e;--none:#edeae5;--accent:#d9480f}\
    @media(prefers-color-scheme:dark){\
    svg{--card:#1c1b19;--line:#37342f;--ink:#f2efe9;--soft:#a8a297;--none:#2e2c28;--accent:#ff8a4c}}\
    text{font-family:system-ui,sans-serif;fill:var(--soft);font-size:12px}\
    .streak{fill:var(--ink);font-size:22px;font-weight:700}\
    .done{fill:var(--accent)}.none{fill:var(--none)}.out{fill:var(--soft)}\
    .excused{fill:var(--accent);opacity:.35}";

const FLAME: &str = "M25 15c1 5 8 8 8 15a8 8 0 0 1-16 0c0-3 1.5-5 3-6.5.5 2 1.5 3 2.5 3 0-4 0-8 2.5-11.5z";

pub fn draw(history: &History, streak: u32, today: Date) -> String {
    let first = today.week_start(Weekday::Monday) - 7 * (WEEKS - 1);
    let cells = |wanted: fn(DayStatus) -> bool| -> String {
        let dates = DateRange::new(first, today).dates().filter(|&date| wanted(history.status(date)));
        let corner = |day: i32| (MARGIN + day / 7 * PITCH, GRID_TOP + day % 7 * PITCH);
        dates.map(|date| corner(date - first)).map(|(x, y)| format!("M{x} {y}h6v6h-6z")).collect()
    };
    let done = cells(DayStatus::is_done);
    let excused = cells(|status| status == DayStatus::Excused);
    let missed = cells(|status| status == DayStatus::None);
    let in_year = DateRange::new(today - 364, today).dates().filter(|&date| history.is_done(date)).count();
    let days = if in_year == 1 { "day" } else { "days" };
    let flame = if streak > 0 { "done" } else { "out" };
    let (card_width, card_height, right) = (WIDTH - 1, HEIGHT - 1, WIDTH - MARGIN);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img">
<title>{streak}-day streak, {in_year} {days} in the last year</title>
<style>{STYLE}</style>
<rect x=".5" y=".5" width="{card_width}" height="{card_height}" rx="12" style="fill:var(--card);stroke:var(--line)"/>
<path class="{flame}" d="{FLAME}"/>
<text x="42" y="35"><tspan class="streak">{streak}</tspan><tspan dx="6">day streak</tspan></text>
<text x="{right}" y="35" text-anchor="end">{in_year} {days} in the last year</text>
<path class="none" d="{missed}"/><path class="excused" d="{excused}"/><path class="done" d="{done}"/>
</svg>"#
    )
}
