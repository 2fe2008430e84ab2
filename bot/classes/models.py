"""How a class is filed and spoken of. A `Lesson`, as a class is called in the code, is the engine's."""

from bot.groups.models import group_documents
from bot.tables.hooks import GroupWords
from engine.classroom.lesson import Lesson
from engine.messages import msg

LESSON = group_documents(Lesson, "lesson")

WORDS = GroupWords(
    none_here=msg("There is no class here. A teacher can open one with /class open."),
    one_here_already=msg("This channel has a class already. Finish it first with /class end."),
    is_going_on=msg("You have no game just now, but there is a class here."),
    is_over=msg("That class is over."),
    is_full=msg("This class is full: it takes {most}."),
    joined_already=msg("You have joined this class already."),
    not_yours=msg("Only a teacher, or whoever opened this class, can do that."),
    game_is_over=msg("That game is over. Type /class table to see where you are."),
    as_scope=msg("the class that played {game}"),
    latest_only=msg("Latest class only"),
    never_had_one=msg("This channel has had no class. Leave out the word class to see every game."),
)
