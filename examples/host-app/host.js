// The host's side of the card: it hands over tokens, fits the frame, and hears of check-ins.

addEventListener("message", async ({ source, origin, data }) => {
  const frame = /** @type {HTMLIFrameElement | null} */ (document.getElementById("daybit"));
  if (!frame || source !== frame.contentWindow || origin !== new URL(frame.src).origin) return;

  switch (data.type) {
    case "daybit:ready":
    case "daybit:token-expired": {
      const reply = await fetch("/daybit-token", { method: "POST" });
      if (!reply.ok) return tell("Daybit gave no token. The server's log says why.");
      const { token } = await reply.json();
      return frame.contentWindow?.postMessage({ type: "daybit:token", token }, origin);
    }
    case "daybit:resize":
      frame.style.height = `${data.height}px`;
      return;
    case "daybit:check-in":
      return tell(`Checked in for ${data.date}. Streak: ${data.streak}. Points: ${data.points}.`);
  }
});

/** @param {string} text */
function tell(text) {
  document.getElementById("news")?.replaceChildren(text);
}
