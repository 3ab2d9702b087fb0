// What a user does on the page, by the names that a screen reader gives its controls.

import assert from "node:assert/strict";

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const field = (scope, name) => scope.getByLabel(name, { exact: true });
export const step = (page, number) => page.getByRole("group", { name: `Step ${number}` });
export const title = (page) => page.locator(".menu > button");
export const card = (page) => page.locator(".card");
export const firstSize = (page) => field(page, "Size of output file 1");
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const go = (page, fragment) => page.evaluate((fragment) => void (location.hash = fragment), fragment);

/** The card of the first example's larger file. */
export const THRESHOLD = /000000_0 larger than the copy limit/;

/** Types a value and presses Enter. */
export async function enter(locator, text) {
  await locator.fill(text);
  await locator.press("Enter");
}

export async function chooseFromMenu(page, name) {
  await title(page).click();
  await page.locator(".menu-panel").getByRole("button", { name }).click();
}

export async function scenarioText(page) {
  await button(page, "Edit as text").click();
  const text = await field(page, "Scenario text").inputValue();
  await button(page, "Back to the forms").click();
  return text;
}

export function openFile(page, name, content) {
  return page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** Waits until the first output file has this size. The field is sought anew, since an update may make it another file's. */
export async function sizeIs(page, size) {
  await page.waitForFunction((size) => document.querySelector("[aria-label='Size of output file 1']")?.value === size, size);
}

/** Lets the page finish drawing: a long update is spread over several turns of the event loop. */
export function settled(page) {
  return page.evaluate(() => new Promise((done) => setTimeout(() => requestIdleCallback(done, { timeout: 2000 }))));
}

/** Presses Start, then Next up to the first card that matches or else the end. Returns every card's text. */
export async function walk(page, until) {
  const [start, next] = [button(page, "Start"), button(page, "Next")];
  const cards = [];
  await settled(page);
  for (let press = start; press === start || (await next.isEnabled()); press = next) {
    if (await press.isEnabled()) await press.click();
    await settled(page);
    cards.push((await card(page).innerText()).replaceAll(/\s+/g, " "));
    if (until?.test(cards.at(-1))) return cards;
  }
  assert.equal(until, undefined, `no card matches:\n${cards.join("\n")}`);
  return cards;
}
