const PATHS = {
  plus: "M12 5v14M5 12h14",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 .01 0",
  folder: "M3 5h6l2 3h10v11H3z",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  undo: "M8 4 3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
  redo: "m16 4 5 5-5 5M21 9H9a5.5 5.5 0 0 0 0 11h4",
  merge: "M4 5c8 0 4 7 12 7h5M4 19c8 0 4-7 12-7M17 8l4 4-4 4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  enlarge: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  timer: "M12 6a7.5 7.5 0 1 0 .01 0M12 10v4l2 1.5M9 2.5h6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
};

export const Icon = ({ name }: { name: keyof typeof PATHS }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
