// Someone at the keys of a browser from `firefox.js` or `webkit.js`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const { SCREENSHOTS } = process.env;
const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 240) * 1000;

/** Asks until the answer is truthy, and returns that. `describe` says what was waited for. */
export async function eventually(ask, describe) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) {
      return answer;
    }
    await sleep(100);
  }
  assert.fail(`waited in vain for ${describe()}`);
}

function pageState() {
  const text = (id) => document.getElementById(id)?.textContent ?? "";
  const hasFailed = document.getElementById("progress")?.hidden;
  return { title: document.title, failure: hasFailed ? text("message") : "", notice: text("notice") };
}

export class Player {
  constructor(name, browser) {
    this.name = name;
    this.browser = browser;
  }

  /** Waits for a title, and fails as soon as the page complains of anything. */
  async sees(pattern) {
    let state;
    const matches = async () => {
      state = await this.browser.evaluate(pageState);
      assert.equal(state.failure + state.notice, "");
      return pattern.test(state.title);
    };
    await eventually(matches, () => `${pattern}; the title is "${state.title}"`);
    return state.title;
  }

  async press(keys, pattern) {
    for (const key of keys) {
      await this.browser.keyDown(key);
      await this.browser.keyUp(key);
    }
    return this.sees(pattern);
  }

  /** Goes down a menu to the row whose label starts so, and chooses it. */
  async choose(label, pattern) {
    const title = () => this.browser.evaluate(() => document.title);
    for (let row = 0; row < 12; row++) {
      const before = await title();
      if (before.split(" - ").at(-1).startsWith(label)) {
        return this.press(["Enter"], pattern);
      }
      await this.press(["ArrowDown"], /./);
      await eventually(async () => (await title()) !== before, () => "the next row");
    }
    assert.fail(`there is no row ${label}`);
  }

  /** Waits until a function that runs in the page is truthy. */
  until(script) {
    return eventually(() => this.browser.evaluate(script), () => script.toString());
  }

  async picture(name) {
    const png = await this.browser.screenshot();
    if (SCREENSHOTS) {
      writeFileSync(join(SCREENSHOTS, `${this.name}-${name}.png`), png);
    }
    return png;
  }
}
