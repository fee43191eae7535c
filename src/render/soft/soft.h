/* The software renderer with a chosen set of kernels, so that tests can compare them. */
#ifndef TW_RENDER_SOFT_SOFT_H
#define TW_RENDER_SOFT_SOFT_H

#include "render/render.h"
#include "render/soft/kernels.h"

tw_renderer *tw_renderer_create_soft_with(tw_backend *backend, int threads, const tw_kernels *kernels,
                                          tw_error *error);

#endif
