import fontUrl from "@fontsource-variable/instrument-sans/files/instrument-sans-latin-wght-normal.woff2?url";
import { SWATCH } from "./looks";

/** A picture is for paper, whatever the page's theme. */
const ON_WHITE: Record<string, string> = {
  ink: "#1e1d1b",
  muted: "#44423d",
  border: "#77736a",
  faint: "#8c877c",
  line: "#e4e2dc",
};
const FONT = "Instrument Sans Variable";
const FONT_SIZE = 12.5;
const PADDING = 16;
const LINE_HEIGHT = 20;
const PNG_SCALE = 3;

function element(name: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

function copyAt(svg: Element, x: number, y: number): Element {
  return element("g", { transform: `translate(${x} ${y})` }, ...svg.cloneNode(true).childNodes);
}

function textWidth(text: string): number {
  const context = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.font = `${FONT_SIZE}px "${FONT}"`;
  return Math.ceil(context.measureText(text).width);
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** The plot and the series that its legend shows, as one SVG file that needs nothing else. */
export async function svgOf(figure: HTMLElement, title: string, detail: string): Promise<Blob> {
  const plot = figure.querySelector(".plot .recharts-wrapper > svg") as SVGSVGElement;
  const entries = [...figure.querySelectorAll<HTMLElement>(".legend [aria-pressed=true]")];
  const widest = Math.max(0, ...entries.map((entry) => entry.offsetWidth)) + PADDING;
  const columns = Math.max(1, Math.floor(plot.clientWidth / widest));
  const plotTop = PADDING + 2.25 * LINE_HEIGHT;
  const legendTop = plotTop + plot.clientHeight + PADDING / 2;
  const legend = entries.flatMap((entry, i) => {
    const [x, y] = [PADDING + (i % columns) * widest, legendTop + Math.floor(i / columns) * LINE_HEIGHT];
    const name = element("text", { x: x + SWATCH.width + 6, y: y + SWATCH.height - 3 }, entry.textContent);
    return [copyAt(entry.querySelector("svg") as Element, x, y), name];
  });
  const width =
    Math.max(
      plot.clientWidth,
      textWidth(detail),
      ...entries.map((entry) => SWATCH.width + textWidth(entry.textContent)),
    ) +
    2 * PADDING;
  const height = legendTop + Math.ceil(entries.length / columns) * LINE_HEIGHT + PADDING / 2;
  const parts = [
    element("title", {}, title),
    element("rect", { width, height, fill: "#fff" }),
    element("text", { x: PADDING, y: PADDING + 12, "font-size": 15, "font-weight": 620 }, title),
    element("text", { x: PADDING, y: PADDING + 12 + LINE_HEIGHT, fill: ON_WHITE.muted }, detail),
    copyAt(plot, PADDING, plotTop),
    ...legend,
  ];
  const font = await dataUrl(await (await fetch(fontUrl)).blob());
  const picture = element(
    "svg",
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      fill: ON_WHITE.ink,
      "font-family": `"${FONT}", Helvetica, Arial, sans-serif`,
      "font-size": FONT_SIZE,
    },
    ...parts,
    element("style", {}, `@font-face { font-family: "${FONT}"; font-weight: 400 700; src: url(${font}); }`),
  );
  const markup = new XMLSerializer().serializeToString(picture).replace(/var\(--(\w+)\)/g, (_, name) => ON_WHITE[name]);
  return new Blob([markup], { type: "image/svg+xml" });
}

export async function pngOf(figure: HTMLElement, title: string, detail: string): Promise<Blob> {
  const image = new Image();
  image.src = await dataUrl(await svgOf(figure, title, detail));
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
