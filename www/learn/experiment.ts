// The experiment in use, kept in step with the address bar.
import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import { lessonData, setName } from "./data.ts";
import { changedKeys, DEFAULTS, type Experiment, type Link, readLink, writeLink } from "./link.ts";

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

/** The link that the settings came from. */
export const openedLink = signal<Link | undefined>();
export const dismissedLink = signal<Link | undefined>();

export const linkNotice = computed(() => {
  const [link, data] = [openedLink.value, lessonData.value];
  if (!link || link === dismissedLink.value) return undefined;
  const [unread] = link.unread;
  const sentences = [
    unread !== undefined &&
      `Whisker cannot read “${unread}”${link.unread.length > 1 ? " and more" : ""} in the link that you opened, and has used the rest of it.`,
    link.data &&
      data &&
      link.data !== data.id &&
      `The link was made on ${setName(link.data)}, and you have ${setName(data.id)}, so your numbers will differ from its author’s.`,
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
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

/** Until a setting changes, the experiment is still the link's, and so is the set that it names. */
const wantedHash = computed(() => {
  const link = openedLink.value;
  const isLinks = link && changedKeys(current.value, link.experiment).length === 0;
  const data = (isLinks && link.data) || lessonData.value?.id;
  return data && (link || changedKeys(current.value).length) ? linkOn(data) : undefined;
});

function writeAddress(): void {
  const isLearn = /^(#learn\b|#?$)/.test(location.hash);
  const bare = location.hash.includes("?") && lessonData.peek() ? "#learn" : undefined;
  const hash = wantedHash.peek() ?? bare;
  if (hash && isLearn) history.replaceState(null, "", hash);
}

function followAddress(): void {
  const query = /^#learn\?(.+)/s.exec(location.hash)?.[1];
  // The logo and the Learn tab lead to a bare `#learn`, and Back may lead to this very experiment.
  if (!query || location.hash === wantedHash.peek()) return void writeAddress();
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
  wantedHash.value;
  const from = location.hash;
  const timer = setTimeout(() => location.hash === from && writeAddress(), SETTLE_MS);
  return () => clearTimeout(timer);
});
