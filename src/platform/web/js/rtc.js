/* The functions of rtc.h and room_link.h. This is an Emscripten library, so only a game that goes online has them. */
/* global page, roomLink, rtcChannels, rtcDescribeRelay, rtcKeepPlaying */

/**
 * @typedef {object} RtcChannel
 * @property {RTCPeerConnection} connection
 * @property {RTCDataChannel} data
 * @property {Uint8Array[]} received
 * @property {number} state A tw_rtc_state.
 * @property {number} polledAt
 * @property {number} timer
 */

addToLibrary({
    $rtcChannels: [null],
    $roomLink: { known: "" },

    /**
     * The relay needs nothing of our offer, so the page writes its answer, and there is no signalling. The password
     * is no secret: DTLS is what proves the relay.
     * @type {(ip: string, port: number, fingerprint: string, mid: string) => string}
     */
    $rtcDescribeRelay: (ip, port, fingerprint, mid) => [
        "v=0", "o=- 1 1 IN IP4 0.0.0.0", "s=-", "t=0 0", "a=ice-lite", `a=group:BUNDLE ${mid}`,
        "m=application 9 UDP/DTLS/SCTP webrtc-datachannel", "c=IN IP4 0.0.0.0", `a=mid:${mid}`,
        "a=ice-ufrag:tickwell", "a=ice-pwd:tickwell+relay+version+1", `a=fingerprint:sha-256 ${fingerprint}`,
        "a=setup:passive", "a=sctp-port:5000", "a=max-message-size:1200",
        `a=candidate:1 1 UDP 2130706431 ${ip} ${port} typ host`, "a=end-of-candidates", "",
    ].join("\r\n"),

    /**
     * A hidden tab gets no animation frames and one timer a second, but every message.
     * @type {(channel: RtcChannel) => void}
     */
    $rtcKeepPlaying: (channel) => {
        if (page.playing && performance.now() - channel.polledAt > (document.hidden ? 8 : 100)) {
            page.step();
        }
    },

    /** @type {(ip: number, port: number, fingerprint: number) => number} */
    tw_rtc_open: (ip, port, fingerprint) => {
        if (!page || !globalThis.RTCPeerConnection) {
            return 0;
        }
        const address = UTF8ToString(ip);
        const pairs = [...new Uint8Array(HEAP32.buffer, fingerprint, 32)].map((byte) => (256 + byte).toString(16).slice(1));
        const connection = new RTCPeerConnection();
        const data = connection.createDataChannel("", { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
        /** @type {RtcChannel} */
        const channel = { connection, data, received: [], state: 0, polledAt: performance.now(), timer: 0 };
        const fail = () => {
            const isReached = connection.iceConnectionState === "connected" && channel.state === 0;
            channel.state = channel.state >= 2 ? channel.state : isReached ? 3 : 2;
        };
        data.binaryType = "arraybuffer";
        data.onopen = () => (channel.state = 1);
        data.onclose = fail;
        data.onmessage = (event) => {
            if (event.data instanceof ArrayBuffer && channel.received.length < 4096) {
                channel.received.push(new Uint8Array(event.data));
            }
            rtcKeepPlaying(channel);
        };
        connection.onconnectionstatechange = () => connection.connectionState === "failed" && fail();
        connection.setLocalDescription().then(() => {
            const mid = connection.localDescription?.sdp.match(/^a=mid:(\S+)/m)?.[1] ?? "0";
            const sdp = rtcDescribeRelay(address, port, pairs.join(":").toUpperCase(), mid);
            return connection.setRemoteDescription({ type: "answer", sdp });
        }).catch(fail);
        channel.timer = setInterval(() => rtcKeepPlaying(channel), 100);
        return rtcChannels.push(channel) - 1;
    },
    tw_rtc_open__deps: ["$rtcChannels", "$rtcDescribeRelay", "$rtcKeepPlaying"],

    /** @type {(number: number) => void} */
    tw_rtc_close: (number) => {
        const { connection, data, timer } = rtcChannels[number];
        delete rtcChannels[number];
        clearInterval(timer);
        data.onmessage = null;
        /* Closing at once would drop what was last sent. */
        setTimeout(() => connection.close(), 500);
    },

    /** @type {(number: number) => number} */
    tw_rtc_state_of: (number) => rtcChannels[number].state,

    /** @type {(number: number, bytes: number, size: number) => void} */
    tw_rtc_send: (number, bytes, size) => {
        const { data } = rtcChannels[number];
        /* What can't leave now is better lost than late. */
        if (data.readyState === "open" && data.bufferedAmount < 16384) {
            data.send(HEAP32.buffer.slice(bytes, bytes + size));
        }
    },

    /** @type {(number: number, bytes: number, capacity: number) => number} */
    tw_rtc_receive: (number, bytes, capacity) => {
        const channel = rtcChannels[number];
        channel.polledAt = performance.now();
        for (let message; (message = channel.received.shift());) {
            if (message.length > 0 && message.length <= capacity) {
                new Uint8Array(HEAP32.buffer).set(message, bytes);
                return message.length;
            }
        }
        return 0;
    },

    /** @type {(text: number, capacity: number) => boolean} */
    tw_room_link_take: (text, capacity) => {
        if (!page?.playing || location.hash === roomLink.known) {
            return false;
        }
        roomLink.known = location.hash;
        return location.hash.startsWith("#room=") && stringToUTF8(location.hash, text, capacity) > 0;
    },
    tw_room_link_take__deps: ["$roomLink", "$stringToUTF8"],

    /** @type {(code: number) => void} */
    tw_room_link_show: (code) => {
        const text = UTF8ToString(code);
        if (page && (text || location.hash.startsWith("#room="))) {
            roomLink.known = text && `#room=${text}`;
            history.replaceState(history.state, "", location.href.split("#")[0] + roomLink.known);
        }
    },
    tw_room_link_show__deps: ["$roomLink"],

    tw_room_link_exists: () => Boolean(page),

    tw_room_link_copy: () => {
        const show = () => page.overlay.showNotice("Send this link:", location.href);
        (navigator.clipboard?.writeText(location.href) ?? Promise.reject(new Error("no clipboard"))).catch(show);
    },
});
