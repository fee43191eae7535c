/* The page's buttons, which in play keep off the picture. With a mouse they have a strip beside the canvas, where the
 * picture can spare the room. On a touch screen the canvas has the whole page, for the engine's stick and buttons, and
 * they float in a bar at its top left. With no room they are on the start prompt, and in play they come with the
 * keyboard's focus, or when the phone is turned. */
/* exported Toolbar */

/** In CSS pixels, as in page.html. */
const TOOLBAR_SIZE = 40;
const FINGER_SIZE = 44;
/** A frame that is this near to the picture's shape was sized for it. */
const SNUG_FIT = 4;

class Toolbar {
    /** @param {Overlay} overlay */
    constructor(overlay) {
        this.room = overlay.part("room");
        this.safe = overlay.part("safe");
        this.element = overlay.part("tools");
        this.picture = { width: 1, height: 1, pixelPerfect: false, widens: false };
        this.touchScreen = matchMedia("(pointer: coarse)");
        new ResizeObserver(() => this.place()).observe(this.room);
        /* A click leaves the keys with the game. */
        this.element.addEventListener("mousedown", (event) => event.preventDefault());
        screen.orientation?.addEventListener("change", () => this.element.classList.add("called"));
    }

    dismiss() {
        this.element.classList.remove("called");
    }

    chooseStrip() {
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

    /** The picture is at most as large as fits the safe area. An upright phone has a quarter of the rest above it. */
    chooseBar() {
        const { width, height } = this.safe.getBoundingClientRect();
        const { picture } = this;
        const scale = Math.min(width / picture.width, height / picture.height) * (picture.widens ? 2 : 1);
        if ((height - picture.height * scale) / 4 >= FINGER_SIZE) {
            return "top";
        }
        return (width - picture.width * scale) / 2 >= FINGER_SIZE ? "left" : "nowhere";
    }

    place() {
        let side = "nowhere";
        if (!document.fullscreenElement) {
            side = this.touchScreen.matches ? this.chooseBar() : this.chooseStrip();
        }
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
