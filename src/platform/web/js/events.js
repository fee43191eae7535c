/* The queue from which the back end's `poll` takes the page's events. */
/* exported EventKind, events */

/** The values of tw_device_event_kind that start in the page. */
const EventKind = {
    BUTTON: 0, POINTER: 2, WHEEL: 3, TEXT: 4, FOCUS: 6, VISIBLE: 7, RESIZE: 8, GL: 9, CLOSE: 10, POINTER_LEFT: 11,
    TOUCH: 12, EDIT: 13, COMPOSITION: 14, MOTION: 15, CAPTURE: 16, DROP: 17,
};

/**
 * @typedef {object} EventFields
 * @property {number} [code] A control, a character, a finger or an editing key.
 * @property {number} [x]
 * @property {number} [y]
 * @property {boolean} [down]
 * @property {boolean} [cancelled]
 * @property {boolean} [byFinger]
 * @property {boolean} [selects]
 * @property {string} [text]
 * @property {() => void} [onTaken]
 */

const events = {
    /** @type {(EventFields & {kind: number})[]} */
    queue: [],
    taken: 0,

    /**
     * A pointer move or a resize replaces one that was the last to be pushed.
     * @param {number} kind
     * @param {EventFields} fields
     */
    push(kind, fields = {}) {
        const onlyLastMatters = kind === EventKind.POINTER || kind === EventKind.RESIZE;
        if (onlyLastMatters && this.queue[this.queue.length - 1]?.kind === kind) {
            this.queue.pop();
        }
        this.queue.push({ kind, ...fields });
    },

    /** By index, since shifting a long array copies it, and a paste makes a long one. */
    take() {
        const event = this.queue.length > 0 ? this.queue[this.taken++] : undefined;
        if (this.taken === this.queue.length) {
            this.taken = this.queue.length = 0;
        }
        event?.onTaken?.();
        return event;
    },
};
