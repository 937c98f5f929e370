import { count } from "../../../../library/text/format.ts";
import type { Slip } from "../../../../pkg/whisker.js";

/** What went wrong, what to do about it, and the line of code if there is one. */
function adviceFor(slip: Slip): [title: string, remedy: string, code?: string] {
  switch (slip.kind) {
    case "noDivision":
      return ["The pixels were not divided by 255", "X should run from 0 to 1.", "X = X / 255"];
    case "wrongReshape":
      return [
        "The reshape mixed the photos together",
        "reshape(-1, m) gives the right shape with the wrong numbers in it. Make one row for each photo, and then transpose.",
        "X = photos.reshape(m, -1).T",
      ];
    case "pixelOrder":
      return [
        "The photos were flattened in another order",
        "Your weights are right, but in other places. That does no harm if you always flatten that way. The course goes row by row.",
        "X = photos.reshape(m, -1).T",
      ];
    case "gradientNotAveraged":
      return [
        "A 1/m is missing from the gradients",
        "dw and db are both means over the photos, not sums.",
        "dw = X @ (A - Y).T / m\ndb = np.sum(A - Y) / m",
      ];
    case "costNotAveraged":
      return [
        "A 1/m is missing from the cost",
        "The cost is the mean of the losses, not their sum.",
      ];
    case "flippedGradient":
      return [
        "A sign is flipped, so the descent climbs",
        "Check that dZ is A − Y, not Y − A, and that each update subtracts.",
        "w = w - learning_rate * dw\nb = b - learning_rate * db",
      ];
    case "flippedCost":
      return [
        "The cost has lost its minus sign",
        "The logarithm of a probability is negative, and a cost never is.",
      ];
    case "biasNotUpdated":
      return ["b is never updated", "It descends just as w does.", "b = b - learning_rate * db"];
    case "wrongRate":
      return [
        `The learning rate was ${slip.value}`,
        "The rest is right. Check that your rate is passed all the way to the update, or set this rate at the top of the page.",
      ];
    case "wrongIterations":
      return [
        `It ran for ${count(slip.value)} iterations`,
        "The rest is right. Check that your number is passed all the way to the loop, or set this number at the top of the page.",
      ];
  }
}

export function SlipAdvice({ slip }: { slip: Slip }) {
  const [title, remedy, code] = adviceFor(slip);
  return (
    <li data-testid="slip" data-kind={slip.kind}>
      <b>{title}.</b> {remedy}
      {code && <pre class="source">{code}</pre>}
    </li>
  );
}
