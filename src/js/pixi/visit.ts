// What a filter must know of its container, which PixiJS does not tell it.
import type { Bounds, Container, Filter, FilterInstruction, Rectangle, Renderer } from "pixi.js";
import type { Loose } from "../patch.js";

/** A container whose filters PixiJS has begun, and not yet applied. Lengths are in PixiJS's units on the screen. */
export interface Visit {
  filters: readonly Filter[];
  /** Its whole rectangle. A render layer gives no container, and so none. */
  area?: Bounds;
  /** How far past that it may draw: with the effects of a styled texture or text, or with the filters of its children. */
  overhang: number;
  /** The length of one of its own units. A stretched container has the mean of its two scales. */
  scale: number;
  /** The alpha that PixiJS draws it with: its own, times that of its parents. */
  fade: number;
}

function areaOf(container: Container, filterArea?: Rectangle): Bounds {
  const area = container.getFastGlobalBounds?.(true) ?? container.getBounds(true);
  if (filterArea) {
    area.clear().addRect(filterArea);
    area.applyMatrix(container.worldTransform);
  }
  const toCache = (container.renderGroup ?? container.parentRenderGroup).cacheToLocalTransform;
  if (toCache) area.applyMatrix(toCache);
  return area;
}

const paddingOf = (filters?: readonly Filter[] | Filter) =>
  [filters ?? []].flat().reduce((sum, { enabled, padding }) => sum + (enabled ? padding : 0), 0);

function overhangOf(container: Container): number {
  const { texture, style } = container as Loose;
  const { trim, orig } = texture ?? {};
  let most = Math.max(paddingOf(style?.filters), ...(trim ? [-trim.left, -trim.top, trim.right - orig.width, trim.bottom - orig.height] : []));
  if (most) {
    const { a, b, c, d } = container.worldTransform;
    most *= Math.max(Math.abs(a) + Math.abs(c), Math.abs(b) + Math.abs(d));
  }
  for (const child of container.children) if (child.visible) most = Math.max(most, overhangOf(child) + paddingOf(child.filters));
  return most;
}

export function visitOf({ container, filterEffect: { filters = [], filterArea } }: FilterInstruction, { globalUniforms }: Renderer): Visit {
  if (!container) return { filters, overhang: 0, scale: 1, fade: 1 };
  const { a, b, c, d } = container.worldTransform;
  const ofRenderGroup = (globalUniforms.globalUniformData.worldColor >>> 24) / 255;
  return {
    filters,
    area: areaOf(container, filterArea),
    overhang: overhangOf(container),
    scale: Math.sqrt(Math.abs(a * d - b * c)),
    fade: ofRenderGroup * (container.isRenderGroup ? 1 : container.groupAlpha),
  };
}
