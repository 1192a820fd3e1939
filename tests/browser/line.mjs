// The line between a browser and a node, which fails on demand.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { after } from "node:test";

const servers = [];
after(() => {
  for (const server of servers) {
    server.close();
    server.closeAllConnections();
  }
});

/** The faults that can befall the next action. */
export const FAULTS = {
  lostRequest: ({ cut }) => cut(),
  lostAnswer: ({ deliver, cut }) => deliver().then(cut),
  hungAnswer: ({ deliver }) => deliver(),
  /** It reaches the node only after the browser has given up, and has asked about it. */
  lateRequest: ({ deliver, line }) => line.late.push(deliver),
  lostRequestAndOutage: ({ cut, line }) => [line.goDown(), cut()],
  lostAnswerAndOutage: ({ deliver, cut, line }) => deliver().then(() => [line.goDown(), cut()]),
};

export class Line {
  isDown = false;
  /** @type {keyof FAULTS | undefined} */
  fault = undefined;
  late = [];
  streams = new Set();

  static async to(home) {
    const line = Object.assign(new Line(), { home });
    const server = createServer((asked, answer) => line.carry(asked, answer));
    servers.push(server.listen(0, "127.0.0.1"));
    await once(server, "listening");
    return Object.assign(line, { url: `http://127.0.0.1:${server.address().port}` });
  }

  link(name) {
    return this.home.link(name).replace(this.home.url, this.url);
  }

  goDown() {
    this.isDown = true;
    this.streams.forEach((stream) => stream.destroy());
  }

  async mend() {
    Object.assign(this, { isDown: false, fault: undefined });
    await Promise.all(this.late.splice(0).map((deliver) => deliver()));
  }

  async carry(asked, answer) {
    const body = Buffer.concat(await asked.toArray().catch(() => []));
    const { method, headers, url } = asked;
    const deliver = () =>
      new Promise((resolve) => {
        request(this.home.url + url, { method, headers, agent: false }, resolve)
          .on("error", () => answer.destroy())
          .end(body);
      });
    // A browser sends a request again by itself if a connection that it has used before is cut.
    answer.shouldKeepAlive = false;
    if (this.isDown) {
      answer.writeHead(502).end("Bad Gateway");
    } else if (this.fault && url.includes("request_id")) {
      const befall = FAULTS[this.fault];
      this.fault = undefined;
      befall({ deliver, cut: () => answer.destroy(), line: this });
    } else {
      const given = await deliver();
      given.pipe(answer.writeHead(given.statusCode, { ...given.headers, connection: "close" }));
      url.startsWith("/events") && this.streams.add(answer);
      answer.on("close", () => [given.destroy(), this.streams.delete(answer)]);
    }
  }
}
