/* The game's open text field: its editing keys, the focus that brings a keyboard, and keeping it in view. */
/* global EventKind, TextMirror, events */
/* exported TextEntry */

/** In the order of tw_keyboard_kind. An address's keyboard is the one that has Latin letters in every language. */
const INPUT_MODES = ["text", "numeric", "email"];
/** Between a field and the keyboard below it, in CSS pixels. */
const KEYBOARD_GAP = 12;
/** Every browser's keyCode for a key that an input method has taken. */
const TAKEN_KEY = 229;

/** @typedef {{x: number, y: number, width: number, height: number}} Area In the canvas's pixels. */
/** @typedef {{field: Area, caret: Area, selection: string, keyboard: number}} Field */

class TextEntry {
    /** @param {Page} page */
    constructor(page) {
        this.page = page;
        this.element = /** @type {HTMLTextAreaElement} */ (page.overlay.part("entry"));
        this.mirror = new TextMirror(this.element);
        /** @type {Field | undefined} */
        this.open = undefined;
        /** An iPhone shows its keyboard only for a focus that is given in a gesture, and does not say if it has. */
        this.owesKeyboard = false;
        this.element.addEventListener("input", () => (this.owesKeyboard = false));
    }

    get hasFocus() {
        return document.activeElement === this.element;
    }

    /** @param {Field | undefined} field */
    set(field) {
        const before = this.open;
        this.open = field;
        if (field?.keyboard !== before?.keyboard) {
            this.mirror.forget();
            this.element.blur();
            this.element.hidden = !field;
            this.element.inputMode = INPUT_MODES[field?.keyboard ?? 0];
            this.owesKeyboard = true;
            this.place();
            this.focus();
        } else if (field?.selection && field.selection !== before?.selection && !this.mirror.isComposing) {
            this.mirror.forget();
        }
    }

    /** Only a page that edits nothing is free of the input method, so a code or a number takes real keys as a game does. */
    focus() {
        const { page } = this;
        const hasRealKeys = !page.input.byFinger && !page.toolbar.touchScreen.matches;
        if (this.open && page.playing && (this.open.keyboard === 0 || !hasRealKeys)) {
            /* Inside a frame only the browser knows what the keyboard covers. */
            this.element.focus({ preventScroll: window === window.top });
        }
    }

    /** Before a click, a tap or a paste, so that unfinished text goes where it was typed. */
    commit() {
        if (this.mirror.isComposing) {
            this.mirror.commit();
            this.focus();
        }
        this.mirror.forget();
    }

    /** @param {Touch} touch */
    onTouchEnd({ clientX, clientY }) {
        const { x, y } = this.page.display.toPixels(clientX, clientY);
        const field = this.open?.field;
        const isOnField = field && x >= field.x && x < field.x + field.width && y >= field.y && y < field.y + field.height;
        if (field && (isOnField || this.owesKeyboard) && !(this.hasFocus && TextEntry.keyboardTop() < innerHeight)) {
            this.element.blur();
            this.focus();
        }
        this.owesKeyboard = false;
    }

    /** @param {KeyboardEvent} event */
    isTakenByMethod(event) {
        return this.hasFocus && (event.isComposing || event.keyCode === TAKEN_KEY);
    }

    /**
     * Passes on a key that may edit, and returns whether the browser should act on the key. Undefined is as in a game.
     * @param {KeyboardEvent} event
     * @returns {boolean | undefined}
     */
    press(event) {
        const { key, shiftKey, ctrlKey, altKey, metaKey } = event;
        if (!this.open) {
            return undefined;
        }
        if (key === "Insert" || (key === "Delete" && shiftKey && this.open.selection)) {
            /* It will come back as a paste, a copy or a cut. */
            return true;
        }
        const apple = /^(Mac|iP)/.test(navigator.platform);
        /* keyCode is the layout's letter, or else that of the key's position, which is how shortcuts are found. */
        const selectsAll = event.keyCode === 65 && (apple ? metaKey : ctrlKey) && !altKey && !shiftKey;
        const code = this.page.input.keyboard.controls.get(selectsAll ? "KeyA" : key);
        if (code === undefined || key === "CapsLock") {
            return this.hasFocus || undefined;
        }
        this.mirror.forget();
        const modifiers = [shiftKey, ctrlKey, altKey, metaKey, apple].reduce((bits, on, bit) => bits | (Number(on) << bit), 0);
        events.push(EventKind.KEYSTROKE, { code, modifiers });
        return selectsAll || /^(Arrow|Home|End|Backspace|Delete|Enter)/.test(key) ? false : undefined;
    }

    /** Where a phone's keyboard starts, in the page. What a player has zoomed out of view is their own affair. */
    static keyboardTop() {
        const view = window.visualViewport;
        return view && view.scale < 1.01 && view.height < innerHeight - 1 ? view.offsetTop + view.height : Infinity;
    }

    /** Slides the canvas up until the field clears the keyboard, and puts the text area on the caret. */
    place() {
        const { display } = this.page;
        if (!this.open) {
            display.lift(0);
            return;
        }
        const { field, caret } = this.open;
        const { density } = display;
        const box = display.restingBox();
        const limit = TextEntry.keyboardTop();
        const covered = box.top + (field.y + field.height) / density + KEYBOARD_GAP - limit;
        /* Of a field that is too tall, the caret's line is what must show. */
        const aboveCaret = box.top + caret.y / density - (window.visualViewport?.offsetTop ?? 0);
        display.lift(Math.max(Math.round(Math.min(covered, aboveCaret)), 0));

        /* Outside the room, its focus would scroll the page. */
        const room = this.page.overlay.part("room").getBoundingClientRect();
        const height = Math.min(Math.max(caret.height / density, 1), room.height);
        const left = Math.max(Math.min(box.left - room.left + caret.x / density, room.width - 1), 0);
        const top = Math.max(Math.min(box.top - display.lifted - room.top + caret.y / density, room.height - height), 0);
        this.element.style.cssText = `left: ${left}px; top: ${top}px; height: ${height}px; line-height: ${height}px`;
    }

    beforeFrame() {
        if (this.open) {
            this.mirror.beforeFrame();
        }
        this.place();
    }
}
