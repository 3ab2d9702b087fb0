// Finishes the page that Trunk built in a folder: `node scripts/finish-page.js FOLDER`.
// Writes movelab.html, which is all of it in one file, and lets both pages run no script but their own.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2];
const read = (name, encoding = "utf8") => readFileSync(join(folder, name), encoding);

/** Fails rather than write a page that silently lacks a part. */
function replace(text, pattern, replacement) {
  if (text.search(pattern) < 0) throw new Error(`the built page has nothing that matches ${pattern}`);
  return text.replace(pattern, replacement);
}

/** `trunk serve` injects a script that differs on each request, so index.html itself cannot name them. */
function withScriptsPinned(page) {
  const hashes = [...page.matchAll(/<script[^>]*>(.*?)<\/script>/gs)].map(
    ([, script]) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`,
  );
  return replace(page, /(?<=script-src [^;]*)'unsafe-inline'/, () => hashes.join(" "));
}

function inOneFile(page) {
  const start = `
    const binary = atob("${read("movelab-web_bg.wasm", "base64")}");
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    await __wbg_init({ module_or_path: bytes });`;
  const icon = (name) => `data:image/svg+xml;base64,${read(name, "base64")}`;
  return [
    [/<link rel="(module)?preload"[^>]*>/g, () => ""],
    [/<link rel="icon" href="([^"]+)"[^>]*>/, (_, name) => `<link rel="icon" href="${icon(name)}">`],
    [/(?<=http-equiv="Content-Security-Policy"\s+content=")[^"]+/, (policy) => policy.replaceAll(" 'self'", "")],
    [/(?<=<script type="module"[^>]*>).*?(?=<\/script>)/s, () => `${read("movelab-web.js")}\n${start}`],
  ].reduce((text, [pattern, replacement]) => replace(text, pattern, replacement), page);
}

const page = read("index.html");
writeFileSync(join(folder, "movelab.html"), withScriptsPinned(inOneFile(page)));
writeFileSync(join(folder, "index.html"), withScriptsPinned(page));
