/* Copying, cutting and pasting in a text field, which a browser allows only inside its own events for them, and text
 * that the game copies. */
/* global EventKind, events, pushBackspace */
/* exported TextClipboard */

class TextClipboard {
    /** @param {TextEntry} entry */
    constructor(entry) {
        this.entry = entry;
        /** What the game asked to copy, until the browser allows it. @type {string | undefined} */
        this.wanted = undefined;
        /** Whether the copy event is one that `offer` caused. */
        this.isOffering = false;
        document.addEventListener("copy", (event) => this.onCopy(event));
        document.addEventListener("cut", (event) => this.onCopy(event));
        document.addEventListener("paste", (event) => this.onPaste(event));
        /* Safari asks first, since the page has no selection of its own. */
        for (const type of ["beforecopy", "beforecut", "beforepaste"]) {
            document.addEventListener(type, (event) => (entry.open || this.isOffering) && event.preventDefault());
        }
    }

    /** @param {ClipboardEvent} event */
    onCopy(event) {
        const text = this.isOffering ? this.wanted : this.entry.open?.selection;
        if (!text || !event.clipboardData) {
            return;
        }
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
        this.wanted = undefined;
        if (event.type === "cut") {
            pushBackspace();
        }
    }

    /** @param {ClipboardEvent} event */
    onPaste(event) {
        if (this.entry.open) {
            event.preventDefault();
            this.entry.commit();
            events.push(EventKind.INSERTION, { text: event.clipboardData?.getData("text/plain") ?? "" });
        }
    }

    /** @param {string} text */
    copy(text) {
        this.wanted = text;
        this.offer();
    }

    /** The command works without HTTPS and in any frame, but not in every Safari. If both fail, a gesture tries again. */
    offer() {
        const text = this.wanted;
        if (!text) {
            return;
        }
        this.isOffering = true;
        document.execCommand("copy");
        this.isOffering = false;
        if (this.wanted) {
            navigator.clipboard?.writeText(text).then(() => {
                this.wanted = this.wanted === text ? undefined : this.wanted;
            }, () => undefined);
        }
    }
}
