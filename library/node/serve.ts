import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

export interface Served {
  url: string;
  server: Server;
}

/** Serves folders on loopback, each under its path prefix. The longest prefix that fits answers. */
export async function serve(mounts: Record<string, string>, port: number): Promise<Served> {
  // `dev` looks at the disk on each request, so weights that arrive later are served too.
  const folders = Object.entries(mounts)
    .map(([prefix, folder]) => ({ prefix, handle: sirv(folder, { dev: true, etag: true }) }))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  const server = createServer((request, response) => {
    const path = request.url ?? "/";
    const notFound = () => void response.writeHead(404).end("Not found");
    const folder = folders.find(({ prefix }) => path.startsWith(prefix));
    if (!folder) return notFound();
    request.url = path.slice(folder.prefix.length - 1);
    folder.handle(request, response, notFound);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://localhost:${(server.address() as AddressInfo).port}/` };
}
