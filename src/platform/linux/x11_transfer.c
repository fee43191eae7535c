/* Fetches a selection from the program that owns it, by the ICCCM, for a paste or a drop. It never waits. */
#include <tickwell/debug.h>

#include "platform/linux/x11.h"

void tw_x11_start_transfer(tw_x11 *x11, tw_x11_transfer *transfer, Atom selection, Atom target, Time time) {
    tw_buffer_free(&transfer->bytes);
    *transfer = (tw_x11_transfer){.selection = selection};
    x11->lib.XConvertSelection(x11->display, selection, target, selection, x11->window.id, time);
    x11->lib.XFlush(x11->display);
}

static void keep(tw_x11_transfer *transfer, const tw_x11_property *piece) {
    if (transfer->refused || piece->format != 8) {
        return;
    }
    transfer->offered += piece->count;
    transfer->refused = transfer->offered > TW_MAX_CLIPBOARD;
    if (!transfer->refused && !tw_buffer_append(&transfer->bytes, piece->bytes, piece->count)) {
        tw_warn("what was pasted or dropped is lost: there is not enough memory");
        transfer->refused = true;
    }
    if (transfer->refused) {
        tw_buffer_free(&transfer->bytes);
    }
}

/* A long selection comes in pieces: deleting one asks for the next, and an empty one is the last. Those of
 * one that is refused are still taken, since its owner serves nobody else meanwhile. */
bool tw_x11_continue_transfer(tw_x11 *x11, tw_x11_transfer *transfer, const XEvent *event) {
    const Atom name = transfer->selection;
    const bool is_answer = event->type == SelectionNotify && event->xselection.selection == name;
    const bool is_piece = event->type == PropertyNotify && event->xproperty.atom == name &&
                          event->xproperty.state == PropertyNewValue;
    if (name == None || !(transfer->in_pieces ? is_piece : is_answer)) {
        return false;
    }
    if (is_piece || event->xselection.property != None) {
        tw_x11_property piece = tw_x11_read_property(x11, x11->window.id, name, true);
        transfer->in_pieces = is_piece ? piece.count > 0 : piece.type == x11->atoms[TW_ATOM_INCR];
        keep(transfer, &piece);
        if (piece.count > TW_MAX_CLIPBOARD) {
            x11->lib.XDeleteProperty(x11->display, x11->window.id, name);
        }
        tw_x11_free_property(x11, &piece);
    }
    transfer->selection = transfer->in_pieces ? name : None;
    if (!transfer->in_pieces && !tw_clipboard_takes(transfer->offered)) {
        tw_buffer_free(&transfer->bytes);
    }
    return !transfer->in_pieces;
}
