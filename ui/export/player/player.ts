import { at, dot } from "./arrays";
import type { CameraData, PageData, StepData } from "./data";
import { Motion } from "./motion";

/** A mode is drawn at this part of the model's size, and swings once in so many seconds. */
const modeSize = 0.07;
const secondsPerSwing = 2;

/** What the page shows, and all that its controls can do. It knows nothing of the document. */
export class Player {
  step = 0;
  motion: Motion | null = null;
  ghost: { readonly motion: Motion; readonly isKept: boolean } | null = null;
  camera: CameraData;
  isPlaying = true;
  /** This mode swings in place of the run. */
  mode: { readonly index: number; readonly shape: Float64Array } | null = null;
  /** It magnifies the displacements. */
  scale = 1;
  /** The largest displacement of a live run since its start. */
  largest = 0;
  /** How far the streaks of the wind have drifted, in model sizes. */
  drift = 0;
  /** The times and the values of the probe. */
  history: [number, number][] = [];
  private swings = 0;

  constructor(
    readonly page: PageData,
    private readonly arrays: readonly Int32Array[],
  ) {
    this.camera = this.stepData.camera;
    this.goTo(0);
  }

  get stepData(): StepData {
    return at(this.page.steps, this.step);
  }

  /** The probe is plotted over so much time. */
  get historySpan(): number {
    return 12 * (this.motion?.data.period ?? 1);
  }

  goTo(step: number): void {
    const [before, kept, isNext] = [this.motion, this.ghost?.isKept ? this.ghost : null, step === this.step + 1];
    this.step = step;
    const { motion, reference, actions, camera, mode } = this.stepData;
    this.motion = motion && new Motion(motion, this.arrays);
    this.ghost = reference && { motion: new Motion(reference, this.arrays), isKept: false };
    this.camera = camera;
    this.scale = motion?.scale ?? 1;
    this.largest = 0;
    this.isPlaying = true;
    this.history = [];
    const live = this.motion?.live;
    if (live && !reference) {
      const earlier = step > 0 ? at(this.page.steps, step - 1).motion : null;
      if (actions.includes("keep") && earlier && !("reason" in earlier.source)) {
        this.ghost = { motion: isNext && before ? before : new Motion(earlier, this.arrays), isKept: true };
      } else if (isNext && !actions.includes("forget")) {
        this.ghost = kept;
      }
      if (isNext && before?.live && before.data.shapes.values === motion?.shapes.values && !actions.includes("reset")) {
        live.follow(before.live);
      } else {
        this.ghost?.motion.restart();
      }
    }
    this.showMode(mode);
    if (this.mode && actions.includes("release")) {
      this.releaseMode();
    }
    if (actions.includes("gust")) {
      this.gust();
    }
  }

  /** Null goes back to the run. */
  showMode(index: number | null): void {
    const shape = index === null ? undefined : this.motion?.live?.chosen.modes[index]?.shape;
    const size = shape && this.motion?.sizeOf(shape);
    this.mode =
      index !== null && shape && size ? { index, shape: shape.map((entry) => (modeSize * entry) / size) } : null;
    this.swings = 0;
  }

  /** Lets the structure go from the mode that is shown. */
  releaseMode(): void {
    if (this.mode) {
      this.motion?.live?.release(this.mode.shape.map((entry) => entry / this.scale));
    }
    this.mode = null;
    this.isPlaying = true;
  }

  restart(): void {
    this.motion?.restart();
    this.ghost?.motion.restart();
    this.scale = this.motion?.data.scale ?? 1;
    this.largest = 0;
    this.history = [];
  }

  gust(): void {
    this.motion?.live?.gust();
    this.ghost?.motion.live?.gust();
    this.mode = null;
    this.isPlaying = true;
  }

  /** A reference feels the same wind, and a kept ghost stays in its own. */
  setWind(strength: number, turn: number): void {
    for (const motion of [this.motion, this.ghost?.isKept ? null : this.ghost?.motion]) {
      const wind = motion?.live?.loads.wind;
      if (motion && wind) {
        wind.setStrength(strength, motion.run.time);
        wind.turn = turn;
      }
    }
    this.mode = null;
  }

  setSize(size: number): void {
    this.motion?.live?.setSize(size);
    this.showMode(this.mode?.index ?? null);
  }

  /** Goes to a time of the run, from its start if that time has passed. */
  seek(time: number): void {
    if (this.motion && time < this.motion.run.time) {
      this.restart();
    }
    this.motion?.run.advanceTo(time);
    this.ghost?.motion.run.advanceTo(this.motion?.run.time ?? time);
    this.update();
  }

  /** Plays on for so many seconds of the clock. */
  play(seconds: number): void {
    const motion = this.motion;
    const wind = motion?.live?.loads.wind;
    if (motion && this.isPlaying && !this.mode) {
      this.drift += wind ? (0.8 * seconds * wind.strength) / wind.data.strongest : 0;
      this.seek(motion.run.time + seconds * motion.data.speed);
    } else {
      this.swings += this.isPlaying ? seconds / secondsPerSwing : 0;
      this.update();
    }
  }

  private update(): void {
    const motion = this.motion;
    if (motion && this.mode) {
      const swing = Math.cos(2 * Math.PI * this.swings);
      motion.showShape(
        this.mode.shape.map((entry) => swing * entry),
        modeSize,
      );
    } else if (motion) {
      motion.showRun(this.scale);
      this.keepInView(motion);
      this.ghost?.motion.showRun(this.scale);
      this.addToHistory(motion);
    }
  }

  /** A strong wind lowers the magnification, so that the structure stays in the picture. */
  private keepInView(motion: Motion): void {
    for (let entry = 3; entry < motion.points.length && motion.live; entry += 4) {
      this.largest = Math.max(this.largest, at(motion.points, entry) * motion.data.legend.limit);
    }
    if (this.largest * this.scale > 0.45) {
      this.scale = Number((0.25 / this.largest).toPrecision(1));
      motion.showRun(this.scale);
    }
  }

  private addToHistory({ data: { probe }, run: { time }, displacements }: Motion): void {
    this.history = this.history.filter(([then]) => then < time && then > time - this.historySpan);
    if (probe) {
      // A node that is all but held would show only rounding.
      const value = dot(probe.along, displacements.subarray(3 * probe.point));
      this.history.push([time, Math.abs(value) > 1e-12 * Math.hypot(...probe.along) ? value : 0]);
    }
  }
}
