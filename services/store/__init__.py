"""Games in Redis: one stream each, and the indexes that follow from the streams."""
