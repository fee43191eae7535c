/* The canvas: its size in device pixels, its safe area, fullscreen, and the loss of its GL context. */
/* global EventKind, events */
/* exported Display */

/** The most pixels for each CSS pixel that are worth drawing, with a graphics card and without. */
const MAX_GL_DENSITY = 3;
const MAX_SOFT_DENSITY = 2;

class Display {
    /** @param {Overlay} overlay */
    constructor(overlay) {
        /** What goes fullscreen. */
        this.root = overlay.root;
        /** What the canvas fills. */
        this.stage = overlay.part("stage");
        this.safe = overlay.part("safe");
        this.canvas = document.createElement("canvas");
        /** The size that the game asked for, if it did. @type {number[] | undefined} */
        this.fixedSize = undefined;
        /** The stage in device pixels, where the browser tells. @type {number[]} */
        this.exactSize = [];
        /** What `fit` last asked of the canvas, which may have been given less. */
        this.asked = "";
        /** The canvas's pixels that a notch or a corner may hide: left, top, right and bottom. */
        this.unsafe = [0, 0, 0, 0];
        /** The canvas's pixels for each CSS pixel. */
        this.density = 1;
        /** How far it has slid up, clear of a phone's keyboard, in CSS pixels. */
        this.lifted = 0;
        this.usesGl = false;
        this.glLost = false;
        this.wantsFullscreen = false;
        /** @type {ImageData | undefined} */
        this.image = undefined;

        const observer = new ResizeObserver(([entry]) => {
            const box = entry.devicePixelContentBoxSize?.[0];
            this.exactSize = box ? [box.inlineSize, box.blockSize] : [];
        });
        observer.observe(this.stage);
    }

    /**
     * A canvas keeps its first kind of context for life, so each window is a new one.
     * @param {number} width
     * @param {number} height
     * @param {boolean} gl
     * @param {boolean} hideCursor
     */
    open(width, height, gl, hideCursor) {
        const canvas = document.createElement("canvas");
        this.canvas = canvas;
        this.lifted = 0;
        this.asked = "";
        this.fixedSize = width > 0 && height > 0 ? [width, height] : undefined;
        this.usesGl = gl;
        this.glLost = false;
        canvas.style.cursor = hideCursor ? "none" : "";
        canvas.addEventListener("webglcontextlost", (event) => {
            /* This is how a page asks to have it back. */
            event.preventDefault();
            this.noteGl(canvas, true);
        });
        canvas.addEventListener("webglcontextrestored", () => this.noteGl(canvas, false));
        this.stage.replaceChildren(canvas);
        this.fit();
        this.measure();
    }

    close() {
        this.usesGl = false;
        this.image = undefined;
        this.canvas.remove();
    }

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {boolean} lost
     */
    noteGl(canvas, lost) {
        if (canvas.isConnected && lost !== this.glLost) {
            this.glLost = lost;
            events.push(EventKind.GL, { down: !lost });
        }
    }

    /** Rounding at a fractional ratio may miss by a pixel, and then the whole picture would be resampled. */
    stageSize() {
        const { width, height } = this.stage.getBoundingClientRect();
        return [width, height].map((length, axis) => {
            const pixels = length * devicePixelRatio;
            return Math.max(Math.abs(this.exactSize[axis] - pixels) < 1 ? this.exactSize[axis] : Math.round(pixels), 1);
        });
    }

    /** Returns whether the size changed. Setting it clears the canvas, so it is done just before a frame. */
    fit() {
        const room = this.stageSize();
        /* A page can't grow as a window can, and would cut off what does not fit. */
        const fits = this.fixedSize?.every((length, axis) => length <= room[axis]);
        const fixed = fits && !this.isFullscreen() ? this.fixedSize : undefined;
        /* A whole divisor keeps the canvas's pixels all of one size on the screen. */
        const divisor = Math.ceil(devicePixelRatio / (this.usesGl ? MAX_GL_DENSITY : MAX_SOFT_DENSITY));
        const [width, height] = fixed ?? room.map((length) => Math.ceil(length / divisor));
        const { canvas } = this;
        canvas.style.width = fixed ? `${width / devicePixelRatio}px` : "";
        canvas.style.height = fixed ? `${height / devicePixelRatio}px` : "";
        if (this.asked === `${width} ${height}`) {
            return false;
        }
        this.asked = `${width} ${height}`;
        canvas.width = width;
        canvas.height = height;
        return true;
    }

    /** @param {number} height */
    lift(height) {
        if (height !== this.lifted) {
            this.lifted = height;
            this.canvas.style.transform = height > 0 ? `translateY(${-height}px)` : "";
        }
    }

    /** Where the canvas is when it is not lifted. */
    restingBox() {
        const { x, y, width, height } = this.canvas.getBoundingClientRect();
        return new DOMRect(x, y + this.lifted, width, height);
    }

    /** Returns whether the safe area changed, as it does alone when a phone is turned right over. */
    measure() {
        const box = this.restingBox();
        const safe = this.safe.getBoundingClientRect();
        const before = String(this.unsafe);
        this.density = box.width > 0 ? this.canvas.width / box.width : devicePixelRatio;
        this.unsafe = [safe.left - box.left, safe.top - box.top, box.right - safe.right, box.bottom - safe.bottom]
            .map((inset) => Math.max(Math.round(inset * this.density), 0));
        return String(this.unsafe) !== before;
    }

    beforeFrame() {
        const { canvas } = this;
        const resized = this.fit();
        const gl = this.usesGl ? canvas.getContext("webgl2") : null;
        /* WebGL silently gives a smaller buffer than a canvas that is too large for the graphics card. */
        let share = gl ? Math.min(gl.drawingBufferWidth / canvas.width, gl.drawingBufferHeight / canvas.height) : 1;
        /* The event may come a frame later, and that frame's GL errors would look like real ones. */
        if (gl?.isContextLost()) {
            this.noteGl(canvas, true);
            share = 1;
        }
        if (share < 1) {
            canvas.width *= share;
            canvas.height *= share;
        }
        if (this.measure() || resized || share < 1) {
            events.push(EventKind.RESIZE, { x: canvas.width, y: canvas.height });
        }
    }

    /**
     * @param {number} clientX
     * @param {number} clientY
     */
    toPixels(clientX, clientY) {
        const { left, top, width, height } = this.canvas.getBoundingClientRect();
        const x = ((clientX - left) * this.canvas.width) / (width || 1);
        return { x, y: ((clientY - top) * this.canvas.height) / (height || 1) };
    }

    /**
     * @param {ArrayBuffer} memory
     * @param {number} at
     * @param {number} width
     * @param {number} height
     */
    putPixels(memory, at, width, height) {
        /* The image is a view of the program's memory, and lasts until that grows or the surface changes. */
        let { image } = this;
        const sameSize = image?.width === width && image.height === height;
        if (image?.data.buffer !== memory || image.data.byteOffset !== at || !sameSize) {
            image = this.image = new ImageData(new Uint8ClampedArray(memory, at, width * height * 4), width, height);
        }
        this.canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
    }

    isFullscreen() {
        return document.fullscreenElement === this.root;
    }

    /**
     * A browser grants fullscreen only to an input handler. A wish made elsewhere waits for the next one.
     * @param {boolean} fullscreen
     */
    setFullscreen(fullscreen) {
        this.wantsFullscreen = false;
        if (!document.fullscreenEnabled || fullscreen === this.isFullscreen()) {
            return;
        }
        if (!fullscreen) {
            document.exitFullscreen().catch(() => {
                /* It has left already. */
            });
        } else if (navigator.userActivation?.isActive === false) {
            this.wantsFullscreen = true;
        } else {
            this.root.requestFullscreen({ navigationUI: "hide" }).catch((error) => console.warn(error.message));
        }
    }

    toggleFullscreen() {
        this.setFullscreen(!this.isFullscreen());
    }

    onGesture() {
        if (this.wantsFullscreen) {
            this.setFullscreen(true);
        }
    }
}
