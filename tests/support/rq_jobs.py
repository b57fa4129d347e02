"""Jobs for the RQ adapter's tests, where RQ can import them."""

import time

calls = []


def call_back():
    calls.pop(0)()


def fail():
    raise ValueError("-".join(["3", "bee"]))


def hang():
    while True:
        time.sleep(0.01)
