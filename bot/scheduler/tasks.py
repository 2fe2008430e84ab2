"""What a feature registers for a kind of document that falls due."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.registry import Hook, Registry
from bot.store.unit_of_work import UnitOfWork


@dataclass(frozen=True, slots=True)
class Task:
    """What to do when a document is due, or has been woken.

    Attributes:
        kind: The name of the document's kind.
        run: Is given its id. It may be run twice, or after the document has gone, so it checks before it acts. It
            must change or delete the document, or that stays due.
        is_deadline: It can cost a player something, so it waits for proof that they can reach the bot. Anything
            else is a chore, which is done even for a space that is out of reach.
    """

    kind: str
    run: Callable[[UnitOfWork, str], Awaitable[None]]
    is_deadline: bool = True


TASKS: Hook[Task] = Hook()


def tasks_in(registry: Registry) -> dict[str, Task]:
    return {task.kind: task for task in registry.all(TASKS)}
