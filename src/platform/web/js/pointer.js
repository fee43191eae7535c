/* The mouse, or a pen. */
/* global EventKind, events */
/* exported FIRST_MOUSE_BUTTON, Pointer */

/** TW_MOUSE_LEFT. The other four follow it in the order of PointerEvent.buttons' bits. */
const FIRST_MOUSE_BUTTON = 256;

/** Of wheelDeltaX and Y, in every browser. The standard deltas vary with the browser, the system and the page's size. */
const WHEEL_NOTCH = -120;

class Pointer {
    /** @param {Display} display */
    constructor(display) {
        this.display = display;
        this.buttons = 0;
    }

    /**
     * Takes every kind of pointer event, because a second button comes as a move.
     * @param {PointerEvent} event
     * @param {boolean} isCaptured
     */
    update(event, isCaptured) {
        if (!event.isPrimary) {
            return;
        }
        const { density } = this.display;
        if (isCaptured && (event.movementX || event.movementY)) {
            events.push(EventKind.MOTION, { x: event.movementX * density, y: event.movementY * density });
        }
        /* A cancelled stroke has no position. */
        if (!isCaptured && event.type !== "pointercancel") {
            events.push(EventKind.POINTER, this.display.toPixels(event.clientX, event.clientY));
        }
        this.setButtons(event.buttons);
    }

    /** @param {PointerEvent} event */
    leave(event) {
        if (event.isPrimary) {
            events.push(EventKind.POINTER_LEFT);
        }
    }

    /** @param {number} buttons */
    setButtons(buttons) {
        for (let bit = 0; bit < 5; bit++) {
            if (((buttons ^ this.buttons) >> bit) & 1) {
                events.push(EventKind.BUTTON, { code: FIRST_MOUSE_BUTTON + bit, down: Boolean((buttons >> bit) & 1) });
            }
        }
        this.buttons = buttons;
    }

    /** @param {WheelEvent} event */
    scroll(event) {
        /* With Ctrl it zooms the page. */
        if (!event.ctrlKey) {
            /* Adding zero turns a negative zero into a plain one. */
            events.push(EventKind.WHEEL, { x: event.wheelDeltaX / WHEEL_NOTCH + 0, y: event.wheelDeltaY / WHEEL_NOTCH + 0 });
            event.preventDefault();
        }
    }
}
