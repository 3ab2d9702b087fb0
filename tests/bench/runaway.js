// How long a scenario that asks for endless work holds the page, before the page asks whether to go on.

import { button, field } from "../browser/lab.js";
import { median, milliseconds, repeated } from "./figures.js";

const QUESTION = ".over-budget";
const copy = (from, to) => `[[steps]]\nuser = "alice"\nrun = "hdfs dfs -cp /data/${from} /data/${to}"\n`;

/** Two directories, each copied into the other 25 times. */
const RUNAWAY = `
[users]
alice = ["a"]
[hdfs]
"/data" = { owner = "alice" }
"/data/a/f" = { size = 1 }
"/data/b/f" = { size = 1 }
${Array.from({ length: 25 }, (_, index) => copy("a", `b/x${index}`) + copy("b", `a/y${index}`)).join("")}`;

async function measure(page, time) {
  await button(page, "Edit as text").click();
  const opening = await time(field(page, "Scenario text"), RUNAWAY);
  await page.locator(QUESTION).waitFor();
  await page.reload();
  const asked = await page.waitForFunction((question) => document.querySelector(question) && performance.now(), QUESTION);
  return { opening, reload: await asked.jsonValue() };
}

export async function runaway(browser) {
  const results = await repeated(3, () => browser.inNewPage(measure));
  const [opening, reload] = ["opening", "reload"].map((key) => milliseconds(median(results.map((result) => result[key]))));
  return [{ what: "A runaway scenario, until the page asks", measured: `${opening} on opening, ${reload} on a reload` }];
}
