// A phone with a notch, held in two hands. Chromium's own protocol gives it several fingers and a safe area.

import assert from "node:assert/strict";

import { address, awaitTitle, newProfile, PHONE } from "./rig.js";

const NOTCH = 44;
const HOME_BAR = 20;
const FINGER = 44;

export class Phone {
  /** Where each finger is, by its id. */
  #fingers = new Map();

  /** At the title screen. `width` and `height` are as it is upright. */
  static async open(t, { width = 360, height = 720, ratio = 1, isUpright = true, browser } = {}) {
    const viewport = isUpright ? { width, height } : { width: height, height: width };
    const phone = new Phone();
    phone.page = await newProfile(t, { ...PHONE, viewport, deviceScaleFactor: ratio }, browser);
    phone.device = await phone.page.context().newCDPSession(phone.page);
    await phone.#setInsets(isUpright);
    await phone.page.goto(address());
    await awaitTitle(phone.page, /title - New game$/);
    return phone;
  }

  async #setInsets(isUpright) {
    const side = isUpright ? 0 : NOTCH;
    this.insets = { left: side, top: NOTCH - side, right: side, bottom: HOME_BAR };
    await this.device.send("Emulation.setSafeAreaInsetsOverride", { insets: this.insets });
  }

  async turn() {
    const { width, height } = this.page.viewportSize();
    await this.#setInsets(height < width);
    await this.page.setViewportSize({ width: height, height: width });
    await this.until(() => this.page.evaluate((width) => document.getElementById("game").width === width, height));
    await this.#awaitFrames(2);
  }

  /** Puts a finger down, or moves it. */
  touch(id, { x, y }) {
    const type = this.#fingers.has(id) ? "touchMove" : "touchStart";
    this.#fingers.set(id, { id, x, y });
    return this.device.send("Input.dispatchTouchEvent", { type, touchPoints: [...this.#fingers.values()] });
  }

  lift(id) {
    const finger = this.#fingers.get(id);
    this.#fingers.delete(id);
    return this.device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [finger] });
  }

  /** The system takes all fingers. */
  cancel() {
    this.#fingers.clear();
    return this.device.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  }

  /** Taps a row or a button, and waits for the title that this leads to. */
  async tap(name, title) {
    if (/paused/.test(await this.page.title())) {
      await this.#readScreen();
    }
    await this.touch(9, await this.middleOf(name));
    await this.lift(9);
    await awaitTitle(this.page, title);
  }

  targets() {
    return this.page.evaluate(() => JSON.parse(document.getElementById("game").dataset.targets));
  }

  async target(name) {
    const targets = await this.targets();
    return targets.find((target) => target.name === name) ?? assert.fail(`no ${name} in ${JSON.stringify(targets)}`);
  }

  async middleOf(name) {
    const { x, y, width, height } = await this.target(name);
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** All that can be pressed is as large as a finger and clear of the notch. Returns the names. */
  async assertTargetsFit() {
    const { left, top, right, bottom } = this.insets;
    const screen = this.page.viewportSize();
    const targets = await this.targets();
    assert.ok(targets.length > 0);
    for (const target of targets) {
      const { x, y, width, height } = target;
      const isSafe = x >= left && y >= top && x + width <= screen.width - right && y + height <= screen.height - bottom;
      assert.ok(isSafe && width >= FINGER && height >= FINGER, JSON.stringify(target));
    }
    return targets.map((target) => target.name);
  }

  /** Looks once a frame. */
  async until(holds) {
    for (let frame = 0; !(await holds()); frame++) {
      assert.ok(frame < 100, `never: ${holds}`);
      await this.#awaitFrames(1);
    }
  }

  /** The pause screen ignores taps for its first half second, in which a frame counts as a fifth at most. */
  async #readScreen() {
    for (let frame = 0; frame < 6; frame++) {
      await this.page.waitForTimeout(100);
      await this.#awaitFrames(1);
    }
  }

  async #awaitFrames(count) {
    for (let frame = 0; frame < count; frame++) {
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }
}
