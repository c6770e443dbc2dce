import { at, unpack } from "./arrays";
import { Controls } from "./controls";
import type { PageData } from "./data";
import { element, setShown, write } from "./elements";
import { Gestures } from "./gestures";
import { Player } from "./player";
import { RecordedRun } from "./runs";
import { View } from "./view";

/** The node's displacement along the model's axes, in its units. Nodes count from 1, in the model's order. */
function displacementOf({ motion }: Player, node: number): number[] {
  if (!motion) {
    return [];
  }
  const { modelSize, isPlane } = motion.data.wireframe;
  return (isPlane ? [0, 2] : [0, 1, 2]).map((axis) => modelSize * at(motion.displacements, 3 * (node - 1) + axis));
}

async function start(): Promise<void> {
  const page = JSON.parse(element("data", HTMLScriptElement).text) as PageData;
  document.body.classList.toggle("light", page.isLight);
  element("view", HTMLElement).style.background = `linear-gradient(${page.palette.top}, ${page.palette.bottom})`;
  const player = new Player(page, await Promise.all(page.arrays.map(unpack)));
  const view = new View(player);
  const controls = new Controls(player);
  new Gestures(element("over", HTMLCanvasElement), player, view);
  setShown("status", false);
  setShown("panel", true);

  const show = (): void => controls.update(view.draw());
  let last = performance.now();
  const animate = (now: number): void => {
    // A page that was in the background goes on from where it was.
    player.play(Math.max(0, Math.min((now - last) / 1000, 0.1)));
    last = now;
    show();
    requestAnimationFrame(animate);
  };
  animate(last);

  // These are for a script or the browser's console.
  const swaylab = {
    seek: (time: number): void => {
      player.isPlaying = false;
      const run = player.motion?.run;
      player.seek(run instanceof RecordedRun ? Math.min(time, run.end) : time);
      show();
    },
    displacementOf: (node: number): number[] => displacementOf(player, node),
    placeOf: (node: number): number[] => view.projection.onScreen(player.motion?.placeOf(node - 1) ?? [0, 0, 0]),
  };
  Object.assign(window, { swaylab });
}

start().catch((error: unknown) => write("status", error instanceof Error ? error.message : String(error)));
