"""The released way to forget somebody, in one commit. The bot itself does it in pieces."""

from adapters.storage.store import Erase
from bot.privacy.service import begin_to_forget
from bot.store.unit_of_work import UnitOfWork
from engine.person import Person


async def forget(draft: UnitOfWork, person: Person) -> None:
    await begin_to_forget(draft, person)
    draft.erasures.append(Erase(person=person.id))
