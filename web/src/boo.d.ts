// What wasm-bindgen makes of the exports in src/platform/web/page.rs.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function largestFile(): number;
export function openFile(name: string, bytes: Uint8Array): void;
export function tapKey(name: string): void;
export function editText(text: string): void;
export function setFocus(hasFocus: boolean): void;
export function fullscreenChanged(isOn: boolean): void;
export function contextChanged(isThere: boolean): void;
export function redraw(): void;
