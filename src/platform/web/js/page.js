/* Joins the parts: loads the game, holds it behind the start prompt, and runs it on animation frames. */
/* global Cursor, Display, Drops, EventKind, Input, Links, Loader, Overlay, TextClipboard, TextEntry, Toolbar */
/* global PROGRAM_FOLDER, events, flagsFromQuery, gamepads, loadUserFiles, placeFiles */
/* exported page */

class Page {
    /** @param {HTMLElement} root */
    constructor(root) {
        this.root = root;
        this.name = root.dataset.name ?? "game";
        this.query = new URLSearchParams(location.search);
        this.overlay = new Overlay(root);
        this.toolbar = new Toolbar(this.overlay);
        this.display = new Display(this.overlay);
        this.cursor = new Cursor(this.display);
        this.input = new Input(this);
        this.entry = new TextEntry(this);
        this.clipboard = new TextClipboard(this.entry);
        this.drops = new Drops(this);
        this.links = new Links();
        /** @type {Speaker | undefined} */
        this.speaker = undefined;
        /** Returns -1 to go on, or else the exit status. @type {(() => number) | undefined} */
        this.gameFrame = undefined;
        this.recordingPath = "";
        this.hadGesture = false;
        this.padButtonsDown = 0;
        /** The program's last lines of standard error. @type {string[]} */
        this.complaints = [];

        this.load();
        this.listenToPage();
        this.overlay.onButton("fullscreen", () => this.display.toggleFullscreen());
        this.overlay.onButton("download", () => this.downloadRecording());
        this.overlay.onButton("again", () => location.reload());
    }

    get playing() {
        return this.overlay.state === "playing";
    }

    load() {
        const { program, assets, bytes } = this.root.dataset;
        const loader = new Loader(Number(bytes), (part) => this.overlay.setProgress(part));
        /** @type {(error: Error) => void} */
        const fail = (error) => this.overlay.showError(error.message);
        /** @type {(cause: unknown) => void} */
        const cantSave = (cause) => this.overlay.showNotice("This browser won't keep your progress:", String(cause));

        Module.arguments = [...(Module.arguments ?? []), ...flagsFromQuery(this.query)];
        Module.thisProgram = this.name;
        Module.printErr = (line) => {
            console.warn(line);
            this.complaints = [...this.complaints.slice(-9), line];
        };
        Module.onExit = (status) => this.end(status);
        /** @type {LoadedFile[]} */
        let files = [];
        /** @type {(() => void) | undefined} */
        let placeUserFiles;
        Module.preRun = [() => placeFiles(files.splice(0)), () => placeUserFiles?.(), ...(Module.preRun ?? [])];
        Module.instantiateWasm = (imports, receive) => {
            FS.mkdirTree(PROGRAM_FOLDER);
            Promise.all([
                loader.loadProgram(String(program), imports),
                assets ? loader.loadAssets(assets) : [],
                loadUserFiles(this.name, cantSave),
            ]).then(([{ instance }, assetFiles, placer]) => {
                files = assetFiles;
                placeUserFiles = placer;
                /* This calls `main`. */
                this.guard(() => receive(instance));
            }, fail);
            return {};
        };
    }

    listenToPage() {
        addEventListener("focus", () => this.playing && events.push(EventKind.FOCUS, { down: true }));
        addEventListener("blur", () => {
            if (this.playing) {
                this.input.releaseAll();
                events.push(EventKind.FOCUS, { down: false });
            }
        });
        document.addEventListener("visibilitychange", () => {
            if (this.playing) {
                /* A phone that is locked under a finger tells of no lift. */
                this.input.fingers.cancelAll();
                events.push(EventKind.VISIBLE, { down: !document.hidden });
                /* A phone may end a hidden tab without warning, and no frame would come to write the save. */
                if (document.hidden) {
                    this.step();
                }
            }
        });
        /* The game's last chance to save, unless the browser is keeping the page for its back button. */
        addEventListener("pagehide", (event) => {
            if (this.playing && !event.persisted) {
                events.push(EventKind.CLOSE);
                this.step();
            }
        });
    }

    onGesture() {
        this.hadGesture = true;
        this.wakeSpeaker();
        this.clipboard.offer();
        this.tryCapture();
        /* Each of these two uses the gesture up. */
        this.display.onGesture();
        this.links.onGesture();
    }

    tryCapture() {
        if (this.playing && !this.input.byFinger) {
            this.cursor.tryCapture();
        }
    }

    /** Gives the player back the mouse and the keyboard. */
    releaseDevices() {
        this.cursor.wish(false);
        this.entry.set(undefined);
    }

    closeWindow() {
        this.releaseDevices();
        this.cursor.setShape(0);
        this.display.close();
    }

    wakeSpeaker() {
        try {
            if (this.hadGesture) {
                this.speaker?.wake(() => this.topUpSound());
            }
        } catch (error) {
            console.warn(`running silent: ${error}`);
        }
    }

    /** @param {Speaker | undefined} speaker */
    setSpeaker(speaker) {
        this.speaker?.close();
        this.speaker = speaker;
        this.wakeSpeaker();
    }

    /** A hidden tab gets no frames, so its sound stops with the game. */
    topUpSound() {
        if (this.playing && !document.hidden) {
            this.guard(() => this.speaker?.topUp());
        }
    }

    /**
     * @param {() => number} gameFrame
     * @param {string} recordingPath
     */
    run(gameFrame, recordingPath) {
        this.gameFrame = gameFrame;
        this.recordingPath = recordingPath;
        this.root.classList.toggle("recorded", FS.analyzePath(recordingPath).exists);
        requestAnimationFrame(() => {
            if (this.overlay.state !== "loading") {
                return;
            }
            this.overlay.setState(this.query.has("autostart") ? "playing" : "ready");
            /* One frame, to show behind the prompt. */
            this.step();
            if (!this.playing) {
                events.push(EventKind.VISIBLE, { down: false });
            }
            requestAnimationFrame(() => this.animate());
        });
    }

    start() {
        this.overlay.leavePrompt();
        events.push(EventKind.VISIBLE, { down: true });
        this.toolbar.dismiss();
        this.entry.focus();
        this.onGesture();
    }

    animate() {
        gamepads.refresh();
        if (this.playing) {
            this.step();
        } else if (this.overlay.state === "ready") {
            this.waitForPad();
        } else {
            return;
        }
        requestAnimationFrame(() => this.animate());
    }

    /** The game starts when a button is let go, so that it does not act on the press too. Others may be stuck. */
    waitForPad() {
        const down = gamepads.countPressed();
        if (down < this.padButtonsDown) {
            this.start();
        }
        this.padButtonsDown = down;
    }

    step() {
        /* Before, in case this frame is a slow one. */
        this.topUpSound();
        this.guard(() => {
            this.toolbar.place();
            this.display.beforeFrame();
            this.cursor.fitPicture();
            this.entry.beforeFrame();
            const status = this.gameFrame?.() ?? -1;
            if (status >= 0) {
                this.end(status);
            } else {
                this.drops.afterFrame();
            }
        });
    }

    /**
     * Runs the program, and turns a crash into a message beside the button that saves the recording.
     * @param {() => void} call
     */
    guard(call) {
        try {
            call();
        } catch (error) {
            if (error instanceof ExitStatus) {
                this.end(error.status);
                return;
            }
            console.error(error);
            this.stop();
            this.overlay.showError([...this.complaints, `The game crashed: ${error}`].join("\n"));
            _tw_web_flush();
        }
    }

    stop() {
        this.gameFrame = undefined;
        this.releaseDevices();
        this.setSpeaker(undefined);
    }

    /** @param {number} status */
    end(status) {
        this.stop();
        this.root.dataset.status = String(status);
        if (status !== 0) {
            this.overlay.showError(this.complaints.join("\n") || `The game stopped with status ${status}.`);
        } else if (this.overlay.state !== "failed") {
            this.overlay.setState("ended");
        }
    }

    downloadRecording() {
        const extension = this.recordingPath.slice(this.recordingPath.lastIndexOf("."));
        this.overlay.offerFile(this.name + extension, FS.readFile(this.recordingPath));
    }
}

/** Under node there is none, and nothing that needs it is called. */
const page = /** @type {Page} */ (
    globalThis.document && new Page(/** @type {HTMLElement} */ (document.getElementById("tickwell")))
);
