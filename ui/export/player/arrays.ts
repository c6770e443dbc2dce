import type { ShapesData } from "./data";

/** An entry that must be there. */
export function at<T>(list: ArrayLike<T>, index: number): T {
  return list[index] as T;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = Math.min(a.length, b.length) - 1; i >= 0; --i) {
    sum += at(a, i) * at(b, i);
  }
  return sum;
}

/** Adds `factor` times `values` to `sum`, for as many entries as both have. */
export function addScaled(sum: Float32Array | Float64Array, factor: number, values: ArrayLike<number>): void {
  for (let i = Math.min(sum.length, values.length) - 1; i >= 0; --i) {
    sum[i] = at(sum, i) + factor * at(values, i);
  }
}

/** Makes `result` the sum of the shapes, each times its coordinate. */
export function combine(result: Float32Array, shapes: readonly Float32Array[], coordinates: Float64Array): void {
  result.fill(0);
  coordinates.forEach((coordinate, j) => {
    const shape = at(shapes, j);
    for (let i = 0; i < result.length; ++i) {
      result[i] = (result[i] as number) + coordinate * (shape[i] as number);
    }
  });
}

export async function unpack(base64: string): Promise<Int32Array> {
  const packed = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const values = new Int32Array(bytes.length);
  let count = 0;
  let zigzag = 0;
  let shift = 0;
  for (const byte of bytes) {
    zigzag |= (byte & 127) << shift;
    shift += 7;
    if (byte < 128) {
      values[count++] = (zigzag >>> 1) ^ -(zigzag & 1);
      zigzag = shift = 0;
    }
  }
  return values.subarray(0, count);
}

/**
 * Each entry of a shape is stored as its difference from an earlier one, which `before` names, or from zero
 * if that is negative.
 */
export function shapesOf(
  data: ShapesData,
  arrays: readonly Int32Array[],
  before: (entry: number) => number = (entry) => entry - 1,
): Float32Array[] {
  const values = at(arrays, data.values);
  const length = values.length / data.scales.length;
  return data.scales.map((scale, j) => {
    const whole = values.slice(j * length, (j + 1) * length);
    const shape = new Float32Array(length);
    for (let entry = 0; entry < length; ++entry) {
      const earlier = before(entry);
      whole[entry] = at(whole, entry) + (earlier < 0 ? 0 : at(whole, earlier));
      shape[entry] = scale * at(whole, entry);
    }
    return shape;
  });
}

/** With a true minus. */
export function rounded(value: number, digits = 3): string {
  return String(Number(value.toPrecision(digits))).replace("-", "−");
}
