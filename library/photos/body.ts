/** A response's body, telling how many bytes have arrived as it goes. */
export async function readBody(
  { body }: Response,
  onProgress: (loaded: number) => void,
): Promise<Blob> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let loaded = 0;
  const reader = body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    chunks.push(part.value);
    loaded += part.value.length;
    onProgress(loaded);
  }
  return new Blob(chunks);
}
