/* Files that are dropped on the game. Each is read into the program's file system, where it stays for one frame. */
/* global EventKind, events */
/* exported Drops */

const DROP_FOLDER = "/tmp/dropped";
/** The most that is in memory at once. A larger file is not read. */
const MAX_DROPPED_BYTES = 64 << 20;
/** EFBIG, as Emscripten numbers it. */
const FILE_TOO_LARGE = 22;

/** @typedef {{file: File, isFolder: boolean, place: {x: number, y: number}}} Drop */

class Drops {
    /** @param {Page} page */
    constructor(page) {
        this.page = page;
        this.refused = false;
        /** @type {Drop[]} */
        this.waiting = [];
        this.isReading = false;
        /** Those that the next frame will be told of. @type {{folder: string, path: string, bytes: number}[]} */
        this.placed = [];
        this.count = 0;
        /* Whatever is dropped, and wherever, the browser would otherwise leave the game to show it. */
        addEventListener("dragover", (event) => {
            event.preventDefault();
            if (event.dataTransfer) {
                event.dataTransfer.dropEffect = this.accepts(event) ? "copy" : "none";
            }
        });
        addEventListener("drop", (event) => {
            event.preventDefault();
            if (this.accepts(event)) {
                this.take(event);
            }
        });
    }

    /** @param {DragEvent} event */
    accepts({ dataTransfer }) {
        return this.page.playing && !this.refused && dataTransfer?.types.includes("Files");
    }

    /** @param {DragEvent} event */
    take({ dataTransfer, clientX, clientY }) {
        const place = this.page.display.toPixels(clientX, clientY);
        for (const item of dataTransfer?.items ?? []) {
            const file = item.getAsFile();
            if (file) {
                this.waiting.push({ file, isFolder: item.webkitGetAsEntry()?.isDirectory ?? false, place });
            }
        }
        this.readWaiting();
    }

    /** In order, and no further than there is room for until a frame has passed. */
    async readWaiting() {
        while (!this.isReading && this.waiting.length > 0) {
            const { file, isFolder } = this.waiting[0];
            const isRead = !isFolder && file.size <= MAX_DROPPED_BYTES;
            if (isRead && this.placed.reduce((sum, { bytes }) => sum + bytes, file.size) > MAX_DROPPED_BYTES) {
                return;
            }
            this.isReading = true;
            const contents = isRead ? await file.arrayBuffer().catch((error) => console.warn(`${file.name}: ${error}`)) : undefined;
            this.isReading = false;
            this.place(/** @type {Drop} */ (this.waiting.shift()), contents ?? undefined);
        }
    }

    /**
     * The program learns from the path what went wrong: it is a folder, too large, or not there.
     * @param {Drop} drop
     * @param {ArrayBuffer | undefined} contents
     */
    place({ file, isFolder, place }, contents) {
        const folder = `${DROP_FOLDER}/${this.count++}`;
        const path = `${folder}/${file.name}`;
        FS.mkdirTree(isFolder ? path : folder);
        if (contents) {
            FS.writeFile(path, new Uint8Array(contents), { canOwn: true });
        } else if (!isFolder && file.size > MAX_DROPPED_BYTES) {
            FS.writeFile(path, new Uint8Array(), { canOwn: true });
            const { node } = FS.lookupPath(path);
            node.usedBytes = file.size;
            node.stream_ops = {
                ...node.stream_ops,
                read: () => {
                    throw new FS.ErrnoError(FILE_TOO_LARGE);
                },
            };
        }
        this.placed.push({ folder, path, bytes: contents?.byteLength ?? 0 });
        events.push(EventKind.DROP, { ...place, text: path });
    }

    afterFrame() {
        for (const { folder, path } of this.placed.splice(0)) {
            if (FS.analyzePath(path).exists) {
                FS[FS.isDir(FS.stat(path).mode) ? "rmdir" : "unlink"](path);
            }
            /* The program may have written beside it. */
            if (FS.readdir(folder).length === 2) {
                FS.rmdir(folder);
            }
        }
        this.readWaiting();
    }
}
