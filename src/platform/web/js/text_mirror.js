/* An unseen text area, which is what input methods and a phone's keyboard need to type into. Such a keyboard names no
 * keys, and may rewrite the word before the caret. So the area keeps the word that is being typed, and each change to
 * it reaches the game as backspaces and new text. */
/* global EventKind, events */
/* exported TextMirror, pushBackspace */

/** It starts with this, since a phone's Backspace may do nothing in an empty field. */
const PADDING = " ";
/** TW_EDIT_BACKSPACE. */
const EDIT_BACKSPACE = 9;

function pushBackspace() {
    events.push(EventKind.EDIT, { code: EDIT_BACKSPACE });
}

/**
 * Whole characters with their marks, which is what a field's Backspace takes.
 * @param {string} text
 */
function charactersOf(text) {
    return Intl.Segmenter ? [...new Intl.Segmenter().segment(text)].map((part) => part.segment) : [...text];
}

class TextMirror {
    /** @param {HTMLTextAreaElement} element */
    constructor(element) {
        this.element = element;
        /** What the game has been given since the last `forget`. */
        this.typed = "";
        /** The input method's unfinished text, which is at the area's end. @type {string | undefined} */
        this.unfinished = undefined;
        this.reported = { text: "", x: 0 };
        this.isStopping = false;

        element.addEventListener("compositionstart", () => (this.unfinished = ""));
        element.addEventListener("compositionupdate", (event) => (this.unfinished = event.data));
        element.addEventListener("compositionend", () => this.finish());
        element.addEventListener("blur", () => this.finish());
        element.addEventListener("input", (event) => {
            /* Safari takes the unfinished text out before it puts the finished text in. */
            if (/** @type {InputEvent} */ (event).inputType !== "deleteCompositionText") {
                this.follow();
            }
        });
        element.addEventListener("beforeinput", (event) => {
            /* The area's history is not the field's. */
            if (event.inputType.startsWith("history")) {
                event.preventDefault();
            }
        });
        this.forget();
    }

    get isComposing() {
        return this.unfinished !== undefined;
    }

    /** For when the game's caret or text may have changed in a way that the area has not. */
    forget() {
        this.typed = "";
        this.unfinished = undefined;
        if (this.element.value !== PADDING) {
            this.element.value = PADDING;
        }
        this.report("", 0);
    }

    /** Takes what was unfinished as it stands in the area. */
    finish() {
        this.unfinished = undefined;
        this.follow();
    }

    /** Stops the input method, by taking the focus away. Some then commit their text and some drop it, so it goes first. */
    commit() {
        this.finish();
        this.isStopping = true;
        this.element.blur();
        this.isStopping = false;
        this.forget();
    }

    /** Tells the game how the area has changed. */
    follow() {
        const { value, selectionEnd } = this.element;
        const unfinished = this.unfinished ?? "";
        if (this.isStopping || !value.endsWith(unfinished)) {
            return;
        }
        const finished = value.slice(0, value.length - unfinished.length);
        const isPadded = finished.startsWith(PADDING);
        const typed = isPadded ? finished.slice(PADDING.length) : finished;
        const lostPadding = !isPadded && !this.isComposing;
        if (typed !== this.typed || lostPadding) {
            this.report("", 0);
            this.retype(typed, lostPadding);
        }
        const beforeCaret = unfinished.slice(0, Math.max(selectionEnd - finished.length, 0));
        this.report(unfinished, new TextEncoder().encode(beforeCaret).length);
        if (lostPadding) {
            this.forget();
        }
    }

    /** Not inside an event, where an input method may be between two compositions. Its caret moves with no event. */
    beforeFrame() {
        this.follow();
        const { value, selectionEnd } = this.element;
        if (this.isComposing) {
            return;
        }
        /* A full field may have refused a word, and backspaces for that would take other text. So none is kept. */
        if (/[\s\p{P}]$/u.test(this.typed)) {
            this.forget();
        } else if (selectionEnd !== value.length) {
            this.element.setSelectionRange(value.length, value.length);
        }
    }

    /**
     * @param {string} typed
     * @param {boolean} lostPadding
     */
    retype(typed, lostPadding) {
        let kept = this.typed.length;
        if (!typed.startsWith(this.typed)) {
            const [before, now] = [this.typed, typed].map(charactersOf);
            const same = before.findIndex((character, index) => character !== now[index]);
            before.slice(same).forEach(pushBackspace);
            kept = before.slice(0, same).join("").length;
        }
        /* The padding stands for the character before all that was typed, unless it went with a whole word. */
        if (lostPadding && this.typed === "" && typed === "") {
            pushBackspace();
        }
        events.push(EventKind.INSERTION, { text: typed.slice(kept) });
        this.typed = typed;
    }

    /**
     * @param {string} text
     * @param {number} x The caret, in bytes.
     */
    report(text, x) {
        if (text !== this.reported.text || x !== this.reported.x) {
            this.reported = { text, x };
            events.push(EventKind.COMPOSITION, this.reported);
        }
    }
}
