import { type Readiness, readiness } from "./readiness.ts";
import { prepareOffline } from "./register.ts";

function sentenceFor({ state, lacking = [], hasSharp }: Readiness): string {
  if (state === "unknown") return "";
  if (state === "unavailable") return "In this browser window, Whisker needs a connection.";
  if (state === "preparing") return "Getting ready for offline use…";
  if (state === "incomplete")
    return `Not ready for offline use: ${lacking.join(" and ")} could not be saved.`;
  return `Ready for offline use${hasSharp ? "" : ". The sharp network is saved when you first use it"}.`;
}

export function OfflineStatus() {
  const { state } = readiness.value;
  return (
    <p class="row" data-testid="offline" data-state={state}>
      <span role="status">{sentenceFor(readiness.value)}</span>
      {state === "incomplete" && (
        <button type="button" class="small" data-testid="offline-retry" onClick={prepareOffline}>
          Try again
        </button>
      )}
    </p>
  );
}
