/* Built as a game that links one format. Decodes the picture and the sound that it is given, and says how it
 * went. */
#include <stdio.h>

#include "formats/picture.h"
#include "formats/sound.h"
#include "platform/file.h"

int main(int argc, char **argv) {
    tw_buffer picture = {0};
    tw_buffer sound = {0};
    tw_bitmap bitmap = {0};
    tw_pcm pcm = {0};
    tw_error error = {"decoded both"};
    bool ok = argc == 3 && tw_file_read(argv[1], 1 << 20, &picture, &error) &&
              tw_file_read(argv[2], 1 << 20, &sound, &error) &&
              tw_picture_decode(argv[1], picture.bytes, picture.size, &bitmap, &error) &&
              tw_sound_decode(argv[2], sound.bytes, sound.size, &pcm, &error);
    printf("%dx%d\n%s\n", bitmap.width, bitmap.height, error.message);
    tw_pcm_free(&pcm);
    tw_bitmap_destroy(&bitmap);
    tw_buffer_free(&sound);
    tw_buffer_free(&picture);
    return ok ? 0 : 1;
}
