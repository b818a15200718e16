// What wasm-bindgen makes of the exports in src/platform/web/page.rs.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function largestFile(): number;
export class Files {
  static isWorthReading(path: string): boolean;
  add(path: string, bytes: Uint8Array | undefined): boolean;
  open(): void;
}
export function tapKey(name: string): void;
export function editText(text: string): void;
export function setFocus(hasFocus: boolean): void;
export function savedElsewhere(): void;
export function fullscreenChanged(isOn: boolean): void;
export function contextChanged(isThere: boolean): void;
export function redraw(): void;
