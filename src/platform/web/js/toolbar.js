/* The strip with the page's buttons. It lies beside the canvas, never over it, and only where the picture can spare
 * the room. Elsewhere the buttons are on the start prompt, and in play while they have the keyboard's focus. */
/* exported Toolbar */

/** In CSS pixels, as in page.html. */
const TOOLBAR_SIZE = 40;
/** A frame that is this near to the picture's shape was sized for it. */
const SNUG_FIT = 4;

class Toolbar {
    /** @param {Overlay} overlay */
    constructor(overlay) {
        this.room = overlay.part("room");
        this.element = overlay.part("tools");
        this.picture = { width: 1, height: 1, pixelPerfect: false };
        new ResizeObserver(() => this.place()).observe(this.room);
        /* A click leaves the keys with the game. */
        this.element.addEventListener("mousedown", (event) => event.preventDefault());
    }

    chooseSide() {
        const { width, height } = this.room.getBoundingClientRect();
        const { picture } = this;
        const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
        const fit = Math.min(across / picture.width, down / picture.height);
        /* A picture of whole pixels would lose a whole step of its size, where any other gives way a little. */
        const isStepped = picture.pixelPerfect && fit >= 1;
        const scale = (isStepped ? Math.floor(fit) : fit) / devicePixelRatio;
        const needed = isStepped ? TOOLBAR_SIZE : SNUG_FIT;
        if (height - picture.height * scale >= needed) {
            return "below";
        }
        return width - picture.width * scale >= needed ? "beside" : "nowhere";
    }

    place() {
        const side = document.fullscreenElement ? "nowhere" : this.chooseSide();
        if (this.room.dataset.tools !== side) {
            this.room.dataset.tools = side;
        }
    }

    /** Gives the keyboard's focus to the last button, as Shift+Tab should. Returns whether there is one. */
    focus() {
        const controls = /** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll("a, button"));
        const last = [...controls].filter((control) => control.offsetParent).pop();
        last?.focus();
        return last !== undefined;
    }
}
