/* The mouse's cursor: its shape or picture, and its capture. */
/* global EventKind, events */
/* exported Cursor */

/** In the order of tw_cursor_shape. */
const CURSOR_SHAPES = ["", "pointer", "text", "crosshair", "none"];
/** In CSS pixels. Browsers ignore a larger picture. */
const MAX_CURSOR_SIDE = 128;

class Cursor {
    /** @param {Display} display */
    constructor(display) {
        this.display = display;
        /** @type {{url: string, side: number, hotX: number, hotY: number} | undefined} */
        this.picture = undefined;
        /** For which the picture was last sized. */
        this.density = 0;
        this.wantsCapture = false;
        document.addEventListener("pointerlockchange", () => {
            events.push(EventKind.CAPTURE, { down: this.isCaptured });
            /* The game may have changed its mind while the browser made up its own. */
            this.wish(this.wantsCapture);
        });
    }

    get isCaptured() {
        return document.pointerLockElement === this.display.stage;
    }

    /** @param {number} shape */
    setShape(shape) {
        this.picture = undefined;
        this.display.canvas.style.cursor = CURSOR_SHAPES[shape];
    }

    /**
     * @param {ImageData} image In the canvas's pixels.
     * @param {number} hotX
     * @param {number} hotY
     */
    setPicture(image, hotX, hotY) {
        const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
        canvas.getContext("2d")?.putImageData(image, 0, 0);
        this.picture = { url: canvas.toDataURL(), side: Math.max(image.width, image.height), hotX, hotY };
        this.density = 0;
        this.fitPicture();
    }

    fitPicture() {
        if (!this.picture || this.density === this.display.density) {
            return;
        }
        const { url, side, hotX, hotY } = this.picture;
        this.density = this.display.density;
        const scale = Math.max(this.density, side / MAX_CURSOR_SIDE);
        const hot = [hotX, hotY].map((place) => Math.floor(place / scale)).join(" ");
        /* A browser ignores the spelling that it does not know. */
        for (const set of ["-webkit-image-set", "image-set"]) {
            this.display.canvas.style.cursor = `${set}(url("${url}") ${scale}x) ${hot}, auto`;
        }
    }

    /** @param {boolean} capture */
    wish(capture) {
        this.wantsCapture = capture;
        if (!capture && this.isCaptured) {
            document.exitPointerLock();
        }
    }

    /** A browser refuses without a recent gesture, and for a moment after Escape. Older ones return no promise. */
    tryCapture() {
        if (this.wantsCapture && !this.isCaptured) {
            this.display.stage.requestPointerLock?.()?.catch(() => {
                /* The next gesture tries again. */
            });
        }
    }
}
