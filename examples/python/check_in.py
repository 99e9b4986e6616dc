"""Checks a user in, with Python's own library.

DAYBIT_URL=http://127.0.0.1:8787 DAYBIT_API_KEY=... python3 check_in.py user-42
"""

import json
import os
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

ATTEMPTS = 5
LONGEST_WAIT_SECONDS = 60


def check_in(user: str) -> Any:
    """The day's first check-in pays, and any other is a repeat. So it is safe to send again."""
    base = os.environ["DAYBIT_URL"].rstrip("/")
    request = Request(
        f"{base}/api/v1/programs/daily/users/{quote(user, safe='')}/check-ins",
        method="POST",
        headers={"Authorization": f"Bearer {os.environ['DAYBIT_API_KEY']}", "User-Agent": "daybit-example"},
    )
    for attempt in range(1, ATTEMPTS + 1):
        try:
            with urlopen(request, timeout=30) as reply:
                return json.load(reply)
        except HTTPError as error:
            wait = int(error.headers.get("Retry-After", 1))
            if error.code not in (429, 503) or wait > LONGEST_WAIT_SECONDS or attempt == ATTEMPTS:
                sys.exit(f"Daybit answered {error.code}: {error.read().decode()}")
            time.sleep(wait)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(json.dumps(check_in(sys.argv[1])))
