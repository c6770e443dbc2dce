import { dot } from "./arrays";
import type { CameraData, Vec3 } from "./data";

export function plus(a: Vec3, factor: number, b: Vec3): Vec3 {
  return [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]];
}

export function radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** How picture space is mapped to a view, whose pixels count from its upper left corner. */
export class Projection {
  readonly focus: Vec3;
  readonly right: Vec3;
  readonly up: Vec3;
  readonly towardEye: Vec3;
  /** Half the height of what is seen at the focus. */
  readonly halfHeight: number;
  /** One over the distance to the eye, or zero without perspective. */
  readonly nearness: number;

  constructor(
    camera: CameraData,
    halfExtent: Vec3,
    readonly width: number,
    readonly height: number,
  ) {
    const [sinA, cosA] = [Math.sin(radians(camera.azimuth)), Math.cos(radians(camera.azimuth))];
    const [sinE, cosE] = [Math.sin(radians(camera.elevation)), Math.cos(radians(camera.elevation))];
    this.right = [cosA, sinA, 0];
    this.towardEye = [cosE * sinA, -cosE * cosA, sinE];
    this.up = [-sinE * sinA, sinE * cosA, cosE];
    this.focus = plus(camera.shift, -0.03 * halfExtent[2], [0, 0, 1]);
    // The cylinder round the model fits, so that the picture keeps its scale while the camera circles.
    const radius = Math.hypot(halfExtent[0], halfExtent[1]);
    const tall = halfExtent[2] * cosE + radius * Math.abs(sinE);
    const wide = (radius * height) / width;
    // A model that is both tall and wide keeps clear of the captions in the corners.
    this.halfHeight = Math.max(1.24 * tall, 1.5 * wide, Math.min(1.65 * tall, 2.3 * wide)) / camera.zoom;
    this.nearness = camera.flat ? 0 : Math.tan(radians(10)) / this.halfHeight;
  }

  /** The length in picture space of one pixel at the focus. */
  get onePixel(): number {
    return (2 * this.halfHeight) / this.height;
  }

  /** Sizes are chosen for a view of 640 lines, and multiplied by this. */
  get pixel(): number {
    return Math.max(0.6, Math.min(this.height / 640, this.width / 520));
  }

  onScreen(point: Vec3): [number, number] {
    const offset = plus(point, -1, this.focus);
    const scale = 1 / (this.onePixel * Math.max(1 - this.nearness * dot(offset, this.towardEye), 0.01));
    return [this.width / 2 + scale * dot(offset, this.right), this.height / 2 - scale * dot(offset, this.up)];
  }
}
