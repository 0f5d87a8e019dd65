// What scripts/build-web makes.

declare module "*.gz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

/** As much of Emscripten's module as is used. */
interface EngineModule {
  FS: {
    mkdir(path: string): void;
    chdir(path: string): void;
    readdir(path: string): string[];
    stat(path: string): { ino: number; size: number; mtime: Date };
    readFile(path: string): Uint8Array;
    writeFile(path: string, bytes: Uint8Array): void;
    unlink(path: string): void;
  };
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _murphy_answer(route: number, body: number, side: number): number;
  _free(address: number): void;
}

declare function startEngine(options: { wasmBinary: ArrayBuffer }): Promise<EngineModule>;
