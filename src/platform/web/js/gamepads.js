/* The browser's gamepads, as of the frame that is running. */
/* exported gamepads */

const gamepads = {
    /** @type {(Gamepad | null)[]} */
    list: [],
    /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
    wakeLock: undefined,
    wakeTimer: 0,
    warnedOfLayout: false,

    refresh() {
        try {
            this.list = navigator.getGamepads();
        } catch {
            /* A page that is not secure, or a frame that was not allowed them, plays without. */
        }
    },

    countPressed() {
        return this.list.flatMap((pad) => pad?.buttons.filter((button) => button.pressed) ?? []).length;
    },

    /**
     * The system does not see pads, and would blank the screen under a player who uses nothing else.
     * @param {number} seconds
     */
    keepScreenOn(seconds) {
        /* A frame that is not allowed a lock plays without. */
        this.wakeLock = this.wakeLock ?? navigator.wakeLock?.request("screen").then((lock) => {
            /* The browser ends it too, when the tab is hidden. */
            lock.onrelease = () => (this.wakeLock = undefined);
            return lock;
        }, () => undefined);
        clearTimeout(this.wakeTimer);
        this.wakeTimer = window.setTimeout(async () => (await this.wakeLock)?.release(), 1000 * seconds);
    },

    /**
     * Writes the standard layout's 17 buttons and 4 axes. A pad that the browser has no mapping for is read
     * in the same order, which suits the stick and the face buttons of most.
     * @param {number} index
     * @param {Float32Array} values
     * @param {number} at
     */
    read(index, values, at) {
        const pad = this.list[index];
        /* Some mice and headsets are listed too, with next to no controls. */
        if (!pad?.connected || pad.buttons.length < 2) {
            return false;
        }
        if (pad.mapping !== "standard" && !this.warnedOfLayout) {
            this.warnedOfLayout = true;
            console.warn(`this browser does not know the layout of "${pad.id}", so its buttons may be misplaced`);
        }
        for (let button = 0; button < 17; button++) {
            values[at++] = pad.buttons[button]?.value ?? 0;
        }
        for (let axis = 0; axis < 4; axis++) {
            values[at++] = axis < 2 || pad.mapping === "standard" ? (pad.axes[axis] ?? 0) : 0;
        }
        return true;
    },

    /**
     * @param {number} index
     * @param {number} heavy
     * @param {number} light
     * @param {number} seconds
     */
    rumble(index, heavy, light, seconds) {
        /** @type {(value: number) => number} */
        const clamp = (value) => Math.min(Math.max(value, 0), 1);
        const effect = { duration: seconds * 1000, strongMagnitude: clamp(heavy), weakMagnitude: clamp(light) };
        this.list[index]?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {
            /* It has no motors, or the tab is hidden. */
        });
    },
};
