// A browser's own recordings have neither a length nor an index. WebKit then guesses the length,
// and cannot seek.
import {
  BlobSource,
  BufferTarget,
  EncodedPacketSink,
  EncodedVideoPacketSource,
  Input,
  MATROSKA,
  MkvOutputFormat,
  Output,
  WEBM,
  WebMOutputFormat,
} from "mediabunny";

/** Gives such a file both, by packing its frames again as they are. It stops just past `seconds`. */
export async function withIndex(file: Blob, seconds: number, signal: AbortSignal): Promise<Blob> {
  const input = new Input({ formats: [WEBM, MATROSKA], source: new BlobSource(file) });
  try {
    const track = await input.getPrimaryVideoTrack();
    const [codec, decoderConfig] = [await track?.getCodec(), await track?.getDecoderConfig()];
    if (!track || !codec || !decoderConfig || (await input.getDurationFromMetadata())) return file;
    const webm = new WebMOutputFormat();
    const format = webm.getSupportedCodecs().includes(codec) ? webm : new MkvOutputFormat();
    const output = new Output({ format, target: new BufferTarget() });
    const frames = new EncodedVideoPacketSource(codec);
    output.addVideoTrack(frames, { rotation: await track.getRotation() });
    await output.start();
    for await (const packet of new EncodedPacketSink(track).packets()) {
      signal.throwIfAborted();
      await frames.add(packet, { decoderConfig });
      if (packet.timestamp > seconds) break;
    }
    await output.finalize();
    return new Blob([output.target.buffer as ArrayBuffer], { type: format.mimeType });
  } finally {
    input.dispose();
  }
}
