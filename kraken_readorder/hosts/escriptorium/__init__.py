"""Order pages inside eScriptorium: `server` is the Django app, `rest` the client, and the rest is shared by both."""
