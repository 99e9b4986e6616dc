### Daybit 的简体中文文案。各条消息的说明见 en.ftl。

## language

language-name = 中文
language-switch = 语言

## start

start-failed = Daybit 无法启动：{ $why }
start-framed = 此页面不能嵌入其他网站。

## amounts

number = { $value }
days = { $count } 天
minutes = { $minutes } 分钟
hours = { $hours } 小时
hours-and-minutes = { $hours } 小时 { $minutes } 分钟
dates = { $from }至{ $to }
daily-program = 每日签到

## points

points-amount = { $count } 积分
points-amount-labelled = { $count } { $label }
points-name = 积分
points-granted = 获得积分
points-granted-labelled = 获得{ $label }
points-spent = 消费积分
points-spent-labelled = 消费{ $label }
points-too-few = 积分不足。
points-too-few-labelled = { $label }不足。

## account

account-the-badge-is-on = 徽章已开启。
account-the-badge-is-off = 徽章已关闭。
account-saved = 已保存。今天仍是{ $today }，到 { $end } 结束。从 { $from } 起按新的时间计算。
account-saved-today = 已保存。今天是{ $today }，到 { $end } 结束。
account-downloaded-daybit-export-json = 已下载为 daybit-export.json。

## calendar

calendar-done-in = { $title }已签到：{ $done }
calendar-previous-year = 上一年
calendar-next-year = 下一年
calendar-checked-in = 已签到
calendar-made-up = 已补签
calendar-excused = 已豁免
calendar-rest = 休息日
calendar-paused = 已暂停
calendar-waiting-to-be-sent = 等待发送
calendar-missed = 漏签
calendar-not-checked-in-yet = 尚未签到
calendar-still-to-come = 未到
calendar-no-record = 无记录
calendar-not-loaded = 未加载
calendar-previous-month = 上个月
calendar-next-month = 下个月
calendar-offered-day = { $day }，{ $status }，{ $offer }
calendar-day = { $day }，{ $status }
calendar-noted-day = { $day }，有备注
calendar-last-seven-days = 最近七天
calendar-weekday-width = narrow
calendar-can-be-made-up = 可补签

## card

card-no-such-program = 没有这个签到活动。
card-no-token = 网站未能为你登录签到卡片。

## common

common-save = 保存
common-remove = 移除
common-time-zone = 时区
common-sign-out = 退出登录
common-program = 签到活动
common-sign-in = 登录
common-saved = 已保存。
common-timeline = 时间线
common-cancel = 取消
common-delete-for-good = 永久删除
common-try-again = 重试
common-display-name = 昵称
common-close = 关闭
common-loading = 加载中
common-working = 处理中…
common-copy = 复制：{ $label }
common-copied = 已复制
common-copy-failed = 请选中文字后复制
common-list-separator = ，

## day

day-amount = 完成量：{ $amount }
day-amount-in-units = { $amount } { $unit }
day-note-hint = 其他用户看不到备注。

## failure

failure-unreachable = 无法连接服务器，请检查网络。
failure-unreadable = 服务器返回了无法识别的内容。
failure-in-doubt = 没有收到回应，无法确定操作是否已完成。可以放心重试。
failure-refused = 服务器未接受此操作（{ $status }）。
failure-sign-in-ended = 登录已失效。
failure-recovery-key-invalid = 恢复密钥无效。请检查，或改用更新的密钥。
failure-sign-up-closed = 这里未开放注册。
failure-no-such-program = 没有这个签到活动。
failure-day-changed = 那一天已经结束。
failure-program-not-started = 那一天活动尚未开始。
failure-program-ended = 活动已结束。
failure-make-ups-off = 本活动不支持补签。
failure-day-not-past = 那一天还没有过去。
failure-make-up-too-old = 那一天已超出补签期限。
failure-make-ups-used-up = 本月的补签次数已用完。
failure-freezes-off = 本活动不能兑换保护卡。
failure-freezes-full = 保护卡已达持有上限。
failure-not-enough-items = 所需的物品不足。
failure-goal-not-reached = 今天的目标还没有达成。
failure-pauses-off = 本活动不能自行暂停。
failure-pause-in-past = 暂停不能早于今天开始。
failure-pause-too-long = 超出了剩余的可暂停天数。
failure-mark-in-future = 不能标记未来的时间。
failure-mark-too-old = 时间线已不再保留那一天。
failure-rate-limited = 操作太频繁，请过一分钟再试。
failure-daily-limit = 今天的操作次数已达上限，请明天再试。
failure-unavailable = 服务器暂时繁忙。

## hero

hero-best-streak = 最长连续
hero-this-month = 本月天数
hero-total-days = 累计天数
hero-day-streak = 天连续签到
hero-checked-in = 今日已签到
hero-pending = 等待发送
hero-checking-in = 签到中…
hero-starts-on = { $date }开始
hero-ended = 活动已结束
hero-read-only = 由应用为你签到
hero-check-in = 签到
hero-add-one = 记一次
hero-add = 添加
hero-note = 备注
hero-pause = 暂停
hero-undo = 撤销
hero-not-checked-in = 签到未成功。{ $why }
hero-waits-for-network = 恢复连接后会自动发送签到。
hero-waits-for-server = 签到已保留，会尽快重新发送。
hero-freeze-used = { $date }用掉了一张保护卡。
hero-freezes-used = 保护卡抵掉了漏签的 { $days }。
hero-made-up = 已补签{ $date }
hero-done-for-today = 今天已完成
hero-midnight = 午夜
hero-zone = （{ $name }）
hero-deadline = 今天还剩 { $left }，到{ $time }{ $zone }结束。
hero-nothing-due = 今天不必签到，签了也照样算。

## leaderboard

leaderboard-streak = 连续天数
leaderboard-month = 本月
leaderboard-total = 累计天数
leaderboard-rank-by = 排名依据
leaderboard-unranked = 你已加入，但在这项排名中还没有名次。
leaderboard-empty = 榜上还没有人。
leaderboard-as-of = 更新于 { $as_of }
leaderboard-month-as-of = { $month }，更新于 { $as_of }
leaderboard-your-place = 你有 { $value }，加入后将排第 { $rank } 名。
leaderboard-you = 我

## leaders

leaders-no-name = 请先输入昵称。
leaders-leave = 退出排行榜
leaders-shown-as = 其他人看到的你是：{ $name }
leaders-hint = 只有设置了昵称，你才会出现在榜上。
leaders-join = 加入排行榜

## ledger

ledger-empty = 还没有记录。签到和奖励会显示在这里。
ledger-show-older = 查看更早
ledger-checked-in = 签到
ledger-made-up = 补签
ledger-undone = 已撤销
ledger-excused-by-freeze = 保护卡保住了连续签到
ledger-excused-by-travel = 因时间设置变更而豁免
ledger-excused-by-operator = 管理员豁免了这一天
ledger-excused = 已豁免
ledger-repaired = 管理员补签了这一天
ledger-imported = 导入了 { $days }
ledger-streak-broken = 漏签，连续 { $days }的记录中断
ledger-clock-changed = 每天改为从 { $zone } 的 { $start } 开始
ledger-freeze-earned = 获得一张保护卡
ledger-freeze-lost = 获得保护卡，但已达持有上限
ledger-freeze-bought = 兑换了一张保护卡
ledger-freeze-returned = 这一天用掉的保护卡已退回
ledger-streak-mended = 已接续，连续 { $days }的记录得以保留
ledger-activity = 完成量增加 { $amount }
ledger-pause = 暂停：{ $dates }
ledger-pause-ended = 暂停已结束
ledger-opening-balance = 期初余额
ledger-granted = 获得
ledger-spent = 使用
ledger-freezes = 保护卡
ledger-change = { $label } { $change }
ledger-boosted = 加成：{ $base } { $factors }
ledger-by = { $moment }，操作者：{ $actor }
ledger-streak-reward = 连续签到 { $threshold } 天
ledger-week-reward = 单周签到 { $days }
ledger-month-reward = 单月签到 { $days }
ledger-total-reward = 累计签到 { $days }
ledger-daily-reward = 每日奖励
ledger-other = 其他

## notices

notices-offline = 当前离线。
notices-stale = { $why }这是截至 { $as_of } 的日历。
notices-reconnect = 重新连接
notices-dismiss = 知道了
notices-late-tap = 签到还没发出，{ $day }就已结束。{ $obstacle }
notices-rescue = 连续签到还能挽回：补签 { $days }，共需 { $cost }，即可恢复到 { $streak }。
notices-free-rescue = 连续签到还能挽回：补签 { $days }，即可恢复到 { $streak }。
notices-make-up = 补签
notices-paused = 已暂停至{ $date }，连续记录会为你保留。
notices-end-pause = 结束暂停
notices-pause-to-come = 即将暂停：{ $dates }。
notices-cancel-pause = 取消暂停
notices-other-zone = 此设备的时区是 { $device }，而你的每一天按 { $current } 计算。切换会改变今天的结束时间，不会改变过去的记录。
notices-switch = 切换时区
notices-keep = 保持不变

## notification

notification-start = 今天还没签到，现在开始新的连续记录吧。
notification-keep = 今天签到，保住连续 { $streak } 天的记录。
notification-add = 今天签到，延续连续 { $streak } 天的记录。

## overview

overview-best = 最长连续 { $days }
overview-late-tap = 有一次签到未能及时送达

## prize

prize-item = { $label } ×{ $count }
prize-factor = ×{ $factor }

## prompts

prompts-unsaved-key = 你还没有保存恢复密钥。没有它，此账号将永远无法找回。
prompts-days = 补签日期：{ $days }。
prompts-new-streak = 连续签到将变为 { $streak }。
prompts-make-ups-left = 本月还可补签 { $left } 次。
prompts-make-up-title = 补签{ $day }
prompts-make-up = 确认补签
prompts-freeze-without-streak = 你目前没有连续签到，保护卡也不能挽回已中断的记录。它会保留到你开始连续签到后漏签时再使用。
prompts-freeze-effect = 下次漏签时会自动使用，连续签到不会中断。
prompts-freeze-title = 兑换保护卡
prompts-buy = 确认兑换
prompts-cost = 需要 { $cost }，你现有 { $balance }。
prompts-free = 免费。
prompts-amount-title = 记入今天
prompts-amount = 数量
prompts-amount-in-units = 数量（{ $unit }）
prompts-no-amount = 请输入 1 到 10 亿之间的整数。
prompts-undo-title = 撤销今天的签到？
prompts-undo-effect = 今天将不再计入。已得的奖励会保留，再次签到不会重复发放。
prompts-undo-amount = 今天的完成量会清零。
prompts-pause-title = 暂停签到
prompts-pause-effect = 连续记录会为你保留。暂停期间不消耗保护卡，也不会提醒。
prompts-pause-left = 今年还可以暂停 { $days }。
prompts-pause-from = 第一天
prompts-pause-to = 最后一天
prompts-no-pause-days = 请选择第一天和最后一天，最后一天不能早于第一天。
prompts-end-pause-title = 结束这次暂停？
prompts-end-pause-effect = 从今天起，其中的日子恢复正常签到，未用的暂停天数会退回。
prompts-new-key-title = 生成新的恢复密钥？
prompts-new-key-effect = 旧密钥将失效，你的其他设备会退出登录。
prompts-new-key = 生成新密钥
prompts-sign-out-effect = 此设备会清除你的日历，以及尚未发送的签到。
prompts-sign-out-title = 退出登录？
prompts-everywhere-title = 在所有设备上退出？
prompts-everywhere-effect = 所有设备都会退出登录，包括此设备。
prompts-everywhere = 全部退出
prompts-delete-title = 删除账号？
prompts-delete-effect = 你的签到、积分和时间线将被永久删除，无法恢复。
prompts-return-by-key = 之后只能用恢复密钥重新登录。
prompts-return-by-app = 之后请从你的应用重新打开此页面。

## recovery-key

recovery-key-hint = 换设备或退出后，只能用它登录。确认保存后，它不会再次显示。
recovery-key-download = 下载
recovery-key-saved = 我已保存
recovery-key-title = 请保存恢复密钥
recovery-key-label = 你的恢复密钥

## reminders

reminders-title = 提醒
reminders-switch = 提醒我
reminders-time = 提醒时间
reminders-save-time = 更改时间
reminders-hint = 当天还没签到时，在本设备上通知一次。离开一周后不再提醒。
reminders-no-time = 请先选择时间。
reminders-blocked = 本网站没有通知权限。请在浏览器设置中允许后再试。
reminders-no-service = 浏览器无法连接它的通知服务。
reminders-unsupported = 此浏览器无法显示提醒。在 iPhone 上，请先把本页添加到主屏幕，再从那里打开。

## rewards

rewards-today = 今天
rewards-day = 第 { $day } 天
rewards-cycle = 每日奖励
rewards-gift = { $day }：{ $items }
rewards-boost = 每日奖励 { $factor }
rewards-boost-until = 每日奖励 { $factor }，至{ $date }
rewards-next-on-date = { $name }：再签 { $days }，{ $date }可得 { $points }
rewards-next = { $name }：再签 { $days }可得 { $points }
rewards-next-title = 下一个奖励
rewards-make-ups-left = 本月还可补签 { $left } 次
rewards-freezes-of-most = 保护卡 { $held }/{ $most } 张
rewards-freezes = 保护卡 { $held } 张
rewards-earned-freezes-hint = 每张可抵一次漏签，每连续 { $days }得一张。
rewards-freezes-hint = 每张可抵一次漏签。
rewards-buy-one = 兑换

## route

route-today = 今天
route-history = 明细
route-leaderboard = 排行榜
route-timelines = 时间线
route-settings = 设置

## settings

settings-badge-off = 关闭徽章
settings-badge-on = 开启徽章
settings-badge-picture = 我的连续签到
settings-badge-link = 链接
settings-badge-hint = 一张展示连续天数和全年记录的图片，可放进个人主页或 README。有链接的人只能看到这张图。关闭后链接即失效。
settings-badge = 签到徽章
settings-export = 导出我的数据
settings-sign-out-everywhere = 在所有设备上退出
settings-new-recovery-key = 更换恢复密钥
settings-delete = 删除我的账号
settings-user-id = 你的用户 ID 是 { $user }。
settings-account = 账号
settings-name-too-long = 昵称最多 { $most } 个字符。
settings-name-blank = 昵称必须由可见字符组成。
settings-no-day-start = 请选择每天开始的时间。
settings-day-start = 每天开始于
settings-day-start-hint = 经常熬夜？可以让一天晚些开始。修改会改变今天的结束时间，过去的记录不会改变。
settings-name-hint = 设置昵称后，你会出现在排行榜上。
settings-program-zone = 跟随活动

## standing

standing-rest-day = 休息日
standing-paused = 已暂停
standing-week = 本周 { $done }/{ $needed } 天
standing-weeks = 已坚持 { $weeks } 周
standing-goal = { $amount }/{ $goal }
standing-goal-in-units = { $amount }/{ $goal } { $unit }
standing-goal-title = 今日目标

## timelines

timelines-cleared = 已清除。
timelines-marked = 已标记。
timelines-mark-now = 标记此刻
timelines-hint = 在某一天上拖动，或在下方选择时间，即可标记或清除一段时间。
timelines-mark-range = 标记这段
timelines-clear-range = 清除这段
timelines-day = 日期
timelines-from = 从
timelines-to = 到
timelines-nothing-marked = 没有标记

## welcome

welcome-browser-has-account = 此浏览器已登录了一个账号。
welcome-signed-out = 此标签页未登录
welcome-signed-out-elsewhere = 你已在另一个标签页退出登录。
welcome-deleted = 你的账号和数据已删除。
welcome-return-by-key = 请用恢复密钥重新登录。
welcome-return-by-app = 请从你的应用重新打开此页面。
welcome-tap-kept = 你在{ $day }的签到已保留，重新登录后会自动发送。
welcome-use-another-account = 使用其他账号
welcome-expired = 该登录已过期或已被终止
welcome-lead = 每天签到一次，看着连续天数增长，把一整年慢慢点亮。
welcome-title = 每天，轻点一下
welcome-get-started = 开始使用
welcome-sign-up-hint = 无需邮箱，无需密码。
welcome-sign-up-closed = 这里未开放注册。请从你使用的应用中打开此页面。
welcome-been-here-before = 已经有账号？
welcome-recovery-key = 恢复密钥
welcome-no-key = 请先粘贴恢复密钥。

## whose

whose-signed-in-as = 当前账号
whose-beside-owner = 链接在此标签页中打开了另一个账号。你自己的账号仍保持登录。
whose-switched = 链接已将此标签页切换到另一个账号：{ $name }。
whose-dismiss = 知道了
whose-back-to-my-account = 回到我的账号

## console-access

console-access-label = 用户权限
console-access-read = 仅可查看
console-access-none = 不可见
console-access-hint = 此设置只限制用户自己的令牌，不限制密钥。

## console-audit

console-audit-hint = 活动、时间线、密钥和 Webhook 的每次变更，以及每次删除用户。
console-audit-empty = 还没有任何变更。
console-audit-program = 活动
console-audit-timeline = 时间线
console-audit-key = 密钥
console-audit-webhook = Webhook{ " " }
console-audit-user = 用户
console-audit-created = { $thing }已创建
console-audit-changed = { $thing }已修改
console-audit-deleted = { $thing }已删除

## console-events

console-events-all-types = 全部类型
console-events-type = 类型
console-events-live = 实时
console-events-held = 已暂停
console-events-hold = 暂停
console-events-go-on = 继续
console-events-waiting = 正在等待事件，发生后几秒内就会显示在这里。
console-events-hint = 最多显示最近 { $most } 条，新的在前。点击可查看 JSON。
console-events-skipped = 事件太多，此处略过了一部分。事件流中仍有全部事件。
console-events-streak = 连续 { $days }
console-events-open-user = 查看该用户

## console-extras

console-extras-add = 添加规则
console-extras-all-added = 此活动已启用全部规则。
console-extras-remove = 移除规则：{ $rule }
console-extras-schedule = 签到计划
console-extras-schedule-hint = 只有部分日期需要签到，休息日不会断签。
console-extras-due = 需要签到的日期
console-extras-on-weekdays = 每周固定几天
console-extras-some-days = 每周任意几天
console-extras-days-a-week = 每周天数
console-extras-goal = 每日目标
console-extras-goal-hint = 当天的活动量达到目标，即算签到。
console-extras-goal-amount = 每天的数量
console-extras-goal-unit = 单位（可选）
console-extras-goal-unit-example = 节课
console-extras-goal-by-users = 用户可以自行增加数量。如果只想由后端上报，请将用户权限设为仅查看。
console-extras-goal-by-backend = 用户只能查看，活动量由你的后端上报。
console-extras-late = 延迟上报
console-extras-late-hint = 一天结束后才由后端上报的活动，仍计入当天。
console-extras-late-hours = 一天结束后的小时数
console-extras-reminders = 提醒
console-extras-reminders-hint = 有连续记录的用户当天未签到时会收到提醒，也可自选时间。
console-extras-remind-at = 时间（用户当地）
console-extras-pauses = 用户自行暂停
console-extras-pauses-hint = 用户可以请假几天，连续不中断。
console-extras-pause-days = 每年天数
console-extras-user-edits = 撤销与笔记
console-extras-user-edits-hint = 用户可以撤销今天的签到，并为每一天写笔记。
console-extras-items = 物品
console-extras-items-hint = 优惠券、补签卡等，可作为奖励或消耗。
console-extras-items-how = 点击奖励或消耗旁的礼物按钮即可加入物品。移除物品后，各处的该物品也会一并移除。
console-extras-item = 物品 { $number }
console-extras-item-label = 显示名称
console-extras-item-label-example = 5 元优惠券
console-extras-new-item = 新建物品
console-extras-counting = 循环与重复
console-extras-counting-hint = 每日奖励按什么循环，连续奖励是否重复发放。
console-extras-cycle-by = 循环依据
console-extras-by-streak = 连续天数
console-extras-by-total = 累计天数
console-extras-by-week = 本周签到天数
console-extras-by-month = 本月签到天数
console-extras-streak-repeats = 每次重新连续，都再次发放连续奖励
console-extras-boosts = 积分加成
console-extras-boosts-hint = 在特定日期或对特定标签的用户多发每日积分。
console-extras-boosts-how = 200 表示双倍。不填日期则始终生效；多个加成同时生效时相乘。
console-extras-boost = 加成 { $number }
console-extras-new-boost = 新建加成
console-extras-percent = 百分比
console-extras-tag = 仅限标签
console-extras-everyone = 所有用户

## console-keys

console-keys-hint = 请为每个后端和每位成员分别创建密钥。
console-keys-none = 除 API_KEY 外还没有其他密钥。
console-keys-new = 新建密钥
console-keys-create = 创建密钥
console-keys-name = 持有者
console-keys-role = 角色
console-keys-lasts = 有效期
console-keys-until-deleted = 永久
console-keys-admin = 管理员
console-keys-backend = 后端
console-keys-support = 客服
console-keys-read = 只读
console-keys-admin-hint = 拥有全部权限。
console-keys-backend-hint = 可进行与用户有关的全部操作，并查看统计和事件；不能修改规则、密钥或 Webhook。
console-keys-support-hint = 可逐个查找用户，并在填写备注后修复、暂停和发放。
console-keys-read-hint = 可查看用户、统计和事件，不能做任何修改。
console-keys-secret-of = { $name } 的密钥
console-keys-secret-advice = 请立即复制。Daybit 只保存它的哈希值，无法再次显示。
console-keys-in-doubt = 没有收到响应，可能已生成一个无人持有的密钥。如果列表中出现了它，请删除后重试。
console-keys-yours = 当前使用
console-keys-expired = 已过期
console-keys-created = 创建于 { $created }
console-keys-created-and-ends = 创建于 { $created }，有效期至 { $ends }
console-keys-delete-question = 删除该密钥？
console-keys-delete-warning = 它将在 60 秒内全面失效。它已签发的令牌在过期前仍然有效。
console-keys-delete-own = 你正在使用此密钥登录，删除后将退出登录。

## console-leaders

console-leaders-hint = 实时前 100 名。用户只能看到设置了昵称的人，且看不到用户 ID。

## console-mistake

console-mistake-id-taken = 该 ID 已被使用。
console-mistake-whole-number = 请输入 { $least } 到 { $most } 的整数。
console-mistake-thresholds = 最多 { $most_thresholds } 行，每行天数为 1 到 { $most_days }，积分为 0 到 { $most_points }。
console-mistake-id = 请使用 1 到 64 个字符，限 a-z、0-9 和 -。
console-mistake-too-long = 最多 { $most } 个字符。
console-mistake-first-day = 请输入 1900 至 2999 年之间的日期。
console-mistake-last-day = 请输入不早于开始日期、不晚于 2999 年的日期。
console-mistake-day-points = 请输入 0 到 { $most_points } 的整数，只填数字，例如 1200。
console-mistake-stale = 其他人刚刚修改或删除了它。请取消后重新打开。
console-mistake-url = 请输入以 https:// 开头的完整地址。
console-mistake-choose-one = 请至少选择一项。
console-mistake-visible-text = 请输入最多 { $most } 个可见字符。
console-mistake-time = 请输入时间，例如 20:00。
console-mistake-note-missing = 请填写备注说明原因，你的密钥要求必填。
console-mistake-may-not-take = 你的密钥只能发放，不能扣除。
console-mistake-pause-end = 结束日期不能早于开始日期，且暂停最长 { $most } 天。
console-mistake-key-name = 请填写持有者的名称，最多 { $most } 个字符。
console-mistake-confirm = ID 不一致。

## console-overview

console-overview-checked-in = 签到
console-overview-new = 新用户
console-overview-made-up = 补签
console-overview-empty = 这些天没有人签到。
console-overview-distinct-users = 此范围内的去重用户数：{ $distinct }
console-overview-show-as-a-table = 以表格显示
console-overview-chart = 每日签到、新用户和补签人数图表
console-overview-date = 日期
console-overview-today = 今日签到
console-overview-today-hint = 按各自的时区已完成
console-overview-at-risk = 即将断签
console-overview-at-risk-hint = 今天不完成就会漏签
console-overview-streaks-alive = 连续中
console-overview-streaks-hint = 至少连续 1 天
console-overview-this-week = 本周
console-overview-this-month = 本月
console-overview-streak-lengths = 连续天数分布
console-overview-paid-by-day = 每日发放的奖励
console-overview-nothing-paid = 这些日期没有发放奖励。
console-overview-prize = 奖品
console-overview-paid-chart = 每天发放的奖励图表
console-overview-paid-in-all = 此范围内共发放：{ $total }
console-overview-daily-actives = 日活跃
console-overview-weekly-actives = 周活跃
console-overview-monthly-actives = 月活跃
console-overview-range = 日期范围
console-overview-check-ins-by-day = 每日签到

## console-pauses

console-pauses-for-everyone = 全员暂停
console-pauses-for-everyone-hint = 适用于节假日或故障之后。这些日期不会让任何人断签或消耗保护卡。
console-pauses-pause-everyone = 暂停所有用户
console-pauses-of-user = 暂停
console-pauses-of-user-hint = 暂停期间漏签的日期会被豁免，且不消耗保护卡。
console-pauses-pause-user = 暂停该用户
console-pauses-past-hint = 暂停过去的日期会修复断签并退回保护卡，这些日期将永久豁免。
console-pauses-pause = 暂停
console-pauses-none = 暂无。
console-pauses-over = 已结束
console-pauses-under-way = 进行中
console-pauses-to-come = 未开始
console-pauses-by-user = { $days }，由用户发起
console-pauses-end = 立即结束
console-pauses-call-off = 取消暂停
console-pauses-made = 已设置暂停。
console-pauses-ended = 暂停已结束，已过去的日期仍然豁免。

## console-programs

console-programs-repeated-days = 有两行的天数都是 { $days }。
console-programs-saved = 已保存，规则即刻生效。
console-programs-unsaved-changes = 有未保存的修改
console-programs-id-in-the-api = API 中的 ID
console-programs-create-the-program = 创建活动
console-programs-no-preview = 请先更正标出的字段，再查看预览。
console-programs-perfect-days = 全勤 { $days } 天
console-programs-ended = 活动已结束，不再发放奖励。
console-programs-preview-span = 自 { $from }起连续签到 { $count }
console-programs-day = 第 { $number } 天
console-programs-rewards = 奖励
console-programs-daily-points = 每日积分
console-programs-cycle-hint = 随连续天数循环
console-programs-add-a-day = 添加一天
console-programs-streak = 连续签到
console-programs-paid-once = 只发一次
console-programs-days-in-a-week = 一周累计
console-programs-paid-each-week = 每周发放
console-programs-days-in-a-month = 一月累计
console-programs-paid-each-month = 每月发放
console-programs-days-in-all = 总累计
console-programs-add = 添加
console-programs-days = 天数
console-programs-points = 积分
console-programs-monday = 星期一
console-programs-tuesday = 星期二
console-programs-wednesday = 星期三
console-programs-thursday = 星期四
console-programs-friday = 星期五
console-programs-saturday = 星期六
console-programs-sunday = 星期日
console-programs-name = 名称
console-programs-weeks-start-on = 每周开始于
console-programs-first-day-if-any = 开始日期（可选）
console-programs-last-day-if-any = 结束日期（可选）
console-programs-own-zones = 允许用户使用自己的时区和每日起点
console-programs-calendar = 日历
console-programs-for-users = 用户端
console-programs-access-write = 自行签到
console-programs-points-label = 积分的叫法
console-programs-points-label-default = 积分
console-programs-make-ups = 补签
console-programs-days-back = 可补最近几天
console-programs-times-a-month = 每月次数
console-programs-cost-of-a-make-up = 每次消耗积分
console-programs-make-ups-hint = 用户可以补上漏签的日期。
console-programs-freezes = 保护卡
console-programs-days-to-earn-one = 连续几天得一张
console-programs-not-earned = 不赠送
console-programs-most-held = 持有上限
console-programs-cost-of-a-freeze = 兑换所需积分
console-programs-not-sold = 不可兑换
console-programs-freezes-hint = 一张保护卡可抵一天漏签，连续不中断。
console-programs-cycle-hint-total = 随累计天数循环，漏签不重置
console-programs-cycle-hint-week = 随每周的签到天数循环
console-programs-cycle-hint-month = 随每月的签到天数循环
console-programs-paid-each-streak = 每次连续都发放
console-programs-add-an-item = 添加物品
console-programs-take-the-item-out = 移出该物品
console-programs-item = 物品
console-programs-count = 数量
console-programs-with-tag = 按带“{ $tag }”标签的用户计算
console-programs-delete = 删除活动
console-programs-delete-warning = 所有用户在此活动中的签到、积分、物品和徽章，以及统计和事件都会被删除，只能通过备份恢复。
console-programs-deleted = 活动 { $id } 已删除。
console-programs-read-only = 你的密钥只能查看规则，不能修改。

## console-prompts

console-prompts-done = 完成
console-prompts-secret = 密钥
console-prompts-delete = 删除
console-prompts-type-the-id = 输入 { $id } 以确认

## console-range

console-range-fill-in-both-dates = 请填写开始和结束日期。
console-range-backwards = 结束日期早于开始日期。
console-range-too-long = 日期范围最长 { $most }。
console-range-from = 开始
console-range-to = 结束

## console-reading

console-reading-users = 人

## console-retention

console-retention-empty = 这些群组中没有用户。
console-retention-cohort = 群组
console-retention-users = 人数
console-retention-cells-hint = 每格表示该群组中，恰好在相应周期之后签到的用户。
console-retention-unfinished-hint = 虚线格所在的周期对部分用户尚未结束，或被所选范围截断，不计入总体。
console-retention-table = 各群组留存
console-retention-days-later = { $later } 天后
console-retention-weeks-later = { $later } 周后
console-retention-months-later = { $later } 个月后
console-retention-overall = 总体
console-retention-days = 按日
console-retention-weeks = 按周
console-retention-months = 按月
console-retention-period = 周期
console-retention-new-users = 新用户
console-retention-active-users = 活跃用户
console-retention-percentages = 百分比
console-retention-counts = 人数
console-retention-show = 显示
console-retention-too-many-rows = 表格最多 { $most } 行。请改为按周，或缩短日期范围。

## console-route

console-route-overview = 概览
console-route-retention = 留存
console-route-segments = 用户分群
console-route-users = 用户
console-route-leaderboard = 排行榜
console-route-programs = 签到活动
console-route-new-program = 新建活动
console-route-timelines = 时间线
console-route-events = 事件
console-route-webhooks = Webhook
console-route-keys = 密钥
console-route-audit = 审计记录

## console-saving

console-saving-field = 字段
console-saving-theirs = 对方的
console-saving-yours = 你的
console-saving-not-set = 未设置
console-saving-clashes = 双方都修改过的字段
console-saving-conflict-title = 其他人也做了修改
console-saving-conflict = 尚未保存。在你编辑期间，以下字段已被修改。
console-saving-conflict-hint = 无论选哪一项，其他修改都会保留。
console-saving-take-theirs = 采用对方的
console-saving-save-mine = 保存我的
console-saving-not-live = 已存储，但可能尚未对所有用户生效。服务器会继续重试；再次提交即可确认。

## console-segments

console-segments-ready-made-questions = 常用问题
console-segments-and = 全部条件（与）
console-segments-or = 任一条件（或）
console-segments-xor = 奇数个条件（异或）
console-segments-nor = 全部不满足（非）
console-segments-add-a-group = 添加条件组
console-segments-group = 条件组 { $number }
console-segments-days = 天数
console-segments-tag = 标签
console-segments-done-today = 今天已完成
console-segments-not-done-today = 今天未完成
console-segments-at-risk = 今天即将断签
console-segments-not-at-risk = 没有断签风险
console-segments-streak-at-least = 连续天数不少于
console-segments-streak-below = 连续天数少于
console-segments-away-at-least = 距上次完成不少于
console-segments-away-below = 距上次完成少于
console-segments-tagged = 带有标签
console-segments-not-tagged = 没有标签
console-segments-bad-days = 天数须为 1 到 { $most } 的整数。
console-segments-bad-tag = 请输入标签，须与用户的标签完全一致。
console-segments-too-large = 所有条件合计最多 { $most }，不带日期的条件最多 { $others } 个。
console-segments-on-a-streak = 连续签到中
console-segments-on-a-streak-hint = 已连续 7 天或以上
console-segments-users-who-meet = 用户需满足
console-segments-add-a-condition = 添加条件
console-segments-hint = 今天、连续天数和距上次完成的天数，均按各用户自己的时区计算。按日期范围筛选时，补签不算签到。只有完成过至少一天的用户才会被匹配。
console-segments-conditions = 条件
console-segments-came-on-any-day = 任意一天来过
console-segments-came-on-every-day = 每天都来
console-segments-did-not-come = 一天都没来
console-segments-missed-a-day = 至少缺席一天
console-segments-who = 行为
console-segments-from = 开始
console-segments-to = 结束
console-segments-condition = 条件 { $number }
console-segments-query = 查询
console-segments-nobody-matches = 没有符合条件的用户。
console-segments-ask-the-api = 通过 API 查询
console-segments-download-csv = 下载 CSV
console-segments-rows-downloaded = 已下载 { $count } 行
console-segments-rows-guarded = 已下载 { $count } 行。其中 { $guarded } 个 ID 前加了单引号，以免电子表格执行或改写；去掉单引号即为原 ID。
console-segments-who-matches = 符合条件的用户
console-segments-lapsed-this-week = 本周流失
console-segments-came-back = 回流用户
console-segments-not-yet-today = 今天还没来
console-segments-lapsed-hint = 已断签，上次完成在 2 到 8 天前
console-segments-came-back-hint = 上周缺席，本周又来了
console-segments-not-yet-today-hint = 连续中，但今天还没完成

## console-selection

console-selection-all-programs = 全部活动

## console-shell

console-shell-title = Daybit 控制台
console-shell-console = 控制台
console-shell-no-such-program = 没有这个签到活动，请另选一个。
console-shell-refresh = 刷新
console-shell-not-allowed = 你的密钥无权查看此页面。
console-shell-no-programs = 还没有任何活动。

## console-sign-in

console-sign-in-no-key = 请先粘贴 API 密钥。
console-sign-in-wrong-key = 这不是本部署的密钥。
console-sign-in-key-refused = 服务器已不再接受该密钥。
console-sign-in-api-key = API 密钥
console-sign-in-title = 登录控制台
console-sign-in-hint = 请使用你自己的密钥或 API_KEY。它只保存在当前标签页中。

## console-timelines

console-timelines-id-in-the-api = API 中的 ID
console-timelines-slot-width = 时段长度
console-timelines-days-to-keep = 保留天数
console-timelines-access-write = 自行标记
console-timelines-new-timeline = 新建时间线
console-timelines-create-the-timeline = 创建时间线
console-timelines-zone-hint = 时区用于未设置时区的用户。已保存的记录保持原有的时段长度和时区。
console-timelines-loss-warning = 保存后，每位用户只保留最近 { $days }的记录，其余将被删除。
console-timelines-on-now-hint = 当前或上一时段为开启，且此后未被标记为关闭的用户。
console-timelines-count-again = 重新统计
console-timelines-on-now = 此刻开启
console-timelines-title = 时间线
console-timelines-times-are-in = 时区：{ $zone }
console-timelines-delete = 删除时间线
console-timelines-delete-warning = 所有用户在此时间线上的记录都会被删除，只能通过备份恢复。
console-timelines-none = 还没有任何时间线。

## console-unsaved

console-unsaved-question = 修改尚未保存，确定要离开吗？

## console-users

console-users-status = 状态：{ $look }
console-users-undo-hint = 撤销会清空这一天，积分和保护卡不变；过去的日期之后只能通过修复补回。
console-users-undo-the-day = 撤销这一天
console-users-repair-hint = 修复不扣积分，也不发奖励。补签计入天数；豁免只保持连续不中断。
console-users-excuse = 豁免
console-users-make-up = 补签
console-users-day-not-ended = 这一天结束后才能修复。
console-users-calendar-hint = 选择某一天，即可查看或修复。
console-users-their-today = 该用户的今天是 { $today }（{ $zone }）。
console-users-delete-user = 删除用户
console-users-current-streak = 当前连续
console-users-longest-streak = 最长连续
console-users-total = 累计
console-users-balance = 积分余额
console-users-freezes = 保护卡
console-users-ledger = 明细
console-users-delete-warning = 该用户在所有活动和统计中的签到记录、积分和时间线都会被删除，且无法恢复。
console-users-delete-question = 删除该用户？
console-users-bad-id = 用户 ID 为 1 到 { $most } 个字节，且不能是“me”、“.”或“..”。
console-users-look-up = 查找
console-users-id-or-name = ID 或昵称
console-users-search = 搜索
console-users-show-more = 显示更多
console-users-everybody = 全部用户
console-users-starting-with = 以“{ $start }”开头的 ID 和昵称
console-users-no-matches = 没有结果。
console-users-nobody = 没有用户使用此 ID。
console-users-ids-are-exact = ID 须完全一致，区分大小写和空格。
console-users-stray-space = 它的开头或结尾有空格，空格也算作 ID 的一部分。
console-users-create = 创建该用户
console-users-to-be-created = 首次发放积分或修复日期时，将创建该用户。
console-users-not-in-program = 该用户在此活动中还没有任何记录。
console-users-hint = 用完整的 ID 查找，或按 ID、昵称的开头搜索。
console-users-deleted = 该用户已删除。
console-users-bad-points = 请输入整数，例如 50 或 -20。
console-users-bad-grant-id = 请输入 1 到 { $most } 个字节的单号。
console-users-points = 积分
console-users-points-example = 如 50；扣除填 -20
console-users-note = 备注（用户可见）
console-users-grant-id = 单号
console-users-grant-id-hint = 每个单号只生效一次，可以放心重试。
console-users-adjust-the-balance = 发放与扣除
console-users-grant-id-taken = 该单号已用于另一笔记录。请核对明细；如需再发一笔，请更换单号。
console-users-adjusted = { $amount } 已入账，余额为 { $balance }。
console-users-grant = 发放
console-users-id = 用户 ID
console-users-hint-exact = 请用完整的 ID 查找用户。
console-users-calendar-hint-read = 选择某一天，即可查看。
console-users-note-required = 必填
console-users-their-note = 用户的笔记
console-users-amount = 数量：{ $amount }
console-users-amount-of-goal = 数量：{ $amount } / { $goal } { $unit }
console-users-tags = 标签
console-users-tags-hint = 积分加成和用户分群会用到标签，对所有活动生效。
console-users-new-tag = 新标签
console-users-add-tag = 添加标签
console-users-remove-tag = 移除标签 { $tag }
console-users-too-few-items = 该用户持有的数量不足。

## console-webhooks

console-webhooks-hint = 每个事件都会签名后发送到这些地址，失败时自动重试。
console-webhooks-none = 还没有 Webhook。添加一个，即可把签到、断签和提醒通知给你的应用。
console-webhooks-new = 新建 Webhook
console-webhooks-create = 创建 Webhook
console-webhooks-url = 地址
console-webhooks-secret-of = { $name } 的密钥
console-webhooks-secret-advice = 接收方用它校验每次推送的签名。请立即复制，控制台不会再次显示。
console-webhooks-up-to-date = 已全部送达
console-webhooks-sending = 发送中
console-webhooks-failing = 发送失败
console-webhooks-disabled = 已停用
console-webhooks-disabled-hint = 接收方返回了 410，要求停止发送。事件会保留，直到重新启用。
console-webhooks-enable = 启用
console-webhooks-enabled = 已重新启用。
console-webhooks-waiting = 待发送
console-webhooks-lag = 延迟
console-webhooks-seconds = { $seconds } 秒
console-webhooks-given-up = 已放弃
console-webhooks-last-failure = 最近一次失败（{ $moment }）：{ $cause }
console-webhooks-failures = 已放弃的事件
console-webhooks-send-again = 重新发送
console-webhooks-send-all-again = 全部重新发送
console-webhooks-sent-again = 正在重新发送 { $count } 个事件，刷新可查看结果。
console-webhooks-test = 发送测试
console-webhooks-test-delivered = 测试事件已送达。
console-webhooks-test-failed = 测试事件未送达：{ $cause }
console-webhooks-edit = 编辑
console-webhooks-change-secret = 更换密钥
console-webhooks-change-secret-of = 更换 { $name } 的密钥
console-webhooks-overlap-hint = 过渡期内，每次推送会同时用新旧密钥签名，接收方可以平稳切换。
console-webhooks-overlap = 旧密钥保留
console-webhooks-no-overlap = 立即失效
console-webhooks-make-secret = 生成新密钥
console-webhooks-delete-question = 删除该 Webhook？
console-webhooks-delete-warning = 尚未送达的事件将不再发送，但仍保留在事件流中。
