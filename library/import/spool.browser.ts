/** Keeps a stream's bytes for reading in any order. A browser can keep a large blob on disk. */
export const spool = (stream: ReadableStream<Uint8Array>): Promise<Blob> =>
  new Response(stream).blob();
