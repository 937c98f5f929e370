import { Notice } from "../ui/notice.tsx";
import "./offline.css";
import { acceptUpdate, update } from "./register.ts";

const MESSAGES = {
  offered: "A new version of Whisker is ready. Your saved projects stay as they are.",
  elsewhere: "Whisker was updated in another tab. Your saved projects stay as they are.",
  accepted: "Whisker will reload as soon as its work is done.",
};

export function UpdateNotice() {
  if (update.value === "none") return null;
  const later = () => {
    update.value = "none";
  };
  return (
    <aside class="update" aria-label="Update">
      <Notice testId="update">
        <p>{MESSAGES[update.value]}</p>
        {update.value !== "accepted" && (
          <p class="row">
            <button
              type="button"
              class="primary small"
              data-testid="update-now"
              onClick={acceptUpdate}
            >
              Update and reload
            </button>
            <button type="button" class="quiet small" data-testid="update-later" onClick={later}>
              Later
            </button>
          </p>
        )}
      </Notice>
    </aside>
  );
}
