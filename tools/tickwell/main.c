/* The `tickwell` command: finds the subcommand, and prints help and errors for all of them. */
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "platform/os.h"

static const tw_command *const commands[] = {
    &tw_command_new,     &tw_command_run,        &tw_command_check,         &tw_command_words,
    &tw_command_shrink,  &tw_command_ship,       &tw_command_relay,         &tw_command_setup,
    &tw_command_upgrade, &tw_command_asset_info, &tw_command_asset_convert, NULL,
};

/* How many words of the command's name the arguments start with, and whether that is all of them. */
static int match(const tw_command *command, int count, char **arguments, bool *whole) {
    const char *name = command->name;
    int words = 0;
    for (; words < count && *name != '\0'; words++) {
        size_t length = strcspn(name, " ");
        if (strlen(arguments[words]) != length || strncmp(name, arguments[words], length) != 0) {
            break;
        }
        name += length + (name[length] == ' ');
    }
    *whole = *name == '\0';
    return words;
}

/* What follows "--" is not ours to read. */
static bool asks_for_help(int count, char **arguments) {
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

static void print_commands(FILE *stream) {
    fputs("Usage: tickwell COMMAND [ARGUMENT...]\n\nCommands:\n", stream);
    for (const tw_command *const *command = commands; *command != NULL; command++) {
        fprintf(stream, "  %s %s\n      %s\n", (*command)->name, (*command)->arguments, (*command)->summary);
    }
    fputs("\nOptions:\n"
          "  --help      Shows this, or after a command, more about that command.\n"
          "  --version   Shows the version.\n\n"
          "The exit status is 0 for success, 1 for a failure and 2 for a wrong call.\n",
          stream);
}

static tw_outcome run(const tw_command *command, int count, char **arguments) {
    if (asks_for_help(count, arguments)) {
        printf("Usage: tickwell %s %s\n\n%s\n\n%s", command->name, command->arguments, command->summary,
               command->details);
        return TW_DONE;
    }
    tw_error error = {""};
    tw_outcome outcome = command->run(count, arguments, &error);
    if (outcome != TW_DONE) {
        fprintf(stderr, "tickwell: %s\n", error.message);
    }
    if (outcome == TW_WRONG_CALL) {
        fprintf(stderr, "Usage: tickwell %s %s\n", command->name, command->arguments);
    }
    return outcome;
}

static tw_outcome dispatch(int count, char **arguments) {
    int understood = 0;
    for (const tw_command *const *command = commands; *command != NULL; command++) {
        bool whole = false;
        int words = match(*command, count, arguments, &whole);
        if (whole) {
            return run(*command, count - words, arguments + words);
        }
        understood = words > understood ? words : understood;
    }
    if (count == 1 && strcmp(arguments[0], "--version") == 0) {
        puts("tickwell " TW_VERSION);
        return TW_DONE;
    }
    if (understood < count &&
        (asks_for_help(1, arguments + understood) || strcmp(arguments[0], "help") == 0)) {
        print_commands(stdout);
        return TW_DONE;
    }
    if (understood < count) {
        fprintf(stderr, "tickwell: \"%s\" is not a command or an option here\n", arguments[understood]);
    }
    print_commands(stderr);
    return TW_WRONG_CALL;
}

int main(int argc, char **argv) {
    tw_os_start(argc, &argv);
    tw_outcome outcome = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("tickwell: can't write to the standard output\n", stderr);
        return TW_FAILED;
    }
    return (int)outcome;
}
