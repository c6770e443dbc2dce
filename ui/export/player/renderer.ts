import type { Projection } from "./camera";
import type { Palette } from "./data";
import type { Motion } from "./motion";

const textureWidth = 1024;

// Each segment is one instance of a rectangle that faces the viewer. Its ends are read from a texture.
const vertexShader = `#version 300 es
layout(location = 0) in ivec2 ends;
layout(location = 1) in float width;
layout(location = 2) in float ownLevel;
uniform highp sampler2D points;
uniform vec3 focus, right, up, towardEye;
uniform vec2 halfSize;
uniform float pixelsPerUnit, nearness, pixel, ground, hasLevels, isShadow;
uniform int memberSegments;
out float level, across, halfWidth, depth, isLink;

vec4 pointAt(int index) {
  vec4 point = texelFetch(points, ivec2(index % ${textureWidth}, index / ${textureWidth}), 0);
  vec3 cast_ = vec3(point.xy + (point.z - ground) * vec2(0.5, 0.3), ground);
  return vec4(mix(point.xyz, cast_, isShadow), point.w);
}

vec3 onScreen(vec3 point) {
  vec3 offset = point - focus;
  float toward = dot(offset, towardEye);
  return vec3(pixelsPerUnit * vec2(dot(offset, right), dot(offset, up)) / max(1.0 - nearness * toward, 0.01), toward);
}

void main() {
  vec4 a = pointAt(ends.x), b = pointAt(ends.y);
  vec3 from = onScreen(a.xyz), to = onScreen(b.xyz);
  float end = float(gl_VertexID / 2), side = float(gl_VertexID % 2) * 2.0 - 1.0;
  vec2 span = to.xy - from.xy;
  vec2 along = span / max(length(span), 1e-3);
  halfWidth = 0.5 * width * pixel;
  across = side * (halfWidth + 0.75);
  vec3 here = mix(from, to, end);
  here.xy += across * vec2(-along.y, along.x) + (end - 0.5) * min(halfWidth, length(span)) * along;
  level = mix(mix(a.w, b.w, end), ownLevel, hasLevels);
  depth = dot(mix(a.xyz, b.xyz, end), towardEye);
  isLink = float(gl_InstanceID >= memberSegments);
  gl_Position = vec4(here.xy / halfSize, -0.1 * here.z, 1.0);
}`;

const fragmentShader = `#version 300 es
precision highp float;
uniform sampler2D colourMap;
uniform vec4 plain;
uniform vec3 link;
uniform float opacity, depthScale;
in float level, across, halfWidth, depth, isLink;
out vec4 result;

void main() {
  float cover = clamp(halfWidth + 0.5 - abs(across), 0.0, min(1.0, 2.0 * halfWidth));
  float edge = min(abs(across) / halfWidth, 1.0);
  float light = halfWidth > 1.0 ? 0.6 + 0.45 * sqrt(1.0 - edge * edge) : 1.0;
  vec3 colour = light * mix(texture(colourMap, vec2(level, 0.5)).rgb, link, isLink);
  // Fading the back of a lattice gives it depth.
  float alpha = opacity < 1.0 && isLink < 0.5 ? 0.65 * opacity * clamp(1.0 + 0.65 * depth / depthScale, 0.35, 1.5) : 1.0;
  result = plain.a > 0.0 ? vec4(plain.rgb, 1.0) * plain.a * cover : vec4(colour, 1.0) * min(alpha, 1.0) * cover;
  if (cover < 0.02) discard;
}`;

function partsOf(colour: string): number[] {
  return [1, 3, 5].map((first) => Number.parseInt(colour.slice(first, first + 2), 16));
}

export interface Style {
  /** A shadow and a ghost have one colour. */
  readonly kind: "members" | "ghost" | "shadow";
  readonly isSigned?: boolean;
}

/** Draws the members with WebGL, on a transparent canvas. */
export class Renderer {
  private readonly gl: WebGL2RenderingContext;
  private readonly program: WebGLProgram;
  private readonly levels: WebGLBuffer;
  private readonly buffers = new WeakMap<Motion, readonly [WebGLBuffer, WebGLBuffer]>();
  private padded = new Float32Array(0);

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly palette: Palette,
    private readonly shadowOpacity: number,
  ) {
    const gl = canvas.getContext("webgl2", { antialias: false });
    if (!gl) {
      throw new Error("This browser has no WebGL 2, which the page needs to draw the structure.");
    }
    this.gl = gl;
    this.program = gl.createProgram();
    for (const [kind, source] of [
      [gl.VERTEX_SHADER, vertexShader],
      [gl.FRAGMENT_SHADER, fragmentShader],
    ] as const) {
      const shader = gl.createShader(kind) as WebGLShader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) {
      throw new Error(`This browser cannot draw the structure: ${gl.getProgramInfoLog(this.program)}`);
    }
    gl.useProgram(this.program);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthFunc(gl.LEQUAL);
    this.levels = gl.createBuffer();
    [palette.magnitudes, palette.signedValues].forEach((map, index) => {
      this.addTexture(1 + index, gl.LINEAR);
      const bytes = Uint8Array.from(map.flatMap((colour) => [...partsOf(colour), 255]));
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, map.length, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    });
    this.addTexture(0, gl.NEAREST);
  }

  begin(view: Projection): void {
    const [gl, canvas] = [this.gl, this.canvas];
    const ratio = canvas.height / view.height;
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const name of ["focus", "right", "up", "towardEye"] as const) {
      gl.uniform3f(this.placeOf(name), ...view[name]);
    }
    gl.uniform3fv(
      this.placeOf("link"),
      partsOf(this.palette.link).map((part) => part / 255),
    );
    gl.uniform2f(this.placeOf("halfSize"), canvas.width / 2, canvas.height / 2);
    this.set({ pixelsPerUnit: ratio / view.onePixel, nearness: view.nearness, pixel: ratio * view.pixel });
  }

  draw(motion: Motion, points: Float32Array, style: Style): void {
    const { gl } = this;
    const { opacity, halfExtent, memberSegments } = motion.data.wireframe;
    const rows = Math.ceil(points.length / (4 * textureWidth));
    if (this.padded.length < 4 * textureWidth * rows) {
      this.padded = new Float32Array(4 * textureWidth * rows);
    }
    this.padded.set(points);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, textureWidth, rows, 0, gl.RGBA, gl.FLOAT, this.padded);

    const [ends, widths] = this.buffersOf(motion);
    gl.bindBuffer(gl.ARRAY_BUFFER, ends);
    gl.vertexAttribIPointer(0, 2, gl.INT, 0, 0);
    gl.bindBuffer(gl.ARRAY_BUFFER, widths);
    gl.vertexAttribPointer(1, 1, gl.FLOAT, false, 0, 0);
    if (motion.levels) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.levels);
      gl.bufferData(gl.ARRAY_BUFFER, motion.levels, gl.STREAM_DRAW);
    }
    gl.vertexAttribPointer(2, 1, gl.FLOAT, false, 0, 0);
    for (const attribute of [0, 1, 2]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }

    const plain = {
      members: [0, 0, 0, 0],
      ghost: [...partsOf(this.palette.ghost).map((part) => part / 255), 0.45 * opacity],
      shadow: [0, 0, 0, this.shadowOpacity],
    };
    gl.uniform4fv(this.placeOf("plain"), plain[style.kind]);
    gl.uniform1i(this.placeOf("colourMap"), style.isSigned ? 2 : 1);
    gl.uniform1i(this.placeOf("memberSegments"), memberSegments);
    this.set({
      opacity,
      depthScale: Math.max(0.5 * Math.hypot(halfExtent[0], halfExtent[1]), 1e-3),
      ground: -halfExtent[2],
      hasLevels: Number(motion.levels !== null),
      isShadow: Number(style.kind === "shadow"),
    });
    // Shadows that cross are no darker.
    gl.blendEquation(style.kind === "shadow" ? gl.MAX : gl.FUNC_ADD);
    // Translucent bars add up, and only solid ones hide each other.
    if (style.kind === "members" && opacity === 1) {
      gl.enable(gl.DEPTH_TEST);
    } else {
      gl.disable(gl.DEPTH_TEST);
    }
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, motion.widths.length);
  }

  private placeOf(uniform: string): WebGLUniformLocation | null {
    return this.gl.getUniformLocation(this.program, uniform);
  }

  private set(uniforms: Record<string, number>): void {
    for (const [name, value] of Object.entries(uniforms)) {
      this.gl.uniform1f(this.placeOf(name), value);
    }
  }

  private addTexture(unit: number, filter: number): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  }

  private buffersOf(motion: Motion): readonly [WebGLBuffer, WebGLBuffer] {
    const { gl } = this;
    const upload = (values: Int32Array | Float32Array): WebGLBuffer => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, values, gl.STATIC_DRAW);
      return buffer;
    };
    const buffers = this.buffers.get(motion) ?? [upload(motion.segments), upload(motion.widths)];
    this.buffers.set(motion, buffers);
    return buffers;
  }
}
