/** The scene's space and camera. y is up, and the camera looks along +z and a little down. */

export type Vec = readonly [x: number, y: number, z: number];

export const TURN = 2 * Math.PI;

/** Three double-sided bookcases face outward from the corners of a triangle. */
export const CASES = 3;
export const CASE = { width: 1.5, height: 2.15, depth: 0.5, levels: 4, board: 0.035 } as const;
export const LEVEL_HEIGHT = CASE.height / CASE.levels;
const CASE_RADIUS = 2.45 / Math.sqrt(3);

/** A case never quite faces the camera: seen a little from the side, it looks solid. */
export const RESTING_ORBIT = -0.3;

const PITCH = (25 * Math.PI) / 180;
const CAMERA_HEIGHT = 2.5;
export const CAMERA_DISTANCE = CAMERA_HEIGHT / Math.sin(PITCH);

export const add = (a: Vec, b: Vec): Vec => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;
export const mix = (a: Vec, b: Vec, share: number): Vec => [
  lerp(a[0], b[0], share),
  lerp(a[1], b[1], share),
  lerp(a[2], b[2], share),
];
export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

/** Rises smoothly from 0 at `from` to 1 at `to`, and is flat outside them. */
export function ease(value: number, from = 0, to = 1): number {
  return (1 - Math.cos(Math.PI * clamp((value - from) / (to - from), 0, 1))) / 2;
}

/** The shortest way round from one angle to another. */
export function arc(from: number, to: number): number {
  return to - from - TURN * Math.round((to - from) / TURN);
}

/** Turns about the upright axis. */
export function turn([x, y, z]: Vec, angle: number): Vec {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x * cos - z * sin, y, x * sin + z * cos];
}

/** Tilts sideways: a positive angle takes the top to the left. */
export function tilt([x, y, z]: Vec, angle: number): Vec {
  const [across, , up] = turn([x, 0, y], angle);
  return [across, up, z];
}

/** Tips the top of a thing towards the camera, as looking down on it does. */
export function tip([x, y, z]: Vec, share = 1): Vec {
  const [cos, sin] = [Math.cos(PITCH * share), Math.sin(PITCH * share)];
  return [x, y * cos + z * sin, z * cos - y * sin];
}

/** How far a case is turned from facing the camera, when the whole scene is turned by `orbit`. */
export function caseAngle(index: number, orbit: number): number {
  return orbit + (index * TURN) / CASES;
}

/** From the scene's middle to camera space: x right, y up, z the distance in front of the lens. */
export function toCamera(point: Vec): Vec {
  return add(tip(point), [0, 0, CAMERA_DISTANCE]);
}

export function caseToCamera(point: Vec, angle: number): Vec {
  return toCamera(turn(add(point, [0, 0, -CASE_RADIUS]), angle));
}

/** Where the camera stands in a case's own space, which says what hides what. */
export function cameraInCase(angle: number): Vec {
  const camera: Vec = [0, CAMERA_HEIGHT, -CAMERA_DISTANCE * Math.cos(PITCH)];
  return add(turn(camera, -angle), [0, 0, CASE_RADIUS]);
}

export interface Viewport {
  width: number;
  height: number;
}

export type Point = readonly [x: number, y: number];

/** The side of the square that the scene fills. The scene is wider than it is high, so it may overhang. */
export function stageSize({ width, height }: Viewport): number {
  return Math.min(width, height * 1.04);
}

export function project([x, y, depth]: Vec, viewport: Viewport): Point {
  const side = stageSize(viewport);
  const scale = (1.3 * side) / depth;
  return [viewport.width / 2 + x * scale, viewport.height / 2 - 0.075 * side - y * scale];
}
