// The keyboard's focus stays close by when its control goes away.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { button, enter, field, firstSize, settled } from "./lab.js";

/** Presses a key on a control, and fails unless the focus is then inside `region`. */
async function keepsFocus(control, region, key = "Enter") {
  const page = control.page();
  await control.press(key);
  await settled(page);
  assert.equal(await page.locator(`${region} :focus`).count(), 1, String(control));
}

pageTest("removing what has the focus hands it to a neighbour", async (page) => {
  await keepsFocus(button(page, "Remove output file 1"), ".writes");
  await field(page, "hive.exec.stagingdir").fill("/tmp/stage");
  await keepsFocus(button(page, "Unset hive.exec.stagingdir"), ".settings li");
  await button(page, "More options").click();
  await keepsFocus(button(page, "Unset the sizes"), ".steps");
  await button(page, "Add a table").click();
  await enter(field(page, "Name of the new table, such as db.sales"), "logs");
  await keepsFocus(button(page, "Remove logs"), ".tables");
  await keepsFocus(button(page, "Remove alice"), ".users");
});

pageTest("so do an undo of its row, and going back to the last good run", async (page) => {
  await button(page, "Add an output file").click();
  await keepsFocus(firstSize(page), ".writes", "Control+z");
  await enter(firstSize(page), "lots");
  await keepsFocus(button(page, "Go back to that scenario"), ".composer");
});

pageTest("the Enter that takes a new name presses nothing else", async (page) => {
  await button(page, "Add a setting").click();
  await enter(field(page, "Name of the setting"), "hive.exec.parallel");
  await settled(page);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Add a setting");
  assert.equal(await page.locator(".new-name").count(), 0);
  await button(page, "All").waitFor();
});

pageTest("Undo keeps the focus when there is no more to undo", async (page) => {
  await enter(firstSize(page), "31 MB");
  await button(page, "Undo").press("Enter");
  await settled(page);
  assert.ok(await button(page, "Undo").isDisabled());
  assert.equal(await button(page, "Undo").and(page.locator(":focus:enabled")).count(), 1);
});

pageTest("after a click the focus goes to no field, so the arrow keys still step", async (page) => {
  await firstSize(page).hover();
  await button(page, "Remove output file 1").click();
  await button(page, "Add an output file").and(page.locator(":focus")).waitFor();
  await page.keyboard.press("ArrowRight");
  await page.locator(".card", { hasText: "Is staging inside the target?" }).waitFor();
});
