// What arrives when: the first load and its progress, and the other views and the lessons on first use.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { FIRST_LOAD } from "../bench/size.js";
import { CHINESE, pageTest, sees } from "./harness.js";
import { THRESHOLD, button, card, chooseFromMenu, enter, firstSize, go, link, openFile, walk } from "./lab.js";
import { fragmentOf, load, shareLink } from "./room.js";
import { SPARK_EXPORT } from "./scenarios.js";
import { BINDINGS, SINGLE_FILE, viewFiles } from "./server.js";

const REFUSED = { expectedFault: /Failed to load resource/ };
const notFound = (route) => route.fulfill({ status: 404 });

pageTest(
  "the Lab starts from the files that its size is counted from, and works when no other can be had",
  async (page, server) => {
    const requested = new Set(["icon.svg"]);
    page.on("request", (request) => requested.add(request.url().replace(server.url, "").split("#")[0] || "index.html"));
    await load(page, "#/lab");
    await page.waitForLoadState("networkidle");
    assert.deepEqual([...requested].sort(), FIRST_LOAD);
    await page.route("**/*", notFound);
    await walk(page, THRESHOLD);
    await enter(firstSize(page), "31 MB");
    await sees(card(page), /copy limit\?\s*No/);
    await chooseFromMenu(page, /why is LOAD refused/);
    await shareLink(page);
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.deepEqual([...requested].filter((name) => !viewFiles().includes(name)).sort(), FIRST_LOAD);
  },
  { expectedFault: /Failed to load resource|WebAssembly/ },
);

pageTest("no style that comes later is about the Lab or Present", async (page) => {
  const folder = "web/styles/later";
  const styles = (await Promise.all((await readdir(folder)).map((name) => readFile(`${folder}/${name}`, "utf8")))).join("");
  const matching = () =>
    page.evaluate((styles) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(styles);
      const selectors = (rule) => rule.selectorText ?? [...(rule.cssRules ?? [])].flatMap(selectors);
      return selectors(sheet).filter((selector) => document.querySelector(selector.replaceAll(/::[\w-]+/g, "")));
    }, styles);
  assert.deepEqual(await matching(), []);
  await load(page, "#/lab");
  await walk(page, THRESHOLD);
  await shareLink(page);
  assert.deepEqual(await matching(), []);
  await button(page, "Present").click();
  await page.locator(".present").waitFor();
  assert.deepEqual(await matching(), []);
});

for (const [address, file] of [["", "movelab-web_bg.wasm"], ["movelab.html", "movelab.html"]]) {
  pageTest(`with half of ${file} there, the page shows about half, in both languages`, async (page, server) => {
    const release = server.stall(file);
    try {
      await page.goto(server.url + address, { waitUntil: "commit" });
      await sees(page.locator(".starting label"), /Loading….*正在加载.*\b(4\d|50)%/s);
      assert.ok(Math.abs((await page.getByRole("progressbar").evaluate((bar) => bar.position)) - 0.45) <= 0.051);
    } finally {
      release();
    }
    await page.locator(".lab").waitFor();
  });
}

pageTest(
  "a page that cannot be loaded says so",
  async (page) => {
    for (const url of ["**/movelab-web_bg.wasm", `**/${BINDINGS}`]) {
      await page.route(url, notFound);
      await page.reload();
      await sees(page.getByRole("alert"), /could not be loaded.*未能加载/s);
      assert.equal(await page.getByRole("progressbar").count(), 0);
      await page.unroute(url);
    }
  },
  { expectedFault: /Failed to load resource|Failed to fetch|WebAssembly|404/ },
);

for (const views of viewFiles()) {
  pageTest(
    "a view that cannot be fetched says so, and comes on another try, also from a host that does not know WebAssembly",
    async (page) => {
      await page.route(`**/${views}`, notFound);
      await link(page, "Diagnose").click();
      await sees(page.getByRole("alert"), "This part of MoveLab could not be loaded");
      await page.route(`**/${views}`, async (route) => route.fulfill({ response: await route.fetch(), contentType: "application/octet-stream" }));
      await button(page, "Try again").click();
      await button(page, "Try an example").click();
      await sees(page.locator(".verdict"), "Reproduced");
    },
    { expectedFault: /Failed to load resource|WebAssembly/ },
  );

  pageTest(
    "Present that cannot be fetched can be left, and comes on another try",
    async (page) => {
      await page.route(`**/${views}`, notFound);
      await button(page, "Present").click();
      await sees(page.getByRole("alert"), "This part of MoveLab could not be loaded");
      await button(page, "Exit").click();
      await button(page, "Present").click();
      await page.getByRole("alert").waitFor();
      await page.unroute(`**/${views}`);
      await button(page, "Try again").click();
      await page.locator(".present > footer .primary:focus").waitFor();
    },
    { expectedFault: /Failed to load resource|WebAssembly/ },
  );

  pageTest(
    "a link to a Spark job says when Spark's model cannot be fetched, and runs on another try",
    async (page) => {
      await page.route(`**/${views}`, notFound);
      await load(page, fragmentOf(SPARK_EXPORT));
      await sees(page.getByRole("alert"), "This part of MoveLab could not be loaded");
      await page.unroute(`**/${views}`);
      await button(page, "Try again").click();
      await sees(card(page), /USING parquet/);
      assert.equal(await page.locator(".behind, .later").count(), 0);
    },
    { expectedFault: /Failed to load resource|WebAssembly/ },
  );
}

pageTest("a Spark job opens from a file, and keeps its place over a reload", async (page) => {
  await openFile(page, "spark.toml", SPARK_EXPORT);
  await sees(card(page), /USING parquet/);
  await walk(page, /_SUCCESS/);
  const before = await card(page).innerText();
  await page.reload();
  assert.equal(await card(page).innerText(), before);
});

pageTest("a link opens its lesson once the lessons have come, and the next needs no network", async (page, server) => {
  const release = server.stall("lessons/move/1-two-destinations.toml");
  try {
    await load(page, "#/lessons/quota");
    await sees(page.locator(".waiting"), "Loading the lessons");
  } finally {
    release();
  }
  await page.locator(".predict").waitFor();
  await page.route("**/lessons/**", notFound);
  await link(page, "All lessons").click();
  await link(page, "Start the first lesson").click();
  await page.locator(".predict").waitFor();
});

pageTest(
  "lessons that cannot be fetched say so in either language, and come on another try",
  async (page) => {
    await page.route("**/lessons/zones/*", notFound);
    await go(page, "#/lessons/doas");
    await sees(page.getByRole("alert"), "课程未能加载");
    await button(page, "English").click();
    await sees(page.getByRole("alert"), "The lessons could not be loaded");
    await page.unroute("**/lessons/zones/*");
    await button(page, "Try again").click();
    await page.locator(".predict").waitFor();
  },
  { ...CHINESE, ...REFUSED },
);

pageTest(
  "a trainer's own lesson opens without the course",
  async (page) => {
    await page.route("**/lessons/**", notFound);
    await link(page, "Lessons").click();
    await sees(page.getByRole("alert"), "could not be loaded");
    const buffer = await readFile("crates/lesson/tests/frozen/lesson-1.toml");
    const chooser = page.waitForEvent("filechooser");
    await button(page, "Open a lesson file").click();
    await (await chooser).setFiles({ name: "ours.toml", mimeType: "text/plain", buffer });
    await sees(page.locator(".lesson-bar"), "Our nightly");
  },
  REFUSED,
);

pageTest("movelab.html holds the lessons", async (page) => {
  await page.goto(`${SINGLE_FILE}#/lessons/doas`);
  await page.locator(".predict").waitFor();
  await button(page, "中文").click();
  await sees(page.locator(".lesson-bar"), "HDFS 认为你是谁？");
});
