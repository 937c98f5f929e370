// Runs a model. The Use view and the one-file page are both this.
import type { ComponentChildren } from "preact";
import { counted } from "../../library/text/format.ts";
import { ClassesCard } from "./classes.tsx";
import { DeviceCard } from "./devices/card.tsx";
import type { OpenModel } from "./model.ts";
import { PhotosCard } from "./photos.tsx";
import { Stage } from "./stage.tsx";
import "./player.css";

interface Props {
  model: OpenModel;
  /** Where the model is from, in a few words. */
  origin: string;
  /** Buttons beside the title. */
  buttons?: ComponentChildren;
  /** A card beside the device's. */
  children: ComponentChildren;
}

export function Player({ model, origin, buttons, children }: Props) {
  const { name, labels, features } = model;
  return (
    <div class="player" data-testid="player" data-name={name} data-features={features}>
      <header class="row spread">
        <div>
          <h1>{name}</h1>
          <p class="fine">
            {origin} · {counted(labels.length, "class", "classes")} ·{" "}
            {features.replace("+", " and ")} features
          </p>
        </div>
        <div class="row">{buttons}</div>
      </header>
      <Stage model={model} />
      <ClassesCard model={model} />
      <div class="player-extras">
        <DeviceCard labels={labels} />
        {children}
      </div>
      <PhotosCard model={model} />
    </div>
  );
}
