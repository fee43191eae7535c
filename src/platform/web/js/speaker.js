/* Sound. The mixer runs between frames, and its blocks are scheduled end to end on the audio clock, far enough
 * ahead to play through a late frame. This needs neither shared memory nor, as an AudioWorklet does, HTTPS. */
/* exported Speaker */

const QUEUE_SECONDS = 0.1;
/** Nothing is scheduled closer to the audio clock than this, since the audio thread may be past it. */
const MARGIN_SECONDS = 0.008;
const FADE_SECONDS = 0.004;
const TOP_UP_MILLISECONDS = 8;

class Speaker {
    /**
     * @param {number} rate
     * @param {number} blockFrames
     * @param {() => Float32Array} mixBlock Returns interleaved stereo.
     */
    constructor(rate, blockFrames, mixBlock) {
        this.rate = rate;
        this.blockFrames = blockFrames;
        this.mixBlock = mixBlock;
        /** @type {{context: AudioContext, fader: GainNode} | undefined} */
        this.output = undefined;
        /** The frame of the audio clock at which the queue ends. */
        this.end = 0;
        this.timer = 0;
        /** How far the mix has come on the page's clock, in seconds, while it can't be heard. */
        this.unheardEnd = 0;
    }

    /**
     * Called on every gesture: the first is allowed to start sound, and a phone call can stop it again.
     * @param {() => void} tick Called often from then on, to top up the queue if the game is running.
     */
    wake(tick) {
        if (!this.output) {
            /* Web Audio otherwise counts as a notification's sound, which an iPhone's silent switch mutes. */
            if (navigator.audioSession) {
                navigator.audioSession.type = "playback";
            }
            const context = new AudioContext({ sampleRate: this.rate, latencyHint: "interactive" });
            const fader = context.createGain();
            fader.connect(context.destination);
            this.output = { context, fader };
            this.timer = window.setInterval(tick, TOP_UP_MILLISECONDS);
        }
        if (this.output.context.state !== "running") {
            this.output.context.resume().catch(() => {
                /* The next gesture tries again. */
            });
        }
    }

    topUp() {
        if (this.output?.context.state !== "running") {
            this.mixUnheard();
            return;
        }
        const { context, fader } = this.output;
        const now = context.currentTime;
        const fadeStart = this.end / this.rate - FADE_SECONDS;
        const ranDry = fadeStart < now + MARGIN_SECONDS;
        const start = ranDry ? Math.max(this.end, Math.ceil((now + 2 * MARGIN_SECONDS) * this.rate)) : this.end;
        /* A browser takes a whole buffer of the device's at once, and a phone's can be nearly as long as ours. */
        const ahead = Math.max(QUEUE_SECONDS, 2 * context.baseLatency);
        const blocks = Math.floor(((now + ahead) * this.rate - start) / this.blockFrames);
        if (blocks < 2) {
            return;
        }
        const source = context.createBufferSource();
        source.buffer = this.mix(context, blocks);
        source.connect(fader);
        source.start(start / this.rate);
        this.end = start + blocks * this.blockFrames;

        /* The queue always ends in a fade, which the next blocks cancel. A stall that outlasts it is a moment
         * of silence with no click on either side. */
        if (ranDry) {
            fader.gain.setValueAtTime(0, start / this.rate);
            fader.gain.linearRampToValueAtTime(1, start / this.rate + FADE_SECONDS);
        } else {
            fader.gain.cancelScheduledValues(fadeStart);
        }
        fader.gain.setValueAtTime(1, this.end / this.rate - FADE_SECONDS);
        fader.gain.linearRampToValueAtTime(0, this.end / this.rate);
    }

    /** Or every sound that the game had started by the first gesture would then play at once. */
    mixUnheard() {
        const now = performance.now() / 1000;
        this.unheardEnd = Math.max(this.unheardEnd, now - QUEUE_SECONDS);
        for (; this.unheardEnd < now; this.unheardEnd += this.blockFrames / this.rate) {
            this.mixBlock();
        }
    }

    /**
     * @param {AudioContext} context
     * @param {number} blocks
     */
    mix(context, blocks) {
        const buffer = context.createBuffer(2, blocks * this.blockFrames, this.rate);
        const left = buffer.getChannelData(0);
        const right = buffer.getChannelData(1);
        for (let at = 0; at < left.length; at += this.blockFrames) {
            const samples = this.mixBlock();
            for (let frame = 0; frame < this.blockFrames; frame++) {
                left[at + frame] = samples[2 * frame];
                right[at + frame] = samples[2 * frame + 1];
            }
        }
        return buffer;
    }

    /** What is queued plays out. */
    close() {
        clearInterval(this.timer);
        const context = this.output?.context;
        this.output = undefined;
        setTimeout(() => context?.close(), 2000 * QUEUE_SECONDS);
    }
}
