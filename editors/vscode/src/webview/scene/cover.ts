/** The title on the cover of a book in flight. */

import { onFace, type Face } from "./box";

/** The cover's own units, which are then fitted to the face. */
const WIDTH = 144;
const HEIGHT = 200;
const MARGIN = 19;
const LINE_HEIGHT = 19;
const MOST_LINES = 6;

/** Breaks text between words, or inside one that is too long, and ends with `…` if it had to stop. */
export function wrap(text: string, fits: (line: string) => boolean, mostLines: number): string[] {
  const pieces = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)].flatMap(
    ({ segment }) => (fits(segment) ? [segment] : Array.from(segment)),
  );
  const lines: string[] = [];
  let line = "";
  for (const piece of pieces) {
    if (fits((line + piece).trimEnd())) line += piece;
    else if (lines.length + 1 === mostLines) return [...lines, `${line.trimEnd()}…`];
    else {
      lines.push(line.trimEnd());
      line = piece;
    }
  }
  return [...lines, line.trimEnd()];
}

export function paintCover(
  context: CanvasRenderingContext2D,
  face: Face,
  lettering: { title: string; label: string; ink: string; font: string },
): void {
  const [[leftX, leftY], [rightX, rightY]] = [onFace(face, 0, 0.5), onFace(face, 1, 0.5)];
  const [[topX, topY], [bottomX, bottomY]] = [onFace(face, 0.5, 0), onFace(face, 0.5, 1)];
  context.save();
  context.transform(
    (rightX - leftX) / WIDTH,
    (rightY - leftY) / WIDTH,
    (bottomX - topX) / HEIGHT,
    (bottomY - topY) / HEIGHT,
    ...onFace(face, 0.5, 0.5),
  );
  context.fillStyle = lettering.ink;
  context.textAlign = "center";
  context.textBaseline = "middle";

  const room = WIDTH - 2 * MARGIN;
  context.font = `650 15px ${lettering.font}`;
  const lines = wrap(
    lettering.title.slice(0, 200),
    (line) => context.measureText(line).width <= room,
    MOST_LINES,
  );
  lines.forEach((line, index) => {
    context.fillText(line, 0, (index - (lines.length - 1) / 2) * LINE_HEIGHT - 12, room);
  });

  context.globalAlpha = 0.7;
  context.fillRect(-10, HEIGHT / 2 - 44, 20, 1);
  context.font = `600 8.5px ${lettering.font}`;
  context.fillText(lettering.label.toUpperCase(), 0, HEIGHT / 2 - 31, room);
  context.restore();
}
