// The page reads the same files as the command does.

import { pageTest, sees } from "./harness.js";
import { openFile, title } from "./lab.js";

pageTest("a UTF-16 file may hold a replacement character, but not half a code unit", async (page) => {
  const utf16 = (name) => Buffer.from(`\ufefftitle = '${name} \ufffd'\n`, "utf16le");
  await openFile(page, "whole.toml", utf16("whole"));
  await sees(title(page), "whole \ufffd");
  await openFile(page, "cut.toml", utf16("cut").subarray(0, -1));
  await sees(page.locator(".notices"), /cut.toml.*not UTF-8 or UTF-16/);
  await sees(title(page), "whole \ufffd");
});
