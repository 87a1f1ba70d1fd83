// A static host with no special headers, as itch.io and GitHub Pages are.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png" };

export class Host {
  /** From a path that ends in a slash to the folder that is served there. `*` serves all other paths. */
  folders = new Map();
  /** From a file's name to a function of its bytes and the response, which answers in the host's place. */
  faults = new Map();
  headers = {};
  /** Whether it hangs up on every request. */
  isDown = false;
  /** The name of each file that was asked for. */
  asked = [];
  #server = createServer((request, response) => this.#answer(request, response));

  async start() {
    await new Promise((resolve) => this.#server.listen(0, "127.0.0.1", resolve));
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  address(path) {
    return `http://127.0.0.1:${this.#server.address().port}${path}`;
  }

  #answer(request, response) {
    if (this.isDown) {
      return response.destroy();
    }
    const [, path, lastPart] = /^([^?]*\/)([^/?]*)/.exec(request.url);
    const name = lastPart || "index.html";
    this.asked.push(name);
    if (name === "blank.html") {
      return response.writeHead(200, { "Content-Type": "text/html" }).end();
    }
    const folder = this.folders.get(path) ?? this.folders.get("*");
    if (!folder || !existsSync(join(folder, name))) {
      return response.writeHead(404).end();
    }
    const bytes = readFileSync(join(folder, name));
    response.setHeaders(new Map(Object.entries({ "Content-Type": TYPES[extname(name)] ?? "application/octet-stream", ...this.headers })));
    if (this.faults.has(name)) {
      return this.faults.get(name)(bytes, response);
    }
    response.end(bytes);
  }
}
