"""The error for a rules module that breaks its contract, and what its messages need."""

from __future__ import annotations

import os
import reprlib

HOST_FOLDER = os.path.dirname(os.path.abspath(__file__))

# The warnings to send before the next reply.
warnings: set[str] = set()


class MisuseError(Exception):
    """The module has broken its contract. The message explains how, so no stack is shown."""

    def __init__(self, message: str, cure: str | None = None) -> None:
        super().__init__(message)
        self.cure = cure


class Placeholder:
    """An object that the host makes in the place of something else. It holds no part of a position."""


def show(value: object) -> str:
    """Formats a value briefly, for an error message."""
    return repr(value) if isinstance(value, Placeholder) else reprlib.repr(value)
