import { busy } from "../status.ts";

export function StatusLight() {
  return (
    <p class="status" data-testid="status" data-state={busy.value ? "busy" : "idle"}>
      <span>{busy.value ? "Working on this device" : "No photo leaves this device"}</span>
    </p>
  );
}
