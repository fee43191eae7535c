/* The page's events, until the back end takes them into its own queue. */
/* exported EventKind, events */

/** The values of tw_device_event_kind that start in the page, and then two of web.h's own. */
const EventKind = {
    BUTTON: 0, POINTER: 2, WHEEL: 3, TEXT: 4, FOCUS: 6, VISIBLE: 7, RESIZE: 8, GL: 9, CLOSE: 10, POINTER_LEFT: 11,
    TOUCH: 12, EDIT: 13, COMPOSITION: 14, MOTION: 15, CAPTURE: 16, DROP: 17,
    KEYSTROKE: -1, INSERTION: -2,
};

/**
 * @typedef {object} EventFields
 * @property {number} [code] A control, a character, a finger or an editing key.
 * @property {number} [x]
 * @property {number} [y]
 * @property {boolean} [down]
 * @property {boolean} [cancelled]
 * @property {boolean} [byFinger]
 * @property {number} [modifiers] Of a keystroke: the bits that web.h names.
 * @property {string} [text]
 */

const events = {
    /** @type {(EventFields & {kind: number})[]} */
    queue: [],

    /**
     * @param {number} kind
     * @param {EventFields} fields
     */
    push(kind, fields = {}) {
        this.queue.push({ kind, ...fields });
    },
};
