/* The inspector in a page: it takes typing, changes a value, and finds that change again. */
import { browserTest } from "./browser.mjs";

browserTest("the inspector searches, edits, and jumps to a change", {}, async (tab) => {
    const press = async (...keys) => {
        for (const key of keys) {
            await tab.page.keyboard.press(key);
            await tab.frames();
        }
    };
    await tab.play("tests/bin/haul.html");
    await tab.prints("shield 100");
    await tab.frames(10);
    await press("F1", "p");
    /* With the P of "ship", which must not reach the timeline. */
    await tab.page.keyboard.type("/ship shield");
    await press("Enter", "Enter");
    await tab.page.keyboard.type("42");
    await press("Enter");
    await tab.prints("shield 42");
    await press("Home");
    await tab.prints("shield 100");
    await press("n");
    await tab.prints("shield 42");
    await press("c", "y");
    await tab.screenshot("inspector");
});
