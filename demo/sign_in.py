"""The first page."""

import switches
from widgets import Form, button

ACCOUNT = {"user": "demo", "password": "stockroom"}


class SignIn(Form):
    def __init__(self, on_signed_in):
        super().__init__("Welcome back", ["User", "Password"], self.submit, [button("Sign in", self.submit, True)])
        self.fields["password"].set_visibility(False)
        self.on_signed_in = on_signed_in

    def submit(self):
        if self.values() == ACCOUNT and switches.bug != "sign-in-refused":
            self.on_signed_in(ACCOUNT["user"])
        else:
            self.enter()
            self.message.set_text("Error: wrong user or password")
