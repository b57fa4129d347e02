"""Takes a journal's path and a socket's. Each line that it prints is for whoever runs the server."""

import asyncio
import gc
import os
import sys
from pathlib import Path

from services.eventstore.redis.journal.file import JournalError
from services.eventstore.redis.journal.server import serve

if __name__ == "__main__":
    os.umask(0o077)
    # A full collection walks every stored entry. The young ones are enough for a command's garbage.
    gc.set_threshold(10_000, 10, 10_000)
    try:
        asyncio.run(serve(Path(sys.argv[1]), Path(sys.argv[2]), lambda line: print(line, file=sys.stderr)))
    except (JournalError, OSError) as error:
        sys.exit(str(error))
