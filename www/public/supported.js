// Tells a browser that cannot run Whisker so. It is a classic script, apart from the page's own,
// so that it runs where those would not even parse.
(() => {
  // A module whose one function uses a SIMD instruction.
  const SIMD = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
    11,
  ];
  const hasWasm = typeof WebAssembly === "object";
  const isSupported =
    hasWasm &&
    WebAssembly.validate(new Uint8Array(SIMD)) &&
    typeof OffscreenCanvas === "function" &&
    typeof [].toSorted === "function" &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color", "color-mix(in srgb, red, blue)");
  if (isSupported) return;

  const message = document.createElement("p");
  message.className = "notice error";
  message.setAttribute("role", "alert");
  message.setAttribute("data-testid", "unsupported");
  message.textContent = hasWasm
    ? "This browser is too old for Whisker. It needs Safari 16.4 (on an iPad or iPhone, iOS 16.4), Chrome or Edge 111, Firefox 121, or anything newer. Update the browser or the device, then come back."
    : "Whisker needs WebAssembly, which this browser lacks or has turned off. If Lockdown Mode is on, allow this site. Otherwise use Safari 16.4, Chrome or Edge 111, Firefox 121, or anything newer.";
  const main = document.createElement("main");
  main.appendChild(message);
  // With its place gone, the page does not start.
  for (const place of document.querySelectorAll("#app")) place.replaceWith(main);
})();
