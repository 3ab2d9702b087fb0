// Serves the built page on a free loopback port, from a folder, as a static host might.

import { once } from "node:events";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import sirv from "sirv";

const DIST = process.env.MOVELAB_DIST ?? "dist";
const FOLDER = "/courses/movelab";

export const SINGLE_FILE = pathToFileURL(resolve(DIST, "movelab.html")).href;

export async function serve() {
  const files = sirv(DIST, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${FOLDER}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(FOLDER.length);
    return files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}${FOLDER}/`, close: () => server.close() };
}
