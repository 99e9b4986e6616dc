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
console-mistake-cycle = 最多 { $most_cycle_days } 个整数，每个为 0 到 { $most_points }，例如 10, 10, 1000。

## console-overview

console-overview-checked-in = 签到
console-overview-new = 新用户
console-overview-made-up = 补签
console-overview-empty = 这些天没有人签到。
console-overview-distinct-users = 此范围内的去重用户数：{ $distinct }
console-overview-show-as-a-table = 以表格显示
console-overview-chart = 每日签到、新用户和补签人数图表
console-overview-date = 日期
console-overview-counts-by-day = 每日人数
console-overview-today = 今日签到
console-overview-daily-actives = 日活跃
console-overview-yesterday = 昨天
console-overview-weekly-actives = 周活跃
console-overview-monthly-actives = 月活跃
console-overview-new-count = 新用户 { $new }
console-overview-date-and-remark = { $date }，{ $remark }
console-overview-within = 最近 { $days }
console-overview-range = 日期范围
console-overview-check-ins-by-day = 每日签到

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
console-programs-none = 无
console-programs-cycle-hint = 填一个数，或填一个随连续天数循环的序列，如 5, 5, 10, 10, 20, 20, 50。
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
console-retention-unfinished-hint = 虚线格所在的周期尚不完整，不计入总体。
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

## console-segments

console-segments-ready-made-questions = 常用问题
console-segments-and = 全部条件（与）
console-segments-or = 任一条件（或）
console-segments-xor = 奇数个条件（异或）
console-segments-users-who-meet = 用户需满足
console-segments-add-a-condition = 添加条件
console-segments-hint = 补签不算作来过。“没来”的范围是所有签到或补签过的用户。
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
console-segments-show-more = 显示更多
console-segments-who-matches = 符合条件的用户
console-segments-too-many-days = 所有条件合计最多涉及 { $most }。
console-segments-lapsed-this-week = 本周流失
console-segments-came-every-day = 每天都来
console-segments-came-back = 回流用户
console-segments-not-yet-today = 今天还没来
console-segments-lapsed-hint = 上周来过，本周没来
console-segments-came-every-day-hint = 今天之前的 7 天全勤
console-segments-came-back-hint = 上周缺席，本周又来了
console-segments-not-yet-today-hint = 昨天来过，今天没来

## console-shell

console-shell-title = Daybit 控制台
console-shell-console = 控制台
console-shell-no-such-program = 没有这个签到活动，请另选一个。
console-shell-refresh = 刷新

## console-sign-in

console-sign-in-no-key = 请先粘贴 API 密钥。
console-sign-in-wrong-key = 这不是此部署的 API 密钥。
console-sign-in-key-refused = 服务器已不再接受该密钥。
console-sign-in-api-key = API 密钥
console-sign-in-title = 登录控制台
console-sign-in-hint = 请使用机密变量 API_KEY。密钥只保存在当前标签页。

## console-timelines

console-timelines-id-in-the-api = API 中的 ID
console-timelines-slot-width = 时段长度
console-timelines-days-to-keep = 保留天数
console-timelines-new-timeline = 新建时间线
console-timelines-create-the-timeline = 创建时间线
console-timelines-zone-hint = 时区用于未设置时区的用户。已保存的记录保持原有的时段长度和时区。
console-timelines-loss-warning = 保存后，每位用户只保留最近 { $days }的记录，其余将被删除。
console-timelines-on-now-hint = 当前时段被标记为开启的用户。查找某位用户，可查看其最近 7 天的记录。
console-timelines-count-again = 重新统计
console-timelines-on-now = 此刻开启
console-timelines-title = 时间线
console-timelines-times-are-in = 时区：{ $zone }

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
console-users-calendar-hint = 选择某一天，即可修复或撤销。
console-users-their-today = 该用户的今天是 { $today }（{ $zone }）。
console-users-delete-user = 删除用户
console-users-unknown = 此活动中没有该 ID 的任何记录。ID 须完全一致，区分大小写和空格。
console-users-current-streak = 当前连续
console-users-longest-streak = 最长连续
console-users-total = 累计
console-users-balance = 积分余额
console-users-freezes = 保护卡
console-users-ledger = 明细
console-users-delete-warning = 该用户在所有活动和统计中的签到记录、积分和时间线都会被删除，且无法恢复。
console-users-delete-question = 删除该用户？
console-users-bad-id = 用户 ID 为 1 到 { $most } 个字节，且不能是“me”、“.”或“..”。
console-users-user-id = 用户 ID
console-users-look-up = 查找
console-users-hint = 输入完整的用户 ID，或从用户分群、排行榜中点击进入。
console-users-deleted = 该用户已删除。
console-users-bad-points = 请输入整数，例如 50 或 -20。
console-users-bad-grant-id = 请输入 1 到 { $most } 个字节的单号。
console-users-points = 积分
console-users-points-example = 如 50；扣除则填 -20
console-users-note = 备注（用户可见）
console-users-grant-id = 单号
console-users-grant-id-hint = 每个单号只生效一次，可以放心重试。
console-users-grant-points = 发放积分
console-users-adjust-the-balance = 调整积分
console-users-grant-id-taken = 该单号已用于另一笔记录。请核对明细；如需再发一笔，请更换单号。
console-users-adjusted = { $amount } 已入账，余额为 { $balance }。
