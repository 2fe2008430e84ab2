"""The ways of saying no. Each has a message that a child understands, and that says what to do instead."""


class Refusal(Exception):
    """A request that is turned down, so that nothing changes. Catch this, and raise one of its kinds."""


class Forbidden(Refusal):
    """This person may not do that, though somebody else could."""


class NotFound(Refusal):
    """What was named or pressed does not exist, or no longer does."""


class BadInput(Refusal):
    """What was typed or sent cannot be understood, or is out of bounds."""


class IllegalMove(Refusal):
    """The rules do not allow that just now, whether they are a game's, a class's or a tournament's."""
