import { addScaled, at, dot, shapesOf } from "./arrays";
import type { ModelData, RecordingData, SignalData, Vec3 } from "./data";
import { Integrator } from "./integrator";
import { frequencyAt, Loads, valueAt } from "./loads";

/** What the loads are doing. */
export interface Readings {
  /** It is zero unless a load has one. */
  readonly frequency: number;
  readonly groundTime: number;
  readonly signals: readonly number[];
  /** Each has its force over its usual one, which is zero off its path. */
  readonly axles: readonly { readonly place: Vec3; readonly factor: number }[];
}

/** The frames that the program computed, played again and again. */
export class RecordedRun {
  time: number;
  readonly end: number;
  private readonly series: readonly Float32Array[];
  private readonly readings: readonly Float32Array[];

  constructor(
    readonly data: RecordingData,
    arrays: readonly Int32Array[],
  ) {
    this.series = shapesOf(data.coordinates, arrays);
    this.readings = shapesOf(data.readings, arrays);
    this.time = data.start;
    this.end = data.start + (at(this.series, 0).length - 1) * data.interval;
  }

  get coordinates(): Float64Array {
    const position = (this.time - this.data.start) / this.data.interval;
    const frame = Math.floor(position);
    return Float64Array.from(this.series, (values) => {
      const before = at(values, Math.min(frame, values.length - 1));
      return before + (position - frame) * ((values[frame + 1] ?? before) - before);
    });
  }

  /** They are those of the nearest frame, since an axle cannot be halfway onto its path. */
  readingsOf(signals: readonly SignalData[]): Readings {
    const frame = Math.round((Math.min(this.time, this.end) - this.data.start) / this.data.interval);
    const values = this.readings.map((series) => at(series, frame));
    const ofAxles = values.slice(2 + signals.length);
    return {
      frequency: at(values, 0),
      groundTime: at(values, 1),
      signals: values.slice(2, 2 + signals.length),
      axles: Array.from({ length: ofAxles.length / 4 }, (_, axle) => ({
        place: [at(ofAxles, 4 * axle), at(ofAxles, 4 * axle + 1), at(ofAxles, 4 * axle + 2)],
        factor: at(ofAxles, 4 * axle + 3),
      })),
    };
  }

  advanceTo(time: number): void {
    this.time = time > this.end + this.data.interval ? this.data.start : Math.max(time, this.data.start);
  }

  restart(): void {
    this.time = this.data.start;
  }
}

/** The two sums of a relative error in the strain-energy norm. */
interface SquaredError {
  error: number;
  reference: number;
}

/**
 * The reduced model, integrated as it plays. The largest basis runs beside the chosen one. The error is the
 * difference between the two, together with the program's estimate for the largest.
 */
export class LiveRun {
  time = 0;
  readonly loads: Loads;
  chosen: Integrator;
  private readonly largest: Integrator;
  /** While a node is held, this is the force on it. */
  private pull: Float64Array | null = null;
  /** The first is of the whole motion, and the second of the motion about the dead load's equilibrium. */
  private errors: SquaredError[] = [];

  constructor(
    readonly data: ModelData,
    arrays: readonly Int32Array[],
    private readonly period: number,
  ) {
    this.loads = new Loads(data, arrays);
    this.largest = new Integrator(data, data.mass.length, period);
    this.chosen = this.largest;
    this.setSize(data.size);
    this.restart();
  }

  get coordinates(): Float64Array {
    return this.chosen.position;
  }

  get error(): number | null {
    if (this.data.error === null) {
      return null;
    }
    const ratios = this.errors.map(({ error, reference }) => (reference > 0 ? error / reference : 0));
    const ofLargest = Math.max(this.data.error, this.loads.wind?.staticError ?? 0);
    return Math.sqrt(Math.max(0, ...ratios) + ofLargest ** 2);
  }

  readingsOf(signals: readonly SignalData[]): Readings {
    return {
      frequency: signals.map((signal) => frequencyAt(signal, this.time)).find((value) => value > 0) ?? 0,
      groundTime: this.time,
      signals: signals.map((signal) => valueAt(signal, this.time)),
      axles: [],
    };
  }

  setSize(size: number): void {
    this.chosen = size === this.largest.size ? this.largest : new Integrator(this.data, size, this.period);
    this.chosen.setState(this.largest.position, this.largest.velocity);
    this.errors = [];
  }

  restart(): void {
    this.time = 0;
    this.loads.wind?.restart();
    this.release(this.data.startsStatic ? this.largest.staticResponse(this.loads.at(0)) : new Float64Array(0));
  }

  release(position: Float64Array, velocity?: Float64Array): void {
    for (const integrator of this.integrators()) {
      integrator.setState(position, velocity);
    }
    this.errors = [];
  }

  /** Takes over the time, the air and the motion of a run in the same basis. */
  follow(other: LiveRun): void {
    const [wind, before] = [this.loads.wind, other.loads.wind];
    this.time = other.time;
    if (wind && before) {
      wind.setStrength(wind.strength, this.time, before.travelAt(this.time));
      wind.gusts = [...before.gusts];
    }
    this.release(other.largest.position, other.largest.velocity);
  }

  /** A gust of one period sways a structure most. */
  gust(): void {
    this.loads.wind?.gusts.push({ start: this.time, duration: this.period });
  }

  /**
   * Holds the structure still under one more force. `rows` give the held point's displacement along some
   * axes for each coordinate, and `targets` where it should be along them.
   */
  hold(rows: readonly [Float64Array, Float64Array], targets: readonly [number, number]): void {
    const [first, second] = [this.chosen.staticResponse(rows[0]), this.chosen.staticResponse(rows[1])];
    const loaded = this.chosen.staticResponse(this.loads.at(this.time));
    const [x, y] = [targets[0] - dot(rows[0], loaded), targets[1] - dot(rows[1], loaded)];
    // A spring, and not a rigid hand, so that a stiff direction gives way less than a soft one.
    const spring = 0.05 * (dot(rows[0], first) + dot(rows[1], second));
    const [a, b, c] = [dot(rows[0], first) + spring, dot(rows[0], second), dot(rows[1], second) + spring];
    this.pull = new Float64Array(this.largest.size);
    if (spring > 0) {
      addScaled(this.pull, (c * x - b * y) / (a * c - b * b), rows[0]);
      addScaled(this.pull, (a * y - b * x) / (a * c - b * b), rows[1]);
    }
    addScaled(this.pull, 1, this.loads.at(this.time));
    this.release(this.largest.staticResponse(this.pull));
  }

  letGo(): void {
    this.pull = null;
  }

  advanceTo(time: number): void {
    const span = time - this.time;
    while (this.time < time && this.pull === null) {
      const next = Math.min(time, this.time + this.data.step, this.loads.nextBreakpoint(this.time));
      // The loads are read just inside the step, since a signal may jump at its ends.
      const length = next - this.time;
      if (length > 1e-9 * this.data.step) {
        const [before, after] = [this.loads.at(this.time + 1e-6 * length), this.loads.at(next - 1e-6 * length)];
        for (const integrator of this.integrators()) {
          integrator.advance(length, before, after);
        }
      }
      this.time = next;
    }
    this.addToErrors(Math.exp(-Math.max(span, 0) / (2 * this.period)));
  }

  private integrators(): Set<Integrator> {
    return new Set([this.largest, this.chosen]);
  }

  private addToErrors(memory: number): void {
    const strain = (v: Float64Array): number =>
      dot(
        v,
        this.data.stiffness.map((row) => dot(row, v)),
      );
    const whole = strain(this.largest.position);
    this.errors = [new Float64Array(0), this.loads.dead()].map((force, i) => {
      const [reference, own] = [this.largest, this.chosen].map((integrator) => {
        const position = integrator.position;
        addScaled(position, -1, integrator.staticResponse(force));
        return position;
      }) as [Float64Array, Float64Array];
      const size = Math.max(strain(reference), 1e-6 * whole);
      addScaled(reference, -1, own);
      const before = this.errors[i] ?? { error: 0, reference: 0 };
      return { error: memory * before.error + strain(reference), reference: memory * before.reference + size };
    });
  }
}
