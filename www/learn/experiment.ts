// The experiment in use, kept in step with the address bar.
import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import { view } from "../route.ts";
import { lessonData, setName } from "./data.ts";
import { DEFAULTS, type Experiment, type Link, readLink, writeLink } from "./link.ts";

/** Browsers refuse an address that changes many times a second. */
const SETTLE_MS = 250;

export const settings = Object.fromEntries(
  Object.entries(DEFAULTS).map(([key, value]) => [key, signal(value)]),
) as { [Key in keyof Experiment]: Signal<Experiment[Key]> };

const current = computed(
  () =>
    Object.fromEntries(
      Object.entries(settings).map(([key, setting]) => [key, setting.value]),
    ) as unknown as Experiment,
);

/** The link that the settings came from, until the user dismisses its notice. */
export const openedLink = signal<Link | undefined>();

export const linkNotice = computed(() => {
  const [link, data] = [openedLink.value, lessonData.value];
  if (link?.malformed !== undefined) {
    return `This link is damaged (Whisker cannot read “${link.malformed}”), so these are the default settings.`;
  }
  if (!link?.data || !data || link.data === data.id) return undefined;
  return `This link was made on ${setName(link.data)}, and you have ${setName(data.id)}. The settings are the same, but the numbers will differ.`;
});

/** The chosen photo, kept within the set in use. */
export const chosenPhoto = computed(() => {
  const split = settings.split.value;
  const last = (lessonData.value?.[split].labels.length ?? 1) - 1;
  return { split, index: Math.min(settings.photo.value, last) };
});

export function choosePhoto(split: Experiment["split"], index: number): void {
  batch(() => {
    settings.split.value = split;
    settings.photo.value = index;
  });
}

const linkOn = (data: string) => `#learn?${writeLink(current.value, data)}`;

export const experimentAddress = (): string =>
  new URL(linkOn(lessonData.value?.id ?? "drawn"), location.href).href;

function followAddress(): void {
  const query = /^#learn\?(.+)/s.exec(location.hash)?.[1];
  if (!query) return;
  const link = readLink(query);
  batch(() => {
    for (const [key, value] of Object.entries(link.experiment)) {
      (settings[key as keyof Experiment] as Signal<unknown>).value = value;
    }
    openedLink.value = link;
  });
}

followAddress();
addEventListener("hashchange", followAddress);

effect(() => {
  const data = lessonData.value?.id;
  if (!data || view.value !== "learn") return;
  const hash = linkOn(data);
  const isUntouched = !hash.includes("&") && !location.hash.includes("?");
  if (isUntouched) return;
  const from = location.hash;
  const timer = setTimeout(
    () => location.hash === from && history.replaceState(null, "", hash),
    SETTLE_MS,
  );
  return () => clearTimeout(timer);
});
