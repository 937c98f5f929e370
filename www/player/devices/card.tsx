import { useState } from "preact/hooks";
import { CodeDialog } from "../../ui/code-dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import { deviceExamples } from "./examples.ts";
import { connect, deviceState, disconnect, hasSerial, lastLine } from "./serial.ts";

function Connection() {
  const state = deviceState.value;
  const sent = lastLine.value === undefined ? "Start the camera." : `Sent “${lastLine.value}”.`;
  return (
    <>
      <button
        type="button"
        data-testid="connect"
        data-state={state}
        data-once
        onClick={() => state === "changing" || (state === "on" ? disconnect() : connect())}
      >
        {state === "on" ? "Disconnect" : "Connect a device"}
      </button>
      {state === "on" && <span class="fine device-line">Connected. {sent}</span>}
    </>
  );
}

export function DeviceCard({ labels }: { labels: readonly string[] }) {
  const [showsCode, setShowsCode] = useState(false);
  return (
    <section class="card stack" aria-labelledby="device-title">
      <h2 id="device-title">Make something happen</h2>
      <p class="muted">
        Plug in a micro:bit or an Arduino. It gets the class’s name each time the answer changes.
      </p>
      {!hasSerial() && (
        <Notice testId="no-serial">
          {isSecureContext
            ? "This browser cannot talk to devices, as it lacks Web Serial. Use Chrome or Edge on a computer."
            : "Browsers allow Web Serial, which talks to devices, only on https:// pages and on localhost."}
        </Notice>
      )}
      <div class="row">
        {hasSerial() && <Connection />}
        <button type="button" data-testid="device-code" onClick={() => setShowsCode(true)}>
          Code for the device
        </button>
      </div>
      {showsCode && (
        <CodeDialog
          title="Code for the device"
          snippets={deviceExamples(labels)}
          onClose={() => setShowsCode(false)}
        >
          Put this on the device first. Then close its editor, since only one program at a time can
          use the USB cable, and press Connect a device.
        </CodeDialog>
      )}
    </section>
  );
}
