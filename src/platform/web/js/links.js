/* Opens the game's links in a new tab, which a browser allows only just after a gesture. */
/* exported Links */

class Links {
    constructor() {
        /** @type {string | undefined} */
        this.waiting = undefined;
    }

    /**
     * Returns whether it is an address at all.
     * @param {string} url
     */
    open(url) {
        let href;
        try {
            ({ href } = new URL(url));
        } catch {
            return false;
        }
        this.waiting = this.tryToOpen(href) ? undefined : href;
        return true;
    }

    /** @param {string} url */
    tryToOpen(url) {
        const tab = navigator.userActivation?.isActive === false ? null : window.open(url, "_blank");
        /* The "noopener" feature would do this too, but then a tab that was blocked looks like one that opened. */
        if (tab) {
            tab.opener = null;
        }
        return tab !== null;
    }

    onGesture() {
        const url = this.waiting;
        if (url && navigator.userActivation?.isActive !== false) {
            this.waiting = undefined;
            if (!this.tryToOpen(url)) {
                console.warn(`${url}: this browser, or the frame that the game is in, does not let it open links`);
            }
        }
    }
}
