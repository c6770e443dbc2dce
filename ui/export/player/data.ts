// What the program writes into the page. Places and displacements are in picture space, where the model is
// centred, has size 1 and has z up. Everything else is in the scene's own units.

export type Vec3 = readonly [number, number, number];

/** The place of a packed list of whole numbers among `PageData.arrays`. */
export type ArrayIndex = number;

export interface Palette {
  readonly top: string;
  readonly bottom: string;
  readonly grid: string;
  readonly ghost: string;
  readonly probe: string;
  readonly text: string;
  readonly number: string;
  readonly wind: string;
  readonly force: string;
  readonly body: string;
  readonly link: string;
  readonly magnitudes: readonly string[];
  readonly signedValues: readonly string[];
}

/** Shape j is `scales[j]` times the j-th part of the values. */
export interface ShapesData {
  readonly values: ArrayIndex;
  readonly scales: readonly number[];
}

export interface WireframeData {
  readonly pointCount: number;
  readonly points: ShapesData;
  /** The two points of each segment, each as its difference from the number before. */
  readonly segments: ArrayIndex;
  /** The width of each segment, in tenths of a pixel of a picture that is 640 pixels high. */
  readonly widths: ArrayIndex;
  /** So many of the first segments are pieces of members. The rest are bodies and joints. */
  readonly memberSegments: number;
  readonly opacity: number;
  readonly balls: readonly { readonly point: number; readonly radius: number }[];
  readonly halfExtent: Vec3;
  readonly modelSize: number;
  readonly isPlane: boolean;
}

export interface LegendData {
  readonly title: string;
  readonly unit: string;
  readonly ticks: readonly string[];
  readonly isSigned: boolean;
  /** Each segment's value over the end of the colour bar. Without it, the colours show the displacement. */
  readonly levels: ShapesData | null;
  readonly keepsPeaks: boolean;
  /** The displacement at the end of the colour bar. */
  readonly limit: number;
}

export interface SignalData {
  readonly type: "constant" | "ramp" | "sine" | "gust" | "sweep" | "record";
  readonly start: number;
  readonly duration: number;
  readonly frequency: number;
  readonly from: number;
  readonly to: number;
  readonly times: readonly number[];
  readonly values: readonly number[];
}

export interface LoadData {
  /** Bᵀf */
  readonly force: readonly number[];
  readonly signal: SignalData;
}

/** A force or a force per length, at a signal of 1. */
export interface ValueData {
  readonly size: number;
  readonly unit: string;
}

/** It lies `part` of the way between two points. */
export interface PlaceData {
  readonly ends: readonly [number, number];
  readonly part: number;
}

/** An arrow stands on one `side` of its place. */
export interface ArrowData extends PlaceData {
  readonly signal: number;
  readonly side: Vec3;
  /** It is in pixels of a picture that is 640 high, and below zero if the arrow pushes. */
  readonly length: number;
  readonly value: ValueData | null;
}

export interface EarthquakeData {
  readonly signal: number;
  readonly peak: number;
  readonly along: Vec3;
  readonly magnification: number;
  /** How far the ground is drawn from its place, at times `interval` apart. */
  readonly shifts: ShapesData;
  readonly interval: number;
  /** The accelerogram, in percent of its axis, at even times over `span`. */
  readonly curve: readonly number[];
  readonly span: number;
  readonly title: string;
}

/** A line or a triangle, whose corners are in half pixels from a node. */
export interface ShapeData {
  readonly colour: string;
  readonly corners: readonly (readonly [number, number])[];
}

export interface SymbolsData {
  readonly supportKinds: readonly (readonly ShapeData[])[];
  readonly supports: readonly { readonly point: number; readonly kind: number }[];
  /** An arrow and the earthquake give the place of theirs in this list. */
  readonly signals: readonly SignalData[];
  readonly arrows: readonly ArrowData[];
  /** A node's number has the same point for both its ends. */
  readonly numbers: readonly (PlaceData & { readonly text: string })[];
  readonly axles: readonly { readonly isFirst: boolean; readonly along: Vec3; readonly value: ValueData }[];
  readonly earthquake: EarthquakeData | null;
}

export interface WindData {
  /** A speed, whose square the force follows, or else the classroom wind's gradient. */
  readonly strength: number;
  readonly isSpeed: boolean;
  readonly strongest: number;
  readonly unit: string;
  readonly direction: number;
  readonly exponent: number;
  readonly signal: SignalData;
  /**
   * BᵀP at unit strength, for evenly spaced directions over half a turn from `direction`. Each has the mean
   * force, and then a force for each channel of the turbulence. The opposite wind has the opposite forces.
   */
  readonly forces: readonly (readonly (readonly number[])[])[];
  /** The static error of the whole basis in each of those directions. */
  readonly errors: readonly number[];
  readonly turbulence: {
    /** A series for each channel. Its first sample lies one spacing before the start. */
    readonly channels: ShapesData;
    readonly spacing: number;
    readonly intensity: number;
  } | null;
}

/** N v̈ + (αN + βL) v̇ + L v = g(t), in the largest basis. Its leading parts are the smaller ones. */
export interface ModelData {
  readonly mass: readonly (readonly number[])[];
  readonly stiffness: readonly (readonly number[])[];
  readonly size: number;
  readonly leastSize: number;
  readonly unknowns: number;
  readonly alpha: number;
  readonly beta: number;
  readonly step: number;
  readonly startsStatic: boolean;
  /** The estimated error of the largest basis, if it has one. */
  readonly error: number | null;
  readonly loads: readonly LoadData[];
  readonly wind: WindData | null;
}

export interface RecordingData {
  /** Why the page does not integrate it. */
  readonly reason: string;
  readonly start: number;
  readonly interval: number;
  /** A series of frames for each shape. */
  readonly coordinates: ShapesData;
  /** A series for the driving frequency, the earthquake's clock and each signal, and four for each axle. */
  readonly readings: ShapesData;
  readonly ghost: ShapesData | null;
}

export interface MotionData {
  readonly wireframe: WireframeData;
  readonly shapes: ShapesData;
  readonly legend: LegendData;
  readonly scale: number;
  readonly speed: number;
  readonly period: number;
  readonly timeUnit: string;
  readonly frequencyUnit: string;
  /** It stands in place of the time, if this is no run. */
  readonly subject: string;
  readonly isShape: boolean;
  readonly symbols: SymbolsData;
  readonly notes: readonly string[];
  /** Past this displacement, the page warns that linear theory no longer holds. */
  readonly linearLimit: number | null;
  readonly probe: {
    readonly point: number;
    /** Its product with the displacement is the value that is plotted. */
    readonly along: Vec3;
    readonly title: string;
  } | null;
  readonly source: ModelData | RecordingData;
}

export interface CameraData {
  readonly azimuth: number;
  readonly elevation: number;
  readonly zoom: number;
  readonly shift: Vec3;
  readonly flat: boolean;
}

export type Action = "keep" | "forget" | "reset" | "gust" | "release";

/** The start of the scene, or a step of its lesson. */
export interface StepData {
  readonly label: string;
  readonly text: string;
  readonly remark: string;
  readonly camera: CameraData;
  readonly actions: readonly Action[];
  readonly mode: number | null;
  /** A step has a motion, or else a still figure in SVG. */
  readonly motion: MotionData | null;
  readonly figure: string;
  /** A motion in a basis that is good enough to stand for the full model. */
  readonly reference: MotionData | null;
}

export interface PageData {
  readonly title: string;
  readonly isLight: boolean;
  readonly captions: { readonly title: boolean; readonly colourBar: boolean; readonly notes: boolean };
  readonly palette: Palette;
  readonly steps: readonly StepData[];
  /** Each is base64 of a zlib stream of zigzag varints. */
  readonly arrays: readonly string[];
}
