"""A store for a computer with no Redis: fakeredis on a socket, with its keys kept in a SQLite file."""
