import js from "@eslint/js";
import globals from "globals";

/* What src/platform/web/js/emscripten.d.ts declares. */
const emscripten = [
    "ExitStatus FS HEAP32 HEAPF32 LibraryManager Module PATH_FS UTF8ToString __dirname _tw_web_flush _tw_web_frame",
    "Asyncify _tw_web_mix addToLibrary givePath lengthBytesUTF8 process stringToUTF8",
].flatMap((line) => line.split(" "));

export default [
    { ignores: ["build/"] },
    js.configs.recommended,
    { rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    {
        /* Emscripten joins these into one script, and its minifier reads nothing newer. */
        files: ["src/platform/web/js/*.js"],
        languageOptions: {
            ecmaVersion: 2021,
            sourceType: "script",
            globals: { ...globals.browser, ...Object.fromEntries(emscripten.map((name) => [name, "readonly"])) },
        },
        rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
    },
    { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
