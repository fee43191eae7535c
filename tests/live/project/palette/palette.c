#include "palette.h"

tw_color numbered_color(uint32_t number) {
    const uint32_t colors[] = {0x000000, 0xff0000, 0x00ff00, 0x0000ff};
    return TW_RGB(colors[number % 4]);
}
