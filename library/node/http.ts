// One download in Node: patient with a slow network, and quick to give up where there is none.
import retry, { AbortError } from "p-retry";
import { type Dispatcher, EnvHttpProxyAgent, interceptors, request } from "undici";

const PATIENCE = { headersTimeout: 60_000, bodyTimeout: 30_000 };
/** A connection that broke is worth another try. A host that is absent or refuses is not. */
const BROKEN = ["ECONNRESET", "EPIPE", "ETIMEDOUT", "UND_ERR_SOCKET", "UND_ERR_BODY_TIMEOUT"];

type Failure = Error & { code?: string; statusCode?: number };
export type OnProgress = (received: number, total: number) => void;

/** People also write a proxy as `host:port`, which curl and npm take. */
function proxyIn(name: string): string {
  const given = process.env[name.toLowerCase()] || process.env[name] || "";
  return !given || given.includes("://") ? given : `http://${given}`;
}

function connect(): Dispatcher {
  const proxies = { httpProxy: proxyIn("HTTP_PROXY"), httpsProxy: proxyIn("HTTPS_PROXY") };
  return new EnvHttpProxyAgent(proxies).compose(
    interceptors.redirect({ maxRedirections: 10 }),
    // It waits as long as `Retry-After` asks, up to `maxTimeout`, and resumes with a range.
    interceptors.retry({ errorCodes: BROKEN, maxRetries: 4, minTimeout: 250, maxTimeout: 120_000 }),
  );
}

function whyNot(host: string, { code, statusCode, message }: Failure): string {
  if (statusCode) return `${host} answered ${statusCode}`;
  if (code === "UND_ERR_HEADERS_TIMEOUT") return `${host} did not answer in time`;
  return `${host} cannot be reached (${message || code})`;
}

async function transfer(url: string, dispatcher: Dispatcher, onProgress: OnProgress) {
  const { host } = new URL(url);
  const options = { dispatcher, headers: { "user-agent": "whisker-classifier" }, ...PATIENCE };
  const { statusCode, headers, body } = await request(url, options).catch((error: Failure) => {
    throw new AbortError(whyNot(host, error));
  });
  if (statusCode !== 200) {
    await body.dump();
    throw new AbortError(`${host} answered ${statusCode}`);
  }
  const chunks: Buffer[] = [];
  let received = 0;
  try {
    for await (const chunk of body) {
      chunks.push(chunk);
      received += chunk.length;
      onProgress(received, Number(headers["content-length"]));
    }
  } catch {
    throw new Error(`${host} broke off after ${received} bytes`);
  }
  return Buffer.concat(chunks);
}

/** A file's bytes. Where the host cannot resume a broken transfer, it starts again. */
export async function download(url: string, onProgress: OnProgress): Promise<Buffer> {
  const dispatcher = connect();
  try {
    return await retry(() => transfer(url, dispatcher, onProgress), {
      retries: 2,
      minTimeout: 250,
    });
  } finally {
    await dispatcher.destroy();
  }
}
