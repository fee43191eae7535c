/* Stand-ins for what a headless browser lacks. Each runs in the page, before the game's script. */

/** `pads.plug(index)`, `pads.pull(index)`, and `pads.list[index]` to press things on. */
export function fakeGamepads() {
    const list = [null, null, null, null];
    const rumbles = [];
    navigator.getGamepads = () => [...list];
    window.pads = {
        list,
        rumbles,
        plug(index) {
            list[index] = {
                connected: true,
                mapping: "standard",
                axes: [0, 0, 0, 0],
                buttons: Array.from({ length: 17 }, () => ({ value: 0, pressed: false })),
                vibrationActuator: { playEffect: async (type, effect) => rumbles.push({ index, type, ...effect }) },
            };
        },
        pull(index) {
            list[index] = null;
        },
        press(index, button, value) {
            list[index].buttons[button] = { value, pressed: value > 0.5 };
        },
    };
}

/** `setHidden(true)` does what switching tabs does: it tells the page, and holds back its animation frames. */
export function fakeVisibility() {
    const request = window.requestAnimationFrame.bind(window);
    const held = [];
    let hidden = false;
    Object.defineProperty(document, "hidden", { get: () => hidden });
    window.requestAnimationFrame = (callback) => request((time) => (hidden ? held.push(callback) : callback(time)));
    window.setHidden = (value) => {
        hidden = value;
        document.dispatchEvent(new Event("visibilitychange"));
        held.splice(0).forEach(window.requestAnimationFrame);
    };
}

/** The page's time is `clock.now`, in milliseconds, and passes only when a test changes that. */
export function fakeClock() {
    window.clock = { now: 1000 };
    performance.now = () => window.clock.now;
}

/** Copies every sample that goes to the speakers, on the audio thread, into `heard.left` and `heard.right`. */
export function tapSound() {
    const processor = `registerProcessor("tap", class extends AudioWorkletProcessor {
        process([[left = new Float32Array(128), right = left]]) {
            this.port.postMessage([left, right]);
            return true;
        }
    })`;
    const { connect } = AudioNode.prototype;
    window.heard = { left: [], right: [] };
    AudioNode.prototype.connect = function (target) {
        if (target instanceof AudioDestinationNode) {
            const url = URL.createObjectURL(new Blob([processor], { type: "text/javascript" }));
            this.context.audioWorklet?.addModule(url).then(() => {
                const tap = new AudioWorkletNode(this.context, "tap", { numberOfOutputs: 0 });
                tap.port.onmessage = ({ data: [left, right] }) => {
                    window.heard.left.push(...left);
                    window.heard.right.push(...right);
                };
                connect.call(this, tap);
            });
        }
        return connect.call(this, target);
    };
}
