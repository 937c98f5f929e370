import { classes } from "../../project/store.ts";
import { classColour } from "../../ui/class-colour.ts";

/** The style that gives an element, and all in it, a class's colour. */
export function colourOf(classId: string | undefined): { "--class"?: string } {
  const place = classes.value.findIndex(({ id }) => id === classId);
  return place < 0 ? {} : { "--class": classColour(place) };
}

/** A dot in a class's colour, to stand before its name. */
export const Swatch = ({ classId }: { classId: string | undefined }) => (
  <span class="swatch" style={colourOf(classId)} />
);
