"""Who is asking a service to do something."""

from engine.ids import PersonId
from engine.person import Person
from engine.values import value_class


@value_class
class Actor:
    """A person and their standing in a space. A stranger's `person` is not stored until they join something."""

    person: Person
    is_teacher: bool

    @property
    def id(self) -> PersonId:
        return self.person.id
