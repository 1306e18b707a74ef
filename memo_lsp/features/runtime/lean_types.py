"""Loads lsprotocol and pygls without the work that a server on stdio never needs.

lsprotocol has attrs build 550 classes at each start, and a session uses a few dozen. Here each is built when
it is first used, which saves a quarter of a server's start.
"""

import sys
from collections.abc import Callable
from typing import Any

import attrs


def load_lean_types() -> None:
    """It saves nothing once lsprotocol has been imported, as by a program that then calls our `main`."""
    if "lsprotocol.types" in sys.modules:
        return
    define, attrs.define = attrs.define, _define_when_used(attrs.define)  # type: ignore[assignment]
    try:
        import lsprotocol.types  # noqa: F401
    finally:
        attrs.define = define
    from lsprotocol import _hooks

    _hooks._resolved_forward_references = True  # it would build every class; each resolves its own below
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]  # asyncio does without TLS if this import fails
        import asyncio  # noqa: F401

        del sys.modules["ssl"]


def _define_when_used(define: Callable[..., type]) -> Callable[[type], type]:
    """A class is used by making an instance of it, or by asking attrs for its fields."""

    def build(cls: Any) -> Any:
        del cls.__init__, cls.__attrs_attrs__
        define(cls, slots=False, repr=False)  # with slots it would make another class
        return attrs.resolve_types(cls, vars(sys.modules[cls.__module__]), {})

    def first_instance(self: object, *args: object, **fields: object) -> None:
        build(type(self)).__init__(self, *args, **fields)

    class Fields:
        def __get__(self, _: object, cls: type) -> object:
            return build(cls).__attrs_attrs__

    def defer(cls: Any) -> Any:
        cls.__init__, cls.__attrs_attrs__ = first_instance, Fields()
        return cls

    return defer
