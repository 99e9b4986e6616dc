"""Receives Daybit's webhooks on 127.0.0.1, and prints each event whose signature is good.

DAYBIT_WEBHOOK_SECRET=whsec_... python3 receive_webhooks.py 9000
"""

import base64
import hmac
import os
import sys
import time
from email.message import Message
from http.server import BaseHTTPRequestHandler, HTTPServer

SECRET = os.environ.get("DAYBIT_WEBHOOK_SECRET", "")
TOLERANCE_SECONDS = 300
MAX_BODY_BYTES = 4 * 1024 * 1024


def is_genuine(secret: str, headers: Message, body: bytes) -> bool:
    """`body` is the bytes as they came: parsing and writing the JSON again would change them."""
    event_id, timestamp = headers.get("webhook-id", ""), headers.get("webhook-timestamp", "")
    # An old message may be one that somebody recorded.
    is_number = timestamp.isdecimal() and len(timestamp) <= 12
    if not is_number or abs(time.time() - int(timestamp)) > TOLERANCE_SECONDS:
        return False
    key = base64.b64decode(secret.removeprefix("whsec_"))
    signed = f"{event_id}.{timestamp}.".encode() + body
    expected = b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256"))
    # There are two signatures while a secret is being changed.
    signatures = headers.get("webhook-signature", "").split()
    return any(hmac.compare_digest(given.encode(), expected) for given in signatures)


class Receiver(BaseHTTPRequestHandler):
    timeout = 10

    def do_POST(self) -> None:
        length = self.headers.get("content-length", "")
        body = self.rfile.read(min(int(length), MAX_BODY_BYTES)) if length.isdecimal() else b""
        genuine = is_genuine(SECRET, self.headers, body)
        if genuine:
            # An event can come twice. Store it under its webhook-id, as a unique key, before you answer.
            sys.stdout.buffer.write(body + b"\n")
            sys.stdout.flush()
        self.send_response(204 if genuine else 401)
        self.end_headers()


if __name__ == "__main__":
    if len(sys.argv) != 2 or not SECRET:
        sys.exit(__doc__)
    server = HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver)
    print(f"Listening on port {server.server_port}", flush=True)
    server.serve_forever()
