/* Fingers on a touch screen. One that lands while no other is down is also the pointer, with its left button. */
/* global EventKind, FIRST_MOUSE_BUTTON, events */
/* exported Fingers */

/** TW_MAX_FINGERS. */
const MAX_FINGERS = 10;

/** @typedef {{code: number, x: number, y: number, isPointer: boolean}} Finger */

class Fingers {
    /** @param {Display} display */
    constructor(display) {
        this.display = display;
        /** By the browser's pointerId. @type {Map<number, Finger>} */
        this.down = new Map();
    }

    /** @param {PointerEvent} event */
    update({ type, pointerId, clientX, clientY }) {
        const finger = this.down.get(pointerId);
        const place = this.display.toPixels(clientX, clientY);
        if (type === "pointerdown") {
            this.lift(pointerId, true);
            this.land(pointerId, place);
        } else if (type === "pointercancel") {
            /* It has no position. */
            this.lift(pointerId, true);
        } else if (finger && type === "pointerup") {
            Object.assign(finger, place);
            this.lift(pointerId, false);
        } else if (finger && (finger.x !== place.x || finger.y !== place.y)) {
            Fingers.report(Object.assign(finger, place), { down: true });
        }
    }

    /**
     * @param {Finger} finger
     * @param {EventFields} state
     */
    static report({ code, x, y, isPointer }, state) {
        events.push(EventKind.TOUCH, { code, x, y, ...state });
        if (isPointer) {
            events.push(EventKind.POINTER, { x, y, byFinger: true });
        }
    }

    /**
     * @param {number} id
     * @param {{x: number, y: number}} place
     */
    land(id, place) {
        const used = [...this.down.values()].map((finger) => finger.code);
        let code = 0;
        while (used.includes(code)) {
            code++;
        }
        if (code === MAX_FINGERS) {
            return;
        }
        const finger = { code, ...place, isPointer: used.length === 0 };
        this.down.set(id, finger);
        Fingers.report(finger, { down: true });
        if (finger.isPointer) {
            events.push(EventKind.BUTTON, { code: FIRST_MOUSE_BUTTON, down: true, byFinger: true });
        }
    }

    /**
     * @param {number} id
     * @param {boolean} cancelled
     */
    lift(id, cancelled) {
        const finger = this.down.get(id);
        if (!finger) {
            return;
        }
        this.down.delete(id);
        Fingers.report(finger, { cancelled });
        if (finger.isPointer) {
            events.push(EventKind.BUTTON, { code: FIRST_MOUSE_BUTTON, cancelled, byFinger: true });
            events.push(EventKind.POINTER_LEFT, { byFinger: true });
        }
    }

    cancelAll() {
        this.down.forEach((_, id) => this.lift(id, true));
    }
}
