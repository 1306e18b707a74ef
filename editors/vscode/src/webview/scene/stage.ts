/** The live canvas. It draws only when the picture has changed and someone can see it. */

import type { Book, Call } from "../../shared/protocol";
import { composeFrame, slotAt, type Solid } from "./frame";
import { Motion } from "./motion";
import { Painter } from "./paint";
import { readPalette, type Palette } from "./palette";
import { bookOf, chooseBooks, facingOrbit, shelve, withBook, type Slot } from "./shelving";
import { TURN, clamp, stageSize, type Point, type Viewport } from "./space";

const MOST_PIXEL_RATIO = 2;

export class Stage {
  private readonly motion = new Motion();
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private readonly observers: { disconnect(): void }[];
  private palette: Palette;
  private viewport: Viewport = { width: 0, height: 0 };
  private onScreen = false;
  private books: Book[] = [];
  private slots: Slot[] = [];
  private solids: Solid[] = [];
  private pointed: string | null = null;
  private flying: Book | undefined;
  private frameRequest = 0;
  private timer = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onFlight: (book: Book | undefined) => void,
  ) {
    this.palette = readPalette(canvas);
    const size = new ResizeObserver(() => {
      this.viewport = { width: canvas.clientWidth, height: canvas.clientHeight };
      this.draw();
    });
    const sight = new IntersectionObserver((entries) => {
      this.onScreen = entries.at(-1)?.isIntersecting ?? false;
      this.invalidate();
    });
    const theme = new MutationObserver(() => {
      this.palette = readPalette(canvas);
      this.invalidate();
    });
    size.observe(canvas);
    sight.observe(canvas);
    theme.observe(document.body, { attributes: true });
    document.addEventListener("visibilitychange", this.invalidate);
    this.observers = [size, sight, theme];
  }

  dispose(): void {
    for (const observer of this.observers) observer.disconnect();
    document.removeEventListener("visibilitychange", this.invalidate);
    cancelAnimationFrame(this.frameRequest);
    clearTimeout(this.timer);
  }

  setBooks(books: Book[]): void {
    this.books = books;
    const { busy } = this.motion;
    const wanted = books.filter((book) => busy.has(book.id));
    this.slots = shelve(wanted.reduce((shelved, book) => withBook(shelved, book, busy), chooseBooks(books)));
    this.invalidate();
  }

  play(call: Call): void {
    if (!this.visible) return;
    const book = bookOf(call, this.books);
    const shelved = this.slots.map((slot) => slot.book);
    if (book) this.slots = shelve(withBook(shelved, book, this.motion.busy));
    const slot = this.slotOf(book?.id);
    this.motion.call(performance.now(), slot && { id: slot.book.id, facing: facingOrbit(slot) });
    this.invalidate();
  }

  /** Points at the book under the pointer, or at none once the pointer has left. */
  hover(point: Point | null): Book | undefined {
    this.motion.steadied = point !== null;
    return this.point(point ? slotAt(this.solids, point) : undefined);
  }

  /** Moves the keyboard's cursor along the shelves, and turns them to keep it in view. */
  step(by: number): Book | undefined {
    const from = this.slots.findIndex((slot) => slot.book.id === this.pointed);
    const slot = this.slots[from < 0 && Number.isFinite(by) ? 0 : clamp(from + by, 0, this.slots.length - 1)];
    if (slot) this.motion.face(performance.now(), facingOrbit(slot));
    this.invalidate();
    return this.point(slot);
  }

  drag(pixels: number): void {
    this.motion.drag((pixels / stageSize(this.viewport)) * (TURN / 2));
    this.invalidate();
  }

  private get visible(): boolean {
    return this.onScreen && !document.hidden;
  }

  private slotOf(id: string | undefined): Slot | undefined {
    return this.slots.find((slot) => slot.book.id === id);
  }

  private point(slot: Slot | undefined): Book | undefined {
    const id = slot?.book.id ?? null;
    if (id !== this.pointed) this.invalidate();
    this.pointed = id;
    return slot?.book;
  }

  private readonly invalidate = (): void => {
    cancelAnimationFrame(this.frameRequest);
    clearTimeout(this.timer);
    if (this.visible) this.frameRequest = requestAnimationFrame(() => this.draw());
    else this.motion.settle();
  };

  private draw(): void {
    const { canvas, motion, viewport } = this;
    const context = canvas.getContext("2d");
    if (!context || !this.visible || !viewport.width) return;
    motion.still = this.reducedMotion.matches || document.body.classList.contains("vscode-reduce-motion");
    const wait = motion.advance(performance.now());

    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const [width, height] = [Math.round(viewport.width * ratio), Math.round(viewport.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    const pose = { orbit: motion.orbit, flight: motion.flight, pointed: this.pointed };
    this.solids = composeFrame(this.slots, pose, viewport);
    new Painter(context, this.palette, viewport).paint(this.solids, pose);

    const flying = this.slotOf(motion.flight?.id)?.book;
    if (flying !== this.flying) this.onFlight((this.flying = flying));
    if (wait === 0) this.invalidate();
    else if (wait !== null) this.timer = window.setTimeout(this.invalidate, wait);
  }
}
