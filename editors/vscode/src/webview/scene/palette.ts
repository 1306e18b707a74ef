/** The scene's colours, which the style sheet decides and the editor's theme changes. */

import { lerp } from "./space";

export type Rgb = readonly [red: number, green: number, blue: number];

export const BLACK: Rgb = [0, 0, 0];
export const WHITE: Rgb = [255, 255, 255];

export interface Palette {
  backdrop: Rgb;
  frame: Rgb;
  /** High contrast: every solid gets an outline in this colour. */
  outline: Rgb | null;
  font: string;
  category(name: string): Rgb;
}

export function blend(a: Rgb, b: Rgb, share: number): Rgb {
  return [lerp(a[0], b[0], share), lerp(a[1], b[1], share), lerp(a[2], b[2], share)];
}

export function css([red, green, blue]: Rgb, alpha = 1): string {
  return `rgba(${red | 0},${green | 0},${blue | 0},${alpha})`;
}

export function readPalette(element: HTMLElement): Palette {
  const style = getComputedStyle(element);
  // A one-pixel canvas reads any notation that a theme may use.
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const known = new Map<string, Rgb | null>();
  const colour = (name: string): Rgb | null => {
    if (known.has(name)) return known.get(name) ?? null;
    const value = style.getPropertyValue(name).trim();
    let rgb: Rgb | null = null;
    if (value && pixel) {
      pixel.fillStyle = value;
      pixel.fillRect(0, 0, 1, 1);
      const [red = 0, green = 0, blue = 0] = pixel.getImageData(0, 0, 1, 1).data;
      rgb = [red, green, blue];
    }
    known.set(name, rgb);
    return rgb;
  };
  const frame = colour("--scene-frame") ?? WHITE;
  return {
    backdrop: colour("--scene-backdrop") ?? BLACK,
    frame,
    outline: colour("--scene-outline"),
    font: style.fontFamily,
    category: (name) => colour(`--${name}`) ?? frame,
  };
}
