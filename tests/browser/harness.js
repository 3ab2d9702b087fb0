// Opens the built page in Chromium.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { SINGLE_FILE, serve } from "./server.js";

/** Options of `pageTest`. */
export const PROJECTOR = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 800 } };
export const CHINESE = { locale: "zh-CN" };

let server;
let browser;

before(async () => {
  server = await serve();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
});

after(async () => {
  await browser?.close();
  server.close();
});

/**
 * A test that gets the freshly opened page, with empty storage, and its server. It fails if the page throws,
 * logs an error or asks another host for anything.
 *
 * `options` are those of Playwright's `newContext`; `initScript`, which runs before the page does; and
 * `expectedFault`, a pattern for the errors that the test brings about.
 */
export function pageTest(name, body, { initScript, expectedFault, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, locale: "en-US", ...options });
    const faults = [];
    try {
      context.setDefaultTimeout(15_000);
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      await context.route(
        (url) => !url.href.startsWith(server.url) && !url.href.startsWith(SINGLE_FILE),
        (route) => {
          faults.push(`outside request: ${route.request().url()}`);
          return route.abort();
        },
      );
      if (initScript) await context.addInitScript(initScript);
      const page = await context.newPage();
      await page.goto(server.url);
      await page.locator(".lab").waitFor();
      await body(page, server);
    } finally {
      await context.close();
      assert.deepEqual(faults.filter((fault) => !expectedFault?.test(fault)), []);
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
