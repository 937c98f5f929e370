import { movePhotos } from "../../project/edits.ts";
import { classes, type Photo } from "../../project/store.ts";

/** Shows a photo's class, and moves it to another. */
export function ClassSelect({ photo }: { photo: Photo }) {
  return (
    <select
      aria-label={`Class of ${photo.name}`}
      value={photo.classId}
      onChange={({ currentTarget }) => movePhotos([photo.id], currentTarget.value)}
    >
      {classes.value.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}
