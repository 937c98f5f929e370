import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import * as edits from "../../www/project/edits.ts";
import { forgetHistory, undo } from "../../www/project/history.ts";
import { Intake } from "../../www/project/import/intake.ts";
import { newReport } from "../../www/project/import/state.ts";
import { checksOwed, nextTurn, spotChecks } from "../../www/project/spot-checks.ts";
import { emptyProject, photos, pile, replaceProject, setKind } from "../../www/project/store.ts";

const idOf = (name) => edits.classNamed(name).id;
const idsOf = (some) => some.map(({ id }) => id);
const inClass = (name) => idsOf(photos.value.filter(({ classId }) => classId === idOf(name)));
/** The checks that count, the misses among them, and the checks that are owed. */
const standing = () => [
  spotChecks.value.length,
  spotChecks.value.filter(({ wasRight }) => !wasRight).length,
  checksOwed.value,
];

let serial = 0;
function add(count, className) {
  const ids = Array.from({ length: count }, () => `${1000 + serial++}`);
  const arrivals = ids.map((id) => ({ id, path: id, name: id, className, heldOut: false }));
  new Intake(newReport(), {}, new AbortController()).commit(arrivals);
  return ids;
}

function check(name, wasRight) {
  const { id } = pile.value[0];
  const spotCheck = { lead: 3, wasRight, turn: nextTurn(), kind: "auto" };
  edits.labelPhotos([id], idOf(name), "random", { spotCheck });
  return id;
}

let [given, passed, missed] = [];
beforeEach(() => {
  replaceProject(emptyProject());
  forgetHistory();
  given = ["cat", "dog", "fox"].flatMap((name) => add(10, name));
  add(104);
  [passed] = ["cat", "dog", "dog"].map((name) => check(name, true));
  missed = check("cat", false);
});

for (const [action, edit, expected] of [
  ["deleting a class", () => edits.deleteClass(idOf("fox")), [0, 0, 10]],
  ["returning a class to the pile", () => edits.movePhotos(inClass("fox"), undefined), [0, 0, 10]],
  ["deleting a class's photos", () => edits.deletePhotos(inClass("fox")), [0, 0, 10]],
  ["holding a whole class out", () => edits.setHeldOut(inClass("fox"), true), [0, 0, 10]],
  ["returning many photos", () => edits.movePhotos(given.slice(0, 8), undefined), [0, 0, 10]],
  ["deleting a miss", () => edits.deletePhotos([missed]), [0, 0, 10]],
  ["adding a tenth to the pile", () => add(10), [0, 0, 4]],
  ["adding two photos to the pile", () => add(2), [4, 1, 0]],
  ["returning two photos", () => edits.movePhotos(given.slice(0, 2), undefined), [4, 1, 0]],
  ["renaming a class", () => edits.renameClass(idOf("cat"), "lynx"), [4, 1, 0]],
  ["merging classes", () => edits.mergeClasses(idOf("cat"), idOf("fox")), [4, 1, 0]],
  ["merging by hand", () => edits.movePhotos(inClass("dog"), idOf("fox")), [4, 1, 0]],
  ["correcting a pass", () => edits.movePhotos([passed], idOf("fox")), [4, 2, 0]],
  ["deleting a pass", () => edits.deletePhotos([passed]), [3, 1, 0]],
]) {
  test(`spot checks after ${action}, and after undoing that`, () => {
    edit();
    assert.deepEqual(standing(), expected);
    undo();
    assert.deepEqual(standing(), [4, 1, 0]);
  });
}

test("checks on a pile that has been replaced are owed again, one for one", () => {
  edits.deletePhotos(idsOf(pile.value));
  add(20);
  check("cat", true);
  assert.deepEqual(standing(), [1, 0, 3]);
});

test("checks count only for the features that they were made with", () => {
  setKind("pixels");
  assert.deepEqual(standing(), [0, 0, 4]);
  setKind("auto");
  assert.deepEqual(standing(), [4, 1, 0]);
});
