// Shows how much of the page has arrived, and starts it. Trunk.toml has the script that calls `startMoveLab`.

function showArrived(share) {
  const [bar, figure] = ["progress", "output"].map((tag) => document.querySelector(`.starting ${tag}`));
  // The last of the download may be counted after the page has taken its place.
  if (!bar) return;
  bar.value = Math.max(bar.value, share);
  figure.textContent = `${Math.floor(bar.value * 100)}%`;
}

async function followDownload({ headers, body }) {
  // scripts/finish-page.js gives the size, since a host that compresses does not.
  const given = document.querySelector(".starting").dataset.bytes;
  const size = Number(given ?? (headers.has("Content-Encoding") ? 0 : headers.get("Content-Length")));
  const reader = body.getReader();
  for (let arrived = 0, chunk; size && (chunk = (await reader.read()).value); ) showArrived((arrived += chunk.length) / size);
}

globalThis.showArrived = showArrived;

globalThis.startMoveLab = async (bindings, download) => {
  try {
    const [{ default: init }, response] = await Promise.all([bindings, download]);
    await Promise.all([followDownload(response.clone()), init({ module_or_path: response })]);
  } catch (error) {
    document.querySelector(".starting")?.classList.add("failed");
    throw error;
  }
};
