"""What people add to the bot."""

from bot.delivery.notices import RECIPIENTS
from bot.people import commands, names, naming, removal, service
from bot.people.models import ACCOUNT, PERSON
from bot.registry import Feature
from bot.routing.call import AUTHORITY, Authority
from bot.routing.picking import NAME_READER, NameReader
from bot.routing.section import COMMANDS
from bot.spaces.housekeeping import TIDY
from bot.spaces.service import is_club
from bot.store.documents import DOCUMENTS

feature = Feature()
feature.add(DOCUMENTS, PERSON, ACCOUNT)
feature.add(COMMANDS, commands.section)
feature.add(AUTHORITY, Authority(service.recognise, service.is_teacher, is_club))
feature.add(NAME_READER, NameReader(naming.quote_names, naming.suggest))
feature.add(RECIPIENTS, names.recipients)
feature.add(TIDY, removal.erase_the_long_absent)
