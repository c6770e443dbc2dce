import { rounded } from "./arrays";
import { element, setShown, write } from "./elements";
import type { Player } from "./player";
import { RecordedRun } from "./runs";

function describeError(error: number | null, isComplete: boolean): string {
  if (error === null) {
    return "No error estimate: the model has mechanisms";
  }
  const verdict = error < 0.02 ? "good" : error < 0.1 ? "fair" : "poor";
  if (isComplete) {
    return "The basis leaves nothing out";
  }
  return error < 1e-5 ? "Basis error below 0.001%, good" : `Basis error ≈ ${rounded(100 * error, 2)}%, ${verdict}`;
}

/** The page's buttons, sliders and text. They change the player, and show its state. */
export class Controls {
  private readonly strength = element("strength", HTMLInputElement);
  private readonly direction = element("direction", HTMLInputElement);
  private readonly size = element("size", HTMLInputElement);
  private readonly timeline = element("timeline", HTMLInputElement);
  private readonly shown = element("shown", HTMLSelectElement);
  private readonly steps = element("steps", HTMLSelectElement);
  private legend = "";
  /** The slider starts near 0°, and has the scene's own direction at this tick. */
  private firstTurn = 0;

  constructor(private readonly player: Player) {
    const on = (id: string, type: string, act: () => void): void =>
      element(id, HTMLElement).addEventListener(type, act);
    on("play", "click", () => {
      player.isPlaying = !player.isPlaying;
    });
    on("reset", "click", () => player.restart());
    on("gust", "click", () => player.gust());
    on("release", "click", () => player.releaseMode());
    on("back", "click", () => this.goTo(player.step - 1));
    on("next", "click", () => this.goTo(player.step + 1));
    on("steps", "change", () => this.goTo(this.steps.selectedIndex));
    on("shown", "change", () => player.showMode(this.shown.selectedIndex > 0 ? this.shown.selectedIndex - 1 : null));
    on("strength", "input", () => this.setWind());
    on("direction", "input", () => this.setWind());
    on("size", "input", () => {
      player.setSize(this.size.valueAsNumber);
      this.listModes();
    });
    on("timeline", "input", () => {
      player.isPlaying = false;
      player.seek(this.timeline.valueAsNumber);
    });

    const { title, steps } = player.page;
    write("title", title);
    this.steps.replaceChildren(...steps.map(({ label }, i) => new Option(i > 0 ? `${i}. ${label}` : label)));
    setShown("stepper", steps.length > 1);
    this.showStep();
  }

  /** Shows what changes as it plays. `range` is that of the probe's plot. */
  update(range: readonly [number, number]): void {
    const { motion, mode, isPlaying, scale, ghost } = this.player;
    if (!motion) {
      return;
    }
    const { run, live, data } = motion;
    const decimals = Math.max(0, Math.min(12, 2 - Math.floor(Math.log10(data.period))));
    const ofRun = data.subject || `t = ${run.time.toFixed(decimals)} ${data.timeUnit}`;
    this.shown.selectedIndex = mode ? mode.index + 1 : 0;
    write("time", mode ? this.shown.value : ofRun);
    const pace = data.speed === 1 || data.subject ? "" : `, at ${rounded(data.speed)} × real time`;
    const facts = [scale === 1 ? `True deformation${pace}` : `Deformation × ${rounded(scale)}${pace}`, ...data.notes];
    const [{ frequency }, { earthquake }] = [motion.readings, data.symbols];
    if (frequency > 0) {
      facts.unshift(`Driven at ${frequency.toPrecision(3)} ${data.frequencyUnit}`);
    }
    if (earthquake && !data.subject && earthquake.magnification !== scale) {
      facts.push(`Ground motion × ${rounded(earthquake.magnification)}`);
    }
    if (this.player.largest > (data.linearLimit ?? Infinity)) {
      facts.push("It has moved too far for linear theory");
    }
    if (ghost) {
      facts.push(ghost.isKept ? "Ghost: the run that was kept" : "Ghost: a basis that is close to the full model");
    }
    write("facts", mode || data.isShape ? "A shape has no true size" : facts.join("\n"));
    write("play", isPlaying ? "Pause" : "Play");
    write("probe", data.probe ? `${data.probe.title}: ${rounded(range[0])} to ${rounded(range[1])}` : "");
    setShown("plot", data.probe !== null && !mode && range[0] < range[1]);
    setShown("release", mode !== null);
    this.showLegend();
    if (run instanceof RecordedRun) {
      this.timeline.valueAsNumber = run.time;
    } else if (live) {
      const wind = live.loads.wind;
      write("strengthValue", wind ? `${rounded(wind.strength)} ${wind.data.unit}` : "");
      write("directionValue", wind ? `${rounded(((wind.direction % 360) + 360) % 360)}°` : "");
      write("sizeValue", `${live.chosen.size} of ${live.data.unknowns.toLocaleString("en")}`);
      write("error", mode ? "" : describeError(live.error, live.chosen.size === live.data.unknowns));
    }
  }

  private goTo(step: number): void {
    this.player.goTo(step);
    this.showStep();
  }

  private setWind(): void {
    const count = Number(this.direction.max) + 1;
    this.player.setWind(this.strength.valueAsNumber, (this.direction.valueAsNumber + count - this.firstTurn) % count);
  }

  private showStep(): void {
    const { step, stepData, motion, page } = this.player;
    const [run, live, wind] = [motion?.run, motion?.live, motion?.live?.loads.wind];
    this.steps.selectedIndex = step;
    element("back", HTMLButtonElement).disabled = step === 0;
    element("next", HTMLButtonElement).disabled = step === page.steps.length - 1;
    write("text", stepData.text);
    write("remark", [run instanceof RecordedRun ? run.data.reason : "", stepData.remark].join(" ").trim());
    const turning = motion?.data.wireframe.isPlane ? "move" : "turn";
    write("hint", `${live ? "Drag the structure to pluck it. Drag beside it" : "Drag"} to ${turning} the view.`);
    element("figure", HTMLImageElement).src = `data:image/svg+xml,${encodeURIComponent(stepData.figure)}`;
    for (const [id, isShown] of Object.entries({
      figure: !motion,
      captions: motion,
      title: page.captions.title,
      time: page.captions.notes,
      facts: page.captions.notes,
      legend: page.captions.colourBar && motion && motion.data.wireframe.memberSegments > 0,
      motion,
      wind,
      gust: wind,
      shown: live,
      basis: live,
      recording: run instanceof RecordedRun && run.end > run.data.start,
    })) {
      setShown(id, Boolean(isShown));
    }
    if (wind) {
      write("strengthLabel", wind.data.isSpeed ? "Wind speed" : "Wind force");
      Object.assign(this.strength, { max: wind.data.strongest, value: wind.strength });
      const count = 2 * wind.data.forces.length;
      this.firstTurn = ((Math.floor(wind.data.direction / wind.degreesPerTurn) % count) + count) % count;
      Object.assign(this.direction, { max: count - 1, value: (this.firstTurn + wind.turn) % count });
    }
    if (live) {
      const { leastSize, mass, size } = live.data;
      Object.assign(this.size, { min: leastSize, max: mass.length, value: size, disabled: leastSize === mass.length });
    } else if (run instanceof RecordedRun) {
      Object.assign(this.timeline, { min: run.data.start, max: run.end });
    }
    this.listModes();
  }

  private listModes(): void {
    const motion = this.player.motion;
    const modes = (motion?.live?.chosen.modes ?? []).filter((mode) => mode.mass > 0);
    const names = modes.map(({ stiffness, mass }, i) =>
      `Mode ${i + 1}, ${rounded(Math.sqrt(stiffness / mass) / (2 * Math.PI))} ${motion?.data.frequencyUnit}`.trim(),
    );
    this.shown.replaceChildren(...["Show the run", ...names].map((name) => new Option(name)));
  }

  private showLegend(): void {
    const { motion, mode, page, step } = this.player;
    const key = `${step} ${mode === null}`;
    if (!motion || key === this.legend) {
      return;
    }
    this.legend = key;
    const { title, unit, ticks, isSigned } = mode
      ? { title: "Displacement", unit: "relative", ticks: ["0", "0.5", "1"], isSigned: false }
      : motion.data.legend;
    const map = isSigned ? page.palette.signedValues : page.palette.magnitudes;
    write("legendTitle", title);
    write("legendUnit", unit);
    element("colours", HTMLElement).style.background = `linear-gradient(to top, ${map.join()})`;
    element("ticks", HTMLElement).replaceChildren(
      ...ticks.map((tick) => Object.assign(document.createElement("span"), { textContent: tick })),
    );
  }
}
