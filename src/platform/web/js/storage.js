/* The player's files. They are in memory while the game runs and in IndexedDB between runs: all are read
 * before `main`, and each is written when it is renamed into place, or deleted when it is removed. Other tabs of
 * the game get a copy of it, so that they see it as they would on a disk.
 *
 * A browser may drop the transactions of a page that closes, which is just when a game saves. So each change waits in
 * localStorage, which is written at once, until IndexedDB has it, and the next run finishes any that are left. */
/* exported USER_FOLDERS, placeFiles, loadUserFiles */

const USER_FOLDERS = "/user";

/** Larger files would fill localStorage, which has about 5 MB for a whole site. */
const MAX_WAITING_SIZE = 1 << 18;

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
 * There is one place for each path, so an old change can't undo a later one, even another tab's.
 * @param {IDBTransaction} transaction
 * @param {Change[]} changes
 */
function keepUntilDone(transaction, changes) {
    const { name } = transaction.db;
    changes.forEach(([path]) => localStorage.removeItem(name + path));
    /* Last first, so that a file's old name is not removed unless its new one had room. */
    for (const [path, bytes] of [...new Map(changes)].reverse()) {
        if (bytes && bytes.length > MAX_WAITING_SIZE) {
            return;
        }
        const key = name + path;
        const text = JSON.stringify(bytes && [...bytes]);
        localStorage.setItem(key, text);
        transaction.addEventListener("complete", () => localStorage[key] === text && localStorage.removeItem(key));
    }
}

/**
 * One transaction, so that a rename is whole or has not happened.
 * @param {IDBDatabase} database
 * @param {Change[]} changes
 * @param {(cause: unknown) => void} fail
 */
function commitChanges(database, changes, fail) {
    try {
        const transaction = database.transaction("files", "readwrite", { durability: "strict" });
        transaction.onabort = () => fail(transaction.error);
        const store = transaction.objectStore("files");
        tryLocalStorage(() => keepUntilDone(transaction, changes));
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
    } catch (error) {
        fail(error);
    }
}

/**
 * In order of path, so that a folder goes before anything is put in its place.
 * @param {IDBDatabase} database
 * @param {(cause: unknown) => void} fail
 */
function commitLeftovers(database, fail) {
    for (const key of Object.keys(localStorage).sort()) {
        if (key.startsWith(`${database.name}/`)) {
            const numbers = JSON.parse(localStorage[key]);
            commitChanges(database, [[key.slice(database.name.length), numbers && new Uint8Array(numbers)]], fail);
        }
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
 * Where the browser refuses storage the game still runs, and `fail` is called each time that it saves.
 * @param {string} program
 * @param {(cause: unknown) => void} fail
 * @returns {Promise<(() => void) | undefined>} Puts the files in place, once the program has its memory.
 */
async function loadUserFiles(program, fail) {
    FS.mkdirTree(USER_FOLDERS);
    try {
        const opening = indexedDB.open(`tickwell ${program}`, 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("files");
        const database = await resultOf(opening);
        /** @type {LoadedFile[]} What other tabs write while this one loads. */
        const newer = [];
        const otherTabs = new BroadcastChannel(database.name);
        otherTabs.onmessage = (message) => newer.push(...message.data);
        tryLocalStorage(() => commitLeftovers(database, fail));
        const store = database.transaction("files").objectStore("files");
        const [paths, contents] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
        watchUserFiles((gone, made) => {
            commitChanges(database, [[gone, null], ...made], fail);
            otherTabs.postMessage(made);
        });
        return () => {
            placeFiles(paths.map((path, index) => [String(path), contents[index]]));
            placeFiles(newer);
            otherTabs.onmessage = (message) => placeFiles(message.data);
        };
    } catch (error) {
        watchUserFiles(() => fail(error));
        return undefined;
    }
}
