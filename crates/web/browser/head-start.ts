// On a cold load the first API calls can be foreseen, and are made while the Wasm downloads.

/** `undefined` while a reply is on its way. */
const replies = new Map<string, Response | undefined>();

/** The client calls this before each GET. A reply is handed over once, and only if it is here already. */
function takeEarlyReply(url: string, token = ""): Response | undefined {
  const key = `${url} ${token}`;
  const reply = replies.get(key);
  replies.delete(key);
  return reply;
}

Object.assign(window, { takeEarlyReply });

export function getEarly(url: string, token = ""): void {
  const key = `${url} ${token}`;
  replies.set(key, undefined);
  fetch(url, { headers: token ? { authorization: `Bearer ${token}` } : {} }).then(
    // One that comes too late must not answer a later call.
    (reply) => replies.has(key) && replies.set(key, reply),
    // The client makes the call again, and reports the failure.
    () => {},
  );
}
