/** Where a book is: on its shelf, or on its way to the reader and back. */

import { boxInCase, type Box } from "./box";
import type { Slot } from "./shelving";
import { CAMERA_DISTANCE, TURN, add, arc, caseAngle, ease, lerp, mix, type Vec } from "./space";

/** Where a book is held up to be read, in camera space: off to one side, so that its gap shows. */
const READING_POINT: Vec = [0.42, -0.3, CAMERA_DISTANCE - 2.8];
const READING_SCALE = 2.15;
/** The cover towards the reader, with a little of the spine in view. */
const READING_YAW = -TURN * 0.215;
/** Books are squeezed to fit a double-sided case, and take a book's proportions in the hand. */
const READING_SHAPE = 0.72;

/** The share of a flight spent sliding off the board, and the share gone when the book comes to rest. */
const SLIDE = 0.1;
const ARRIVAL = 0.32;

/** `pull` slides the book out of its row, by that share of its own depth. */
export function shelvedBox(slot: Slot, orbit: number, pull = 0): Box {
  const centre = add(slot.centre, [0, 0, (slot.inner ? 1 : -1) * pull * slot.size[2]]);
  const box = boxInCase(centre, slot.size, caseAngle(slot.caseIndex, orbit));
  return { ...box, lean: slot.lean, yaw: box.yaw + (slot.inner ? TURN / 2 : 0) };
}

const fromNearerEnd = (progress: number): number => Math.min(progress, 1 - progress);

/** How much of the way to the reader a book has come: 0 in its row, 1 while it is held up. */
export function lift(progress: number): number {
  return ease(fromNearerEnd(progress), SLIDE * 0.7, ARRIVAL);
}

/** Whether the book is clear of its neighbours, and so in front of everything. */
export function isClear(progress: number): boolean {
  return fromNearerEnd(progress) > SLIDE;
}

/** The book at `progress` from 0 to 1. At both ends it is exactly its shelved box, so nothing pops. */
export function flyingBox(slot: Slot, orbit: number, progress: number): Box {
  const home = shelvedBox(slot, orbit, 1.1 * ease(fromNearerEnd(progress), 0, SLIDE));
  const share = lift(progress);
  const scale = lerp(1, READING_SCALE, share);
  const [width, height, depth] = slot.size;
  // It shows its cover on the way out, and finishes the turn on the way home.
  const spin = arc(home.yaw, READING_YAW) + (progress > 0.5 ? TURN : 0);
  return {
    centre: mix(home.centre, READING_POINT, share),
    size: [width * lerp(1, 1.3, share), height * scale, lerp(depth, height * READING_SHAPE, share) * scale],
    lean: lerp(home.lean, 0, share),
    yaw: home.yaw + spin * share,
    pitch: 1 - share,
  };
}
