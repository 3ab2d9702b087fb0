// Each lesson: an edit in its challenge, and then its fixes and all versions in the Lab.

import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { button, field } from "../browser/lab.js";
import { median, milliseconds, repeated } from "./figures.js";

async function openChallenge(page, name) {
  await page.evaluate((name) => void (location.hash = `#/lessons/${name}`), name);
  await page.locator(".questions").waitFor();
  for (const question of await page.locator(".questions fieldset").all()) await question.getByRole("radio").first().check();
  await page.locator(".questions .primary").click();
  await page.locator(".predictions .link").last().click();
  await page.locator(".watching > .primary").click();
}

async function scenarioField(page) {
  await button(page, "Edit as text").click();
  return field(page, "Scenario text");
}

async function timeDialog(page, time, opener) {
  const spent = await time(opener);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  return spent;
}

async function measure(page, time, name) {
  await openChallenge(page, name);
  const text = await scenarioField(page);
  const scenario = await text.inputValue();
  // Any change to the text runs and judges all of it again.
  const edit = median(await repeated(5, (round) => time(text, `${scenario}\n# ${round}`)));

  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await page.locator(".goals").waitFor({ state: "detached" });
  await time(await scenarioField(page), scenario);
  const fixes = [];
  for (const opener of await button(page, "Find a fix").all()) fixes.push(await timeDialog(page, time, opener));
  return { edit, fix: Math.max(0, ...fixes), versions: await timeDialog(page, time, button(page, "Compare")) };
}

export async function lessons(browser) {
  const files = readdirSync("web/lessons", { recursive: true }).filter((file) => file.endsWith(".toml"));
  const results = await browser.inNewPage(async (page, time) => {
    // The worker's first use has a row of its own.
    await timeDialog(page, time, button(page, "Compare"));
    return repeated(files.length, (index) => measure(page, time, basename(files[index], ".toml").replace(/^\d+-/, "")));
  });
  const row = (what, limit, key) => {
    const values = results.map((result) => result[key]).filter((value) => value > 0);
    const slowest = Math.max(...values);
    const measured = `${milliseconds(median(values))} for the median lesson, ${milliseconds(slowest)} for the slowest`;
    return { what, target: `${limit} ms`, measured, isMet: slowest <= limit };
  };
  return [row("An edit to a lesson, until painted", 16, "edit"), row("Find a fix on a lesson", 200, "fix"), row("All versions of a lesson", 200, "versions")];
}
