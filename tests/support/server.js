import { once } from "node:events";
import { createServer } from "node:http";

const rulesOf = new WeakMap();

/** Makes `server` answer requests whose address matches, until the returned function is called. */
export function intercept(server, pattern, respond) {
  if (!rulesOf.has(server)) {
    const [usual] = server.listeners("request");
    rulesOf.set(server, new Set());
    server.off("request", usual).on("request", (request, response) => {
      const latest = [...rulesOf.get(server)].findLast((rule) => rule.pattern.test(request.url));
      (latest?.respond ?? usual)(request, response);
    });
  }
  const rule = { pattern, respond };
  rulesOf.get(server).add(rule);
  return () => void rulesOf.get(server).delete(rule);
}

/** A server on loopback for the length of test `t`. `answer` is told which request this is, from 1. */
export async function useServer(t, answer) {
  const requests = [];
  const server = createServer((request, response) =>
    answer(request, response, requests.push(request)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { server, requests, url: `http://127.0.0.1:${server.address().port}` };
}
