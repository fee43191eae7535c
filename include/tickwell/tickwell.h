/* The whole engine. Start with game.h; each header opens with how to use it. */
#ifndef TICKWELL_TICKWELL_H
#define TICKWELL_TICKWELL_H

#include <tickwell/animation.h>
#include <tickwell/asset.h>
#include <tickwell/bitmap.h>
#include <tickwell/bot.h>
#include <tickwell/camera.h>
#include <tickwell/collision.h>
#include <tickwell/color.h>
#include <tickwell/controls.h>
#include <tickwell/core.h>
#include <tickwell/debug.h>
#include <tickwell/debug_draw.h>
#include <tickwell/device.h>
#include <tickwell/draw.h>
#include <tickwell/ease.h>
#include <tickwell/event.h>
#include <tickwell/files.h>
#include <tickwell/game.h>
#include <tickwell/host.h>
#include <tickwell/input.h>
#include <tickwell/job.h>
#include <tickwell/map.h>
#include <tickwell/math.h>
#include <tickwell/memory.h>
#include <tickwell/menu.h>
#include <tickwell/movement.h>
#include <tickwell/options.h>
#include <tickwell/particles.h>
#include <tickwell/pause.h>
#include <tickwell/pixels.h>
#include <tickwell/pool.h>
#include <tickwell/process.h>
#include <tickwell/random.h>
#include <tickwell/save.h>
#include <tickwell/scene.h>
#include <tickwell/sequence.h>
#include <tickwell/sim.h>
#include <tickwell/sound.h>
#include <tickwell/sprite.h>
#include <tickwell/synth.h>
#include <tickwell/text.h>

#endif
