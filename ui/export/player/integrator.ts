import { addScaled, at, dot } from "./arrays";
import type { ModelData } from "./data";
import { freeMotion, type Mode, modesOf } from "./modes";

/** The reduced equations in one size of the basis. Each mode is solved exactly, for a load that is linear in a step. */
export class Integrator {
  readonly modes: readonly Mode[];
  private positions: Float64Array;
  private rates: Float64Array;

  constructor(
    private readonly model: ModelData,
    readonly size: number,
    period: number,
  ) {
    this.modes = modesOf(model.stiffness, model.mass, size, ((2 * Math.PI) / period) ** 2);
    this.positions = new Float64Array(size);
    this.rates = new Float64Array(size);
  }

  /** v */
  get position(): Float64Array {
    return this.sumOfModes(this.positions);
  }

  get velocity(): Float64Array {
    return this.sumOfModes(this.rates);
  }

  /** L⁻¹g */
  staticResponse(force: ArrayLike<number>): Float64Array {
    return this.sumOfModes(this.staticParts(force));
  }

  /** Takes the state that is nearest in energy to one in any size of the basis. */
  setState(position: Float64Array, velocity: Float64Array = new Float64Array(0)): void {
    const momentum = this.model.mass.map((row) => dot(row, velocity));
    this.positions = this.staticParts(this.model.stiffness.map((row) => dot(row, position)));
    this.rates = Float64Array.from(this.modes, ({ shape, mass }) => (mass > 0 ? dot(shape, momentum) / mass : 0));
  }

  advance(time: number, forceBefore: Float64Array, forceAfter: Float64Array): void {
    this.modes.forEach((mode, i) => {
      const damping = this.model.alpha * mode.mass + this.model.beta * mode.stiffness;
      // A linear load is followed with a lag by x = start + slope · t, and the rest is a free motion.
      const before = dot(mode.shape, forceBefore);
      const slope = (dot(mode.shape, forceAfter) - before) / (time * mode.stiffness);
      const start = (before - damping * slope) / mode.stiffness;
      const [x, rate] = freeMotion(mode, damping, at(this.positions, i) - start, at(this.rates, i) - slope, time);
      this.positions[i] = x + start + slope * time;
      this.rates[i] = rate + slope;
    });
  }

  private staticParts(force: ArrayLike<number>): Float64Array {
    return Float64Array.from(this.modes, (mode) => dot(mode.shape, force) / mode.stiffness);
  }

  private sumOfModes(parts: Float64Array): Float64Array {
    const sum = new Float64Array(this.size);
    this.modes.forEach((mode, i) => {
      addScaled(sum, at(parts, i), mode.shape);
    });
    return sum;
  }
}
