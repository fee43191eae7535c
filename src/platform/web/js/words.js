/* The page's words in the game's language. The English of page.html is the key, and words.c lists the keys. */
/* exported Words */

class Words {
    /** @param {HTMLElement} root */
    constructor(root) {
        this.root = root;
        /** @type {Map<string, string>} */
        this.table = new Map();
        const elements = [...root.querySelectorAll("*")];
        const nodes = elements.flatMap((element) => [
            ...[...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim()),
            ...["aria-label", "title"].flatMap((name) => element.getAttributeNode(name) ?? []),
        ]);
        this.places = nodes.map((node) => ({ node, key: String(node.nodeValue) }));
    }

    /** @param {string} key */
    say(key) {
        return this.table.get(key) || key;
    }

    /**
     * Shows what is in the table now. The layout is not mirrored, since the game's controls are not.
     * @param {string} language
     * @param {boolean} rightToLeft
     */
    show(language, rightToLeft) {
        document.documentElement.lang = language;
        for (const element of this.root.querySelectorAll(".cover, .banner, .hint")) {
            element.setAttribute("dir", rightToLeft ? "rtl" : "ltr");
        }
        for (const { node, key } of this.places) {
            node.nodeValue = this.say(key);
        }
    }
}
