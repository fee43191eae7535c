/* The tw_js_ functions of web.h. This is an Emscripten library: each function's text is copied into the
 * program's script, where the other files of this folder are. */
/* global PROGRAM_FOLDER, Speaker, USER_FOLDERS, events, gamepads, page */
/* global otherTabs, storageFailure */

addToLibrary({
    /* Emscripten's own holds a long list of names. The renderer asks it for no extension. */
    /** @type {(context: WebGL2RenderingContext) => string[]} */
    $getEmscriptenSupportedExtensions: (context) => context.getSupportedExtensions() ?? [],

    /* Real files under node. Emscripten's own set-up for that refuses to run in a browser, and takes a link to a
     * folder, such as NAME.assets, for something that can't be listed. */
    $NODERAWFS__postset: `if (ENVIRONMENT_IS_NODE) {
        ${LibraryManager.library.$NODERAWFS__postset}
        var openRealFile = FS.open;
        FS.open = (...request) => {
            var stream = openRealFile(...request);
            stream.node.mode = fs.fstatSync(stream.nfd).mode;
            return stream;
        };
    }`,

    /** @type {(text: string, path: number, size: number) => boolean} */
    $givePath: (text, path, size) => stringToUTF8(text.replaceAll("\\", "/"), path, size) === lengthBytesUTF8(text),
    $givePath__deps: ["$stringToUTF8", "$lengthBytesUTF8"],

    /** @type {(path: number, size: number) => boolean} */
    tw_js_program_folder: (path, size) => givePath(page ? PROGRAM_FOLDER : __dirname, path, size),
    tw_js_program_folder__deps: ["$givePath"],

    /** @type {(path: number, size: number) => boolean} */
    tw_js_user_folders: (path, size) => {
        if (page) {
            return givePath(USER_FOLDERS, path, size);
        }
        const { XDG_DATA_HOME: chosen, HOME: home } = process.env;
        return givePath(chosen?.startsWith("/") ? chosen : `${home ?? "."}/.local/share`, path, size);
    },
    tw_js_user_folders__deps: ["$givePath"],

    /** @type {(cause: number, size: number) => boolean} */
    tw_js_storage_failure: (cause, size) => stringToUTF8(storageFailure, cause, size) > 0,
    tw_js_storage_failure__deps: ["$stringToUTF8"],

    tw_js_save_was_overtaken: () => otherTabs.takeWasOvertaken(),

    /** @type {(milliseconds: number) => void} */
    tw_js_sleep: (milliseconds) => {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
    },

    tw_js_has_page: () => Boolean(page),

    /** @type {(web: number, recordingPath: number) => void} */
    tw_js_run: (web, recordingPath) => page.run(() => _tw_web_frame(web), UTF8ToString(recordingPath)),

    /** @type {(recordingPath: number) => void} */
    tw_js_wait_for_frame: (recordingPath) => Asyncify.handleSleep((wake) => {
        const isFirst = !page.gameFrame;
        const resume = () => {
            wake();
            return -1;
        };
        page.gameFrame = resume;
        if (isFirst) {
            page.run(resume, UTF8ToString(recordingPath));
            /* Asyncify tells how `main` ends only once it has put it aside. */
            queueMicrotask(() => Asyncify.whenDone().finally(_tw_web_flush).then(
                (status) => page.end(status & 0xFF),
                (error) => page.guard(() => {
                    throw error;
                }),
            ));
        }
    }),
    tw_js_wait_for_frame__async: true,

    /** @type {(name: number, bytes: number, size: number) => void} */
    tw_js_offer_file: (name, bytes, size) => {
        page.overlay.offerFile(UTF8ToString(name), new Uint8Array(HEAP32.buffer, bytes, size));
    },

    /** @type {(title: number, message: number) => void} */
    tw_js_show_error: (title, message) => {
        page.overlay.setTitle(UTF8ToString(title));
        page.overlay.showError(UTF8ToString(message));
    },

    /** @type {(title: number, width: number, height: number, gl: number, hideCursor: number) => void} */
    tw_js_open_canvas: (title, width, height, gl, hideCursor) => {
        page.overlay.setTitle(UTF8ToString(title));
        page.display.open(width, height, gl !== 0, hideCursor !== 0);
    },

    /** @type {(width: number, height: number, pixelPerfect: number, widens: number) => void} */
    tw_js_describe_picture: (width, height, pixelPerfect, widens) => {
        page.toolbar.picture = { width, height, pixelPerfect: pixelPerfect !== 0, widens: widens !== 0 };
        page.toolbar.place();
    },

    /** @type {(convention: number) => void} */
    tw_js_set_provoking_vertex: (convention) => {
        page.display.canvas.getContext("webgl2")?.getExtension("WEBGL_provoking_vertex")?.provokingVertexWEBGL(convention);
    },

    tw_js_close_canvas: () => page.closeWindow(),

    /** @type {(info: number) => void} */
    tw_js_canvas_info: (info) => {
        const { display } = page;
        const { canvas, density, unsafe } = display;
        HEAPF32.set([canvas.width, canvas.height, Number(display.isFullscreen()), density, ...unsafe], info >> 2);
    },

    /** @type {(tags: number, size: number) => void} */
    tw_js_languages: (tags, size) => {
        const all = `${navigator.languages},`;
        stringToUTF8(all.slice(0, Math.max(all.lastIndexOf(",", size - 1), 0)), tags, size);
    },
    tw_js_languages__deps: ["$stringToUTF8"],

    /** @type {(key: number, words: number) => void} */
    tw_js_set_words: (key, words) => {
        page.overlay.words.table.set(UTF8ToString(key), UTF8ToString(words));
    },

    /** @type {(language: number, rightToLeft: number) => void} */
    tw_js_show_words: (language, rightToLeft) => {
        page.overlay.words.show(UTF8ToString(language), rightToLeft !== 0);
        page.overlay.writeNotice();
    },

    /** @type {(fullscreen: number) => void} */
    tw_js_set_fullscreen: (fullscreen) => page.display.setFullscreen(fullscreen !== 0),

    /** @type {(shape: number) => void} */
    tw_js_set_cursor: (shape) => page.cursor.setShape(shape),

    /** @type {(pixels: number, width: number, height: number, hotX: number, hotY: number) => void} */
    tw_js_set_cursor_picture: (pixels, width, height, hotX, hotY) => {
        const image = new ImageData(new Uint8ClampedArray(HEAP32.buffer, pixels, width * height * 4), width, height);
        page.cursor.setPicture(image, hotX, hotY);
    },

    /** @type {(wanted: number) => void} */
    tw_js_capture_mouse: (wanted) => {
        page.cursor.wish(wanted !== 0);
        page.tryCapture();
    },

    /** @type {(rgba: number, width: number, height: number) => void} */
    tw_js_put_pixels: (rgba, width, height) => page.display.putPixels(HEAP32.buffer, rgba, width, height),

    /** @type {(refuses: number) => void} */
    tw_js_refuse_drops: (refuses) => {
        page.drops.refused = refuses !== 0;
    },

    /** @type {(field: number, caret: number, selection: number, keyboard: number) => void} */
    tw_js_set_entry: (fieldAt, caretAt, selection, keyboard) => {
        const [field, caret] = [fieldAt, caretAt].map((at) => {
            const [x, y, width, height] = HEAP32.subarray(at >> 2, (at >> 2) + 4);
            return { x, y, width, height };
        });
        page.entry.set({ field, caret, selection: UTF8ToString(selection), keyboard });
    },

    tw_js_close_entry: () => page.entry.set(undefined),

    /** @type {(text: number) => void} */
    tw_js_copy_text: (text) => page.clipboard.copy(UTF8ToString(text)),

    /** @type {(url: number) => boolean} */
    tw_js_open_link: (url) => page.links.open(UTF8ToString(url)),

    /** @type {(fields: number) => number} */
    tw_js_peek_event: (fields) => {
        if (events.queue.length === 0) {
            return -1;
        }
        const { kind, code, x, y, down, cancelled, byFinger, modifiers, text } = events.queue[0];
        HEAPF32.set([kind, code, x, y, down, cancelled, byFinger, modifiers].map((value) => Number(value ?? 0)), fields >> 2);
        return text === undefined ? 0 : lengthBytesUTF8(text) + 1;
    },
    tw_js_peek_event__deps: ["$lengthBytesUTF8"],

    /** @type {(text: number, size: number) => void} */
    tw_js_take_event: (text, size) => {
        /* A zero would end it early. */
        stringToUTF8((events.queue.shift()?.text ?? "").replaceAll("\0", ""), text, size);
    },
    tw_js_take_event__deps: ["$stringToUTF8"],

    /** @type {(index: number, values: number) => boolean} */
    tw_js_read_pad: (index, values) => gamepads.read(index, HEAPF32, values >> 2),

    /** @type {(index: number, heavy: number, light: number, seconds: number) => void} */
    tw_js_rumble: (index, heavy, light, seconds) => gamepads.rumble(index, heavy, light, seconds),

    /** @type {(seconds: number) => void} */
    tw_js_keep_screen_on: (seconds) => gamepads.keepScreenOn(seconds),

    /** @type {(web: number, rate: number, blockFrames: number) => boolean} */
    tw_js_open_audio: (web, rate, blockFrames) => {
        if (!globalThis.AudioContext) {
            return false;
        }
        const mixBlock = () => {
            const at = _tw_web_mix(web) >> 2;
            return HEAPF32.subarray(at, at + 2 * blockFrames);
        };
        page.setSpeaker(new Speaker(rate, blockFrames, mixBlock));
        return true;
    },

    tw_js_close_audio: () => page.setSpeaker(undefined),
});
