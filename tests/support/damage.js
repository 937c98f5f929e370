import fc from "fast-check";

/** An arbitrary for these bytes with one or two of them changed. */
export function flipped(bytes) {
  const change = fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), fc.integer({ min: 1, max: 255 }));
  return fc.array(change, { minLength: 1, maxLength: 2 }).map((flips) => {
    const altered = Buffer.from(bytes);
    for (const [at, bits] of flips) altered[at] ^= bits;
    return altered;
  });
}

/** An arbitrary for these bytes with a stretch left out, or replaced by zeros of any length. */
export function spliced(bytes) {
  const length = fc.noBias(fc.nat(64));
  return fc
    .tuple(fc.noBias(fc.nat(bytes.length - 1)), length, length)
    .map(([at, gone, zeros]) =>
      Buffer.concat([bytes.subarray(0, at), Buffer.alloc(zeros), bytes.subarray(at + gone)]),
    );
}

export const cut = (bytes) => fc.nat(bytes.length - 1).map((length) => bytes.subarray(0, length));
