/* The queue from which the back end's `poll` takes the page's events. */
/* exported EventKind, events */

/** The values of tw_device_event_kind that start in the page. */
const EventKind = {
    BUTTON: 0, POINTER: 2, WHEEL: 3, TEXT: 4, FOCUS: 6, VISIBLE: 7, RESIZE: 8, GL: 9, CLOSE: 10, POINTER_LEFT: 11,
};

const events = {
    /** Each is a kind, a code, x and y. @type {number[][]} */
    queue: [],

    /**
     * A pointer move or a resize replaces one that was the last to be pushed.
     * @param {number} kind
     * @param {number} x
     * @param {number} y
     */
    pushPoint(kind, x, y) {
        if (kind !== EventKind.WHEEL && this.queue[this.queue.length - 1]?.[0] === kind) {
            this.queue.pop();
        }
        this.queue.push([kind, 0, x, y]);
    },

    /**
     * @param {number} kind
     * @param {boolean} down
     * @param {number} code A control or a character.
     */
    push(kind, down, code = 0) {
        this.queue.push([kind, code, Number(down), 0]);
    },
};
