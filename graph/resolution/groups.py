"""Disjoint sets, some of whose members must stay apart."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Groups(Generic[T]):
    def __init__(self, members: Iterable[T]) -> None:
        self._group = {member: [member] for member in members}
        self._apart: dict[T, set[T]] = {}

    def keep_apart(self, a: T, b: T) -> None:
        self._apart.setdefault(a, set()).add(b)
        self._apart.setdefault(b, set()).add(a)

    def join(self, a: T, b: T) -> bool:
        """Whether they are together now. They are not if that would bring two together that must be apart."""
        small, large = sorted((self._group[a], self._group[b]), key=len)
        if small is large:
            return True
        if any(self._group[other] is large for member in small for other in self._apart.get(member, ())):
            return False
        large += small
        self._group.update(dict.fromkeys(small, large))
        return True

    def join_each(self, members: list[T]) -> None:
        """Join each member to the first of those before it that it may join."""
        for position, member in enumerate(members):
            for earlier in members[:position]:
                if self.join(earlier, member):
                    break

    def are_one(self, members: Iterable[T]) -> bool:
        return len({id(self._group[member]) for member in members}) == 1

    def all(self) -> list[list[T]]:
        return list({id(group): group for group in self._group.values()}.values())
