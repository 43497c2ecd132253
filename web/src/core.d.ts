/** The bindings that `cargo xtask web` generates from crates/douse-wasm. */

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export function ask(
  question: string,
  request: string,
  file?: Uint8Array,
): { readonly json: string; readonly png?: Uint8Array<ArrayBuffer>; free(): void };
