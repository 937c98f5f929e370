/** Values in one message. Copying more would hold up the page. */
const CHUNK_VALUES = 2 ** 19;

/** Splits features into messages. */
export function* inChunks(vectors: readonly Float32Array[]): Generator<Float32Array[]> {
  const size = Math.ceil(CHUNK_VALUES / (vectors[0]?.length ?? 1));
  for (let start = 0; start < vectors.length; start += size) {
    yield vectors.slice(start, start + size);
  }
}
