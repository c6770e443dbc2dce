import { at, combine, shapesOf } from "./arrays";
import { plus } from "./camera";
import type { MotionData, PlaceData, Vec3 } from "./data";
import { LiveRun, type Readings, RecordedRun } from "./runs";

/** A run with the structure that it moves: it turns the run's coordinates into places and colours. */
export class Motion {
  readonly run: LiveRun | RecordedRun;
  readonly segments: Int32Array;
  readonly widths: Float32Array;
  readonly rest: Float32Array;
  readonly displacements: Float32Array;
  /** Each point as it is drawn, and its place on the colour bar. */
  readonly points: Float32Array;
  /** Each segment's place on the colour bar, unless the points have the colours. */
  levels: Float32Array | null = null;
  /** The ghost of a recording, in the form of `points`. */
  readonly ghostPoints: Float32Array | null;
  private readonly shapes: readonly Float32Array[];
  private readonly ghostShapes: readonly Float32Array[] | null;
  private readonly levelShapes: readonly Float32Array[] | null;
  private readonly values: Float32Array;
  private readonly peaks: Float32Array;
  private readonly groundShifts: Float32Array;

  constructor(
    readonly data: MotionData,
    arrays: readonly Int32Array[],
  ) {
    const { wireframe, source, legend } = data;
    let sum = 0;
    this.segments = at(arrays, wireframe.segments).map((difference) => {
      sum += difference;
      return sum;
    });
    this.widths = Float32Array.from(at(arrays, wireframe.widths), (tenths) => tenths / 10);

    // A point is stored as its difference from the last earlier point that a segment joins it to.
    const parents = Int32Array.from({ length: wireframe.pointCount }, (_, point) => point - 1);
    for (let end = 0; end < this.segments.length; end += 2) {
      const [a, b] = [at(this.segments, end), at(this.segments, end + 1)];
      parents[Math.max(a, b)] = Math.min(a, b);
    }
    const before = (entry: number): number => 3 * at(parents, Math.floor(entry / 3)) + (entry % 3);
    this.rest = at(shapesOf(wireframe.points, arrays, before), 0);
    this.shapes = shapesOf(data.shapes, arrays, before);
    this.levelShapes = legend.levels && shapesOf(legend.levels, arrays);
    this.ghostShapes = "ghost" in source && source.ghost ? shapesOf(source.ghost, arrays, before) : null;

    this.displacements = new Float32Array(this.rest.length);
    this.points = new Float32Array(4 * wireframe.pointCount);
    this.ghostPoints = this.ghostShapes && new Float32Array(this.points.length);
    this.values = new Float32Array(this.widths.length);
    this.peaks = new Float32Array(this.widths.length);
    const { earthquake } = data.symbols;
    this.groundShifts = earthquake ? at(shapesOf(earthquake.shifts, arrays), 0) : new Float32Array(0);
    this.run = "reason" in source ? new RecordedRun(source, arrays) : new LiveRun(source, arrays, data.period);
  }

  get live(): LiveRun | null {
    return this.run instanceof LiveRun ? this.run : null;
  }

  get readings(): Readings {
    return this.run.readingsOf(this.data.symbols.signals);
  }

  /** The time along the accelerogram, which for a sine starts again after some cycles. */
  get groundTime(): number {
    const { earthquake, signals } = this.data.symbols;
    const { groundTime } = this.readings;
    return earthquake && at(signals, earthquake.signal).type === "sine" ? groundTime % earthquake.span : groundTime;
  }

  /** How far the ground is drawn from its place. */
  get groundShift(): Vec3 {
    const { earthquake } = this.data.symbols;
    const shift = earthquake ? (this.groundShifts[Math.round(this.groundTime / earthquake.interval)] ?? 0) : 0;
    return plus([0, 0, 0], shift, earthquake?.along ?? [0, 0, 0]);
  }

  restart(): void {
    this.run.restart();
    this.peaks.fill(0);
  }

  placeOf(point: number): Vec3 {
    return [at(this.points, 4 * point), at(this.points, 4 * point + 1), at(this.points, 4 * point + 2)];
  }

  placeBetween({ ends, part }: PlaceData): Vec3 {
    return plus(plus([0, 0, 0], 1 - part, this.placeOf(ends[0])), part, this.placeOf(ends[1]));
  }

  /** The point's displacement along a vector, for each coordinate. */
  rowOf(point: number, along: Vec3): Float64Array {
    return Float64Array.from(this.shapes, (shape) =>
      along.reduce((sum, part, axis) => sum + part * at(shape, 3 * point + axis), 0),
    );
  }

  /** The largest displacement of any point at these coordinates. */
  sizeOf(coordinates: Float64Array): number {
    const moved = this.displacements;
    combine(moved, this.shapes, coordinates);
    let largest = 0;
    for (let i = 0; i < moved.length; i += 3) {
      largest = Math.max(largest, at(moved, i) ** 2 + at(moved, i + 1) ** 2 + at(moved, i + 2) ** 2);
    }
    return Math.sqrt(largest);
  }

  /** Shows the run, with its displacements magnified. */
  showRun(scale: number): void {
    const { legend } = this.data;
    const coordinates = this.run.coordinates;
    if (this.ghostShapes && this.ghostPoints) {
      this.place(this.ghostPoints, this.ghostShapes, coordinates, scale, legend.limit);
    }
    this.place(this.points, this.shapes, coordinates, scale, legend.limit);
    if (this.levelShapes) {
      combine(this.values, this.levelShapes, coordinates);
      this.values.forEach((value, segment) => {
        if (!legend.keepsPeaks || Math.abs(value) > Math.abs(at(this.peaks, segment))) {
          this.peaks[segment] = value;
        }
      });
      this.levels = legend.isSigned ? this.peaks.map((value) => 0.5 + 0.5 * value) : this.peaks;
    }
  }

  /** Shows a shape, coloured by its displacement over `size`. */
  showShape(coordinates: Float64Array, size: number): void {
    this.place(this.points, this.shapes, coordinates, 1, size);
    this.levels = null;
  }

  private place(
    points: Float32Array,
    shapes: readonly Float32Array[],
    coordinates: Float64Array,
    scale: number,
    limit: number,
  ): void {
    const moved = this.displacements;
    combine(moved, shapes, coordinates);
    for (let i = 0, entry = 0; i < moved.length; i += 3, entry += 4) {
      for (let axis = 0; axis < 3; ++axis) {
        points[entry + axis] = at(this.rest, i + axis) + scale * at(moved, i + axis);
      }
      points[entry + 3] = Math.sqrt(at(moved, i) ** 2 + at(moved, i + 1) ** 2 + at(moved, i + 2) ** 2) / limit;
    }
  }
}
