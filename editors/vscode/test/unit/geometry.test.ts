import { describe, expect, test } from "vitest";
import { onFace, visibleFaces, type Box } from "../../src/webview/scene/box";
import { wrap } from "../../src/webview/scene/cover";
import { flyingBox, shelvedBox } from "../../src/webview/scene/flight";
import { composeFrame, slotAt, type Pose } from "../../src/webview/scene/frame";
import { CAPACITY, facingOrbit, shelve } from "../../src/webview/scene/shelving";
import {
  CAMERA_DISTANCE,
  TURN,
  arc,
  caseAngle,
  caseToCamera,
  toCamera,
  cameraInCase,
} from "../../src/webview/scene/space";
import { books } from "../sample";

const SQUARE = { width: 400, height: 400 };
const slots = shelve(books(CAPACITY));
const someSlots = slots.filter((_, index) => index % 7 === 0);
const steps = (count: number) => Array.from({ length: count + 1 }, (_, index) => index / count);
const pose = (orbit: number, flight: Pose["flight"] = null): Pose => ({ orbit, flight, pointed: null });
const outline = (box: Box) => visibleFaces(box, SQUARE).flatMap((face) => face.corners.flat());

describe("space", () => {
  test("the cases stand at the corners of a triangle of side 2.45", () => {
    const [a, b, c] = [0, 1, 2].map((index) => caseToCamera([0, 0, 0], caseAngle(index, 0.7)));
    const apart = (from = a, to = a) =>
      Math.hypot(...[0, 1, 2].map((axis) => Number(from?.[axis]) - Number(to?.[axis])));
    for (const side of [apart(a, b), apart(b, c), apart(c, a)]) expect(side).toBeCloseTo(2.45);
  });

  test("the camera looks at the middle from 5.92 away, and each case knows where it is", () => {
    expect(toCamera([0, 0, 0])).toEqual([0, 0, CAMERA_DISTANCE]);
    expect(CAMERA_DISTANCE).toBeCloseTo(5.92, 2);
    expect(Math.hypot(...caseToCamera(cameraInCase(1.1), 1.1))).toBeCloseTo(0);
  });

  test("arc goes the short way round", () => {
    expect(arc(0.1, TURN - 0.1)).toBeCloseTo(-0.2);
    expect(arc(-3 * TURN, 1)).toBeCloseTo(1);
  });
});

describe("a flight", () => {
  test("starts and ends exactly on the shelved book", () => {
    for (const slot of slots) {
      const home = outline(shelvedBox(slot, facingOrbit(slot))).map(
        (value) => expect.closeTo(value, 6) as number,
      );
      expect(outline(flyingBox(slot, facingOrbit(slot), 0))).toEqual(home);
      expect(outline(flyingBox(slot, facingOrbit(slot), 1))).toEqual(home);
    }
  });

  test("never jumps, and spins once", () => {
    for (const slot of someSlots) {
      const boxes = steps(400).map((progress) => flyingBox(slot, facingOrbit(slot), progress));
      let spun = 0;
      boxes.reduce((before, box) => {
        expect(Math.abs(arc(before.yaw, box.yaw))).toBeLessThan(0.15);
        expect(Math.abs(before.centre[2] - box.centre[2])).toBeLessThan(0.1);
        spun += arc(before.yaw, box.yaw);
        return box;
      });
      expect(Math.abs(spun)).toBeCloseTo(TURN);
    }
  });

  test("shows the cover, in front of everything, and leaves a gap in the row", () => {
    for (const slot of someSlots) {
      const solids = composeFrame(
        slots,
        pose(facingOrbit(slot), { id: slot.book.id, progress: 0.5 }),
        SQUARE,
      );
      expect(solids.filter((solid) => solid.slot === slot).map(({ kind }) => kind)).toEqual([
        "gap",
        "flying",
      ]);
      expect(solids.at(-1)?.slot).toBe(slot);
      expect(solids.at(-1)?.faces.map(({ name }) => name)).toContain("cover");
    }
  });
});

describe("a frame", () => {
  test.each([SQUARE, { width: 900, height: 240 }, { width: 300, height: 700 }])(
    "stays inside %o",
    (viewport) => {
      const poses = [
        ...steps(48).map((share) => pose(share * TURN)),
        ...someSlots.flatMap((slot) =>
          steps(10).map((progress) => pose(facingOrbit(slot), { id: slot.book.id, progress })),
        ),
      ];
      const outside = poses
        .flatMap((each) => composeFrame(someSlots, each, viewport))
        .flatMap(({ faces }) => faces.flatMap(({ corners }) => corners))
        .filter(([x, y]) => x < 0 || y < 0 || x > viewport.width || y > viewport.height);
      expect(outside.slice(0, 3)).toEqual([]);
    },
  );

  test("when the shelves face a book, the middle of its spine is that book", () => {
    const hidden = slots.filter((slot) => {
      const solids = composeFrame(slots, pose(facingOrbit(slot)), SQUARE);
      const spine = solids.find((solid) => solid.slot === slot)?.faces.find(({ name }) => name === "spine");
      return !spine || slotAt(solids, onFace(spine, 0.5, 0.5)) !== slot;
    });
    expect(hidden.map(({ book }) => book.id)).toEqual([]);
  });

  test("there is no book in the empty corner", () => {
    expect(slotAt(composeFrame(slots, pose(0), SQUARE), [2, 2])).toBeUndefined();
  });
});

test("a cover's title breaks between words, inside long ones, and says when it stops", () => {
  const fits = (line: string) => line.length <= 8;
  expect(wrap("one two three", fits, 3)).toEqual(["one two", "three"]);
  expect(wrap("abcdefghijk", fits, 3)).toEqual(["abcdefgh", "ijk"]);
  expect(wrap("one two three four five", fits, 2)).toEqual(["one two", "three…"]);
});
