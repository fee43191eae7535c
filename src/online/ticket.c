#include "online/ticket.h"

#include "assets/user_folder.h"
#include "local/user_files.h"

#define FILE_NAME "tickwell.room"

enum { FORMAT = 1 };

static bool find_folder(const tw_game *game, char folder[TW_MAX_PATH]) {
    return tw_user_folder_name(game) != NULL && tw_os_user_folder(tw_user_folder_name(game), folder, NULL);
}

tw_ticket tw_ticket_read(const tw_game *game) {
    char folder[TW_MAX_PATH];
    tw_buffer file = {0};
    tw_ticket ticket = {{""}};
    if (find_folder(game, folder) && tw_user_file_read(folder, FILE_NAME, &file, NULL)) {
        tw_reader reader = {file.bytes, file.size};
        ticket.is_from_later_format = tw_read_u8(&reader) > FORMAT;
        reader.size = ticket.is_from_later_format ? 0 : reader.size;
        ticket.name = tw_name_from(tw_read_counted(&reader));
        tw_read_into(&reader, ticket.code.text, TW_CODE_LENGTH);
        tw_read_into(&reader, ticket.token, sizeof ticket.token);
        ticket.made_room = tw_read_u8(&reader) != 0;
    }
    tw_buffer_free(&file);
    return ticket;
}

void tw_ticket_write(const tw_game *game, const tw_ticket *ticket) {
    char folder[TW_MAX_PATH];
    tw_writer file;
    file.size = 0;
    tw_write_number(&file, FORMAT, 1);
    tw_write_text(&file, ticket->name.text);
    tw_write_bytes(&file, ticket->code.text, TW_CODE_LENGTH);
    tw_write_bytes(&file, ticket->token, sizeof ticket->token);
    tw_write_number(&file, ticket->made_room, 1);
    tw_error why;
    if (!ticket->is_from_later_format && find_folder(game, folder) &&
        !tw_user_file_write(folder, FILE_NAME, file.bytes, file.size, &why)) {
        tw_warn("your name and your seat are not remembered: %s", why.message);
    }
}
