import type { Slot, Slots } from "../kernel";
import entryPoint from "./entry-point.wgsl?raw";
import { type Constants, type Job, LANES } from "./program";

const UNROLLED_LOOP = /for \(var (\w+) = 0u?; \1 < (\w+); \1\+\+\) \{ \/\/ unroll/;

export function listSlots(slots: Slots, ...kinds: Slot[]): string[] {
  return Object.keys(slots).filter((name) => kinds.includes(slots[name]));
}

function findClosingBrace(source: string, bodyStart: number): number {
  let index = bodyStart;
  for (let depth = 1; depth > 0; index++) depth += Number(source[index] === "{") - Number(source[index] === "}");
  return index - 1;
}

/**
 * Expands each loop that is marked `// unroll`, whose bound is a literal or one of `constants`. WGSL has no such
 * attribute, and an array stays in registers only if every index into it is a constant.
 */
export function unrollLoops(source: string, constants: Constants): string {
  const match = UNROLLED_LOOP.exec(source);
  if (!match) return source;
  const [header, counter, bound] = match;
  const length = Number(constants[bound] ?? bound);
  if (Number.isNaN(length)) throw new Error(`Cannot unroll a loop over ${bound}, which is not a program constant.`);
  const bodyStart = match.index + header.length;
  const bodyEnd = findClosingBrace(source, bodyStart);
  const body = unrollLoops(source.slice(bodyStart, bodyEnd), constants);
  const iterations = Array.from({ length }, (_, value) => `{ const ${counter} = ${value};${body}}`);
  return source.slice(0, match.index) + iterations.join("\n") + unrollLoops(source.slice(bodyEnd + 1), constants);
}

/** An unaligned load can run past the end of a row. Its caller masks or ignores those components. */
function declareVectorAccess(name: string, isWritable: boolean, isAligned: boolean): string {
  const loaded = isAligned ? `${name}[i >> 2]` : `vec4f(${[0, 1, 2, 3].map((j) => `${name}[i + ${j}]`)})`;
  const store = isAligned
    ? `${name}[i >> 2] = value;`
    : `for (var j = 0; j < min(4, count); j++) { ${name}[i + j] = value[j]; }`;
  return `fn load_${name}(i: i32) -> vec4f { return ${loaded}; }
    ${isWritable ? `fn store_${name}(i: i32, value: vec4f, count: i32) { ${store} }` : ""}`;
}

/** A program's complete WGSL. Tensors are bound in slot order, followed by the uniform that holds the numbers. */
export function createShaderSource({ kernel: { slots }, program }: Job): string {
  const constants: Constants = { LANES, ...program.constants };
  const tensors = listSlots(slots, "in", "out");
  const numbers = listSlots(slots, "int", "float").map((name) => `${name}: ${slots[name] === "int" ? "i32" : "f32"}`);
  const bindings = tensors.map((name, binding) => {
    const isWritable = slots[name] === "out";
    const isVector = program.vectors?.includes(name);
    const isAligned = constants.IS_ALIGNED === true;
    const type = program.integers?.includes(name) ? "i32" : isVector && isAligned ? "vec4f" : "f32";
    return `@group(0) @binding(${binding}) var<storage, ${isWritable ? "read_write" : "read"}> ${name}: array<${type}>;
      ${isVector ? declareVectorAccess(name, isWritable, isAligned) : ""}`;
  });
  return [
    ...(program.extensions ?? []).map((extension) => `enable ${extension};`),
    ...Object.entries(constants).map(([name, value]) => `const ${name} = ${value};`),
    ...Object.entries({ Real: "f32", ...program.aliases }).map(([name, type]) => `alias ${name} = ${type};`),
    ...bindings,
    `struct Arguments { firstGroup: i32, endGroup: i32, ${numbers} }`,
    `@group(0) @binding(${tensors.length}) var<uniform> args: Arguments;`,
    unrollLoops(program.sources.join("\n"), constants),
    entryPoint,
  ].join("\n");
}
