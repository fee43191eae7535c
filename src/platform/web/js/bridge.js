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

    tw_js_close_canvas: () => page.display.close(),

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

    /** @type {(fullscreen: number) => void} */
    tw_js_set_fullscreen: (fullscreen) => page.display.setFullscreen(fullscreen !== 0),

    /** @type {(shape: number) => void} */
    tw_js_set_cursor: (shape) => {
        /* In the order of tw_cursor_shape. */
        page.display.canvas.style.cursor = ["", "pointer", "text", "crosshair", "none"][shape];
    },

    /** @type {(rgba: number, width: number, height: number) => void} */
    tw_js_put_pixels: (rgba, width, height) => page.display.putPixels(HEAP32.buffer, rgba, width, height),

    /** @type {(fields: number, text: number, size: number) => boolean} */
    tw_js_take_event: (fields, text, size) => {
        const event = events.take();
        if (event) {
            const { kind, code, x, y, down, cancelled, byFinger, selects } = event;
            HEAPF32.set([kind, code, x, y, down, cancelled, byFinger, selects].map((value) => Number(value ?? 0)), fields >> 2);
            stringToUTF8(event.text ?? "", text, size);
        }
        return event !== undefined;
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
