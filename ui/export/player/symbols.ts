// What is drawn round the members, on flat canvases under and over them.
import { at } from "./arrays";
import { type Projection, plus, radians } from "./camera";
import type { Palette, Vec3, WireframeData } from "./data";
import type { Wind } from "./loads";
import type { Motion } from "./motion";

export type Point = readonly [number, number];

export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: Projection,
    readonly palette: Palette,
  ) {}

  stroke(points: readonly Point[], colour: string, width: number, opacity = 1): void {
    this.trace(points);
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, globalAlpha: opacity });
    this.context.stroke();
  }

  fill(points: readonly Point[], colour: string, opacity = 1): void {
    this.trace(points);
    Object.assign(this.context, { fillStyle: colour, globalAlpha: opacity });
    this.context.fill();
  }

  disc([x, y]: Point, radius: number, colour: string): void {
    const corner = (i: number): Point => [
      x + radius * Math.cos(radians(15 * i)),
      y + radius * Math.sin(radians(15 * i)),
    ];
    this.fill(
      Array.from({ length: 24 }, (_, i) => corner(i)),
      colour,
    );
  }

  arrow(from: Point, to: Point, colour: string, width: number, opacity = 1): void {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const back = (turn: number): Point => [
      to[0] - 5 * width * Math.cos(angle + turn),
      to[1] - 5 * width * Math.sin(angle + turn),
    ];
    this.stroke([from, back(0)], colour, width, opacity);
    this.fill([to, back(0.35), back(-0.35)], colour, opacity);
  }

  /** The text is centred on a point, or with `align` ends there. */
  write(text: string, [x, y]: Point, colour: string, align: CanvasTextAlign = "center"): void {
    const font = `${Math.max(11, Math.round(14 * this.view.pixel))}px system-ui, sans-serif`;
    Object.assign(this.context, { fillStyle: colour, globalAlpha: 1, font, textAlign: align, textBaseline: "middle" });
    this.context.fillText(text, x, y);
  }

  private trace(points: readonly Point[]): void {
    this.context.beginPath();
    for (const [x, y] of points) {
      this.context.lineTo(x, y);
    }
  }
}

/** A grid that fades with distance. A plane model has none. */
export function drawGround(pen: Pen, { halfExtent, isPlane }: WireframeData): void {
  const radius = Math.max(0.75, 1.7 * Math.hypot(halfExtent[0], halfExtent[1]));
  const spacing = radius / 7;
  const placeOf = (i: number, j: number): Point => pen.view.onScreen([i * spacing, j * spacing, -halfExtent[2]]);
  for (let i = -7; i < 7 && !isPlane; ++i) {
    for (let j = -7; j < 7; ++j) {
      const opacity = Math.min(1, 1.6 * (1 - Math.hypot(i + 0.25, j + 0.25) / 7));
      if (opacity > 0) {
        pen.stroke([placeOf(i + 1, j), placeOf(i, j), placeOf(i, j + 1)], pen.palette.grid, 1, opacity);
      }
    }
  }
}

/** Streaks that drift with the air. `travel` is how far that has come, in model sizes. */
export function drawWind(
  pen: Pen,
  { halfExtent, isPlane }: WireframeData,
  wind: Wind,
  time: number,
  travel: number,
): void {
  const angle = radians(wind.direction);
  const along: Vec3 = isPlane ? [Math.cos(angle), 0, Math.sin(angle)] : [Math.cos(angle), Math.sin(angle), 0];
  const beside: Vec3 = isPlane ? [0, 0, 0] : [-along[1], along[0], 0];
  const reach = Math.hypot(halfExtent[0], halfExtent[1]) + 0.35;
  const fluctuations = wind.fluctuationsAt(time);
  const mean = (wind.strength / wind.data.strongest) * Math.sqrt(Math.abs(wind.signalAt(time)));
  for (let streak = 1; streak <= 48 && mean > 0; ++streak) {
    // The fractions of multiples of these three numbers fill a cube evenly.
    const [height, side, start] = [(streak * 0.8191725) % 1, (streak * 0.6710436) % 1, (streak * 0.5497005) % 1];
    const profile = (0.05 + 0.95 * height) ** Math.min(wind.data.exponent, 0.5);
    const level = Math.round(height * (fluctuations.length / 2 - 1));
    const gust = 1 + 2 * (wind.data.turbulence?.intensity ?? 0) * (fluctuations[level] ?? 0);
    const part = (start + (travel * profile) / (2 * reach)) % 1;
    const middle = plus(
      [0, 0, (2.1 * height - 1) * Math.max(halfExtent[2], 0.05)],
      (2 * side - 1) * 0.7 * reach,
      beside,
    );
    const head = plus(middle, (2 * part - 1) * reach, along);
    const tail = plus(head, -0.3 * mean * profile * Math.max(gust, 0.1), along);
    const opacity = Math.sin(Math.PI * part) * Math.min(0.8, 0.4 * gust * gust);
    pen.arrow(pen.view.onScreen(tail), pen.view.onScreen(head), pen.palette.wind, 1.2 * pen.view.pixel, opacity);
  }
}

/** The supports, the masses, the numbers and the probe. */
export function drawMarks(pen: Pen, motion: Motion, isRun: boolean): void {
  const { view, palette } = pen;
  const { wireframe, probe, symbols } = motion.data;
  const placeOf = (point: number): Point => view.onScreen(motion.placeOf(point));
  for (const { point, kind } of symbols.supports) {
    const [x, y] = placeOf(point);
    for (const { colour, corners } of at(symbols.supportKinds, kind)) {
      const points = corners.map(([dx, dy]): Point => [x + (dx * view.pixel) / 2, y + (dy * view.pixel) / 2]);
      if (points.length > 2) {
        pen.fill(points, colour);
      } else {
        pen.stroke(points, colour, 1.4 * view.pixel);
      }
    }
  }
  for (const ball of wireframe.balls) {
    pen.disc(placeOf(ball.point), ball.radius * view.pixel, palette.body);
  }
  for (const number of symbols.numbers) {
    const [x, y] = view.onScreen(motion.placeBetween(number));
    if (number.ends[0] === number.ends[1]) {
      pen.write(number.text, [x + (2 * x < view.width ? -17 : 17) * view.pixel, y - 12 * view.pixel], palette.text);
    } else {
      pen.disc([x, y], Math.max(7, 9 * view.pixel), palette.bottom);
      pen.write(number.text, [x, y], palette.number);
    }
  }
  if (probe && isRun) {
    pen.disc(placeOf(probe.point), 4 * view.pixel, palette.probe);
  }
}

/** The probe's values over the last `span` of time, across the pen's whole canvas. Returns the range of its axis. */
export function drawHistory(pen: Pen, history: readonly Point[], span: number): [number, number] {
  const { clientWidth: width, clientHeight: height } = pen.context.canvas;
  const values = history.map(([, value]) => value);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const start = history.length > 0 ? at(history, 0)[0] : 0;
  const placeOf = ([time, value]: Point): Point => [
    (width * (time - start)) / span,
    height - 3 - ((height - 6) * (value - low)) / (high - low || 1),
  ];
  pen.stroke([placeOf([start, 0]), placeOf([start + span, 0])], pen.palette.grid, 1);
  pen.stroke(history.map(placeOf), pen.palette.probe, 1.5);
  return [low, high];
}
