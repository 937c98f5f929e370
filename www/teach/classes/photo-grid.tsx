import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { count } from "../../../library/text/format.ts";
import { deletePhotos } from "../../project/edits.ts";
import type { Photo } from "../../project/store.ts";
import { Icon } from "../parts/icon.tsx";
import { openPhoto } from "../parts/opened.ts";
import { Thumbnail } from "../parts/thumbnail.tsx";
import { thumbnailSize } from "../parts/thumbnail-size.tsx";
import { useNearScreen, useWidth } from "../parts/viewport.ts";
import { clearSelection, DRAGGED_PHOTOS, select, selection, withSelection } from "./selection.ts";

/** The half row shows that there is more to scroll to. */
const OPEN_ROWS = 5.5;
const SPARE_ROWS = 2;

interface Props {
  photos: readonly Photo[];
  label: string;
  /** How many rows show until it is opened. */
  rows?: number;
  /** For a few photos: all show at once. */
  isWhole?: boolean;
  captionOf?(photo: Photo): ComponentChildren;
}

const testMark = ({ heldOut }: Photo) => heldOut && <span class="badge">test</span>;

/** Photos to select from. Only the rows in view exist, so any number scrolls alike. */
export function PhotoGrid({ photos, label, rows: shut = 1, isWhole, captionOf = testMark }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const anchor = useRef(0);
  const prefix = useId();
  const [open, setOpen] = useState(false);
  const [topRow, setTopRow] = useState(0);
  const [cursor, setCursor] = useState(0);
  const width = useWidth(scroller);
  const near = useNearScreen(scroller);

  const columns = Math.max(1, Math.round(width / thumbnailSize.value));
  const cell = width / columns;
  const closedRows = isWhole ? Math.ceil(photos.length / columns) : shut;
  const mostRows = Math.max(OPEN_ROWS, closedRows);
  const fits = photos.length <= closedRows * columns;
  const length = open ? photos.length : Math.min(photos.length, closedRows * columns);
  const rows = Math.ceil(length / columns);
  const first = open ? Math.max(0, topRow - SPARE_ROWS) * columns : 0;
  const last = Math.min(length, first + Math.ceil(mostRows + 2 * SPARE_ROWS + 1) * columns);
  const active = Math.min(cursor, length - 1);

  function pick(index: number, extend: boolean): void {
    const from = extend ? anchor.current : index;
    const ids = photos.slice(Math.min(from, index), Math.max(from, index) + 1).map(({ id }) => id);
    select(ids, extend || !ids.every((id) => selection.value.has(id)));
    anchor.current = index;
    setCursor(index);
  }

  function moveTo(wanted: number, extend: boolean): void {
    const index = Math.max(0, Math.min(wanted, photos.length - 1));
    if (index >= length) setOpen(true);
    if (extend) pick(index, true);
    anchor.current = index;
    setCursor(index);
    // A frame later, a grid that has just opened is tall enough to scroll.
    requestAnimationFrame(() => {
      const box = scroller.current;
      const top = Math.floor(index / columns) * cell;
      box?.scrollTo(0, Math.min(top, Math.max(box.scrollTop, top + cell - box.clientHeight)));
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -4 * columns,
      PageDown: 4 * columns,
      Home: -photos.length,
      End: photos.length,
    }[event.key];
    if (step && !event.altKey) moveTo(active + step, event.shiftKey);
    else if (event.key === " ") pick(active, event.shiftKey);
    else if (event.key === "Enter") openPhoto(photos[active]);
    else if (event.key === "a" && (event.ctrlKey || event.metaKey)) {
      select(photos.map(({ id }) => id));
    } else if (event.key === "Delete" || event.key === "Backspace") withSelection(deletePhotos);
    else if (event.key === "Escape") clearSelection();
    else return;
    event.preventDefault();
  }

  const option = (photo: Photo, offset: number) => (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the listbox keeps the focus and takes the keys
    <div
      key={photo.id}
      id={`${prefix}-${first + offset}`}
      role="option"
      class={first + offset === active ? "active" : undefined}
      title={photo.name}
      aria-selected={selection.value.has(photo.id)}
      aria-posinset={first + offset + 1}
      aria-setsize={photos.length}
      data-testid="photo"
      data-file={photo.path}
      draggable
      onDblClick={() => openPhoto(photo)}
      onClick={({ shiftKey }) => pick(first + offset, shiftKey)}
      onDragStart={({ dataTransfer }) => {
        const ids = selection.value.has(photo.id) ? [...selection.value] : [photo.id];
        dataTransfer?.setData(DRAGGED_PHOTOS, ids.join(" "));
      }}
    >
      <Thumbnail photo={photo} />
      {captionOf(photo)}
      {/* biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/noStaticElementInteractions: Enter opens the photo too */}
      <span
        class="enlarge"
        title="Open large, and see why"
        data-testid="enlarge"
        onClick={(event) => {
          event.stopPropagation();
          openPhoto(photo);
        }}
      >
        <Icon name="enlarge" />
      </span>
    </div>
  );

  const showing = isWhole || (near && width > 0);
  return (
    <>
      <div
        ref={scroller}
        class={open ? "photo-grid open" : "photo-grid"}
        role="listbox"
        tabIndex={0}
        aria-label={label}
        aria-multiselectable
        aria-busy={!showing}
        aria-activedescendant={
          showing && active >= first && active < last ? `${prefix}-${active}` : undefined
        }
        style={{ height: `${Math.min(rows, mostRows) * cell}px` }}
        onScroll={({ currentTarget }) => setTopRow(Math.floor(currentTarget.scrollTop / cell))}
        onKeyDown={onKeyDown}
      >
        <div
          style={{
            height: `${rows * cell}px`,
            paddingTop: `${(first / columns) * cell}px`,
            grid: `auto-flow ${cell}px / repeat(${columns}, minmax(0, 1fr))`,
          }}
        >
          {showing && photos.slice(first, last).map(option)}
        </div>
      </div>
      {!fits && (
        <div class="row">
          <button
            type="button"
            class="quiet small"
            data-testid="show-all"
            data-once
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            {open ? "Show fewer" : `Show all ${count(photos.length)}`}
          </button>
          {open && (
            <button
              type="button"
              class="quiet small"
              onClick={() => select(photos.map((p) => p.id))}
            >
              Select all
            </button>
          )}
        </div>
      )}
    </>
  );
}
