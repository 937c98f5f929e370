import type { Pixels } from "../../../library/photos/types.ts";
import { CameraView, useCamera } from "../../photos/camera.tsx";
import { whileBusy } from "../../status.ts";

interface Props {
  onPhoto(pixels: Pixels): Promise<void>;
  onClose(): void;
}

export function Snapshot({ onPhoto, onClose }: Props) {
  const camera = useCamera();
  const take = () =>
    whileBusy(async () => {
      const pixels = await camera.grab();
      if (pixels) await onPhoto(pixels);
    });
  return (
    <div class="stack">
      <CameraView camera={camera} />
      <div class="row spread">
        <button
          type="button"
          class="primary"
          data-testid="take-photo"
          disabled={camera.state !== "live"}
          onClick={take}
        >
          Take a photo
        </button>
        <button type="button" data-testid="close-camera" onClick={onClose}>
          Close the camera
        </button>
      </div>
    </div>
  );
}
