"""Takes a journal's path, a socket's and perhaps `--maxmemory BYTES`. What it prints is for the operator."""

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
    journal, socket, *option = sys.argv[1:]
    limit = int(option[1]) if option else 0
    try:
        asyncio.run(serve(Path(journal), Path(socket), lambda line: print(line, file=sys.stderr), limit))
    except (JournalError, OSError) as error:
        sys.exit(str(error))
