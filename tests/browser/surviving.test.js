// The work survives a panic, a storage that refuses, tabs that take turns, and later releases.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { pageTest, sees } from "./harness.js";
import { button, chooseFromMenu, enter, firstSize, go, sizeIs } from "./lab.js";
import { dialog, fragmentOf, load, notices } from "./room.js";

const saved = (page, size) =>
  page.waitForFunction((size) => new RegExp(`"${size} ?M`).test(localStorage["movelab.text"]), size);

async function earlierWork(page) {
  await page.locator(".menu > button").click();
  await page.locator(".menu-panel").waitFor();
  const titles = await page.locator(".menu-panel strong", { hasText: "Earlier work" }).allInnerTexts();
  await page.keyboard.press("Escape");
  return titles;
}

pageTest(
  "after a panic the page says so, offers the scenario, and can start afresh",
  async (page) => {
    await enter(firstSize(page), "31 MB");
    await saved(page, 31);
    // Yew panics when the browser refuses a node.
    await page.evaluate(() => {
      Node.prototype.insertBefore = Node.prototype.appendChild = () => {
        throw new Error("refused");
      };
    });
    await firstSize(page).fill("lots");
    const report = page.getByRole("alertdialog", { name: "MoveLab has stopped" });
    const [download] = await Promise.all([page.waitForEvent("download"), report.getByRole("link").click()]);
    assert.match(await readFile(await download.path(), "utf8"), /export so slow.*"lots"/s);
    await Promise.all([page.waitForEvent("load"), button(report, "Reload with an example").click()]);
    await sizeIs(page, "40 MB");
    await chooseFromMenu(page, "Earlier work");
    await sizeIs(page, "31 MB");
  },
  { expectedFault: /panicked|unreachable|failed to insert/ },
);

pageTest(
  "with storage turned off the page works, says so, and asks before it is left",
  async (page) => {
    await sees(notices(page), "will not survive a reload");
    await firstSize(page).click();
    await enter(firstSize(page), "31 MB");
    await sees(page.locator(".tiles"), "31 MB");
    await page.waitForFunction(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await go(page, fragmentOf('title = "Theirs"'));
    await sees(page.locator(".menu"), "Theirs");
    await page.goBack();
    await sizeIs(page, "31 MB");
  },
  {
    initScript: () => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
    },
  },
);

pageTest("a full storage is reported, and Undo brings back what could not be set aside", async (page) => {
  await enter(firstSize(page), "31 MB");
  await saved(page, 31);
  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await chooseFromMenu(page, "New scenario");
  await sees(notices(page), "could not keep the scenario");
  await button(page, "Undo").click();
  await sizeIs(page, "31 MB");
});

pageTest("tabs that take turns push no earlier work out, and it goes only when removed", async (page) => {
  await enter(firstSize(page), "31 MB");
  await chooseFromMenu(page, "export so slow");
  await saved(page, 40);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.waitForFunction(() => sessionStorage["movelab.place"]);
  for (let size = 1; size <= 12; size++) {
    const tab = size % 2 ? page : other;
    await enter(firstSize(tab), `${size} MB`);
    await Promise.all([saved(page, size), saved(other, size)]);
  }
  assert.equal((await earlierWork(other)).length, 2);
  await other.locator(".menu > button").click();
  await other.getByRole("button", { name: "Earlier work" }).first().click();
  await sizeIs(other, "11 MB");

  const count = (await earlierWork(other)).length;
  other.once("dialog", (question) => question.accept());
  await other.locator(".menu > button").click();
  await other.locator(".menu-panel .remove").last().click();
  await other.waitForFunction((count) => document.querySelectorAll(".menu-panel .remove").length === count, count - 1);
});

// That file is never edited: it is what an earlier release left in people's browsers.
pageTest("what the first release stored still opens", async (page) => {
  const frozen = JSON.parse(await readFile("tests/browser/frozen/storage-v1.json", "utf8"));
  await page.evaluate(({ local, session }) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
  }, frozen);
  await load(page, "#/lab");
  await sees(page.locator(".menu"), "本标签页");
  await page.getByRole("button", { name: "English" }).click();
  await sizeIs(page, "lots");
  await sees(page.locator(".tiles"), "3 MB");
  await button(page, "Compare with pinned").click();
  await sees(dialog(page).locator("tr", { hasText: "Bytes copied" }), /9 MB\s*3 MB/);
  await button(dialog(page), "Close").click();
  const titles = (await earlierWork(page)).map((title) => title.split(": ")[1]);
  assert.deepEqual(titles, ["The latest tab", "Another tab", "Newer", "Older"]);
});
