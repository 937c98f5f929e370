import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import * as edits from "../../www/project/edits.ts";
import { forgetHistory, nextRedo, nextUndo, redo, undo } from "../../www/project/history.ts";
import { Intake } from "../../www/project/import/intake.ts";
import { newReport } from "../../www/project/import/state.ts";
import {
  classes,
  emptyProject,
  photos,
  pile,
  projectName,
  replaceProject,
} from "../../www/project/store.ts";

const arrival = (id, className) => ({ id, path: id, name: id, className, heldOut: false });
const newIntake = () => new Intake(newReport(), {}, new AbortController());
const idOf = (name) => edits.classNamed(name).id;
const state = () => JSON.stringify([projectName.value, classes.value, photos.value]);

const shown = () =>
  classes.value.map(({ id, name }) => {
    const inClass = photos.value.filter(({ classId }) => classId === id);
    return `${name}:${inClass.map((photo) => photo.id).join("")}`;
  });

function startWith(...arrivals) {
  replaceProject(emptyProject());
  forgetHistory();
  const intake = newIntake();
  intake.commit(arrivals);
  return intake;
}

test("undo walks back through every state, and redo forward again", () => {
  const someClass = (n) => classes.value[n % classes.value.length]?.id;
  const somePhotos = (n) => photos.value.filter((_, at) => (n >> at) & 1).map(({ id }) => id);
  const actions = [
    () => edits.addClass(),
    (n, _, turn) => edits.renameClass(someClass(n), `name ${turn}`),
    (n) => edits.deleteClass(someClass(n)),
    (n, m) => edits.mergeClasses(someClass(n), someClass(m)),
    (n, m) => edits.movePhotos(somePhotos(n), someClass(m)),
    (n) => edits.movePhotos(somePhotos(n), undefined),
    (n) => edits.confirmLabels(somePhotos(n)),
    (n, m) => edits.keepInTest(somePhotos(n), m % 2 === 0),
    (_n, _m, turn) => edits.renameProject(`project ${turn}`),
    (n) => newIntake().commit([arrival(`${n % 9}`, undefined)]),
    (n) => edits.deletePhotos(somePhotos(n)),
    (n, m) => edits.setHeldOut(somePhotos(n), m % 2 === 0),
    (n, m) => newIntake().commit([arrival(`${n % 9}`, "a"), arrival(`${m % 9}`, "c")]),
  ];
  const step = fc.tuple(fc.constantFrom(...actions), fc.nat(255), fc.nat(255));
  const property = fc.property(fc.array(step, { maxLength: 30, size: "max" }), (steps) => {
    startWith(arrival("1", "a"), arrival("2", "a"), arrival("3", "b"));
    const states = ['["My project",[],[]]', state()];
    for (const [turn, [action, n, m]] of steps.entries()) {
      action(n, m, turn);
      if (state() !== states.at(-1)) states.push(state());
    }
    for (const expected of states.toReversed().slice(1)) {
      undo();
      assert.equal(state(), expected);
    }
    assert.equal(nextUndo.value, undefined);
    for (const expected of states.slice(1)) {
      redo();
      assert.equal(state(), expected);
    }
    assert.equal(nextRedo.value, undefined);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("photos on their way follow a rename or a merge, and stop at a delete", () => {
  const intake = startWith(arrival("1", "a"), arrival("2", "b"), arrival("3", "c"));
  edits.renameClass(idOf("a"), "A");
  edits.mergeClasses(idOf("b"), idOf("A"));
  edits.deleteClass(idOf("c"));
  intake.commit([arrival("4", "a"), arrival("5", "b"), arrival("6", "c")]);
  assert.deepEqual(shown(), ["A:1245"]);
  undo();
  assert.deepEqual(shown(), ["A:1245", "c:36"]);
  undo();
  assert.deepEqual(shown(), ["A:14", "b:25", "c:36"]);
  undo();
  undo();
  assert.deepEqual(photos.value, []);
});

test("undoing merges made during an import gives each class all of its own photos", () => {
  const intake = startWith(arrival("1", "a"), arrival("2", "b"), arrival("3", "c"));
  edits.mergeClasses(idOf("a"), idOf("b"));
  undo();
  redo();
  intake.commit([arrival("4", "a")]);
  edits.mergeClasses(idOf("b"), idOf("c"));
  intake.commit([arrival("5", "a"), arrival("6", "b")]);
  assert.deepEqual(shown(), ["c:123456"]);
  undo();
  assert.deepEqual(shown(), ["b:12456", "c:3"]);
  undo();
  intake.commit([arrival("7", "a")]);
  assert.deepEqual(shown(), ["a:1457", "b:26", "c:3"]);
});

test("a photo in the pile outlasts the classes, and takes a label that comes later", () => {
  startWith(arrival("1", "a"), arrival("2", undefined), arrival("3", undefined));
  newIntake().commit([arrival("1", undefined), arrival("2", "b")]);
  assert.deepEqual(shown(), ["a:1", "b:2"]);
  edits.deleteClass(idOf("a"));
  assert.deepEqual(
    pile.value.map(({ id }) => id),
    ["3"],
  );
});

test("a corrected guess counts as an answer, and is no longer confirmed", () => {
  startWith(arrival("1", undefined), arrival("2", "a"), arrival("3", "b"));
  const facts = () => [photos.value[0].labelSource, photos.value[0].confirmed];
  edits.movePhotos(["1"], idOf("a"), "accepted");
  edits.confirmLabels(["1"]);
  assert.deepEqual(facts(), ["accepted", true]);
  edits.movePhotos(["1"], idOf("b"));
  assert.deepEqual(facts(), ["asked", undefined]);
  undo();
  assert.deepEqual(facts(), ["accepted", true]);
});

test("a training photo takes the place of the same test photo", () => {
  startWith({ ...arrival("1", "a"), heldOut: true }, arrival("2", "b"));
  newIntake().commit([{ ...arrival("1", "b"), replaces: true }]);
  assert.deepEqual([shown(), photos.value[0].heldOut], [["a:", "b:12"], false]);
});

test("an import that is taken back spares the photos that were moved into its classes", () => {
  startWith(arrival("1", "a"));
  const failing = newIntake();
  failing.commit([arrival("2", "a"), arrival("3", "b"), arrival("4", "c")]);
  edits.movePhotos(["1", "2"], idOf("b"));
  failing.retract();
  assert.deepEqual(shown(), ["a:", "b:1"]);
  undo();
  assert.deepEqual(shown(), ["a:1", "b:"]);
});

test("an import that is taken back leaves the edits made meanwhile undoable", () => {
  startWith(arrival("1", "a"));
  const failing = newIntake();
  failing.commit([arrival("2", "b")]);
  edits.movePhotos(["1"], idOf("b"));
  edits.deletePhotos(["1"]);
  failing.retract();
  undo();
  undo();
  assert.equal(shown()[0], "a:1");
});

test("a name that is empty or taken is refused", () => {
  startWith(arrival("1", "a"), arrival("2", "Ratón"));
  assert.throws(() => edits.renameClass(idOf("a"), " "), /needs a name/);
  assert.throws(() => edits.renameClass(idOf("a"), "Rato\u0301n"), /Another class/);
  assert.deepEqual(shown(), ["a:1", "Ratón:2"]);
});

test("a new class takes the next free number, and a long name is cut at 200 characters", () => {
  startWith(arrival("1", "Class 2"));
  edits.addClass();
  edits.renameClass(idOf("Class 2"), "🐟".repeat(201));
  assert.deepEqual(shown(), [`${"🐟".repeat(200)}:1`, "Class 3:"]);
});

test("undo reaches back 100 steps", () => {
  startWith(arrival("1", "a"));
  for (let step = 1; step <= 105; step++) edits.renameClass(classes.value[0].id, `step ${step}`);
  while (nextUndo.value) undo();
  assert.deepEqual(shown(), ["step 5:1"]);
});

test("a full project takes no more photos or classes, but a photo in its pile takes a label", () => {
  const labelled = Array.from({ length: 19_999 }, (_, at) => arrival(`${at}`, `c${at % 125}`));
  startWith(arrival("waiting", undefined), ...labelled);
  const before = state();
  assert.throws(() => newIntake().commit([arrival("new", "c0")]), /20,001 photos.*20,000/);
  assert.throws(() => edits.addClass(), /126 classes.*125/);
  assert.equal(state(), before);

  newIntake().commit([arrival("waiting", "c1")]);
  assert.equal(photos.value.find(({ id }) => id === "waiting").classId, idOf("c1"));
});
