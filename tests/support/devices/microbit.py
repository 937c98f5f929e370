"""A stand-in for the micro:bit's module. The wire is standard input, and each picture is printed."""
import sys


class Image:
    HAPPY, HEART, YES, NO, DUCK, SQUARE = "HAPPY HEART YES NO DUCK SQUARE".split()


class display:
    show = print


class uart:
    reads = 0

    def init(baudrate):
        print(baudrate)

    def write(text):
        print(text, end="")

    def read(count):
        # Bytes come with gaps between them.
        uart.reads += 1
        if uart.reads % 3 == 0:
            return None
        return sys.stdin.buffer.read(count) or sys.exit()


def sleep(milliseconds):
    pass
