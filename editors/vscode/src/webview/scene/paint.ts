/** Puts a frame on the canvas. */

import { placeName } from "../../shared/format";
import { categoryLabel } from "../labels";
import { onFace, type Face } from "./box";
import { paintCover } from "./cover";
import { lift } from "./flight";
import type { Pose, Solid } from "./frame";
import { BLACK, WHITE, blend, css, type Palette, type Rgb } from "./palette";
import { grain, type Slot } from "./shelving";
import { CAMERA_DISTANCE, CASE, TURN, clamp, project, stageSize, toCamera, turn } from "./space";
import type { Point, Viewport } from "./space";

const PAPER: Rgb = [247, 241, 227];
const FLOOR_RADIUS = 1.98;
const FLOOR_TICKS = 72;

export class Painter {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly palette: Palette,
    private readonly viewport: Viewport,
  ) {}

  paint(solids: Solid[], pose: Pose): void {
    this.context.clearRect(0, 0, this.viewport.width, this.viewport.height);
    this.context.lineJoin = "round";
    this.floor(pose.orbit);
    const raised = pose.flight ? lift(pose.flight.progress) : 0;
    for (const solid of solids) {
      // The shelves fade with distance, and step back while a book is held up.
      const distance = clamp((solid.depth - CAMERA_DISTANCE + 1.3) / 6.5, 0, 1);
      const haze = solid.kind === "flying" ? 0 : 1 - (1 - distance) * (1 - 0.08 * raised);
      if (!solid.slot) this.furniture(solid, haze);
      else if (solid.kind === "gap") this.gap(solid, solid.slot, raised);
      else {
        if (solid.kind === "flying") this.glow(solid, solid.slot, raised);
        this.book(solid, solid.slot, haze, solid.slot.book.id === pose.pointed);
      }
    }
  }

  private polygon(
    points: readonly Point[],
    fill: string | CanvasGradient | null,
    stroke: string | null,
  ): void {
    const { context } = this;
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    context.closePath();
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = 0.85;
      context.stroke();
    }
  }

  /** A turntable, whose ticks show that the whole scene turns. */
  private floor(orbit: number): void {
    const { frame } = this.palette;
    const at = (tick: number, radius: number) =>
      project(
        toCamera(turn([radius, -CASE.height / 2, 0], orbit + (tick * TURN) / FLOOR_TICKS)),
        this.viewport,
      );
    const ticks = Array.from({ length: FLOOR_TICKS }, (_, tick) => tick);
    const ring = (radius: number) => ticks.map((tick) => at(tick, radius));
    this.polygon(ring(FLOOR_RADIUS), css(frame, 0.05), css(frame, 0.3));
    this.polygon(ring(FLOOR_RADIUS * 0.42), css(frame, 0.04), css(frame, 0.14));
    for (const tick of ticks) {
      const inward = tick % 6 ? 0.05 : 0.12;
      this.polygon([at(tick, FLOOR_RADIUS), at(tick, FLOOR_RADIUS - inward)], null, css(frame, 0.24));
    }
  }

  private furniture({ kind, faces }: Solid, haze: number): void {
    const { backdrop, frame, outline } = this.palette;
    const tone = (share: number) => blend(backdrop, frame, share * (1 - haze));
    for (const { name, corners, light } of faces) {
      if (kind === "glass") this.polygon(corners, css(tone(0.1), 0.3), null);
      else {
        const strength = kind === "board" && name === "top" ? 0.2 : 0.2 + 0.45 * light;
        this.polygon(corners, css(tone(strength)), css(outline ?? tone(0.62)));
      }
    }
  }

  private book({ kind, faces }: Solid, { book }: Slot, haze: number, pointed: boolean): void {
    const { backdrop, outline, font } = this.palette;
    const hue = this.palette.category(book.category);
    const cloth = pointed ? blend(hue, WHITE, 0.3) : blend(hue, BLACK, 0.16 * grain(book.title));
    for (const face of faces) {
      const lit = (colour: Rgb) => css(blend(blend(colour, BLACK, 0.62 * (1 - face.light)), backdrop, haze));
      const patch = (left: number, top: number, right: number, bottom: number): Point[] => [
        onFace(face, left, top),
        onFace(face, right, top),
        onFace(face, right, bottom),
        onFace(face, left, bottom),
      ];
      const ink = blend(cloth, BLACK, 0.82);
      const trim = lit(blend(cloth, BLACK, 0.3));
      // Strokes cost more than fills, and a book in a row needs one only around its spine.
      const edged = face.name === "spine" || kind === "flying";
      this.polygon(face.corners, lit(cloth), outline ? css(outline) : edged ? trim : null);
      if (face.name === "top") this.polygon(patch(0.14, 0.03, 0.86, 0.92), lit(PAPER), null);
      if (face.name === "edge") this.polygon(patch(0.14, 0.02, 0.86, 0.98), lit(PAPER), null);
      if (face.name === "spine") {
        this.polygon(patch(0, 0.09, 1, 0.115), trim, null);
        this.polygon(patch(0, 0.885, 1, 0.91), trim, null);
        this.polygon(
          patch(0.24, 0.22, 0.76, 0.36 + 0.2 * grain(book.path + book.id)),
          lit(blend(cloth, WHITE, 0.55)),
          null,
        );
      }
      if (face.name === "cover" && kind === "flying") {
        this.polygon(face.corners, this.sheen(face), null);
        this.polygon(patch(0.03, 0, 0.042, 1), css(BLACK, 0.14), null);
        this.polygon(patch(0.09, 0.05, 0.93, 0.95), null, trim);
        const lettering = {
          title: placeName(book),
          label: categoryLabel(book.category),
          ink: css(ink),
          font,
        };
        paintCover(this.context, face, lettering);
      }
    }
  }

  private gap({ faces }: Solid, { book }: Slot, strength: number): void {
    const colour = this.palette.category(book.category);
    this.context.setLineDash([3, 2.5]);
    for (const { name, corners } of faces) {
      if (name === "spine") this.polygon(corners, css(colour, 0.1 * strength), css(colour, strength));
    }
    this.context.setLineDash([]);
  }

  /** Light that falls across the cover. */
  private sheen(face: Face): CanvasGradient {
    const gradient = this.context.createLinearGradient(...onFace(face, 0, 0), ...onFace(face, 1, 1));
    gradient.addColorStop(0, css(WHITE, 0.34));
    gradient.addColorStop(0.55, css(WHITE, 0.04));
    gradient.addColorStop(1, css(BLACK, 0.1));
    return gradient;
  }

  private glow({ faces }: Solid, { book }: Slot, strength: number): void {
    const [x, y] = middle(faces);
    const colour = this.palette.category(book.category);
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, 0.42 * stageSize(this.viewport));
    gradient.addColorStop(0, css(colour, 0.38 * strength));
    gradient.addColorStop(0.55, css(colour, 0.08 * strength));
    gradient.addColorStop(1, css(colour, 0));
    this.context.fillStyle = gradient;
    this.context.fillRect(0, 0, this.viewport.width, this.viewport.height);
  }
}

function middle(faces: Face[]): Point {
  const corners = faces.flatMap((face) => face.corners);
  const centre = (axis: 0 | 1) => {
    const values = corners.map((corner) => corner[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  };
  return [centre(0), centre(1)];
}
