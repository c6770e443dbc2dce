import { Projection, plus } from "./camera";
import { element } from "./elements";
import { drawEarthquake, drawLoads } from "./load_symbols";
import type { Player } from "./player";
import { Renderer } from "./renderer";
import { drawGround, drawHistory, drawMarks, drawWind, Pen } from "./symbols";

/** Gives the canvas a pixel for each of the screen's, but no more than a phone draws quickly. */
function resize(canvas: HTMLCanvasElement): number {
  const ratio = Math.min(window.devicePixelRatio, 2);
  const [width, height] = [Math.round(ratio * canvas.clientWidth), Math.round(ratio * canvas.clientHeight)];
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  return ratio;
}

/** Draws what the player shows. */
export class View {
  private readonly canvas = element("members", HTMLCanvasElement);
  private renderer: Renderer;

  constructor(private readonly player: Player) {
    this.renderer = this.makeRenderer();
    // A phone takes the context away while the page is in the background.
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.renderer = this.makeRenderer();
    });
  }

  get projection(): Projection {
    const { motion, mode } = this.player;
    // Results are relative to the ground, so all of the picture moves with it.
    const shift = motion && !mode && !motion.data.subject ? motion.groundShift : ([0, 0, 0] as const);
    const camera = { ...this.player.camera, shift: plus(this.player.camera.shift, -1, shift) };
    const { clientWidth, clientHeight } = this.canvas;
    return new Projection(camera, motion?.data.wireframe.halfExtent ?? [1, 1, 1], clientWidth, clientHeight);
  }

  /** Returns the range of the probe's plot. */
  draw(): [number, number] {
    const { motion, ghost, mode, drift, history, historySpan } = this.player;
    const view = this.projection;
    const [under, over] = [this.penOn("under", view), this.penOn("over", view)];
    resize(this.canvas);
    this.renderer.begin(view);
    if (motion) {
      const { wireframe, legend, symbols } = motion.data;
      const wind = motion.live?.loads.wind;
      drawGround(under, wireframe);
      if (wind && !mode) {
        drawWind(under, wireframe, wind, motion.run.time, drift);
      }
      if (!wireframe.isPlane) {
        this.renderer.draw(motion, motion.points, { kind: "shadow" });
      }
      const ghostPoints = ghost?.motion.points ?? motion.ghostPoints;
      if (ghostPoints && !mode) {
        this.renderer.draw(ghost?.motion ?? motion, ghostPoints, { kind: "ghost" });
      }
      this.renderer.draw(motion, motion.points, { kind: "members", isSigned: legend.isSigned && !mode });
      drawMarks(over, motion, !mode);
      if (!mode && !motion.data.isShape) {
        drawLoads(over, motion);
      }
      if (symbols.earthquake && !mode && !motion.data.subject) {
        drawEarthquake(over, motion, symbols.earthquake);
      }
    }
    return drawHistory(this.penOn("history", view), history, historySpan);
  }

  private makeRenderer(): Renderer {
    const { palette, isLight } = this.player.page;
    return new Renderer(this.canvas, palette, isLight ? 0.15 : 0.4);
  }

  private penOn(id: string, view: Projection): Pen {
    const canvas = element(id, HTMLCanvasElement);
    const ratio = resize(canvas);
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, canvas.width, canvas.height);
    return new Pen(context, view, this.player.page.palette);
  }
}
