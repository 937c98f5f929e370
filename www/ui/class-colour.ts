/**
 * Neighbours differ in lightness or along the blue–yellow axis, which colour-blind eyes tell apart.
 * White text has a contrast of at least 4.5 on each, and each shows on the dark page too.
 */
const COLOURS = [
  "#2b6fd4",
  "#c4500f",
  "#14805e",
  "#a546c4",
  "#8f7000",
  "#d02f6b",
  "#0b7c99",
  "#57801a",
  "#6a5fe0",
  "#9a6142",
  "#cf3434",
  "#647488",
];

/** The colour of the class at this place in the list of classes. Put white text on it. */
export const classColour = (place: number): string => COLOURS[place % COLOURS.length] as string;
