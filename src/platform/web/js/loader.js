/* Downloads the program and its assets, counting bytes for the loading bar. */
/* exported PROGRAM_FOLDER, Loader, flagsFromQuery */

const PROGRAM_FOLDER = "/game";

/**
 * Anyone can write a link, so only flags that name no file and can't change the player's saves are taken.
 * @param {URLSearchParams} query
 */
function flagsFromQuery(query) {
    const withValue = ["seed", "ticks", "renderer"].filter((name) => query.has(name));
    const flags = withValue.flatMap((name) => [`--${name}`, String(query.get(name))]);
    return query.has("hash") ? [...flags, "--hash"] : flags;
}

class Loader {
    /**
     * @param {number} expectedBytes Known from the build, because a server that compresses does not tell.
     * @param {(part: number) => void} onProgress
     */
    constructor(expectedBytes, onProgress) {
        this.expectedBytes = expectedBytes;
        this.onProgress = onProgress;
        this.bytes = 0;
    }

    /** @param {string} url */
    async download(url) {
        if (location.protocol === "file:") {
            throw new Error("A browser won't load a game from a file. Put this folder on a web server, or run " +
                "\"python3 -m http.server\" in it, and open the page from there.");
        }
        const name = url.split("?")[0];
        try {
            const response = await fetch(url);
            if (!response.ok || !response.body) {
                throw new Error(`the server answered ${response.status} ${response.statusText}`);
            }
            const reader = response.body.getReader();
            const pieces = [];
            for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
                pieces.push(piece.value);
                this.bytes += piece.value.length;
                this.onProgress(Math.min(this.bytes / this.expectedBytes, 1));
            }
            return new Uint8Array(await new Response(new Blob(pieces)).arrayBuffer());
        } catch (error) {
            throw new Error(`${name}: can't download it: ${error instanceof Error ? error.message : error}`);
        }
    }

    /**
     * From bytes, so that the server need not know the type of a .wasm file.
     * @param {string} url
     * @param {WebAssembly.Imports} imports
     */
    async loadProgram(url, imports) {
        const bytes = await this.download(url);
        try {
            return await WebAssembly.instantiate(bytes, imports);
        } catch (error) {
            throw new Error(`${url.split("?")[0]}: it is damaged, or this browser has no WebAssembly SIMD: ${error}`);
        }
    }

    /**
     * A pack is one line of JSON that lists each file's path and size, and then the files in that order.
     * @param {string} url
     * @returns {Promise<LoadedFile[]>}
     */
    async loadAssets(url) {
        const pack = await this.download(url);
        let at = pack.indexOf(10) + 1;
        /** @type {[string, number][]} */
        let files;
        try {
            files = JSON.parse(new TextDecoder().decode(pack.subarray(0, at)));
        } catch {
            files = [];
        }
        if (files.length === 0 || files.reduce((end, [, size]) => end + size, at) !== pack.length) {
            throw new Error(`${url.split("?")[0]}: it is damaged or cut short; reload the page`);
        }
        return files.map(([path, size]) => [`${PROGRAM_FOLDER}/${path}`, pack.subarray(at, (at += size))]);
    }
}
