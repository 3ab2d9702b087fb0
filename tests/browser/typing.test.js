// Typing key by key passes through texts that are wrong. No field may be drawn anew under the typist.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { button, field } from "./lab.js";
import { tour } from "./tour.js";

const FIELDS = ":is(textarea, input:not([type]), input[type=text]):enabled:not([readonly]):visible";
const SLIP = ["Quote", "Space", "Equal"];

pageTest("a scenario can be typed key by key", async (page) => {
  await button(page, "Edit as text").click();
  const text = field(page, "Scenario text");
  const before = await text.inputValue();
  await text.press("Control+Home");
  await page.keyboard.type('hadoop = "2.10"\n');
  assert.equal(await text.inputValue(), `hadoop = "2.10"\n${before}`);
});

pageTest("every field keeps the focus through a slip and its undoing", async (page) => {
  const [tried, lost] = [new Set(), []];
  await tour(page, async (screen) => {
    // An edit there would move the tour off its stop.
    if (screen === "a job in Present") return;
    const scope = (await page.locator("dialog[open]").count()) ? page.locator("dialog[open]") : page;
    for (let index = 0; ; index += 1) {
      const control = (await scope.locator(FIELDS).elementHandles())[index];
      if (!control) break;
      const name = await control.evaluate((it) => it.ariaLabel ?? it.labels?.[0]?.textContent ?? it.placeholder);
      if (tried.has(name)) continue;
      tried.add(name);
      await control.press("Control+End");
      for (const key of [...SLIP, ...SLIP.map(() => "Backspace")]) {
        await page.keyboard.press(key);
        if (await control.evaluate((it) => it === document.activeElement)) continue;
        lost.push(`${screen}: ${name}`);
        break;
      }
    }
  });
  assert.deepEqual(lost, []);
  assert.ok(tried.size > 20, `only ${tried.size} fields`);
});
