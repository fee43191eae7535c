/* Other tabs of the game get a copy of each file that this one writes, so that they see it as they would on a disk.
 *
 * Tabs share no lock, so two can each write a save before hearing of the other's. Both then keep the one with the
 * greater checksum, and the game whose save gave way writes its changes again, on top of that one. */
/* global placeFiles */
/* exported otherTabs */

/** @typedef {[file: LoadedFile, replaces: string]} TabWrite With the checksum of the save that it replaced. */

class OtherTabs {
    constructor() {
        /** @type {BroadcastChannel | undefined} */
        this.channel = undefined;
        /** What arrives before the program has its memory. @type {TabWrite[] | undefined} */
        this.early = [];
        /** Of the save that this tab has, by its path. @type {Map<string, string>} */
        this.checksums = new Map();
        this.wasOvertaken = false;
    }

    /**
     * Empty for any file but a save, whose layout is in docs/saves.md.
     * @param {LoadedFile} file
     */
    static checksumOf([path, bytes]) {
        return path.endsWith("/save.tws") ? bytes.subarray(8, 16).join() : "";
    }

    /** @param {string} name */
    listen(name) {
        this.channel = new BroadcastChannel(name);
        this.channel.onmessage = (message) => this.early ? this.early.push(...message.data) : this.receive(message.data);
    }

    /** @param {LoadedFile[]} stored */
    start(stored) {
        const files = [...stored, ...(this.early ?? []).map(([file]) => file)];
        this.early = undefined;
        files.forEach((file) => this.note(file));
        placeFiles(files);
    }

    /**
     * Returns the checksum that the file had before.
     * @param {LoadedFile} file
     */
    note(file) {
        const before = this.checksums.get(file[0]) ?? "";
        this.checksums.set(file[0], OtherTabs.checksumOf(file));
        return before;
    }

    /** @param {LoadedFile[]} files */
    tell(files) {
        this.channel?.postMessage(files.map((file) => [file, this.note(file)]));
    }

    /** @param {TabWrite[]} writes */
    receive(writes) {
        for (const [file, replaces] of writes) {
            const ours = this.checksums.get(file[0]) ?? "";
            const theirs = OtherTabs.checksumOf(file);
            const crossed = ours !== replaces && ours !== theirs;
            if (!crossed || theirs > ours) {
                this.wasOvertaken ||= crossed;
                this.note(file);
                placeFiles([file]);
            }
        }
    }

    takeWasOvertaken() {
        const { wasOvertaken } = this;
        this.wasOvertaken = false;
        return wasOvertaken;
    }
}

const otherTabs = new OtherTabs();
