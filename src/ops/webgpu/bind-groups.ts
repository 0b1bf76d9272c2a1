import type { Region } from "./buffer-pool";
import type { Pipeline } from "./pipelines";
import type { Arguments } from "./program";

/** Batches whose tensors fall in new size classes keep adding combinations, so the cache restarts at this size. */
const MAX_BIND_GROUPS = 16_384;

/** A trie with one level for the pipeline and one for each of its regions. */
interface Node {
  children: WeakMap<Pipeline | Region, Node>;
  bindGroup?: GPUBindGroup;
}

function getChild({ children }: Node, key: Pipeline | Region): Node {
  let child = children.get(key);
  if (!child) {
    child = { children: new WeakMap() };
    children.set(key, child);
  }
  return child;
}

/** Creates a bind group only for a combination of pipeline and regions that it has not seen. */
export class BindGroupCache {
  private root: Node = { children: new WeakMap() };
  private bindGroupCount = 0;
  /** What null tensors are bound to: one for each binding, as a written buffer may be bound only once. */
  private readonly placeholders: Region[] = [];

  constructor(
    private readonly device: GPUDevice,
    private readonly uniforms: Region,
  ) {}

  get(pipeline: Pipeline, args: Arguments): GPUBindGroup {
    const regions = pipeline.tensors.map((name, binding) => (args[name] as Region) ?? this.getPlaceholder(binding));
    const node = regions.reduce(getChild, getChild(this.root, pipeline));
    node.bindGroup ??= this.create(pipeline, [...regions, this.uniforms]);
    return node.bindGroup;
  }

  private create({ layout }: Pipeline, regions: Region[]): GPUBindGroup {
    if (++this.bindGroupCount % MAX_BIND_GROUPS === 0) this.root = { children: new WeakMap() };
    return this.device.createBindGroup({
      layout,
      entries: regions.map((resource, binding) => ({ binding, resource })),
    });
  }

  private getPlaceholder(binding: number): Region {
    const size = 16;
    this.placeholders[binding] ??= {
      buffer: this.device.createBuffer({ size, usage: GPUBufferUsage.STORAGE }),
      offset: 0,
      size,
    };
    return this.placeholders[binding];
  }
}
