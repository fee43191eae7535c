"""The dragging side of XDND, as a file manager has it."""

from Xlib import X, Xatom, display
from Xlib.protocol import event

from desktop import wait_for


class DragSource:
    def __init__(self, target):
        self.display = display.Display()
        self.atom = self.display.intern_atom
        self.window = self.display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        self.target = self.display.create_resource_object("window", target)

    def send(self, name, *fields):
        data = (32, [self.window.id, *fields, 0, 0, 0, 0][:5])
        message = event.ClientMessage(window=self.target, client_type=self.atom(name), data=data)
        self.target.send_event(message)
        self.display.flush()

    def answer(self, request, payload):
        request.requestor.change_property(request.property, request.target, 8, payload)
        request.requestor.send_event(event.SelectionNotify(
            time=request.time, requestor=request.requestor, selection=request.selection,
            target=request.target, property=request.property))
        self.display.flush()

    def accepted(self, reply, payload):
        """Serves the payload until that reply comes, and returns what it says."""
        def replied():
            while self.display.pending_events():
                message = self.display.next_event()
                if message.type == X.SelectionRequest:
                    self.answer(message, payload)
                elif message.type == X.ClientMessage and message.client_type == self.atom(reply):
                    return message.data[1]
            return None
        return wait_for(reply, replied)[1] & 1 == 1

    def drop(self, types, payload, x, y):
        """Returns whether the target took it. The place is on the screen."""
        assert self.target.get_full_property(self.atom("XdndAware"), Xatom.ATOM).value[0] == 5
        atoms = [self.atom(name) for name in types]
        self.window.set_selection_owner(self.atom("XdndSelection"), X.CurrentTime)
        self.window.change_property(self.atom("XdndTypeList"), Xatom.ATOM, 32, atoms)
        self.send("XdndEnter", 5 << 24 | (len(atoms) > 3), *atoms[:3])
        self.send("XdndPosition", 0, x << 16 | y, X.CurrentTime, self.atom("XdndActionCopy"))
        if not self.accepted("XdndStatus", payload):
            self.send("XdndLeave")
            return False
        self.send("XdndDrop", 0, X.CurrentTime)
        return self.accepted("XdndFinished", payload)
