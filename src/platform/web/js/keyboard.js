/* Keys by their physical position, and typed text. */
/* global EventKind, events */
/* exported Keyboard */

/** Maps each KeyboardEvent.code to its USB HID usage, which is its tw_control. */
function makeKeyTable() {
    /** @type {(prefix: string, endings: string | string[]) => string[]} */
    const each = (prefix, endings) => [...endings].map((ending) => prefix + ending);
    const modifiers = ["Control", "Shift", "Alt", "Meta"];
    /** Runs of consecutive usages, by their first. @type {[number, string[]][]} */
    const runs = [
        [4, each("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")],
        [30, each("Digit", "1234567890")],
        [40, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash".split(" ")],
        [51, "Semicolon Quote Backquote Comma Period Slash CapsLock".split(" ")],
        [58, each("F", [..."123456789", "10", "11", "12"])],
        [70, "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown".split(" ")],
        [79, [...each("Arrow", ["Right", "Left", "Down", "Up"]), "NumLock"]],
        [84, each("Numpad", ["Divide", "Multiply", "Subtract", "Add", "Enter", ..."1234567890", "Decimal"])],
        [100, ["IntlBackslash", "ContextMenu"]],
        [224, modifiers.map((name) => `${name}Left`)],
        [228, modifiers.map((name) => `${name}Right`)],
    ];
    return new Map(runs.flatMap(([first, codes]) => codes.map((code, index) => [code, first + index])));
}

class Keyboard {
    constructor() {
        this.controls = makeKeyTable();
        /** The keys that the game was told are down. @type {Set<number>} */
        this.held = new Set();
    }

    /** @param {KeyboardEvent} event */
    static togglesFullscreen(event) {
        return event.code === "F11" || (event.altKey && event.key === "Enter");
    }

    /**
     * Reloading, the developer tools, shortcuts, and a way to tab out of the game stay with the browser.
     * @param {KeyboardEvent} event
     */
    static belongsToBrowser(event) {
        /* Many games hold Ctrl to crouch or fire, and the arrows and space would scroll the page around it. */
        const moves = /^(Arrow|Space)/.test(event.code);
        const shortcut = (event.ctrlKey && !event.getModifierState("AltGraph") && !moves) || event.metaKey;
        return shortcut || /^F(5|11|12)$/.test(event.code) || (event.code === "Tab" && event.shiftKey);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const control = this.controls.get(event.code);
        if (control !== undefined && !event.repeat && !this.held.has(control)) {
            this.held.add(control);
            events.push(EventKind.BUTTON, { code: control, down: true });
        }
    }

    /** @param {KeyboardEvent} event */
    static type(event) {
        /* AltGr is Ctrl with Alt on Windows, and Option types letters on a Mac. */
        const types = !event.metaKey && (!event.ctrlKey || event.altKey || event.getModifierState("AltGraph"));
        if (types && /^\P{Cc}$/u.test(event.key)) {
            events.push(EventKind.TEXT, { code: event.key.codePointAt(0) });
        }
    }

    /** @param {KeyboardEvent} event */
    belongsToGame(event) {
        return this.controls.has(event.code) && !Keyboard.belongsToBrowser(event);
    }

    /** @param {KeyboardEvent} event */
    release(event) {
        const control = this.controls.get(event.code);
        if (control !== undefined && this.held.delete(control)) {
            events.push(EventKind.BUTTON, { code: control });
            event.preventDefault();
        }
        /* macOS sends no release for a key that went up while Command was down. */
        if (event.key === "Meta") {
            this.releaseAll();
        }
    }

    releaseAll() {
        this.held.forEach((control) => events.push(EventKind.BUTTON, { code: control }));
        this.held.clear();
    }
}
