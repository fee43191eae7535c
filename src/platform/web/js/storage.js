/* The player's files. They are in memory while the game runs and in IndexedDB between runs: all are read
 * before `main`, and each is written when it is renamed into place, or deleted when it is removed.
 *
 * A browser may drop the transactions of a page that closes, which is just when a game saves. So each change waits in
 * localStorage, which is written at once, until IndexedDB has it, and the next run finishes any that are left. */
/* global otherTabs */
/* exported USER_FOLDERS, placeFiles, loadUserFiles, storageFailure */

const USER_FOLDERS = "/user";

/** Writing to localStorage holds up the game, so a larger file waits there only when the page may be closing. */
const QUICK_SIZE = 1 << 18;
const RETRY_MILLISECONDS = 3000;

/** Why the browser has not stored all that was written, or "" if it has. The game tells the player. */
let storageFailure = "";

/** @typedef {[path: string, bytes: Uint8Array]} LoadedFile */
/** @typedef {[path: string, bytes: Uint8Array | null]} Change A file or folder with no bytes is gone. */

/** @param {LoadedFile[]} files The file system keeps their bytes. */
function placeFiles(files) {
    for (const [path, bytes] of files) {
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, bytes, { canOwn: true });
    }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/**
 * @param {string} path A file or a folder.
 * @returns {LoadedFile[]}
 */
function readTree(path) {
    if (!FS.isDir(FS.stat(path).mode)) {
        return [[path, FS.readFile(path)]];
    }
    const names = FS.readdir(path).filter((name) => name !== "." && name !== "..");
    return names.flatMap((name) => readTree(`${path}/${name}`));
}

/** @param {() => void} use It may fail: localStorage can be full or refused where IndexedDB is not. */
function tryLocalStorage(use) {
    try {
        use();
    } catch {
        /* The change still goes to IndexedDB. */
    }
}

/**
 * A change as it waits in localStorage: "null" for a removal, or else "=" and a character for each byte.
 * @param {Uint8Array | null} bytes
 */
function waitingText(bytes) {
    const PIECE = 8192;
    let text = bytes ? "=" : "null";
    for (let at = 0; bytes && at < bytes.length; at += PIECE) {
        text += String.fromCharCode(...bytes.subarray(at, at + PIECE));
    }
    return text;
}

/** @param {string} text Tickwell 0.1 wrote the bytes as a list in JSON. */
function waitingBytes(text) {
    if (text.startsWith("=")) {
        return Uint8Array.from(text.slice(1), (character) => character.charCodeAt(0));
    }
    const numbers = JSON.parse(text);
    return numbers && new Uint8Array(numbers);
}

/** One database, and the changes that it has yet to confirm. */
class FileDatabase {
    /**
     * @param {IDBDatabase} database
     * @param {(cause: unknown) => void} fail
     */
    constructor(database, fail) {
        this.database = database;
        this.fail = fail;
        /** The latest for each path, oldest first. @type {Map<string, Change>} */
        this.unconfirmed = new Map();
        /** What localStorage holds for those. @type {WeakMap<Change, string>} */
        this.waiting = new WeakMap();
        this.retry = 0;
        this.isClosing = false;
    }

    /**
     * @param {string} name
     * @param {boolean} creates Whether to make it if there is none, or else fail.
     */
    static open(name, creates) {
        const opening = indexedDB.open(name, 1);
        opening.onupgradeneeded = () => creates ? opening.result.createObjectStore("files") : opening.transaction?.abort();
        return resultOf(opening);
    }

    /** @returns {Promise<LoadedFile[]>} */
    async load() {
        tryLocalStorage(() => this.commitLeftovers());
        const store = this.database.transaction("files").objectStore("files");
        const [paths, contents] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
        /** @type {LoadedFile[]} */
        const files = paths.map((path, index) => [String(path), contents[index]]);
        /* If the leftovers could not be committed, they are still the newest. */
        return files.concat([...this.unconfirmed.values()].flatMap(([path, bytes]) => bytes ? [[path, bytes.slice()]] : []));
    }

    /** In order of path, so that a folder goes before anything is put in its place. */
    commitLeftovers() {
        const { name } = this.database;
        for (const key of Object.keys(localStorage).filter((text) => text.startsWith(`${name}/`)).sort()) {
            /** @type {Change} */
            const change = [key.slice(name.length), waitingBytes(localStorage[key])];
            this.unconfirmed.set(change[0], change);
            this.waiting.set(change, localStorage[key]);
        }
        this.commit([...this.unconfirmed.values()]);
    }

    /** @param {Change[]} changes */
    write(changes) {
        for (const change of changes) {
            this.unconfirmed.delete(change[0]);
            this.unconfirmed.set(change[0], change);
            /* There is one place for each path, so an old change can't undo a later one, even another tab's. */
            tryLocalStorage(() => localStorage.removeItem(this.database.name + change[0]));
        }
        this.keepWaiting(changes);
        this.commit(changes);
    }

    /** @param {Change[]} changes */
    keepWaiting(changes) {
        /* Last first, so that a file's old name is not removed unless its new one had room. */
        tryLocalStorage(() => {
            for (const change of changes.filter((one) => this.isLatest(one) && !this.waiting.has(one)).reverse()) {
                const [path, bytes] = change;
                if (bytes && bytes.length > QUICK_SIZE && !this.isClosing) {
                    return;
                }
                const text = waitingText(bytes);
                localStorage.setItem(this.database.name + path, text);
                this.waiting.set(change, text);
            }
        });
    }

    /** @param {Change} change */
    isLatest(change) {
        return this.unconfirmed.get(change[0]) === change;
    }

    /**
     * One transaction, so that a rename is whole or has not happened.
     * @param {Change[]} changes
     */
    commit(changes) {
        /** @type {IDBTransaction | undefined} */
        let transaction;
        try {
            transaction = this.database.transaction("files", "readwrite", { durability: "strict" });
            const store = transaction.objectStore("files");
            for (const [path, bytes] of changes) {
                if (bytes) {
                    store.put(bytes, path);
                } else {
                    store.delete(path);
                    /* Whatever was in it, if it was a folder: "0" is the character after "/". */
                    store.delete(IDBKeyRange.bound(`${path}/`, `${path}0`, false, true));
                }
            }
            /* At once, since the page may be closing. */
            transaction.commit();
            transaction.onabort = () => this.onFailure(transaction?.error);
            transaction.oncomplete = () => this.confirm(changes);
        } catch (error) {
            transaction?.abort();
            this.onFailure(error);
        }
    }

    /** @param {Change[]} changes */
    confirm(changes) {
        for (const change of changes.filter((one) => this.isLatest(one))) {
            const key = this.database.name + change[0];
            this.unconfirmed.delete(change[0]);
            tryLocalStorage(() => localStorage[key] === this.waiting.get(change) && localStorage.removeItem(key));
        }
        if (this.unconfirmed.size === 0) {
            storageFailure = "";
        }
    }

    /** @param {unknown} cause */
    onFailure(cause) {
        if (this.unconfirmed.size > 0) {
            this.fail(cause ?? "the write was cancelled");
            this.retry ||= window.setTimeout(() => this.tryAgain(), RETRY_MILLISECONDS);
        }
    }

    /** With a new connection, since a browser can lose one. */
    async tryAgain() {
        const database = await FileDatabase.open(this.database.name, true).catch(() => undefined);
        if (database) {
            this.database.close();
            this.database = database;
        }
        this.retry = 0;
        this.commit([...this.unconfirmed.values()]);
    }

    watchForClosing() {
        /** @type {(isClosing: boolean) => void} */
        const follow = (isClosing) => {
            this.isClosing = isClosing;
            this.keepWaiting([...this.unconfirmed.values()]);
        };
        addEventListener("pagehide", () => follow(true));
        addEventListener("pageshow", () => follow(false));
        document.addEventListener("visibilitychange", () => follow(document.hidden));
        /* The browser then asks the player whether to leave. */
        addEventListener("beforeunload", (event) => {
            const changes = [...this.unconfirmed.values()];
            follow(true);
            this.isClosing = document.hidden;
            if (changes.some((change) => change[1] && change[1].length > QUICK_SIZE && !this.waiting.has(change))) {
                event.preventDefault();
            }
        });
    }
}

/** @param {(gone: string, made: LoadedFile[]) => void} changed */
function watchUserFiles(changed) {
    const { rename, unlink } = FS;
    /** @type {(...paths: [string, string?]) => void} */
    const report = (...paths) => {
        const [gone, made] = paths.map((path = "") => PATH_FS.resolve(path));
        if ([gone, made].some((path) => path?.startsWith(`${USER_FOLDERS}/`))) {
            changed(gone, made?.startsWith(`${USER_FOLDERS}/`) ? readTree(made) : []);
        }
    };
    FS.rename = (from, to) => {
        rename(from, to);
        report(from, to);
    };
    FS.unlink = (path) => {
        unlink(path);
        report(path);
    };
}

/**
 * The files of a game that had no identity, from which the program copies its own. See src/local/identity.c.
 * @param {string} program
 */
async function loadFormerFiles(program) {
    try {
        return await new FileDatabase(await FileDatabase.open(`tickwell ${program}`, false), () => {}).load();
    } catch (error) {
        /* Any other error must not pass for an empty past, which the first save would then make final. */
        if (error instanceof DOMException && error.name === "AbortError") {
            return [];
        }
        throw error;
    }
}

/**
 * Where the browser refuses storage the game still runs, and `tell` is called each time that it saves.
 * @param {string} program
 * @param {(cause: unknown) => void} tell
 * @returns {Promise<(() => void) | undefined>} Puts the files in place, once the program has its memory.
 */
async function loadUserFiles(program, tell) {
    FS.mkdirTree(USER_FOLDERS);
    try {
        const identity = Module.tickwellIdentity;
        const name = `tickwell ${identity ?? program}`;
        const database = new FileDatabase(await FileDatabase.open(name, true), (cause) => {
            storageFailure = String(cause);
        });
        otherTabs.listen(name);
        let files = await database.load();
        if (identity && files.length === 0) {
            files = await loadFormerFiles(program);
        }
        database.watchForClosing();
        watchUserFiles((gone, made) => {
            database.write([[gone, null], ...made]);
            otherTabs.tell(made);
        });
        return () => otherTabs.start(files.splice(0));
    } catch (error) {
        watchUserFiles(() => {
            storageFailure = String(error);
            tell(error);
        });
        return undefined;
    }
}
