// Computes one square's features, with relaxed SIMD or as an engine that lacks it would.
import init, { Extractor } from "/pkg/whisker-vision.js";

async function compute({ name, file, square, relaxedSimd }) {
  await init();
  let started = 0;
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (!relaxedSimd) throw new WebAssembly.CompileError("invalid opcode");
      const module = new Module(bytes);
      started += 1;
      return module;
    },
  });
  const weights = new Uint8Array(await (await fetch(`/${file}`)).arrayBuffer());
  const features = new Extractor(name, weights).extract(Uint8Array.from(square));
  return { features: [...features], started };
}

self.onmessage = ({ data }) => compute(data).then(postMessage, reportError);
