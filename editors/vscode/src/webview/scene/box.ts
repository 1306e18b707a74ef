/** Books and boards are boxes. One routine turns any of them into the faces that the camera sees. */

import { add, caseToCamera, project, tilt, tip, turn, type Point, type Vec, type Viewport } from "./space";

/** A box in camera space. It is tilted by `lean`, then turned by `yaw`. `pitch` is 1 on a shelf and 0 square to the lens. */
export interface Box {
  centre: Vec;
  size: Vec;
  lean: number;
  yaw: number;
  pitch: number;
}

export type FaceName = "spine" | "edge" | "cover" | "back" | "top" | "bottom";

export interface Face {
  name: FaceName;
  /** Clockwise from the top left, as someone facing it sees them. */
  corners: [Point, Point, Point, Point];
  /** From 0 in shadow to 1 facing the lamp. */
  light: number;
}

// prettier-ignore
const FACES: Record<FaceName, { normal: Vec; corners: [Vec, Vec, Vec, Vec] }> = {
  spine: { normal: [0, 0, -1], corners: [[-1, 1, -1], [1, 1, -1], [1, -1, -1], [-1, -1, -1]] },
  edge: { normal: [0, 0, 1], corners: [[1, 1, 1], [-1, 1, 1], [-1, -1, 1], [1, -1, 1]] },
  cover: { normal: [1, 0, 0], corners: [[1, 1, -1], [1, 1, 1], [1, -1, 1], [1, -1, -1]] },
  back: { normal: [-1, 0, 0], corners: [[-1, 1, 1], [-1, 1, -1], [-1, -1, -1], [-1, -1, 1]] },
  top: { normal: [0, 1, 0], corners: [[-1, 1, 1], [1, 1, 1], [1, 1, -1], [-1, 1, -1]] },
  bottom: { normal: [0, -1, 0], corners: [[-1, -1, -1], [1, -1, -1], [1, -1, 1], [-1, -1, 1]] },
};
const FACE_NAMES = Object.keys(FACES) as FaceName[];

/** The lamp hangs above the camera's left shoulder. */
const LAMP: Vec = [-0.3, 0.35, -0.887];

const dot = (a: Vec, b: Vec): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export function boxInCase(centre: Vec, size: Vec, angle: number): Box {
  return { centre: caseToCamera(centre, angle), size, lean: 0, yaw: angle, pitch: 1 };
}

export function visibleFaces(box: Box, viewport: Viewport): Face[] {
  const axis = (unit: Vec) => tip(turn(tilt(unit, box.lean), box.yaw), box.pitch);
  const [right, up, away] = [axis([1, 0, 0]), axis([0, 1, 0]), axis([0, 0, 1])];
  const orient = ([x, y, z]: Vec): Vec => [
    x * right[0] + y * up[0] + z * away[0],
    x * right[1] + y * up[1] + z * away[1],
    x * right[2] + y * up[2] + z * away[2],
  ];
  const [width, height, depth] = box.size;
  const place = ([x, y, z]: Vec) =>
    add(box.centre, orient([(x * width) / 2, (y * height) / 2, (z * depth) / 2]));
  return FACE_NAMES.flatMap((name) => {
    const normal = orient(FACES[name].normal);
    if (dot(normal, place(FACES[name].normal)) >= 0) return [];
    const corners = FACES[name].corners.map((corner) => project(place(corner), viewport));
    return { name, corners: corners as Face["corners"], light: (1 + dot(normal, LAMP)) / 2 };
  });
}

export function contains({ corners }: Face, [x, y]: Point): boolean {
  return corners.every(([fromX, fromY], index) => {
    const [toX, toY] = corners[(index + 1) % 4] as Point;
    return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX) >= 0;
  });
}

/** The point `across` and `down` a face, both from 0 to 1. */
export function onFace({ corners: [a, b, c, d] }: Face, across: number, down: number): Point {
  const along = (axis: 0 | 1) =>
    (a[axis] * (1 - across) + b[axis] * across) * (1 - down) +
    (d[axis] * (1 - across) + c[axis] * across) * down;
  return [along(0), along(1)];
}
