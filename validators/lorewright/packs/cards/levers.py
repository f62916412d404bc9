"""The fields that set how strictly a record is checked."""

from lorewright.api import Lever

LEVERS = (
    Lever("world", "balance.winRate.min", "floor", "the balance band is wider"),
    Lever("world", "balance.winRate.max", "ceiling", "the balance band is wider"),
    Lever("world", "balance.margin", "ceiling", "one line of play may dominate by more"),
    Lever("world", "balance.lines", "demands", "fewer lines of play must be live"),
    Lever("world", "balance.lines", "steers", "a line of play is tested in another way"),
    Lever("world", "balance.policy", "steers", "another bot measures the balance"),
    Lever("world", "starterDecks", "demands", "it is proved and balanced with fewer decks"),
    Lever("world", "signature.exclusive", "demands", "other worlds may use more of its effects"),
    Lever("world", "help.covers", "demands", "its help need cover less"),
    Lever("world", "help.avoids", "demands", "its help need avoid less"),
    Lever("world", "assets", "demands", "its pictures need not exist"),
)
