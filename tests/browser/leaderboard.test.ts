import assert from "node:assert/strict";
import { test } from "node:test";
import { button, goTo, see, Stage } from "../support/browser.ts";

const NOW = "2025-06-03T10:00:00Z";
const stage = new Stage({ clock: NOW });

test("the month's board counts this month alone, and tells users their place outside the top 100", async () => {
  const { server } = stage;
  const rivals = Array.from({ length: 100 }, (_, index) => `rival-${index}`);
  const months = rivals.map((user) => ({ user, month: "2025-06", mask: 0b11 }));
  for (const user of ["named", "shy"])
    months.push({ user, month: "2025-05", mask: 0xffff }, { user, month: "2025-06", mask: 1 });
  await server.ok("POST", "/programs/daily/imports", { months });
  await Promise.all(
    [...rivals, "named"].map((user) => server.ok("PATCH", `/users/${user}`, { display_name: user })),
  );

  const boardOf = async (user: string) => {
    const page = await stage.visit(user);
    await goTo(page, "Leaderboard");
    await button(page, "Month").click();
    await see(page, "June 2025, as of");
    return page;
  };
  const last = (await boardOf("named")).getByRole("listitem").last();
  assert.deepEqual((await last.innerText()).split("\n"), ["101", "You", "1 day"]);
  await see(await boardOf("shy"), "With 1 day, you would be number 101 here.");
});
