/* One process, so that the tests share a browser. */
import "./page.test.mjs";
import "./layout.test.mjs";
import "./input.test.mjs";
import "./phone.test.mjs";
import "./sound.test.mjs";
import "./storage.test.mjs";
import "./slots.test.mjs";
import "./games.test.mjs";
import "./shooter.test.mjs";
import "./online.test.mjs";
import "./timeline.test.mjs";
import "./inspector.test.mjs";
import "./shaders.test.mjs";
import "../examples/pictures.test.mjs";
import "../raw/own_loop.test.mjs";
import "../site/site.test.mjs";
import "./node.test.mjs";
