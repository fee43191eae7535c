/* What page.html shows around the game: the loading bar, the start prompt, notices and errors. Whatever comes
 * from the game is set as text, never as markup. */
/* global Words */
/* exported Overlay */

/** @typedef {"loading" | "ready" | "playing" | "ended" | "failed"} PageState */

const FORGETFUL_FRAME = "Your progress here is lost when this browser closes.";

/** WebKit, which is Safari and every browser on an iPhone, keeps what such a frame stores only in memory. */
function isForgetfulFrame() {
    const outermost = [...(location.ancestorOrigins ?? [])].pop() ?? location.origin;
    return navigator.vendor.startsWith("Apple") && outermost !== location.origin;
}

class Overlay {
    /** @param {HTMLElement} root */
    constructor(root) {
        this.root = root;
        /** @type {PageState} */
        this.state = "loading";
        this.words = new Words(root);
        this.notice = { key: "", detail: "" };
        this.part("fullscreen").hidden = !document.fullscreenEnabled;
        this.onButton("dismiss", () => (this.part("banner").hidden = true));
        if (isForgetfulFrame()) {
            this.showNotice(FORGETFUL_FRAME);
        }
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
     * Says that progress is not being kept. It stays until it is dismissed, and is not said twice running.
     * @param {string} key Its words in English.
     * @param {string} detail What follows them, in any language.
     */
    showNotice(key, detail = "") {
        if (this.notice.key === key && this.notice.detail === detail) {
            return;
        }
        this.notice = { key, detail };
        this.writeNotice();
        this.part("banner").hidden = false;
        /* A browser that refuses storage to a frame may well give it to a page. */
        for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (this.root.querySelectorAll(".own-tab"))) {
            link.href = location.href;
            link.hidden = window === window.top;
        }
    }

    writeNotice() {
        this.part("notice").textContent = `${this.words.say(this.notice.key)} ${this.notice.detail}`.trim();
    }

    /** A player who starts from the prompt has been told of the frame, and the picture needs the room. */
    leavePrompt() {
        this.setState("playing");
        if (this.notice.key === FORGETFUL_FRAME) {
            this.part("banner").hidden = true;
        }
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
