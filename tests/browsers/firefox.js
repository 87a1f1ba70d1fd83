// Firefox, over WebDriver BiDi. `webkit.js` offers the same.

import { mkdtempSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const puppeteer = createRequire(import.meta.url)("puppeteer-core");

const KEYS = { Space: " " };
/** Besides Puppeteer's own, which switch off updates and telemetry. */
const PREFERENCES = {
  "app.normandy.enabled": false,
  "browser.download.always_ask_before_handling_new_types": false,
  "browser.download.alwaysOpenPanel": false,
  "browser.download.folderList": 2,
  "browser.region.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  // A software adapter is on the list of those that are refused.
  "webgl.force-enabled": true,
};

/** A new profile with one tab. Its downloads go to a new folder under `folder`. */
export async function launch(folder) {
  const downloads = mkdtempSync(join(folder, "firefox-"));
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    headless: false,
    extraPrefsFirefox: { ...PREFERENCES, "browser.download.dir": downloads },
  });
  const [page] = await browser.pages();
  await page.setViewport({ width: 640, height: 360 });
  return {
    downloads,
    version: await browser.version(),
    goto: (address) => page.goto(address),
    reload: () => page.reload(),
    evaluate: (script) => page.evaluate(script),
    keyDown: (key) => page.keyboard.down(KEYS[key] ?? key),
    keyUp: (key) => page.keyboard.up(KEYS[key] ?? key),
    screenshot: async () => Buffer.from(await page.screenshot()),
    pick: async (path) => (await page.$("#picker")).uploadFile(path),
    close: () => browser.close(),
  };
}
