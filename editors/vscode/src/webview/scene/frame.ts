/** One frame of the scene as plain data: every solid, farthest first. */

import { boxInCase, contains, visibleFaces, type Box, type Face } from "./box";
import { flyingBox, isClear, shelvedBox } from "./flight";
import type { Slot } from "./shelving";
import {
  CASE,
  CASES,
  LEVEL_HEIGHT,
  cameraInCase,
  caseAngle,
  caseToCamera,
  type Point,
  type Vec,
  type Viewport,
} from "./space";

export interface Pose {
  orbit: number;
  flight: { id: string; progress: number } | null;
  /** The book under the pointer or the keyboard's cursor, which stands a little out of its row. */
  pointed: string | null;
}

export interface Solid {
  /** A gap is the outline that a flying book leaves in its row. */
  kind: "board" | "post" | "glass" | "gap" | "book" | "flying";
  faces: Face[];
  depth: number;
  slot?: Slot;
}

const POST = 0.03;

export function composeFrame(slots: Slot[], pose: Pose, viewport: Viewport): Solid[] {
  const solid = (kind: Solid["kind"], box: Box, slot?: Slot): Solid => ({
    kind,
    faces: visibleFaces(box, viewport),
    depth: box.centre[2],
    slot,
  });
  const { orbit, flight, pointed } = pose;
  const book = (slot: Slot): Solid[] => {
    const { id } = slot.book;
    if (flight?.id !== id) return [solid("book", shelvedBox(slot, orbit, id === pointed ? 0.3 : 0), slot)];
    const box = flyingBox(slot, orbit, flight.progress);
    if (!isClear(flight.progress)) return [solid("book", box, slot)];
    return [solid("gap", shelvedBox(slot, orbit), slot), solid("flying", box, slot)];
  };

  const composeCase = (caseIndex: number): Solid[] => {
    const angle = caseAngle(caseIndex, orbit);
    const [eyeX, , eyeZ] = cameraInCase(angle);
    const part = (kind: Solid["kind"], centre: Vec, size: Vec) => solid(kind, boxInCase(centre, size, angle));
    const board = (level: number) =>
      part("board", [0, level * LEVEL_HEIGHT - CASE.height / 2, 0], [CASE.width, CASE.board, CASE.depth]);

    // The camera is above the cases, so a level never hides the one over it. Within a level the far
    // side goes first, then the glass between the sides; within a side, whatever is farthest along it.
    const composeLevel = (level: number): Solid[] => {
      const y = (level + 0.5) * LEVEL_HEIGHT - CASE.height / 2;
      const height = LEVEL_HEIGHT - CASE.board;
      const side = (inner: boolean): Solid[] => {
        const z = ((inner ? 1 : -1) * (CASE.depth - POST)) / 2;
        const posts = [-1, 1].map((end) => {
          const x = (end * (CASE.width - POST)) / 2;
          return { x, solids: [part("post", [x, y, z], [POST, height, POST])] };
        });
        const books = slots
          .filter((slot) => slot.caseIndex === caseIndex && slot.level === level && slot.inner === inner)
          .map((slot) => ({ x: slot.centre[0], solids: book(slot) }));
        return [...posts, ...books]
          .sort((a, b) => Math.abs(b.x - eyeX) - Math.abs(a.x - eyeX))
          .flatMap(({ solids }) => solids);
      };
      const glass = part("glass", [0, y, 0], [CASE.width - POST, height, 0]);
      return [board(level), ...side(eyeZ < 0), glass, ...side(eyeZ >= 0)];
    };
    return [...range(CASE.levels).flatMap(composeLevel), board(CASE.levels)];
  };

  const distance = (caseIndex: number) => caseToCamera([0, 0, 0], caseAngle(caseIndex, orbit))[2];
  const solids = range(CASES)
    .sort((a, b) => distance(b) - distance(a))
    .flatMap(composeCase);
  return solids.sort((a, b) => Number(a.kind === "flying") - Number(b.kind === "flying"));
}

/** The book that shows at a point, unless a board or a post is in front of it. */
export function slotAt(solids: Solid[], point: Point): Slot | undefined {
  return solids.findLast(
    (solid) => solid.kind !== "glass" && solid.faces.some((face) => contains(face, point)),
  )?.slot;
}

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
