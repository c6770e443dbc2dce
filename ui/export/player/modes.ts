import { addScaled, at, dot } from "./arrays";

export type Rows = readonly (readonly number[])[];

/** One of the uncoupled equations m ẍ + (αm + βk) ẋ + k x = φ · g. */
export interface Mode {
  readonly shape: Float64Array;
  /** It is exactly zero for a coordinate without mass. */
  readonly mass: number;
  readonly stiffness: number;
}

/** The rows of R⁻¹, where A = R Rᵀ. They are the unit vectors, made A-orthonormal one after another. */
function inverseCholeskyFactor(a: readonly Float64Array[]): Float64Array[] {
  const rows: Float64Array[] = [];
  a.forEach((column, j) => {
    const row = new Float64Array(a.length);
    row[j] = 1;
    let square = at(column, j);
    for (const earlier of rows) {
      const part = dot(earlier, column);
      addScaled(row, -part, earlier);
      square -= part * part;
    }
    rows.push(row.map((entry) => entry / Math.sqrt(square)));
  });
  return rows;
}

function rotate(a: Float64Array, b: Float64Array, cosine: number, sine: number): void {
  for (let i = 0; i < a.length; ++i) {
    const first = at(a, i);
    a[i] = cosine * first - sine * at(b, i);
    b[i] = sine * first + cosine * at(b, i);
  }
}

/**
 * The modes of the leading `size` rows of L and N, from the lowest frequency up. The shapes are first made
 * orthonormal in L + σN, and then turned in pairs, by Jacobi's method, until N is diagonal too.
 */
export function modesOf(stiffness: Rows, mass: Rows, size: number, shift: number): Mode[] {
  const times = (matrix: Rows, shape: Float64Array): Float64Array => shape.map((_, i) => dot(at(matrix, i), shape));
  const shifted = stiffness
    .slice(0, size)
    .map((row, i) => Float64Array.from(row.slice(0, size), (entry, j) => entry + shift * at(at(mass, i), j)));
  const shapes = inverseCholeskyFactor(shifted);
  const inertias = shapes.map((shape) => times(mass, shape));
  const negligible = 1e-15 / shift;
  for (let sweep = 0, hasTurned = true; hasTurned && sweep < 30; ++sweep) {
    hasTurned = false;
    for (let p = 0; p < size; ++p) {
      for (let q = p + 1; q < size; ++q) {
        const coupling = dot(at(shapes, p), at(inertias, q));
        if (Math.abs(coupling) > negligible) {
          const apart = dot(at(shapes, q), at(inertias, q)) - dot(at(shapes, p), at(inertias, p));
          const angle = 0.5 * Math.atan((2 * coupling) / apart);
          rotate(at(shapes, p), at(shapes, q), Math.cos(angle), Math.sin(angle));
          rotate(at(inertias, p), at(inertias, q), Math.cos(angle), Math.sin(angle));
          hasTurned = true;
        }
      }
    }
  }
  return shapes
    .map((shape, i) => {
      const inertia = dot(shape, at(inertias, i));
      return { shape, mass: inertia > 100 * negligible ? inertia : 0, stiffness: dot(shape, times(stiffness, shape)) };
    })
    .sort((a, b) => b.mass - a.mass);
}

/** The position and the velocity of m ẍ + c ẋ + k x = 0 after a time, from those before it. */
export function freeMotion(mode: Mode, damping: number, x: number, rate: number, time: number): [number, number] {
  const { mass, stiffness } = mode;
  if (mass === 0) {
    const left = damping > 0 ? x * Math.exp((-stiffness * time) / damping) : 0;
    return [left, damping > 0 ? (-stiffness * left) / damping : 0];
  }
  const decay = damping / (2 * mass);
  const omegaSquared = stiffness / mass;
  const root = Math.sqrt(Math.abs(omegaSquared - decay * decay));
  // These are exp(−decay · t) times cos(root · t), and times sin(root · t) / root, or their hyperbolic forms.
  let even = Math.exp(-decay * time) * Math.cos(root * time);
  let odd = Math.exp(-decay * time) * (root > 0 ? Math.sin(root * time) / root : time);
  if (decay * decay > omegaSquared) {
    const slow = Math.exp((-omegaSquared / (decay + root)) * time);
    const gap = -Math.expm1(-2 * root * time);
    even = slow * (1 - gap / 2);
    odd = (slow * gap) / (2 * root);
  }
  return [x * even + (rate + decay * x) * odd, rate * even - (decay * rate + omegaSquared * x) * odd];
}
