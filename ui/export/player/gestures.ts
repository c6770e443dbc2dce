import { at, dot } from "./arrays";
import { plus } from "./camera";
import type { Player } from "./player";
import type { View } from "./view";

/** A drag on the structure plucks it. Any other turns the camera, or pans a flat view. Two fingers or the wheel zoom. */
export class Gestures {
  private readonly pointers = new Map<number, readonly [number, number]>();
  /** The point that is held, and its displacement across and up the screen. */
  private held: { readonly point: number; target: readonly [number, number] } | null = null;

  constructor(
    private readonly surface: HTMLElement,
    private readonly player: Player,
    private readonly view: View,
  ) {
    surface.addEventListener("pointerdown", (event) => this.press(event));
    surface.addEventListener("pointermove", (event) => this.move(event));
    for (const ending of ["pointerup", "pointercancel"] as const) {
      surface.addEventListener(ending, (event) => {
        this.pointers.delete(event.pointerId);
        this.letGo();
      });
    }
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-0.0015 * event.deltaY));
    });
  }

  private press(event: PointerEvent): void {
    this.surface.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, [event.clientX, event.clientY]);
    this.letGo();
    const { motion, mode } = this.player;
    if (!motion?.live || mode || this.pointers.size > 1 || event.button !== 0) {
      return;
    }
    const view = this.view.projection;
    let nearest = event.pointerType === "touch" ? 24 : 14;
    for (let point = 0; point < motion.data.wireframe.pointCount; ++point) {
      const [x, y] = view.onScreen(motion.placeOf(point));
      const distance = Math.hypot(x - event.offsetX, y - event.offsetY);
      if (distance < nearest) {
        const moved = motion.displacements.subarray(3 * point);
        nearest = distance;
        this.held = { point, target: [dot(view.right, moved), dot(view.up, moved)] };
      }
    }
  }

  private move(event: PointerEvent): void {
    const before = this.pointers.get(event.pointerId);
    if (!before) {
      return;
    }
    const [dx, dy] = [event.clientX - before[0], event.clientY - before[1]];
    const spread = this.spread();
    this.pointers.set(event.pointerId, [event.clientX, event.clientY]);
    const [player, held] = [this.player, this.held];
    const view = this.view.projection;
    if (held && player.motion) {
      const length = view.onePixel / player.scale;
      held.target = [held.target[0] + length * dx, held.target[1] - length * dy];
      const rows = [player.motion.rowOf(held.point, view.right), player.motion.rowOf(held.point, view.up)] as const;
      player.motion.live?.hold(rows, held.target);
      player.isPlaying = true;
    } else if (this.pointers.size > 1 || event.buttons > 1 || player.motion?.data.wireframe.isPlane) {
      const length = view.onePixel / this.pointers.size;
      const shift = plus(plus(player.camera.shift, -length * dx, view.right), length * dy, view.up);
      player.camera = { ...player.camera, shift };
      this.zoom(this.spread() / spread);
    } else {
      const elevation = Math.max(-89, Math.min(89, player.camera.elevation + 0.3 * dy));
      player.camera = { ...player.camera, azimuth: player.camera.azimuth - 0.4 * dx, elevation };
    }
  }

  /** The distance between two fingers, or 1. */
  private spread(): number {
    const places = [...this.pointers.values()];
    return places.length < 2
      ? 1
      : Math.max(1, Math.hypot(at(places, 0)[0] - at(places, 1)[0], at(places, 0)[1] - at(places, 1)[1]));
  }

  private zoom(factor: number): void {
    const { camera } = this.player;
    this.player.camera = { ...camera, zoom: Math.max(0.2, Math.min(50, factor * camera.zoom)) };
  }

  private letGo(): void {
    this.held = null;
    this.player.motion?.live?.letGo();
  }
}
