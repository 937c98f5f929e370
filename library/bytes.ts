export type Bytes = Uint8Array<ArrayBuffer>;

export const bytesOf = async (file: Blob | Bytes): Promise<Bytes> =>
  file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file;
