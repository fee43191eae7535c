/* Routes the browser's keys, mouse and touches: to the game, to the page's own controls, or past the start prompt. */
/* global EventKind, Fingers, Keyboard, Pointer, events */
/* exported Input */

class Input {
    /** @param {Page} page */
    constructor(page) {
        this.page = page;
        this.stage = page.overlay.part("stage");
        this.keyboard = new Keyboard();
        this.pointer = new Pointer(page.display);
        this.fingers = new Fingers(page.display);
        /** Whether the last press was a finger's. */
        this.byFinger = page.toolbar.touchScreen.matches;
        addEventListener("keydown", (event) => this.onKey(event));
        addEventListener("keyup", (event) => this.keyboard.release(event));
        this.listenToPointer();
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        const { page } = this;
        if (Keyboard.togglesFullscreen(event) && document.fullscreenEnabled) {
            event.preventDefault();
            if (!event.repeat) {
                page.display.toggleFullscreen();
            }
        } else if (Input.worksControl(event)) {
            /* The browser moves the focus, or presses the button. */
        } else if (page.playing) {
            this.playKey(event);
        } else if (page.overlay.state === "ready" && Input.startsGame(event)) {
            event.preventDefault();
            page.start();
        }
    }

    /** @param {KeyboardEvent} event */
    playKey(event) {
        const { entry } = this.page;
        /* Escape is how the player frees the mouse. */
        if (event.key !== "Escape") {
            this.page.onGesture();
        }
        if (entry.isTakenByMethod(event)) {
            return;
        }
        this.steerFocus(event);
        if (Keyboard.togglesFullscreen(event)) {
            return;
        }
        this.keyboard.press(event);
        if (!entry.hasFocus) {
            Keyboard.type(event);
        }
        if (!(entry.press(event) ?? !this.keyboard.belongsToGame(event))) {
            event.preventDefault();
        }
    }

    /**
     * Whether it is meant for a button or a link of the page, which has the focus.
     * @param {KeyboardEvent} event
     */
    static worksControl({ target, key }) {
        return target instanceof Element && target.matches("a, button") && /^(Tab|Shift|Enter| )$/.test(key);
    }

    /**
     * Shift+Tab goes to the page's buttons, and any key of the game's comes back from them.
     * @param {KeyboardEvent} event
     */
    steerFocus(event) {
        if (event.code === "Tab" && event.shiftKey && this.page.toolbar.focus()) {
            event.preventDefault();
        } else {
            this.focusGame();
        }
    }

    focusGame() {
        const { entry, root } = this.page;
        if (!entry.hasFocus) {
            if (document.activeElement instanceof HTMLElement && root.contains(document.activeElement)) {
                document.activeElement.blur();
            }
            entry.focus();
        }
    }

    /**
     * A browser does not count these keys as leave to make sound, or has a use of its own for them.
     * @param {KeyboardEvent} event
     */
    static startsGame(event) {
        const passes = /^(Escape|Tab|Shift|Control|Alt|Meta)/.test(event.key) || event.altKey;
        return !passes && !Keyboard.belongsToBrowser(event);
    }

    listenToPointer() {
        const { page, stage } = this;
        for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
            stage.addEventListener(type, (event) => page.playing && this.onPointer(event));
        }
        stage.addEventListener("pointerleave", (event) => {
            if (page.playing && event.pointerType !== "touch") {
                this.pointer.leave(event);
            }
        });
        /* The style sheet stops scrolling and zooming. This stops an iPhone's magnifier, and made-up mouse events. */
        stage.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), { passive: false });
        /* A touch counts as a gesture only when it ends. */
        stage.addEventListener("touchend", (event) => {
            page.onGesture();
            page.entry.onTouchEnd(event.changedTouches[0]);
        });
        /* The browser would take the focus from an open field. */
        stage.addEventListener("mousedown", (event) => {
            if (page.entry.open) {
                event.preventDefault();
                this.focusGame();
            }
        });
        stage.addEventListener("wheel", (event) => page.playing && this.pointer.scroll(event), { passive: false });
        stage.addEventListener("contextmenu", (event) => event.preventDefault());
        /* The mouse's back and forward buttons would leave the page. */
        stage.addEventListener("mouseup", (event) => event.button > 2 && event.preventDefault());
        /* A frame gets no keys until it has the focus. */
        page.root.addEventListener("pointerdown", (event) => {
            this.byFinger = event.pointerType === "touch";
            window.focus();
        });
        page.overlay.part("cover").addEventListener("click", () => {
            if (page.overlay.state === "ready") {
                page.start();
                /* The game acts on no such touch, but learns that it should show its stick and buttons. */
                if (this.byFinger) {
                    events.push(EventKind.TOUCH, { cancelled: true });
                }
            }
        });
    }

    /** @param {PointerEvent} event */
    onPointer(event) {
        const { page } = this;
        const byFinger = event.pointerType === "touch";
        if (event.type === "pointerdown") {
            page.toolbar.dismiss();
            page.entry.commit();
            /* So that a drag goes on outside the canvas, and outside its frame. */
            if (event.isTrusted && !page.cursor.isCaptured) {
                this.stage.setPointerCapture(event.pointerId);
            }
        } else if (event.type === "pointerup" && !byFinger) {
            page.onGesture();
        }
        if (byFinger) {
            this.fingers.update(event);
        } else {
            this.pointer.update(event, page.cursor.isCaptured);
        }
    }

    releaseAll() {
        this.keyboard.releaseAll();
        this.pointer.setButtons(0);
        this.fingers.cancelAll();
    }
}
