import { expect, test } from "vitest";
import { FLIGHT_MS, HOLD_MS, LONGEST_QUEUE, Motion } from "../../src/webview/scene/motion";
import { RESTING_ORBIT, arc } from "../../src/webview/scene/space";

/** Plays frame by frame until the motion rests. */
function play(motion: Motion, from: number) {
  const flown: string[] = [];
  let now = from;
  for (; motion.advance(now) !== null; now += 16) {
    if (motion.flight && motion.flight.id !== flown.at(-1)) flown.push(motion.flight.id);
  }
  return { flown, restedAt: now };
}

test("nothing moves until an agent calls", () => {
  const motion = new Motion();
  expect(motion.advance(1000)).toBeNull();
  expect(motion.orbit).toBe(RESTING_ORBIT);
});

test("a call turns the shelves for eight seconds, and another restarts the hold without a jump", () => {
  const motion = new Motion();
  motion.call(0);
  for (let now = 0; now <= 4000; now += 16) motion.advance(now);
  const { orbit } = motion;
  expect(orbit).not.toBe(RESTING_ORBIT);
  motion.call(4000);
  motion.advance(4000);
  expect(motion.orbit).toBe(orbit);
  expect(play(motion, 4000).restedAt).toBe(4000 + HOLD_MS);
});

test("the shelves face a book while it flies", () => {
  const motion = new Motion();
  motion.call(0, { id: "a", facing: 2 });
  for (let now = 0; now < FLIGHT_MS; now += 16) motion.advance(now);
  expect(motion.flight?.id).toBe("a");
  expect(arc(motion.orbit, 2)).toBeCloseTo(0);
});

test("a burst flies its latest books in turn, and the last one lands after the hold", () => {
  const motion = new Motion();
  for (const id of "abcdeff") motion.call(0, { id, facing: 0 });
  const { flown, restedAt } = play(motion, 0);
  expect(flown).toEqual(["c", "d", "e", "f"]);
  expect(restedAt).toBeGreaterThanOrEqual(LONGEST_QUEUE * FLIGHT_MS);
});

test("the shelves hold still under the pointer", () => {
  const motion = new Motion();
  motion.steadied = true;
  motion.call(0);
  play(motion, 0);
  expect(motion.orbit).toBe(RESTING_ORBIT);
});

test("with reduced motion a book takes two frames: held up, and back", () => {
  const motion = new Motion();
  motion.still = true;
  motion.call(0, { id: "a", facing: 2 });
  expect(motion.advance(0)).toBe(FLIGHT_MS);
  expect(motion.flight).toEqual({ id: "a", progress: 0.5 });
  expect(motion.advance(FLIGHT_MS)).toBeNull();
  expect(motion.flight).toBeNull();
});
