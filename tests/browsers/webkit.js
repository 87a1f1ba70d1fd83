// WebKitGTK's MiniBrowser, over WebDriver. `firefox.js` offers the same.

import { mkdtempSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const require = createRequire(import.meta.url);
const { By, Key, WebDriver } = require("selenium-webdriver");
const { Executor, HttpClient } = require("selenium-webdriver/http");
const { DriverService } = require("selenium-webdriver/remote");
const { findFreePort } = require("selenium-webdriver/net/portprober");

const KEYS = {
  ArrowDown: Key.ARROW_DOWN,
  ArrowLeft: Key.ARROW_LEFT,
  ArrowRight: Key.ARROW_RIGHT,
  ArrowUp: Key.ARROW_UP,
  Enter: Key.RETURN,
  Escape: Key.ESCAPE,
  Space: Key.SPACE,
};

/** A new profile with one tab. It is kept under `folder`. */
export async function launch(folder) {
  const port = await findFreePort("127.0.0.1");
  const home = mkdtempSync(join(folder, "webkit-"));
  const env = { ...process.env, HOME: home, NO_AT_BRIDGE: "1" };
  const service = new DriverService("WebKitWebDriver", { port, args: [`--port=${port}`], hostname: "127.0.0.1", env });
  const executor = new Executor(new HttpClient(await service.start()));
  const driver = WebDriver.createSession(executor, {}, () => service.kill());
  await driver.manage().window().setRect({ width: 640, height: 400 });
  return {
    downloads: home,
    version: `WebKitGTK ${(await driver.getCapabilities()).getBrowserVersion()}`,
    goto: (address) => driver.get(address),
    reload: () => driver.navigate().refresh(),
    evaluate: (script) => driver.executeScript(script),
    keyDown: (key) => driver.actions({ async: true }).keyDown(KEYS[key]).perform(),
    keyUp: (key) => driver.actions({ async: true }).keyUp(KEYS[key]).perform(),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
    pick: (path) => driver.findElement(By.id("picker")).sendKeys(path),
    close: () => driver.quit(),
  };
}
