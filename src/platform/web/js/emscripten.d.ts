/* The parts of Emscripten's script, and of the program, that these files use. */

declare const Module: {
    arguments?: string[];
    thisProgram?: string;
    tickwellIdentity?: string;
    preRun?: (() => void)[];
    printErr?: (line: string) => void;
    onExit?: (status: number) => void;
    instantiateWasm?: (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => object;
};

declare const FS: {
    ErrnoError: new (errno: number) => object;
    analyzePath(path: string): { exists: boolean };
    isDir(mode: number): boolean;
    lookupPath(path: string): { node: { usedBytes: number; stream_ops: object } };
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
    rename(from: string, to: string): void;
    rmdir(path: string): void;
    stat(path: string): { mode: number };
    unlink(path: string): void;
    writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
};

declare const Asyncify: { handleSleep(start: (wake: () => void) => void): void; whenDone(): Promise<number> };
declare const PATH_FS: { resolve(path: string): string };
declare const HEAP32: Int32Array<ArrayBuffer>;
declare const HEAPF32: Float32Array<ArrayBuffer>;
declare class ExitStatus {
    status: number;
}
declare function UTF8ToString(text: number): string;
declare function stringToUTF8(text: string, to: number, size: number): number;
declare function lengthBytesUTF8(text: string): number;

/* Every browser has these, though no standard does. */
interface WheelEvent {
    wheelDeltaX: number;
    wheelDeltaY: number;
}

/* Only WebKit has it. */
interface Navigator {
    audioSession?: { type: string };
}

/* While the program is linked. */
declare const LibraryManager: { library: Record<string, unknown> };
declare function addToLibrary(library: object): void;
declare function givePath(text: string, path: number, size: number): boolean;
declare const rtcChannels: RtcChannel[];
declare const roomLink: { known: string };
declare function rtcDescribeRelay(ip: string, port: number, fingerprint: string, mid: string): string;
declare function rtcKeepPlaying(channel: RtcChannel): void;

/* Under node. */
declare const __dirname: string;
declare const process: { env: Record<string, string | undefined> };

declare function _tw_web_frame(web: number): number;
declare function _tw_web_mix(web: number): number;
declare function _tw_web_flush(): void;
