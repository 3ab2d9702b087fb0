// Words are neither cut, covered nor broken in the wrong place.

import assert from "node:assert/strict";
import { CHINESE, PHONE, PROJECTOR, pageTest } from "./harness.js";
import { button, chooseFromMenu, field, go, settled } from "./lab.js";

/** Goes through the run by the timeline, and fails with all that `faultsHere` finds in the page. */
async function atEveryStop(page, faultsHere) {
  const [timeline, faults] = [field(page, "Timeline"), []];
  await settled(page);
  const last = Number(await timeline.getAttribute("max"));
  assert.ok(last > 20);
  for (let stop = 0; stop <= last; stop++) {
    await timeline.fill(String(stop));
    await settled(page);
    faults.push(...(await page.evaluate(faultsHere)));
  }
  assert.deepEqual(faults, []);
}

function coveredLabels() {
  const labels = [...document.querySelectorAll(".band span")].filter((label) => label.checkVisibility());
  const current = document.querySelector(".band.current span");
  const [own, bar] = [current, document.querySelector(".transport")].map((element) => element.getBoundingClientRect());
  const touches = (box) => box.left < own.right && own.left < box.right && box.top < own.bottom && own.top < box.bottom;
  const covered = labels.filter((label) => label !== current && touches(label.getBoundingClientRect()));
  const isWhole = own.width > 0 && own.left >= bar.left && own.right <= bar.right && own.bottom <= bar.bottom;
  return [...covered.map((label) => `${current.textContent} covers ${label.textContent}`), ...(isWhole ? [] : [`${current.textContent} is cut`])];
}

function cutBreadcrumb() {
  const breadcrumb = document.querySelector(".breadcrumb");
  return breadcrumb.scrollWidth > breadcrumb.clientWidth ? [breadcrumb.textContent] : [];
}

for (const [screen, options] of Object.entries({ projector: PROJECTOR, phone: PHONE })) {
  pageTest(
    `on a ${screen} the timeline's current label covers no other, and the breadcrumb is whole`,
    async (page) => {
      await chooseFromMenu(page, "A table is renamed into place");
      await atEveryStop(page, `[...(${coveredLabels})(), ...(${cutBreadcrumb})()]`);
    },
    options,
  );
}

for (const [language, options] of Object.entries({ English: {}, Chinese: CHINESE })) {
  pageTest(
    `in ${language} the punctuation after a term stays on its line, at any width`,
    async (page) => {
      await go(page, "#/lessons/two-destinations");
      await button(page.locator(".story"), "MoveTask").waitFor();
      const { marks, strays } = await page.locator(".story").evaluate((story) => {
        const pairs = [...story.querySelectorAll(".term")].flatMap((term) => {
          const mark = new Range();
          if (!/^\p{P}/u.test(term.nextSibling?.nodeValue ?? "")) return [];
          mark.setStart(term.nextSibling, 0);
          mark.setEnd(term.nextSibling, 1);
          return [[term, mark]];
        });
        const strays = [];
        for (let width = 200; width < 700; width++) {
          story.style.width = `${width}px`;
          const isBelow = ([term, mark]) => mark.getBoundingClientRect().left < term.getBoundingClientRect().left;
          strays.push(...pairs.filter(isBelow).map(([term]) => `${term.textContent} at ${width}`));
        }
        return { marks: pairs.length, strays };
      });
      assert.ok(marks > 0);
      assert.deepEqual(strays, []);
    },
    options,
  );
}

pageTest(
  "on a phone, going to a finding's step brings the stage into view",
  async (page) => {
    await button(page, "Go to the step").last().click();
    await settled(page);
    const { y } = await page.locator(".breadcrumb").boundingBox();
    assert.ok(y >= 0 && y < PHONE.viewport.height / 2, `${y}`);
  },
  PHONE,
);
