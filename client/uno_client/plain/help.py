"""The list of commands. Each language shows its own words for them; all are understood."""

from uno_client.text.i18n import _


def help_lines(*, guest: bool) -> list[str]:
    lines = [
        _("play CARD [COLOUR] [PLAYER] [uno], or just the card: r5, green skip, +4 blue, r7 Mei"),
        _("play r3 b3: several cards, where the rules allow it. The last lies on top."),
        _("draw: take a card, or the penalty. pass: keep the card you drew."),
        _("challenge: doubt a +4. uno: call it. catch: catch someone who did not."),
        _("colour COLOUR: name one when asked. backs: the others' cards from behind, in Flip."),
        _("explain CARD: what it does. hint: a good move, against bots."),
        _("hand: your cards. table: the players and piles. say TEXT: chat."),
        _("phrase [NUMBER]: a quick phrase. mute PLAYER: hide their chat. unmute PLAYER: show it."),
        _("log: what happened lately. sheet: this room's scores. invite: the ways in."),
        _("watchers: who is looking on. rename NAME: change your name."),
        _("qr: a code that phones scan to join."),
        _("ready: ask for the deal. unready: take that back. pause: stop play. resume: go on."),
        _("rooms: list them. create [ROOM] [PRESET] [private]: make one. join ROOM: enter one."),
        _("watch ROOM: look on. queue ROOM: watch, and play next round. sit [BOT]: take a seat."),
        _("rules: how to play here. settings: what can be changed. standings: who has won most."),
        _("For the host: start, bot [easy|normal|hard], rules PRESET, rules SETTING VALUE,"),
        _("timer SECONDS, pace [fast|normal|slow], move PLAYER SEAT, team PLAYER, shuffle seats,"),
        _("score PLAYER POINTS, make host PLAYER, remove PLAYER, lock, unlock, end."),
        _("give PLAYER PLAYER: give an offline player's seat to someone who is here."),
        _("tournament [PRESET] [3 heats] [8 minutes] [tables of 4]: run one. start: begin a heat."),
        _("bell: end the heat early. standings: the ranking. export [FILE]: save it as CSV."),
        _("save NAME: keep this room's rules. saved: list them. forget NAME: delete them."),
        _("host: take over from an absent host. back: take your seat back from a bot."),
        _("wait: hold later commands until it is your move, for scripts."),
        _("leave: give up your seat. quit: exit, and keep it."),
    ]
    doors = _("open [web|ssh]: let phones or ssh into your game. close [web|ssh]: stop that.")
    return lines if guest else [*lines, *where_to_play(), doors]


def where_to_play() -> list[str]:
    return [
        _("solo [PRESET]: play against bots."),
        _("host: start a game for friends on this network."),
        _("servers: list the games on this network."),
        _("connect NUMBER or ADDRESS: join one. An invitation can be pasted."),
        _("continue: go back to the game that you left."),
    ]
