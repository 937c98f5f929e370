// Downloads that end: with the whole file, or with an error that says what happened.

/** A connection that brings nothing for this long counts as broken. */
const SILENCE_MS = 12_000;
/** After this much silence, someone who asks again gets a new connection. */
const IMPATIENCE_MS = 2000;
const PAUSE_MS = 500;

/** `absent`: the site has no such file. `refused`: it answered with an error. `broken`: it did not answer in full. */
export class DownloadError extends Error {
  override name = "DownloadError";
  readonly kind: "absent" | "refused" | "broken";
  readonly status: number | undefined;

  constructor(kind: DownloadError["kind"], status?: number) {
    const messages = {
      absent: "The site does not have it.",
      refused: `The site answered with error ${status}. Try again in a moment.`,
      broken: "Check the connection and try again.",
    };
    super(messages[kind]);
    this.kind = kind;
    this.status = status;
  }
}

interface Options {
  onProgress?(loaded: number): void;
  cache?: RequestCache;
}

/** One file on its way. A broken connection is made again, and goes on where the host allows. */
export class Transfer {
  /** Rejects with a `DownloadError`. */
  readonly file: Promise<Blob>;
  readonly #url: string;
  readonly #options: Options;
  #chunks: Uint8Array<ArrayBuffer>[] = [];
  #loaded = 0;
  #connection = new AbortController();
  #heardAt = 0;
  #watchdog: ReturnType<typeof setTimeout> | undefined;
  #wasHurried = false;

  constructor(url: string, options: Options = {}) {
    this.#url = url;
    this.#options = options;
    this.file = this.#persevere();
  }

  /** Someone has asked for the file again: a connection that has gone quiet is replaced now. */
  hurry(): void {
    if (performance.now() - this.#heardAt < IMPATIENCE_MS) return;
    this.#wasHurried = true;
    this.#connection.abort();
  }

  /** Tries again after the first failure, and after each one that got further than any before. */
  async #persevere(): Promise<Blob> {
    for (let furthest = -1; ; furthest = Math.max(furthest, this.#loaded)) {
      try {
        return await this.#attempt();
      } catch (cause) {
        const error = cause instanceof DownloadError ? cause : new DownloadError("broken");
        const isStuck = this.#loaded <= furthest && !this.#wasHurried;
        if (error.kind === "absent" || isStuck) throw error;
      } finally {
        clearTimeout(this.#watchdog);
        this.#connection.abort();
      }
      if (!this.#wasHurried) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }

  #heard(): void {
    this.#heardAt = performance.now();
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#connection.abort(), SILENCE_MS);
  }

  async #attempt(): Promise<Blob> {
    this.#connection = new AbortController();
    this.#wasHurried = false;
    this.#heard();
    const { ok, status, headers, body } = await fetch(this.#url, {
      signal: this.#connection.signal,
      // Asking the server again keeps a bad copy from outliving its repair.
      cache: this.#options.cache ?? "no-cache",
      headers: this.#loaded ? { range: `bytes=${this.#loaded}-` } : {},
    });
    // Some hosts answer for a missing file with their front page, and buckets with 403.
    const isFrontPage = ok && headers.get("content-type")?.includes("html");
    if (isFrontPage || [403, 404, 410].includes(status)) throw new DownloadError("absent", status);
    if (!ok) throw new DownloadError("refused", status);
    if (status !== 206) [this.#chunks, this.#loaded] = [[], 0];
    const reader = body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      this.#heard();
      this.#chunks.push(part.value);
      this.#loaded += part.value.length;
      this.#options.onProgress?.(this.#loaded);
    }
    return new Blob(this.#chunks.splice(0));
  }
}
