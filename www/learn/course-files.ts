const SIGNATURE = [0x89, 0x48, 0x44, 0x46, 0x0d, 0x0a, 0x1a, 0x0a];

export async function isHdf5(file: Blob): Promise<boolean> {
  const start = await file
    .slice(0, SIGNATURE.length)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  const bytes = new Uint8Array(start);
  return SIGNATURE.every((byte, index) => bytes[index] === byte);
}
