"""Opens a table for you and a bot, prints its link, and plays the bot's seat once you have sat down.

python sit_at_table.py [http://127.0.0.1:8000]
"""

import sys

from my_bot import choose

import tablee

try:
    server = tablee.connect(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000", patience=10)
    table = server.create("nambarz", ["human", "human"], title="Beat my bot")
    seat = table.join("My bot", bot=True)
    print(f"Sit down at {table.link}", flush=True)
    print(seat.play(choose))
except (tablee.Refusal, tablee.Unavailable) as error:
    sys.exit(f"Stopped: {error}")
