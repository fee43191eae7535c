/* What page.html shows around the game: the loading bar, the start prompt, the tools, and errors. Whatever comes
 * from the game is set as text, never as markup. */
/* exported Overlay */

/** @typedef {"loading" | "ready" | "playing" | "ended" | "failed"} PageState */

const TOOLS_MILLISECONDS = 2500;
const NOTICE_MILLISECONDS = 8000;

class Overlay {
    /** @param {HTMLElement} root */
    constructor(root) {
        this.root = root;
        /** @type {PageState} */
        this.state = "loading";
        /** @type {Record<string, number>} */
        this.timers = {};
        this.part("fullscreen").hidden = !document.fullscreenEnabled;
    }

    /** @param {string} name */
    part(name) {
        return /** @type {HTMLElement} */ (this.root.querySelector(`.${name}`));
    }

    /**
     * @param {string} name
     * @param {() => void} act
     */
    onButton(name, act) {
        for (const button of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll(`.${name}`))) {
            button.addEventListener("click", () => {
                /* Or the game's next Space or Enter would press it again. */
                button.blur();
                act();
            });
        }
    }

    /** @param {PageState} state */
    setState(state) {
        this.state = this.root.dataset.state = state;
    }

    /** @param {number} part */
    setProgress(part) {
        const percent = String(Math.round(part * 100));
        this.part("bar").setAttribute("aria-valuenow", percent);
        this.part("bar").style.setProperty("--done", `${percent}%`);
    }

    /** @param {string} title */
    setTitle(title) {
        if (title) {
            document.title = this.part("title").textContent = title;
        }
    }

    /**
     * The first error stays, as it is the cause of any other.
     * @param {string} message
     */
    showError(message) {
        if (this.state !== "failed") {
            this.part("error").textContent = message;
            this.setState("failed");
        }
    }

    /**
     * @param {string} name
     * @param {number} milliseconds
     */
    showFor(name, milliseconds) {
        const { classList } = this.part(name);
        classList.add("shown");
        clearTimeout(this.timers[name]);
        this.timers[name] = window.setTimeout(() => classList.remove("shown"), milliseconds);
    }

    showTools() {
        this.showFor("tools", TOOLS_MILLISECONDS);
    }

    /** @param {string} message */
    showNotice(message) {
        this.part("notice").textContent = message;
        this.showFor("notice", NOTICE_MILLISECONDS);
    }

    /**
     * @param {string} name
     * @param {Uint8Array<ArrayBuffer>} bytes
     */
    offerFile(name, bytes) {
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
        link.download = name;
        link.click();
        /* The browser may be asking where to save it. */
        setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    }
}
