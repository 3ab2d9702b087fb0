// Serves the built page on a free loopback port and opens it in Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import sirv from "sirv";

let server;
let browser;

before(async () => {
  server = createServer(sirv(process.env.MOVELAB_DIST ?? "dist", { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
});

after(async () => {
  await browser?.close();
  server.close();
});

/**
 * A test that gets the freshly opened page, with empty storage. It fails if the page throws, logs an
 * error or asks another host for anything.
 *
 * `options` are those of Playwright's `newContext`, and `initScript`, which runs before the page does.
 */
export function pageTest(name, body, { initScript, ...options } = {}) {
  test(name, async () => {
    const origin = `http://127.0.0.1:${server.address().port}`;
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, locale: "en-US", ...options });
    const faults = [];
    try {
      context.setDefaultTimeout(15_000);
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      await context.route(
        (url) => url.origin !== origin,
        (route) => {
          faults.push(`outside request: ${route.request().url()}`);
          return route.abort();
        },
      );
      if (initScript) await context.addInitScript(initScript);
      const page = await context.newPage();
      await page.goto(origin);
      await page.locator(".lab").waitFor();
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** Waits until the element holds this text or matches this pattern. */
export async function sees(locator, text) {
  try {
    await locator.filter({ hasText: text }).first().waitFor();
  } catch {
    assert.fail(`expected ${text} in ${JSON.stringify(await locator.allInnerTexts())}`);
  }
}
