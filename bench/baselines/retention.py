"""A month's retention table, by bitmapist on Redis.

python retention.py REDIS_PORT MASKS_FILE FIRST_DATE DAYS

The file has a 32-bit mask for each user. Once Redis is filled, each line of input is answered with the table as JSON.
"""

import json
import sys
from array import array
from datetime import date, timedelta
from pathlib import Path

from bitmapist import DayEvents, delete_runtime_bitop_keys, get_redis, setup_redis


def store(event: str, masks: list[int], first: date, days: int) -> None:
    """Stores the bits that `mark_event` would, a whole day at a time."""
    for day in range(days):
        bits = "".join("01"[mask >> day & 1] for mask in masks)
        size = (len(bits) + 7) // 8
        key = DayEvents.from_date(event, first + timedelta(day)).redis_key
        get_redis().set(key, int(bits.ljust(size * 8, "0"), 2).to_bytes(size, "big"))


def retention(first: date, days: int) -> list[list[int]]:
    """Quicker than `bitmapist.cohort`, which also asks Redis whether each cell's day has events."""
    dates = [first + timedelta(day) for day in range(days)]
    new, active = ([DayEvents.from_date(event, day) for day in dates] for event in ("new", "active"))
    table = [[len(cohort & later) for later in active[index:]] for index, cohort in enumerate(new)]
    delete_runtime_bitop_keys()
    return table


def main(port: str, masks_file: str, first_date: str, day_count: str) -> None:
    setup_redis("default", "127.0.0.1", int(port))
    first, days = date.fromisoformat(first_date), int(day_count)
    masks = array("I", Path(masks_file).read_bytes()).tolist()
    store("active", masks, first, days)
    store("new", [mask & -mask for mask in masks], first, days)
    print("ready", flush=True)
    for _ in sys.stdin:
        print(json.dumps(retention(first, days)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
