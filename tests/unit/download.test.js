import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { connect } from "node:net";
import { afterEach, describe, test } from "node:test";
import { download } from "../../library/node/http.ts";
import { useServer } from "../support/server.js";

const FILE = randomBytes(200_000);
const get = (url) => download(url, () => {});

function forgetProxies() {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) delete process.env[name];
}
forgetProxies();

describe("set-up's downloads", { concurrency: true }, () => {
  test("wait for a first byte that takes five seconds", async (t) => {
    const { url } = await useServer(t, (_, response) => setTimeout(() => response.end(FILE), 5000));
    assert.deepEqual(await get(url), FILE);
  });

  test("follow two slow redirects", async (t) => {
    const { url } = await useServer(t, (_, response, step) => {
      if (step > 2) response.end(FILE);
      else setTimeout(() => response.writeHead(302, { location: `/${step}` }).end(), 2500);
    });
    assert.deepEqual(await get(url), FILE);
  });

  test("outlast a reset, and resume a transfer that breaks", async (t) => {
    const { url, requests } = await useServer(t, ({ socket, headers }, response, attempt) => {
      const from = Number(/\d+/.exec(headers.range ?? "0"));
      const range = { "content-range": `bytes ${from}-${FILE.length - 1}/${FILE.length}` };
      if (attempt === 1) return socket.resetAndDestroy();
      if (attempt > 2) return response.writeHead(206, range).end(FILE.subarray(from));
      response.writeHead(200, { "content-length": FILE.length });
      response.write(FILE.subarray(0, 1000), () => socket.end());
    });
    assert.deepEqual(await get(url), FILE);
    assert.match(requests[2].headers.range, /^bytes=1000-/);
  });

  test("come back no sooner than Retry-After asks", async (t) => {
    const times = [];
    const { url } = await useServer(t, (_, response) => {
      if (times.push(performance.now()) > 1) response.end(FILE);
      else response.writeHead(429, { "retry-after": "2" }).end();
    });
    assert.deepEqual(await get(url), FILE);
    assert.ok(times[1] - times[0] > 1950);
  });

  test("give the host's last answer, and ask only once for a missing file", async (t) => {
    const { url, requests } = await useServer(t, ({ url }, response) =>
      response.writeHead(Number(url.slice(1))).end(),
    );
    await assert.rejects(get(`${url}/404`), /answered 404/);
    assert.equal(requests.length, 1);
    await assert.rejects(get(`${url}/503`), /answered 503/);
  });
});

describe("behind a proxy, set-up's downloads", () => {
  afterEach(forgetProxies);

  /** A host with the file, and a proxy that tunnels to that host whatever it is asked for. */
  async function useProxy(t) {
    const host = await useServer(t, (_, response) => response.end(FILE));
    const proxy = await useServer(t, (_, response) => response.writeHead(400).end());
    const tunnels = [];
    proxy.server.on("connect", ({ url }, socket) => {
      tunnels.push(url);
      const onward = connect(host.server.address().port, "127.0.0.1");
      for (const end of [socket, onward]) end.on("error", () => {});
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(onward).pipe(socket);
    });
    return { host: new URL(host.url).host, proxy: new URL(proxy.url).host, tunnels };
  }

  test("go through HTTP_PROXY, unless NO_PROXY names the host", async (t) => {
    const { host, proxy, tunnels } = await useProxy(t);
    process.env.HTTP_PROXY = `http://${proxy}`;
    assert.deepEqual(await get(`http://${host}`), FILE);
    process.env.NO_PROXY = "127.0.0.1";
    assert.deepEqual(await get(`http://${host}`), FILE);
    assert.deepEqual(tunnels, [host]);
  });

  test("go through HTTPS_PROXY, also when it is written without a scheme", async (t) => {
    const { host, proxy, tunnels } = await useProxy(t);
    process.env.HTTPS_PROXY = proxy;
    // This host speaks no TLS, so the tunnel is as far as it goes.
    await assert.rejects(get(`https://${host}`), /cannot be reached/);
    assert.equal(tunnels[0], host);
  });
});
