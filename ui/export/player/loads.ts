import { addScaled, at, shapesOf } from "./arrays";
import type { ModelData, SignalData, WindData } from "./data";

/** The place of the first of some ascending times that is past `time`. */
function firstAfter(times: readonly number[], time: number): number {
  let low = 0;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (at(times, middle) > time) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

function gustAt(start: number, duration: number, time: number): number {
  const part = (time - start) / duration;
  return part > 0 && part < 1 ? 0.5 * (1 - Math.cos(2 * Math.PI * part)) : 0;
}

export function valueAt(signal: SignalData, time: number): number {
  switch (signal.type) {
    case "constant":
      return 1;
    case "ramp":
      return Math.min(time / signal.duration, 1);
    case "sine":
      return Math.sin(2 * Math.PI * signal.frequency * time);
    case "gust":
      return gustAt(signal.start, signal.duration, time);
    case "sweep": {
      const swept = Math.min(time, signal.duration);
      const mean = signal.from + (0.5 * (signal.to - signal.from) * swept) / signal.duration;
      return Math.sin(2 * Math.PI * (mean * swept + signal.to * (time - swept)));
    }
    case "record": {
      const { times, values } = signal;
      const next = firstAfter(times, time);
      if (next === 0 || next === times.length) {
        return 0;
      }
      const part = (time - at(times, next - 1)) / (at(times, next) - at(times, next - 1));
      return at(values, next - 1) + part * (at(values, next) - at(values, next - 1));
    }
  }
}

/** It is zero for a signal that has none. */
export function frequencyAt({ type, frequency, from, to, duration }: SignalData, time: number): number {
  if (type === "sweep") {
    return from + (to - from) * Math.min(time / duration, 1);
  }
  return type === "sine" ? frequency : 0;
}

/** The next time up to which the signal may be taken as linear. */
function nextBreakpoint(signal: SignalData, time: number): number {
  const { type, start, duration, times } = signal;
  if (type === "ramp" && time < duration) {
    return duration;
  }
  if (type === "gust" && time < start + duration) {
    return time < start ? start : time + duration / 64;
  }
  return times[firstAfter(times, time)] ?? Infinity;
}

/** A wind whose strength and direction can change while it blows. */
export class Wind {
  strength: number;
  /** It has turned from the scene's direction by so many of the tabulated steps. */
  turn = 0;
  gusts: { start: number; duration: number }[] = [];
  private readonly channels: readonly Float32Array[];
  private travelAtZero = 0;

  constructor(
    readonly data: WindData,
    arrays: readonly Int32Array[],
  ) {
    this.strength = data.strength;
    this.channels = data.turbulence ? shapesOf(data.turbulence.channels, arrays) : [];
  }

  get degreesPerTurn(): number {
    return 180 / this.data.forces.length;
  }

  get direction(): number {
    return this.data.direction + this.turn * this.degreesPerTurn;
  }

  get staticError(): number {
    return at(this.data.errors, this.turn % this.data.errors.length);
  }

  /** How far the air has come. */
  travelAt(time: number): number {
    return this.travelAtZero + this.strength * time;
  }

  /** The air goes on from where `travel` is, so that the gusts do not jump. */
  setStrength(strength: number, time: number, travel = this.travelAt(time)): void {
    this.strength = strength;
    this.travelAtZero = travel - strength * time;
  }

  restart(): void {
    this.travelAtZero = 0;
    this.gusts = [];
  }

  signalAt(time: number): number {
    return this.gusts.reduce(
      (sum, gust) => sum + gustAt(gust.start, gust.duration, time),
      valueAt(this.data.signal, time),
    );
  }

  /** The fluctuations, by Catmull–Rom interpolation. Past its end, the table is read backwards. */
  fluctuationsAt(time: number): number[] {
    const position = this.travelAt(time) / (this.data.turbulence?.spacing ?? 1);
    const first = Math.floor(position);
    const s = position - first;
    const weights = [s * ((2 - s) * s - 1), s * s * (3 * s - 5) + 2, s * ((4 - 3 * s) * s + 1), s * s * (s - 1)];
    return this.channels.map((series) => {
      const last = series.length - 1;
      const sample = (index: number): number => at(series, last - Math.abs(last - (index % (2 * last))));
      return weights.reduce((sum, weight, k) => sum + 0.5 * weight * sample(first + k), 0);
    });
  }

  addForce(sum: Float64Array, time: number): void {
    const { forces, isSpeed } = this.data;
    const patterns = at(forces, this.turn % forces.length);
    const factor = (this.turn < forces.length ? 1 : -1) * this.strength ** (isSpeed ? 2 : 1) * this.signalAt(time);
    [1, ...this.fluctuationsAt(time)].forEach((amplitude, column) => {
      addScaled(sum, factor * amplitude, at(patterns, column));
    });
  }
}

/** The reduced load g(t). */
export class Loads {
  readonly wind: Wind | null;

  constructor(
    private readonly model: ModelData,
    arrays: readonly Int32Array[],
  ) {
    this.wind = model.wind && new Wind(model.wind, arrays);
  }

  at(time: number): Float64Array {
    const force = this.sumOf((signal) => valueAt(signal, time));
    this.wind?.addForce(force, time);
    return force;
  }

  /** The loads that stay as they are, but for a wind. */
  dead(): Float64Array {
    return this.sumOf((signal) => (signal.type === "constant" ? 1 : 0));
  }

  nextBreakpoint(time: number): number {
    const signals = [...this.model.loads, ...(this.model.wind ? [this.model.wind] : [])].map((load) => load.signal);
    return Math.min(...signals.map((signal) => nextBreakpoint(signal, time)));
  }

  private sumOf(factorOf: (signal: SignalData) => number): Float64Array {
    const force = new Float64Array(this.model.mass.length);
    for (const load of this.model.loads) {
      addScaled(force, factorOf(load.signal), load.force);
    }
    return force;
  }
}
