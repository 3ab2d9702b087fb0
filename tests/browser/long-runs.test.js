// A run that is far past the work of 100,000 files stops and asks, wherever it comes from.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { CHINESE, PROJECTOR, pageTest, sees } from "./harness.js";
import { button, enter, field, firstSize, go, link, openFile, scenarioText, sizeIs, title } from "./lab.js";
import { fragmentOf, load } from "./room.js";

/** Makes 900 directories, 900 levels deep. The budget allows one such step and not two, yet both are quick. */
const deepStep = (name) => `[[steps]]\nuser = "hdfs"\nrun = "hdfs dfs -mkdir -p ${`/${name}`.repeat(900)}"\n`;
const LONG_RUN = `title = "Deep"\n${deepStep("a")}${deepStep("b")}`;

const question = (page) => page.getByRole("region", { name: "Go on with this long run?" });
const stage = (page) => page.locator(".stage");

async function goOn(page) {
  await button(question(page), "Go on").click();
  await question(page).waitFor({ state: "detached" });
}

pageTest("a long run from a file asks, also after a reload, over the last run that did not", async (page) => {
  await enter(firstSize(page), "31 MB");
  await openFile(page, "deep.toml", LONG_RUN);
  await sees(question(page), /step 2.*far past the work of 100,000 files/is);
  await sees(stage(page), "/data/out");
  assert.equal(await scenarioText(page), LONG_RUN);
  await goOn(page);
  await sees(stage(page), "/a/a");

  await page.reload();
  await question(page).waitFor();
  assert.equal(await scenarioText(page), LONG_RUN);
  await button(question(page), "Go back to that scenario").click();
  await sizeIs(page, "31 MB");
});

pageTest("typing asks, and typing on takes the question away", async (page) => {
  await button(page, "Edit as text").click();
  await field(page, "Scenario text").fill(LONG_RUN);
  await question(page).waitFor();
  await field(page, "Scenario text").fill(deepStep("a"));
  await question(page).waitFor({ state: "detached" });
  await sees(stage(page), "/a/a");
});

pageTest("a link asks, in the Lab and in Present", async (page) => {
  for (const view of ["lab", "present"]) {
    await load(page, fragmentOf(LONG_RUN, view));
    await goOn(page);
    await sees(stage(page), "/a/a");
  }
});

pageTest("a trainer's lesson asks before it opens", async (page) => {
  const sample = await readFile("crates/lesson/tests/frozen/lesson-1.toml", "utf8");
  const tidy = `[[steps]]\nuser = "hdfs"\nrun = "hdfs dfs -rm -r /a /b"\n`;
  const deep = deepStep("a") + deepStep("b") + tidy;
  const lesson = sample.replace('/data/out"\n\'\'\'', `/data/out"\n${deep}'''`);
  assert.notEqual(lesson, sample);
  await link(page, "Lessons").click();
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open a lesson file").click();
  await (await chooser).setFiles({ name: "deep.toml", mimeType: "text/plain", buffer: Buffer.from(lesson) });
  await goOn(page);
  await page.locator(".predict").waitFor();
});

pageTest("a comparison with a long pinned run asks", async (page) => {
  await openFile(page, "deep.toml", LONG_RUN);
  await goOn(page);
  await button(page, "Compare").click();
  await button(page, "With a pinned run").click();
  await button(page, "Pin this run").click();
  await button(page, "Undo").click();
  await sees(title(page), "export so slow");
  await page.locator(".has-pin").click();
  await goOn(page);
  await page.locator("table.comparison").waitFor();
});

pageTest(
  "the question is asked in Chinese, and fits a projector",
  async (page) => {
    await go(page, fragmentOf(LONG_RUN));
    const asked = page.getByRole("region", { name: "要继续这次耗时很长的运行吗？" });
    await sees(asked, "远超 100,000 个文件");
    const { y, height } = await button(asked, "继续运行").boundingBox();
    assert.ok(y + height < PROJECTOR.viewport.height);
  },
  { ...CHINESE, ...PROJECTOR },
);
