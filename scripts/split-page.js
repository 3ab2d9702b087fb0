// Splits and optimises the modules of a page that Trunk built with the feature `split`: `node scripts/split-page.js FOLDER`.
// Trunk has no hook between Cargo and wasm-bindgen, so this starts again from the module that Cargo wrote.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import { withOrderedNames } from "./order-functions.js";
import { replace } from "./replace.js";

const FEATURES = "--enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext".split(" ");
// Code that stays apart and repeats itself, beside functions of like name, compresses better.
// The lowest kilobyte of memory is the far end of Rust's stack.
// Never add --gufa: it takes no account of the calls from the other module.
const OPTIMISE = `-Oz --one-caller-inline-max-function-size 20 --low-memory-unused
  --skip-pass=merge-similar-functions --skip-pass=code-folding --skip-pass=local-cse --skip-pass=memory-packing
  --reorder-functions-by-name`.split(/\s+/);
// It takes four times as long for a few KiB, so only what loads first gets it.
const AGAIN = "--flatten --rereloop -Oz -Oz".split(" ");

const run = promisify(execFile);
const target = process.env.CARGO_TARGET_DIR ?? "target";
const inPage = (name) => join(process.argv[2], name);
const inWork = (name = "") => join(target, "split-page", name);
const optimise = (from, to, more = []) => run("wasm-opt", [from, "--output", to, ...FEATURES, ...OPTIMISE, ...more]);

function reorder(from, to) {
  writeFileSync(from, withOrderedNames(readFileSync(from)));
  return run("wasm-opt", [from, "--output", to, ...FEATURES, "--reorder-functions-by-name"]);
}

const whole = join(target, "wasm32-unknown-unknown/page/movelab-web.wasm");
await run("wasm-split-cli", ["--out-name", "movelab-web", whole, inWork()]);
await run("wasm-bindgen", ["--target=web", "--no-typescript", "--keep-lld-exports", "--out-dir", inWork(), inWork("movelab-web.wasm")]);

// The views fit only this very build, so a browser's cache must never give those of another.
const views = `movelab-views-${createHash("sha256").update(readFileSync(whole)).digest("hex").slice(0, 12)}.wasm`;
await Promise.all([
  optimise(inWork("movelab-web_bg.wasm"), inWork("first.wasm"), AGAIN).then(() => reorder(inWork("first.wasm"), inPage("movelab-web_bg.wasm"))),
  optimise(inWork("split_views.wasm"), inPage(views)),
  optimise(inPage("movelab-worker_bg.wasm"), inPage("movelab-worker_bg.wasm")),
]);

// Streaming needs a host that knows WebAssembly's media type.
const loader = replace(readFileSync(inWork("__wasm_split.js"), "utf8"), /instantiateStreaming\(src,/, "instantiate(await (await src).arrayBuffer(),");
const bindings = resolve(inWork("movelab-web.js"));

function bundle(name, ownLoader, options) {
  writeFileSync(inWork("__wasm_split.js"), ownLoader);
  // With no target, esbuild decodes the built-in module by a function that only the newest engines have.
  buildSync({ bundle: true, format: "esm", target: "es2022", outfile: inPage(name), ...options });
}

// The page fetches the second module when it needs it. The JavaScript API promises two files, so there it is built in.
bundle("movelab-page.js", replace(loader, /split_views\.wasm/, views), { entryPoints: [bindings] });
writeFileSync(inPage("index.html"), replace(readFileSync(inPage("index.html"), "utf8"), /movelab-web\.js/g, "movelab-page.js"));
bundle("movelab-web.js", `import views from "movelab-views";${replace(loader, /fetch\(.*split_views\.wasm.*\)/, "Promise.resolve(new Response(views))")}`, {
  entryPoints: ["web/api.js"],
  alias: { "movelab-bindings": bindings, "movelab-views": resolve(inPage(views)) },
  loader: { ".wasm": "binary" },
});
