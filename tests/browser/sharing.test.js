// Links: what they carry, what they leave alone, and what a bad one says.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { constants, deflateRawSync } from "node:zlib";
import { pageTest, sees } from "./harness.js";
import { THRESHOLD, button, card, chooseFromMenu, enter, field, firstSize, go, sizeIs, title, walk } from "./lab.js";
import { dialog, fragmentOf, load, loadAsStranger, notices, shareLink } from "./room.js";

const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
const frozenLink = async () => (await readFile("crates/link/tests/frozen/lab-v1.txt", "utf8")).trim();

const THEIRS = `title = "Theirs"
[[steps]]
user = "hdfs"
run = "INSERT OVERWRITE DIRECTORY '/out' SELECT line FROM src"
writes = ["5M"]`;

async function work(page) {
  await enter(firstSize(page), "31 MB");
  await page.waitForFunction(() => /31 ?M/.test(localStorage["movelab.text"]));
}

pageTest("a shared link opens the same scenario at the same step", async (page) => {
  await enter(firstSize(page), "77 MB");
  // The What if buttons are fetched, and so come after the rest of the card.
  const wholeCard = () => card(page).filter({ has: page.locator(".what-if") }).innerText();
  await walk(page, /000001_0 larger than the copy limit/);
  const seen = await wholeCard();
  await loadAsStranger(page, await shareLink(page));
  await sizeIs(page, "77 MB");
  assert.equal(await wholeCard(), seen);
});

pageTest("a link carries the comparison, or opens in Present", async (page) => {
  await button(page, "Compare").click();
  await button(page, "With a pinned run").click();
  await button(page, "Pin this run").click();
  await enter(firstSize(page), "20 MB");
  await walk(page, THRESHOLD);
  const [pinned, versions, presenting] = [
    await shareLink(page),
    await shareLink(page, "The comparison of every version"),
    await shareLink(page, "This step, in Present"),
  ];
  await loadAsStranger(page, pinned);
  await sees(dialog(page).locator("tr", { hasText: "Bytes copied" }), /40 MB\s*20 MB/);
  await loadAsStranger(page, versions);
  await page.locator(".versions").waitFor();
  await loadAsStranger(page, presenting);
  await sees(page.locator(".is-asking .card"), "000000_0 larger than the copy limit?");
});

pageTest("Back from a link to a comparison closes the comparison", async (page) => {
  await page.goto(await shareLink(page, "The comparison of every version"));
  await page.locator(".versions").waitFor();
  await page.goBack();
  await dialog(page).waitFor({ state: "detached" });
});

pageTest("a link leaves the visitor's work alone, and Back and Forward go between them", async (page) => {
  await work(page);
  const before = await stored(page);
  await page.goto(new URL(fragmentOf(THEIRS), page.url()).href);
  await sees(title(page), "Theirs");
  await sees(notices(page), "Your own work is untouched");
  await button(page, "Next").click();
  await page.reload();
  await sees(title(page), "Theirs");
  assert.equal(await stored(page), before);
  await page.goBack();
  await sizeIs(page, "31 MB");
  await page.goForward();
  await sizeIs(page, "5 MB");
  await button(page, "Back to my scenario").click();
  await sizeIs(page, "31 MB");
});

pageTest("changing a link's scenario keeps both it and the visitor's own", async (page) => {
  await work(page);
  await load(page, fragmentOf(THEIRS));
  await firstSize(page).selectText();
  await page.keyboard.type("66m\n");
  await sees(notices(page), "now yours");
  await page.reload();
  await sizeIs(page, "66 MB");
  await page.goBack();
  await sizeIs(page, "5 MB");
  await chooseFromMenu(page, "Earlier work");
  await sizeIs(page, "31 MB");
  await chooseFromMenu(page, "Earlier work: Theirs");
  await sizeIs(page, "66 MB");
});

pageTest("a link of the first format opens, also when pasted from another copy", async (page) => {
  const here = new URL(page.url());
  await button(page, "Share").click();
  await enter(field(page, "Open a link here"), `file:///D:/class/movelab.html${await frozenLink()}`);
  await sees(title(page), "A load across a zone's border");
  await sees(dialog(page).locator("tr", { hasText: "Bytes copied" }), /31 MB\s*40 MB/);
  await button(dialog(page), "Close").click();
  await sees(page.locator("main .card"), /big larger than the copy limit\?\s*Yes/);
  assert.equal(new URL(page.url()).pathname, here.pathname);
});

pageTest("a bad link says what is wrong with it, and loses nothing", async (page) => {
  await work(page);
  const good = fragmentOf(THEIRS);
  const megabyte = deflateRawSync(Buffer.alloc(1 << 20), { finishFlush: constants.Z_FULL_FLUSH });
  const gigabyte = Buffer.concat([Buffer.from([0x78, 0x9c]), ...Array(1024).fill(megabyte)]);
  for (const [fragment, message] of [
    [good.slice(0, -20), "cut off"],
    [good.slice(0, 40) + good.slice(44), "damaged"],
    [good.replace("/v1/", "/v2/"), "made by a newer release"],
    [`#/lab/v1/${gigabyte.toString("base64url")}/`, "more than the limit of 17 MB"],
    [fragmentOf('hive = "9.9"'), /cannot be run.*9\.9/],
    ["#/quiz", "names no view"],
  ]) {
    await go(page, fragment);
    await sees(notices(page), message);
    await sizeIs(page, "31 MB");
  }
  await load(page, good.slice(0, -20));
  await sees(notices(page), "cut off");
  await sizeIs(page, "31 MB");
});

pageTest("Back leaves Present, and Forward returns to it", async (page) => {
  await button(page, "Present").click();
  await page.locator(".present").waitFor();
  await page.goBack();
  await page.locator(".lab").waitFor();
  await page.goForward();
  await page.reload();
  await page.locator(".present").waitFor();
});

pageTest("a reload and a link keep Every call", async (page) => {
  await field(page, "Where to stop").selectOption("Every call");
  const chosen = await field(page, "Where to stop").inputValue();
  const link = await shareLink(page);
  await page.reload();
  assert.equal(await field(page, "Where to stop").inputValue(), chosen);
  await loadAsStranger(page, link);
  assert.equal(await field(page, "Where to stop").inputValue(), chosen);
});
