### Daybit in English. Every other catalogue has the same messages: see docs/languages.md.
### Variables such as $days, $cost and $points come with their unit, as in "3 days".

## language

# This language's name, in this language.
language-name = English
language-switch = Language

## start

start-failed = Daybit could not start: { $why }
start-framed = This page cannot be shown inside another site.

## amounts

number = { $value }
days =
    { $count ->
        [one] { $count } day
       *[other] { $count } days
    }
minutes = { $minutes } min
hours = { $hours } h
hours-and-minutes = { $hours } h { $minutes } min
dates = { $from } – { $to }
# The name of the program that every deployment starts with.
daily-program = Daily check-in

## points

# A "-labelled" message is for a program that has its own word for points, which is $label.
points-amount =
    { $count ->
        [one] { $count } point
       *[other] { $count } points
    }
points-amount-labelled = { $count } { $label }
points-name = Points
points-granted = Points granted
points-granted-labelled = Granted { $label }
points-spent = Points spent
points-spent-labelled = Spent { $label }
points-too-few = There are not enough points for that.
points-too-few-labelled = That takes more { $label } than you have.

## account

account-the-badge-is-on = The badge is on.
account-the-badge-is-off = The badge is off.
account-saved = Saved. Today is still { $today }, until { $end }. Your days follow the new clock from { $from }.
account-saved-today = Saved. Today is { $today }, until { $end }.
account-downloaded-daybit-export-json = Downloaded as daybit-export.json.

## calendar

calendar-done-in = Done in { $title }: { $done }
calendar-previous-year = Previous year
calendar-next-year = Next year
# These eleven are the $status of a day, and some of them are the legend too.
calendar-checked-in = checked in
calendar-made-up = made up
calendar-excused = excused
calendar-rest = rest day
calendar-paused = paused
calendar-waiting-to-be-sent = waiting to be sent
calendar-missed = missed
calendar-not-checked-in-yet = not checked in yet
calendar-still-to-come = still to come
calendar-no-record = no record
calendar-not-loaded = not loaded
calendar-previous-month = Previous month
calendar-next-month = Next month
calendar-offered-day = { $day }, { $status }, { $offer }
calendar-day = { $day }, { $status }
calendar-noted-day = { $day }, has a note
calendar-last-seven-days = Last seven days
# Not text: "short" for Mon, or "narrow" for M, whichever suits the month's columns.
calendar-weekday-width = short
calendar-can-be-made-up = can be made up

## card

card-no-such-program = There is no such program.
card-no-token = This site has not signed you in to the card.

## common

common-save = Save
common-remove = Remove
common-time-zone = Time zone
common-sign-out = Sign out
common-program = Program
common-sign-in = Sign in
common-saved = Saved.
common-timeline = Timeline
common-cancel = Cancel
common-delete-for-good = Delete for good
common-try-again = Try again
common-display-name = Display name
common-close = Close
common-loading = Loading
common-working = Working…
common-copy = Copy: { $label }
common-copied = Copied
common-copy-failed = Select the text to copy it
common-list-separator = ,{ " " }

## day

day-amount = Amount: { $amount }
day-amount-in-units = { $amount } { $unit }
day-note-hint = Other users never see it.

## failure

failure-unreachable = The server cannot be reached. Check your connection.
failure-unreadable = The server sent an unexpected reply.
failure-in-doubt = No answer came, so this may or may not have gone through. It is safe to try again.
failure-refused = The server did not accept that ({ $status }).
failure-sign-in-ended = Your sign-in has ended.
failure-recovery-key-invalid = That recovery key does not work. Check it, or use a newer one.
failure-sign-up-closed = Sign-up is closed here.
failure-no-such-program = There is no such program.
failure-day-changed = That day has ended.
failure-program-not-started = The program had not started on that day.
failure-program-ended = The program has ended.
failure-make-ups-off = This program has no make-ups.
failure-day-not-past = That day is not in the past.
failure-make-up-too-old = That day is too long ago to make up.
failure-make-ups-used-up = This month's make-ups are used up.
failure-freezes-off = This program does not sell freezes.
failure-freezes-full = No more freezes can be held.
failure-not-enough-items = You do not have the items that it takes.
failure-goal-not-reached = Today's goal has not been reached yet.
failure-pauses-off = You cannot change pauses in this program.
failure-pause-in-past = A pause cannot begin before today.
failure-pause-too-long = That is more days than you have left to pause.
failure-mark-in-future = That time has not come yet.
failure-mark-too-old = This timeline no longer keeps that day.
failure-rate-limited = Too many requests. Wait a minute.
failure-daily-limit = You have reached the limit of changes for one day. Try again tomorrow.
failure-unavailable = The server is busy just now.

## hero

hero-best-streak = Best streak
hero-this-month = This month
hero-total-days = Total days
# It stands under the number.
hero-day-streak =
    { $count ->
        [one] day streak
       *[other] day streak
    }
hero-checked-in = Checked in
hero-pending = Pending
hero-checking-in = Checking in…
hero-starts-on = Starts on { $date }
hero-ended = This program has ended
hero-read-only = Your app checks you in
hero-check-in = Check in
hero-add-one = Add one
hero-add = Add
hero-note = Note
hero-pause = Pause
hero-undo = Undo
hero-not-checked-in = Not checked in. { $why }
hero-waits-for-network = It is sent when you are back online.
hero-waits-for-server = It is kept, and sent again as soon as possible.
hero-freeze-used = A freeze covered { $date }.
hero-freezes-used = Freezes covered { $days } that you missed.
hero-made-up = Made up { $date }
hero-done-for-today = Done for today
hero-midnight = midnight
# The $zone of the next message, if it is not the device's. Otherwise $zone is empty.
hero-zone = { " " }({ $name })
hero-deadline = Today ends at { $time }{ $zone }, in { $left }.
hero-nothing-due = Nothing is due today. Doing it still counts.

## leaderboard

leaderboard-streak = Streak
leaderboard-month = Month
leaderboard-total = Total
leaderboard-rank-by = Rank by
leaderboard-unranked = You have joined, and have no place in this ranking yet.
leaderboard-empty = Nobody is on the board yet.
leaderboard-as-of = As of { $as_of }
leaderboard-month-as-of = { $month }, as of { $as_of }
leaderboard-your-place = With { $value }, you would be number { $rank } here.
leaderboard-you = You

## leaders

leaders-no-name = Type a name first.
leaders-leave = Leave the leaderboard
leaders-shown-as = Others see you as { $name }.
leaders-hint = You appear only if you choose a display name.
leaders-join = Join the leaderboard

## ledger

ledger-empty = Nothing yet. Check-ins and rewards appear here.
ledger-show-older = Show older
ledger-checked-in = Checked in
ledger-made-up = Made up
ledger-undone = Undone
ledger-excused-by-freeze = A freeze kept the streak alive
ledger-excused-by-travel = Excused, as a change of clock cut the day short
ledger-excused-by-operator = Excused by the operator
ledger-excused = Excused
ledger-repaired = Made up by the operator
ledger-imported = Imported { $days }
ledger-streak-broken = Missed, which ended a streak of { $days }
ledger-clock-changed = Days now start at { $start } in { $zone }
ledger-freeze-earned = Earned a freeze
ledger-freeze-lost = Earned a freeze, with no room to hold it
ledger-freeze-bought = Bought a freeze
ledger-freeze-returned = The freeze that this day used came back
ledger-streak-mended = Mended, so a streak of { $days } goes on
ledger-activity = Added { $amount }
ledger-pause = Pause: { $dates }
ledger-pause-ended = Pause ended
ledger-opening-balance = Carried over
ledger-granted = Granted
ledger-spent = Spent
ledger-freezes = Freezes
ledger-change = { $label } { $change }
ledger-boosted = Boosted: { $base } { $factors }
ledger-by = { $moment }, by { $actor }
ledger-streak-reward = { $threshold }-day streak
ledger-week-reward = { $days } in a week
ledger-month-reward = { $days } in a month
ledger-total-reward = { $days } in all
ledger-daily-reward = Daily reward
ledger-other = Other

## notices

notices-offline = You are offline.
notices-stale = { $why } This is your calendar as of { $as_of }.
notices-reconnect = Reconnect
notices-dismiss = Dismiss
notices-late-tap = { $day } ended before your check-in could be sent. { $obstacle }
notices-rescue = You can still save your streak. Make up { $days }, for { $cost } in all, to bring it to { $streak }.
notices-free-rescue = You can still save your streak. Make up { $days } to bring it to { $streak }.
notices-make-up = Make up
notices-paused = Paused through { $date }. Your streak waits for you.
notices-end-pause = End the pause
notices-pause-to-come = A pause is coming: { $dates }.
notices-cancel-pause = Cancel the pause
notices-other-zone = This device is in { $device }, but your days follow { $current }. Switching moves the end of today, and changes no past day.
notices-switch = Switch
notices-keep = Keep

## notification

notification-start = Today is still open. Check in to start a streak.
notification-keep = Check in today to keep your { $streak }-day streak.
notification-add = Check in today to add to your { $streak }-day streak.

## overview

overview-best = Best streak: { $days }
overview-late-tap = A check-in came too late

## prize

prize-item = { $label } ×{ $count }
prize-factor = ×{ $factor }

## prompts

prompts-unsaved-key = You have not saved your recovery key. Without it, this account is lost for good.
prompts-days = The days are { $days }.
prompts-new-streak = Your streak becomes { $streak }.
prompts-make-ups-left = Make-ups left this month: { $left }.
prompts-make-up-title = Make up { $day }
prompts-make-up = Make up
prompts-freeze-without-streak = You have no streak now, and a freeze brings none back. It is kept until you have one and miss a day.
prompts-freeze-effect = It is used by itself on the next day that you miss, and your streak goes on.
prompts-freeze-title = Buy a freeze
prompts-buy = Buy
prompts-cost = It costs { $cost }, and you have { $balance }.
prompts-free = It is free.
prompts-amount-title = Add to today
prompts-amount = Amount
prompts-amount-in-units = Amount ({ $unit })
prompts-no-amount = Type a whole number from 1 to a billion.
prompts-undo-title = Undo today's check-in?
prompts-undo-effect = Today no longer counts. You keep what it paid, and checking in again pays nothing more.
prompts-undo-amount = Today's amount goes back to 0.
prompts-pause-title = Take a pause
prompts-pause-effect = Your streak waits for you. Paused days use no freeze and send no reminder.
prompts-pause-left = You can pause for { $days } more this year.
prompts-pause-from = First day
prompts-pause-to = Last day
prompts-no-pause-days = Choose a first day, and a last day that is not before it.
prompts-end-pause-title = End this pause?
prompts-end-pause-effect = Its days from today on are due again, and you can use them for another pause.
prompts-new-key-title = Make a new recovery key?
prompts-new-key-effect = The old key stops working, and your other devices are signed out.
prompts-new-key = Make a new key
prompts-sign-out-effect = This device forgets your calendar, and any check-in that is still pending.
prompts-sign-out-title = Sign out?
prompts-everywhere-title = Sign out everywhere?
prompts-everywhere-effect = Every device is signed out, this one too.
prompts-everywhere = Sign out everywhere
prompts-delete-title = Delete your account?
prompts-delete-effect = Your check-ins, points and timelines are deleted for good. This cannot be undone.
prompts-return-by-key = Only your recovery key can sign you in again.
prompts-return-by-app = To come back, open this page from your app.

## recovery-key

recovery-key-hint = It is the only way to sign in on another device, or after signing out. Once you say that it is saved, it is not shown again.
recovery-key-download = Download
recovery-key-saved = I have saved it
recovery-key-title = Save your recovery key
recovery-key-label = Your recovery key

## reminders

reminders-title = Reminders
reminders-switch = Remind me
reminders-time = Time
reminders-save-time = Change the time
reminders-hint = One notification on this device, on days that are still to be done. They stop after a week away.
reminders-no-time = Choose a time first.
reminders-blocked = Notifications are not allowed for this site. Allow them in the browser's settings, and try again.
reminders-no-service = The browser could not reach its notification service.
reminders-unsupported = This browser cannot show reminders. On an iPhone, add this page to the home screen and open it there.

## rewards

rewards-today = Today
rewards-day = Day { $day }
rewards-cycle = Daily rewards
rewards-gift = { $day }: { $items }
rewards-boost = Daily reward { $factor }
rewards-boost-until = Daily reward { $factor } through { $date }
rewards-next-on-date = { $name }: { $points } on { $date }, { $days } to go
rewards-next = { $name }: { $points }, { $days } to go
rewards-next-title = Next reward
rewards-make-ups-left = Make-ups left this month: { $left }
rewards-freezes-of-most = Freezes: { $held } of { $most }
rewards-freezes = Freezes: { $held }
rewards-earned-freezes-hint = Each covers a missed day. Earned every { $days }.
rewards-freezes-hint = Each covers a missed day.
rewards-buy-one = Buy one

## route

route-today = Today
route-history = History
route-leaderboard = Leaderboard
route-timelines = Timelines
route-settings = Settings

## settings

settings-badge-off = Turn the badge off
settings-badge-on = Turn the badge on
settings-badge-picture = My streak
settings-badge-link = Link
settings-badge-hint = A picture of your streak and your year, for a profile or a README. Anyone with its link can see it, and nothing else about you. Turning it off ends that link.
settings-badge = Streak badge
settings-export = Export my data
settings-sign-out-everywhere = Sign out everywhere
settings-new-recovery-key = New recovery key
settings-delete = Delete my account
settings-user-id = Your user id is { $user }.
settings-account = Account
settings-name-too-long = A display name has at most { $most } characters.
settings-name-blank = A display name must be made of characters that can be seen.
settings-no-day-start = Choose the time at which your day starts.
settings-day-start = My day starts at
settings-day-start-hint = Often up past midnight? Start your day later. A change moves the end of today, and past days never change.
settings-name-hint = With a name, you appear on the leaderboard.
settings-program-zone = The program's own

## standing

standing-rest-day = Rest day
standing-paused = Paused
standing-week = { $done } of { $needed } this week
standing-weeks =
    { $weeks ->
        [one] { $weeks } week kept
       *[other] { $weeks } weeks kept
    }
standing-goal = { $amount } of { $goal }
standing-goal-in-units = { $amount } of { $goal } { $unit }
standing-goal-title = Today's goal

## timelines

timelines-cleared = Cleared.
timelines-marked = Marked.
timelines-mark-now = Mark now
timelines-hint = Drag along a day, or choose the times below, to mark or clear a range.
timelines-mark-range = Mark range
timelines-clear-range = Clear range
timelines-day = Day
timelines-from = From
timelines-to = To
timelines-nothing-marked = Nothing marked

## welcome

welcome-browser-has-account = This browser is signed in to an account.
welcome-signed-out = This tab is signed out
welcome-signed-out-elsewhere = You signed out in another tab.
welcome-deleted = Your account and its data are deleted.
welcome-return-by-key = Sign in again with your recovery key.
welcome-return-by-app = Open this page again from your app.
welcome-tap-kept = Your check-in for { $day } is kept, and is sent when you are back.
welcome-use-another-account = Use another account
welcome-expired = That sign-in has expired or was ended
welcome-lead = Check in once a day, watch your streak grow, and see your year fill up.
welcome-title = One tap a day
welcome-get-started = Get started
welcome-sign-up-hint = No email and no password.
welcome-sign-up-closed = Sign-up is closed here. Open this page from the app that you use it with.
welcome-been-here-before = Been here before?
welcome-recovery-key = Recovery key
welcome-no-key = Paste your recovery key first.

## whose

whose-signed-in-as = Signed in as
whose-beside-owner = A link opened another account in this tab. Your own is still signed in.
whose-switched = A link switched this tab to another account: { $name }.
whose-dismiss = Dismiss
whose-back-to-my-account = Back to my account

## console-access

console-access-label = Users may
console-access-read = Only look
console-access-none = Not see it
console-access-hint = That limits a user's own token, and no key.

## console-audit

console-audit-hint = Each change to a program, timeline, key or webhook, and each deletion of a user.
console-audit-empty = Nothing has been changed yet.
console-audit-program = Program
console-audit-timeline = Timeline
console-audit-key = Key
console-audit-webhook = Webhook
console-audit-user = User
console-audit-created = { $thing } created
console-audit-changed = { $thing } changed
console-audit-deleted = { $thing } deleted

## console-events

console-events-all-types = All types
console-events-type = Type
console-events-live = Live
console-events-held = On hold
console-events-hold = Hold
console-events-go-on = Go on
console-events-waiting = Waiting for events. They appear here within seconds.
console-events-hint = The last { $most } at most, newest first. Choose one to see its JSON.
console-events-skipped = Events came faster than this view reads, so it left some out. The feed has them all.
console-events-streak = streak of { $days }
console-events-open-user = Open this user

## console-extras

console-extras-add = Add a rule
console-extras-all-added = This program has every rule.
console-extras-remove = Remove the rule: { $rule }
console-extras-schedule = Schedule
console-extras-schedule-hint = Only some days are due. A rest day breaks no streak.
console-extras-due = Due
console-extras-on-weekdays = On fixed weekdays
console-extras-some-days = On any days of the week
console-extras-days-a-week = Days a week
console-extras-goal = Goal
console-extras-goal-hint = A day is done once its activities add up to an amount.
console-extras-goal-amount = Amount a day
console-extras-goal-unit = Unit, if any
console-extras-goal-unit-example = lessons
console-extras-goal-by-users = Users can add to their own amount. To leave that to your backend, let them only look.
console-extras-goal-by-backend = Users may only look, so your backend sends the activities.
console-extras-late = Late events
console-extras-late-hint = An activity that your backend sends after its day has ended still counts.
console-extras-late-hours = Hours after the day's end
console-extras-reminders = Reminders
console-extras-reminders-hint = Users with a streak are reminded while today is not done. Each can choose another time.
console-extras-remind-at = Time, on each user's clock
console-extras-pauses = Users' own pauses
console-extras-pauses-hint = Users can take days off without losing their streak.
console-extras-pause-days = Days a year
console-extras-user-edits = Undo and notes
console-extras-user-edits-hint = Users can undo today's check-in, and write notes on their days.
console-extras-items = Items
console-extras-items-hint = Coupons, make-up cards and the like, as prizes and costs.
console-extras-items-how = The gift button beside a prize or a cost puts an item in it. An item that you remove leaves them all.
console-extras-item = Item { $number }
console-extras-item-label = What users see
console-extras-item-label-example = $5 coupon
console-extras-new-item = New item
console-extras-counting = Cycle and repeats
console-extras-counting-hint = Which days the daily rewards count, and whether streak prizes come again.
console-extras-cycle-by = The cycle counts
console-extras-by-streak = The days of the streak
console-extras-by-total = All done days
console-extras-by-week = The done days of the week
console-extras-by-month = The done days of the month
console-extras-streak-repeats = Each new streak wins the streak prizes again
console-extras-boosts = Boosts
console-extras-boosts-hint = More daily points on some dates, or for users with a tag.
console-extras-boosts-how = 200 doubles the points. Without dates, a boost always applies. Those that apply together multiply.
console-extras-boost = Boost { $number }
console-extras-new-boost = New boost
console-extras-percent = Percent
console-extras-tag = Only for the tag
console-extras-everyone = Everyone

## console-keys

console-keys-hint = Give each backend and each person a key of their own.
console-keys-none = There are no keys but API_KEY.
console-keys-new = New key
console-keys-create = Create the key
console-keys-name = Who or what holds it
console-keys-role = Role
console-keys-lasts = Lasts
console-keys-until-deleted = Until deleted
console-keys-admin = Admin
console-keys-backend = Backend
console-keys-support = Support
console-keys-read = Read only
console-keys-admin-hint = May do everything.
console-keys-backend-hint = May do all that concerns users, and read statistics and events. Changes no rules, keys or webhooks.
console-keys-support-hint = May look up one user at a time, and repair, pause and grant with a note.
console-keys-read-hint = May read users, statistics and events. Changes nothing.
console-keys-secret-of = The key of { $name }
console-keys-secret-advice = Copy it now. Daybit keeps only its hash, and cannot show it again.
console-keys-in-doubt = No answer came, so a key may have been made that nobody has. If the list shows one, delete it. Then try again.
console-keys-yours = In use here
console-keys-expired = Expired
console-keys-created = Created { $created }
console-keys-created-and-ends = Created { $created }, and valid until { $ends }
console-keys-delete-question = Delete this key?
console-keys-delete-warning = It is refused everywhere within 60 seconds. Tokens that it issued last until they expire.
console-keys-delete-own = You are signed in with this key, and will be signed out.

## console-leaders

console-leaders-hint = The top 100, live. Users see only those who chose a display name, and no ids.

## console-mistake

console-mistake-id-taken = That id is already in use.
console-mistake-whole-number = Use a whole number from { $least } to { $most }.
console-mistake-thresholds = Each of at most { $most_thresholds } rows needs 1 to { $most_days } days and 0 to { $most_points } points.
console-mistake-id = Use 1 to 64 of a-z, 0-9 and -.
console-mistake-too-long = Use at most { $most } characters.
console-mistake-first-day = Use a date from 1900 to 2999.
console-mistake-last-day = Use a date from the first day to 2999.
console-mistake-day-points = Use a whole number from 0 to { $most_points }, in digits alone, such as 1200.
console-mistake-stale = Someone else has changed or deleted this meanwhile. Cancel, and open it again.
console-mistake-url = Use a whole address that starts with https://.
console-mistake-choose-one = Choose at least one.
console-mistake-visible-text = Use at most { $most } characters that can be seen.
console-mistake-time = Use a time of day, such as 20:00.
console-mistake-note-missing = Say why, in a note. Your key needs one.
console-mistake-may-not-take = Your key may grant, and not take.
console-mistake-pause-end = A pause ends on its first day or later, and has at most { $most } days.
console-mistake-key-name = Name who or what holds it, in at most { $most } characters.
console-mistake-confirm = That is not its id.

## console-overview

console-overview-checked-in = Checked in
console-overview-new = New
console-overview-made-up = Made up
console-overview-empty = Nobody checked in on these days.
console-overview-distinct-users = Distinct users in this range: { $distinct }
console-overview-show-as-a-table = Show as a table
console-overview-chart = Chart of each day's check-ins, new users and make-ups
console-overview-date = Date
console-overview-today = Today
console-overview-today-hint = Done, on their own clock
console-overview-at-risk = At risk
console-overview-at-risk-hint = Their streak needs today
console-overview-streaks-alive = Streaks alive
console-overview-streaks-hint = Of a day or more
console-overview-this-week = This week
console-overview-this-month = This month
console-overview-streak-lengths = Streaks by length, in days
console-overview-paid-by-day = Rewards paid by day
console-overview-nothing-paid = No rewards were paid for these days.
console-overview-prize = Prize
console-overview-paid-chart = Rewards paid for each day
console-overview-paid-in-all = Paid in this range: { $total }
console-overview-daily-actives = Daily actives
console-overview-weekly-actives = Weekly actives
console-overview-monthly-actives = Monthly actives
console-overview-range = Range
console-overview-check-ins-by-day = Check-ins by day

## console-pauses

console-pauses-for-everyone = Pauses for everyone
console-pauses-for-everyone-hint = For a holiday, or after an outage. Nobody loses a streak or a freeze on these days.
console-pauses-pause-everyone = Pause everyone
console-pauses-of-user = Pauses
console-pauses-of-user-hint = Days that are missed in a pause are excused, and use no freeze.
console-pauses-pause-user = Pause this user
console-pauses-past-hint = Over past days, it mends streaks and returns freezes. Those days stay excused for good.
console-pauses-pause = Pause
console-pauses-none = There are none.
console-pauses-over = Over
console-pauses-under-way = Under way
console-pauses-to-come = To come
console-pauses-by-user = { $days }, taken by the user
console-pauses-end = End now
console-pauses-call-off = Call off
console-pauses-made = The pause is set.
console-pauses-ended = The pause has ended. Its days that have passed stay excused.

## console-programs

console-programs-repeated-days = Two rows have { $days } as their days.
console-programs-saved = Saved. The rules apply from now on.
console-programs-unsaved-changes = Unsaved changes
console-programs-id-in-the-api = Id in the API
console-programs-create-the-program = Create the program
console-programs-no-preview = Correct the marked field to see the preview.
console-programs-perfect-days = { $days } perfect days
console-programs-ended = The program has ended, so it pays nothing.
console-programs-preview-span = for { $count } in a row from { $from }
console-programs-day = Day { $number }
console-programs-rewards = Rewards
console-programs-daily-points = Daily points
console-programs-cycle-hint = a streak goes round these days
console-programs-add-a-day = Add a day
console-programs-streak = Streak
console-programs-paid-once = paid once
console-programs-days-in-a-week = Days in a week
console-programs-paid-each-week = paid each week
console-programs-days-in-a-month = Days in a month
console-programs-paid-each-month = paid each month
console-programs-days-in-all = Days in all
console-programs-add = Add
console-programs-days = Days
console-programs-points = Points
console-programs-monday = Monday
console-programs-tuesday = Tuesday
console-programs-wednesday = Wednesday
console-programs-thursday = Thursday
console-programs-friday = Friday
console-programs-saturday = Saturday
console-programs-sunday = Sunday
console-programs-name = Name
console-programs-weeks-start-on = Weeks start on
console-programs-first-day-if-any = First day, if any
console-programs-last-day-if-any = Last day, if any
console-programs-own-zones = Users keep their own time zone and day start
console-programs-calendar = Calendar
console-programs-for-users = For users
console-programs-access-write = Check in
console-programs-points-label = Word for points
console-programs-points-label-default = points
console-programs-make-ups = Make-ups
console-programs-days-back = Days back
console-programs-times-a-month = Times a month
console-programs-cost-of-a-make-up = Cost of a make-up
console-programs-make-ups-hint = A user fills in a day that they missed.
console-programs-freezes = Freezes
console-programs-days-to-earn-one = Days to earn one
console-programs-not-earned = Not earned
console-programs-most-held = Most held
console-programs-cost-of-a-freeze = Cost of a freeze
console-programs-not-sold = Not sold
console-programs-freezes-hint = A freeze keeps a streak alive through one missed day.
console-programs-cycle-hint-total = done days go round these, and a miss resets nothing
console-programs-cycle-hint-week = each week's done days go round these
console-programs-cycle-hint-month = each month's done days go round these
console-programs-paid-each-streak = paid in each streak
console-programs-add-an-item = Add an item
console-programs-take-the-item-out = Take the item out
console-programs-item = Item
console-programs-count = Count
console-programs-with-tag = For a user tagged { $tag }
console-programs-delete = Delete the program
console-programs-delete-warning = Every user's days, points, items and badges in it go, with its statistics and events. Only a backup brings them back.
console-programs-deleted = The program { $id } has been deleted.
console-programs-read-only = Your key may read these rules, and not change them.

## console-prompts

console-prompts-done = Done
console-prompts-secret = Secret
console-prompts-delete = Delete
console-prompts-type-the-id = Type { $id } to confirm

## console-range

console-range-fill-in-both-dates = Fill in both dates.
console-range-backwards = The range ends before it starts.
console-range-too-long = A range has at most { $most }.
console-range-from = From
console-range-to = To

## console-reading

# It stands beside the number.
console-reading-users =
    { $count ->
        [one] user
       *[other] users
    }

## console-retention

console-retention-empty = Nobody is in these cohorts.
console-retention-cohort = Cohort
console-retention-users = Users
console-retention-cells-hint = Each cell counts those of the cohort who checked in exactly that much later.
console-retention-unfinished-hint = Outlined cells are of a period that is not over for everybody, or that the range cuts short. The overall row leaves them out.
console-retention-table = Retention by cohort
console-retention-days-later = Day { $later }
console-retention-weeks-later = Week { $later }
console-retention-months-later = Month { $later }
console-retention-overall = Overall
console-retention-days = Days
console-retention-weeks = Weeks
console-retention-months = Months
console-retention-period = Period
console-retention-new-users = New users
console-retention-active-users = Active users
console-retention-percentages = Percentages
console-retention-counts = Counts
console-retention-show = Show
console-retention-too-many-rows = A table has at most { $most } rows. Choose weeks, or a shorter range.

## console-route

console-route-overview = Overview
console-route-retention = Retention
console-route-segments = Segments
console-route-users = Users
console-route-leaderboard = Leaderboard
console-route-programs = Programs
console-route-new-program = New program
console-route-timelines = Timelines
console-route-events = Events
console-route-webhooks = Webhooks
console-route-keys = Keys
console-route-audit = Audit list

## console-saving

console-saving-field = Field
console-saving-theirs = Theirs
console-saving-yours = Yours
console-saving-not-set = not set
console-saving-clashes = Fields that you both changed
console-saving-conflict-title = Someone else changed this too
console-saving-conflict = Nothing was saved. These fields were changed while you were editing them.
console-saving-conflict-hint = All other changes are kept either way.
console-saving-take-theirs = Take theirs
console-saving-save-mine = Save mine
console-saving-not-live = Stored, but it may not apply to every user yet. The server keeps trying. Send it again to check.

## console-segments

console-segments-ready-made-questions = Ready-made questions
console-segments-and = All conditions (and)
console-segments-or = Any condition (or)
console-segments-xor = An odd number of them (xor)
console-segments-nor = None of them (not)
console-segments-add-a-group = Add a group
console-segments-group = Group { $number }
console-segments-days = Days
console-segments-tag = Tag
console-segments-done-today = Are done today
console-segments-not-done-today = Are not done today
console-segments-at-risk = Are at risk today
console-segments-not-at-risk = Are not at risk
console-segments-streak-at-least = Streak of at least
console-segments-streak-below = Streak below
console-segments-away-at-least = Away at least
console-segments-away-below = Away less than
console-segments-tagged = Have the tag
console-segments-not-tagged = Lack the tag
console-segments-bad-days = Use a whole number of days from 1 to { $most }.
console-segments-bad-tag = Type a tag, exactly as users have it.
console-segments-too-large = The conditions may name at most { $most } in all, and at most { $others } may be without dates.
console-segments-on-a-streak = On a streak
console-segments-on-a-streak-hint = Of 7 days or more
console-segments-users-who-meet = Users who meet
console-segments-add-a-condition = Add a condition
console-segments-hint = Today, streaks and days away go by each user's own clock. In a range of dates, make-ups do not count as coming. Only users with a done day can match.
console-segments-conditions = Conditions
console-segments-came-on-any-day = Came on any day
console-segments-came-on-every-day = Came on every day
console-segments-did-not-come = Did not come
console-segments-missed-a-day = Missed at least one day
console-segments-who = Who
console-segments-from = From
console-segments-to = To
console-segments-condition = Condition { $number }
console-segments-query = Query
console-segments-nobody-matches = Nobody matches.
console-segments-ask-the-api = Ask the same through the API
console-segments-download-csv = Download CSV
console-segments-rows-downloaded = Rows downloaded: { $count }
console-segments-rows-guarded = Rows downloaded: { $count }. An apostrophe was put before { $guarded } of the ids, so that a spreadsheet neither runs nor rewrites them. Remove it to get the id back.
console-segments-who-matches = Who matches
console-segments-lapsed-this-week = Lapsed this week
console-segments-came-back = Came back
console-segments-not-yet-today = Not yet today
console-segments-lapsed-hint = No streak, and last done 2 to 8 days ago
console-segments-came-back-hint = Here this week, after a week away
console-segments-not-yet-today-hint = Their streak needs today

## console-selection

console-selection-all-programs = All programs

## console-shell

console-shell-title = Daybit console
console-shell-console = Console
console-shell-no-such-program = There is no such program. Choose another.
console-shell-refresh = Refresh
console-shell-not-allowed = Your key may not open this screen.
console-shell-no-programs = There are no programs.

## console-sign-in

console-sign-in-no-key = Paste the API key first.
console-sign-in-wrong-key = That is not one of this deployment's keys.
console-sign-in-key-refused = The server no longer accepts that key.
console-sign-in-api-key = API key
console-sign-in-title = Sign in to the console
console-sign-in-hint = Use your own key, or the secret API_KEY. It is kept for this tab only.

## console-timelines

console-timelines-id-in-the-api = Id in the API
console-timelines-slot-width = Slot width
console-timelines-days-to-keep = Days to keep
console-timelines-access-write = Mark it
console-timelines-new-timeline = New timeline
console-timelines-create-the-timeline = Create the timeline
console-timelines-zone-hint = The zone is for users without their own. Stored days keep their slots and zone.
console-timelines-loss-warning = Saving deletes all but the last { $days } of every user.
console-timelines-on-now-hint = Those who are on in this slot or the one before, and were not marked off since.
console-timelines-count-again = Count again
console-timelines-on-now = On now
console-timelines-title = Timelines
console-timelines-times-are-in = Times are in { $zone }.
console-timelines-delete = Delete the timeline
console-timelines-delete-warning = Every user's marks on it go. Only a backup brings them back.
console-timelines-none = There are no timelines.

## console-unsaved

console-unsaved-question = Leave without saving your changes?

## console-users

console-users-status = Status: { $look }
console-users-undo-hint = Undoing empties the day. No points or freezes move, and a past day can come back only as a repair.
console-users-undo-the-day = Undo the day
console-users-repair-hint = A repair costs and pays nothing. A made-up day counts as done; an excused one only keeps the streak alive.
console-users-excuse = Excuse
console-users-make-up = Make up
console-users-day-not-ended = A day can be repaired once it has ended.
console-users-calendar-hint = Choose a day to see it, or to put it right.
console-users-their-today = Their today is { $today }, in { $zone }.
console-users-delete-user = Delete user
console-users-current-streak = Current streak
console-users-longest-streak = Longest streak
console-users-total = Total
console-users-balance = Balance
console-users-freezes = Freezes
console-users-ledger = Ledger
console-users-delete-warning = Their days, points and timelines go, from every program and from the statistics. This cannot be undone.
console-users-delete-question = Delete this user?
console-users-bad-id = An id has 1 to { $most } bytes, and is not “me”, “.” or “..”.
console-users-look-up = Look up
console-users-id-or-name = Id or display name
console-users-search = Search
console-users-show-more = Show more
console-users-everybody = All users
console-users-starting-with = Ids and names that start with “{ $start }”
console-users-no-matches = There are none.
console-users-nobody = No user has this id.
console-users-ids-are-exact = Ids are exact: case and spaces count.
console-users-stray-space = It starts or ends with a space, which counts as part of the id.
console-users-create = Create this user
console-users-to-be-created = The first grant or repair creates this user.
console-users-not-in-program = This user has nothing in this program yet.
console-users-hint = Look up an exact id, or search by the start of an id or a display name.
console-users-deleted = The user has been deleted.
console-users-bad-points = Use a whole number, such as 50 or -20.
console-users-bad-grant-id = Use an id of 1 to { $most } bytes.
console-users-points = Points
console-users-points-example = 50, or -20 to take
console-users-note = Note, which the user can read
console-users-grant-id = Grant id
console-users-grant-id-hint = Each id counts once, so it is safe to send again.
console-users-adjust-the-balance = Grant or take
console-users-grant-id-taken = Another entry already has this id. Check the ledger, and change the id to add one more.
console-users-adjusted = { $amount } is in the ledger. The balance is { $balance }.
console-users-grant = Grant
console-users-id = Id
console-users-hint-exact = Look up a user by their exact id.
console-users-calendar-hint-read = Choose a day to see it.
console-users-note-required = Required
console-users-their-note = The user's note
console-users-amount = Amount: { $amount }
console-users-amount-of-goal = Amount: { $amount } of { $goal } { $unit }
console-users-tags = Tags
console-users-tags-hint = Boosts and segments go by them, in every program.
console-users-new-tag = New tag
console-users-add-tag = Add the tag
console-users-remove-tag = Remove the tag { $tag }
console-users-too-few-items = The user holds fewer than that.

## console-webhooks

console-webhooks-hint = Each event is sent to these addresses, signed, and tried again if it fails.
console-webhooks-none = There are no webhooks yet. Add one to tell your app about check-ins, broken streaks and reminders.
console-webhooks-new = New webhook
console-webhooks-create = Create the webhook
console-webhooks-url = Address
console-webhooks-secret-of = The secret of { $name }
console-webhooks-secret-advice = Your receiver checks each delivery's signature with it. Copy it now: the console does not show it again.
console-webhooks-up-to-date = Up to date
console-webhooks-sending = Sending
console-webhooks-failing = Failing
console-webhooks-disabled = Disabled
console-webhooks-disabled-hint = The receiver answered 410, which asks for no more. Events wait until you enable it.
console-webhooks-enable = Enable
console-webhooks-enabled = It is enabled again.
console-webhooks-waiting = Waiting
console-webhooks-lag = Lag
console-webhooks-seconds = { $seconds } s
console-webhooks-given-up = Given up
console-webhooks-last-failure = Last failure, on { $moment }: { $cause }
console-webhooks-failures = Events that were given up on
console-webhooks-send-again = Send again
console-webhooks-send-all-again = Send all again
console-webhooks-sent-again = Events on their way again: { $count }. Refresh to see how they did.
console-webhooks-test = Send a test
console-webhooks-test-delivered = The test event was delivered.
console-webhooks-test-failed = The test event was not delivered: { $cause }
console-webhooks-edit = Edit
console-webhooks-change-secret = Change the secret
console-webhooks-change-secret-of = Change the secret of { $name }
console-webhooks-overlap-hint = For a while both secrets sign each delivery, so the receiver can change over without losing any.
console-webhooks-overlap = The old secret lasts
console-webhooks-no-overlap = No longer
console-webhooks-make-secret = Make a new secret
console-webhooks-delete-question = Delete this webhook?
console-webhooks-delete-warning = What it has not been sent yet is dropped. Those events stay in the feed.
