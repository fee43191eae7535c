// Emscripten gives a program an environment of its own making; tests need the real one.
/* global Module, ENV, process */
Module.preRun = [].concat(Module.preRun || [], () => {
    if (typeof ENV === "object" && typeof process === "object") {
        Object.assign(ENV, process.env);
    }
});
