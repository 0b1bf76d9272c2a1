import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

/** These give a worker WebGPU and WebGL in software, so that every kernel can be tested without a GPU. */
const EMULATED_GPU = [
  ...["--enable-unsafe-webgpu", "--enable-unsafe-swiftshader", "--use-angle=swiftshader"],
  // SwiftShader compiles this extension into one store an element. Dawn's own loop compiles three times as fast.
  "--disable-dawn-features=use_vulkan_zero_initialize_workgroup_memory_extension",
];
/** Drawing the page on the emulated GPU too would take much of the tests' time. */
export const CHROMIUM_FLAGS = [...EMULATED_GPU, "--disable-gpu-compositing"];

function firstOnPath(programs: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return programs.flatMap((program) => folders.map((folder) => join(folder, program))).find((path) => existsSync(path));
}

export function findChromium(): string | undefined {
  const programs = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
  return process.env.CHROMIUM_PATH || firstOnPath(programs);
}

/** The headless shell opens a page much sooner, as it builds no window around it. It reads no profile's settings. */
export function findQuickChromium(): string | undefined {
  return process.env.CHROMIUM_PATH || (firstOnPath(["chromium-headless-shell"]) ?? findChromium());
}

/** On Linux, the variables that make Dawn in Node use the Vulkan loader and software driver that Chromium ships. */
export function findSwiftShaderEnvironment(): Record<string, string> | undefined {
  const chromium = findChromium();
  if (process.platform !== "linux" || !chromium) return undefined;
  // On Debian, the program on the PATH is a script outside the installation directory.
  const manifest = [dirname(realpathSync(chromium)), "/usr/lib/chromium"]
    .map((directory) => join(directory, "vk_swiftshader_icd.json"))
    .find((path) => existsSync(path));
  return manifest ? { VK_ICD_FILENAMES: manifest, LD_LIBRARY_PATH: dirname(manifest) } : undefined;
}

export function findFirefox(): string | undefined {
  return process.env.FIREFOX_PATH || firstOnPath(["firefox-esr", "firefox", "firefox.exe"]);
}
