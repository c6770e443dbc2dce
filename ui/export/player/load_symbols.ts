// The arrows of forces, the vehicles, and the earthquake.
import { at, rounded } from "./arrays";
import { plus } from "./camera";
import type { EarthquakeData, ValueData, Vec3 } from "./data";
import type { Motion } from "./motion";
import type { Pen, Point } from "./symbols";

/** `length` is in pixels, and below zero if it pushes. */
function drawForce(pen: Pen, place: Vec3, side: Vec3, length: number, label: string): void {
  const { view, palette } = pen;
  const placeAt = (pixels: number): Point => view.onScreen(plus(place, pixels * view.pixel * view.onePixel, side));
  const reach = 6 + Math.max(Math.abs(length), 12);
  const [near, far] = [placeAt(6), placeAt(reach)];
  pen.arrow(length < 0 ? far : near, length < 0 ? near : far, palette.force, 2.2 * view.pixel);
  const isLevel = Math.abs(far[0] - near[0]) > Math.abs(far[1] - near[1]);
  pen.write(
    label,
    placeAt(reach + (isLevel ? 5 : 12)),
    palette.force,
    isLevel ? alignAway(far[0] - near[0]) : "center",
  );
}

function alignAway(rightward: number): CanvasTextAlign {
  return rightward > 0 ? "left" : "right";
}

function labelOf(value: ValueData | null, factor: number): string {
  return value ? `${rounded(Math.abs(factor) * value.size)} ${value.unit}` : "";
}

export function drawLoads(pen: Pen, motion: Motion): void {
  const { arrows, axles } = motion.data.symbols;
  const readings = motion.readings;
  for (const arrow of arrows) {
    const { signal, side, length, value } = arrow;
    const factor = at(readings.signals, signal);
    const place = motion.placeBetween(arrow);
    if (Math.abs(factor) > 0.02) {
      drawForce(pen, place, side, length * Math.max(-2, Math.min(factor, 2)), labelOf(value, factor));
    }
  }
  const { view, palette } = pen;
  const above = (place: Vec3, pixels: number): Vec3 => plus(place, pixels * view.pixel * view.onePixel, [0, 0, 1]);
  axles.forEach(({ isFirst, along, value }, axle) => {
    const { place, factor } = at(readings.axles, axle);
    const before = isFirst ? undefined : readings.axles[axle - 1];
    if (factor > 0) {
      const isLeading = !before || before.factor === 0;
      if (before && !isLeading) {
        const body = [before.place, place].map((end) => view.onScreen(above(end, 19)));
        pen.stroke(body, palette.force, 14 * view.pixel, 0.55);
      }
      pen.disc(view.onScreen(above(place, 8)), 6 * view.pixel, palette.force);
      drawForce(
        pen,
        above(place, 20),
        plus([0, 0, 0], -1, along),
        -45 * factor,
        isLeading ? labelOf(value, factor) : "",
      );
    }
  });
}

/** The ground of a plane model, an arrow for its acceleration, and the accelerogram with its cursor. */
export function drawEarthquake(pen: Pen, motion: Motion, earthquake: EarthquakeData): void {
  const { view, palette } = pen;
  const { halfExtent, isPlane } = motion.data.wireframe;
  const pixel = view.pixel * view.onePixel;
  const foot: Vec3 = [0, 0, -halfExtent[2] - (isPlane ? 22 * pixel : 0)];
  for (let mark = -6; mark < 6 && isPlane; ++mark) {
    const ends = [mark, mark + 1].map((end) => view.onScreen(plus(foot, (end * (halfExtent[0] + 0.2)) / 6, [1, 0, 0])));
    pen.stroke(ends, palette.grid, 22 * view.pixel, mark % 2 === 0 ? 0.7 : 0.35);
  }
  const length = (130 * at(motion.readings.signals, earthquake.signal)) / (earthquake.peak || 1);
  if (Math.abs(length) > 12) {
    pen.arrow(
      view.onScreen(foot),
      view.onScreen(plus(foot, length * pixel, earthquake.along)),
      palette.force,
      3 * view.pixel,
    );
  }

  const [width, height, right] = [Math.min(190, 0.42 * view.width), 0.045 * view.height, view.width - 12];
  const xAt = (part: number): number => right - width * (1 - Math.min(part, 1));
  const middle = 28 + height;
  const curve = earthquake.curve.map(
    (percent, i): Point => [xAt(i / earthquake.curve.length), middle - (height * percent) / 100],
  );
  const cursor = xAt(motion.groundTime / earthquake.span);
  pen.write(earthquake.title, [right, 16], palette.text, "right");
  pen.stroke(curve, palette.force, 1, 0.35);
  pen.stroke(
    curve.filter(([x]) => x <= cursor),
    palette.force,
    1,
  );
  pen.stroke(
    [
      [cursor, middle - height],
      [cursor, middle + height],
    ],
    palette.text,
    1.5,
  );
}
