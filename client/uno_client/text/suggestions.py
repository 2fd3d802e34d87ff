"""A suggested move in words: what to do, and why."""

from uno_client.text.cards import card_name, color_name
from uno_client.text.i18n import N_, _
from uno_client.text.joining import listed
from uno_client.text.narration import seat_names
from uno_client.text.safe import safe
from uno_protocol.messages import Room, Suggestion

# By `Suggestion.reason`.
_REASONS = {
    # To play these cards
    "goes_out": N_("empties your hand"),
    "only_match": N_("your only card that fits"),
    "as_good": N_("as good as any other"),
    "sheds_more": N_("gets rid of more cards"),
    "better_hand": N_("leaves you the smaller hand"),
    "keeps_wild": N_("keeps your wild for last"),
    "keeps_action": N_("keeps an action card for the finish"),
    "keeps_answer": N_("keeps a draw card to defend with"),
    "keeps_finisher": N_("keeps a card that you may finish on"),
    "keeps_pair": N_("keeps cards that go together"),
    "hits_leader": N_("slows the next player down"),
    "knocks_out": N_("can knock the next player out"),
    "passes_penalty": N_("passes the penalty on"),
    "long_color": N_("you hold more of this colour"),
    "clears_color": N_("leaves you fewer colours to match"),
    "hard_to_follow": N_("hard for the others to follow"),
    "risks_bluff": N_("a bluff, but worth the risk"),
    "avoids_bluff": N_("avoids a bluff"),
    # To do something else
    "no_match": N_("nothing fits"),
    "no_answer": N_("you have no answer, and a challenge is unlikely to pay"),
    "takes_penalty": N_("you have no answer to it"),
    "keeps_hand": N_("keeps your hand, which is the better one"),
    "would_backfire": N_("your Reverse +4 would fall on you"),
    "may_be_bluff": N_("it may well be a bluff"),
    "likely_color": N_("the colour likeliest to come soon"),
}


def suggestion_text(suggestion: Suggestion, room: Room) -> str:
    advice, reason = _advice(suggestion, room), reason_text(suggestion.reason)
    return _("{advice} Why: {reason}.").format(advice=advice, reason=reason) if reason else advice


def reason_text(reason: str) -> str:
    """Words a reason. Empty for one that only a newer server knows."""
    return _(_REASONS[reason]) if reason in _REASONS else ""


def _advice(suggestion: Suggestion, room: Room) -> str:
    if suggestion.action == "name_color" and suggestion.color:
        return _("Suggestion: name {color}.").format(color=color_name(suggestion.color))
    if suggestion.action != "play":
        sentences = {
            "draw": _("Suggestion: draw."),
            "pass": _("Suggestion: keep the card."),
            "challenge": _("Suggestion: challenge."),
        }
        return sentences.get(suggestion.action) or safe(suggestion.action)
    cards = listed(map(card_name, suggestion.cards))
    if suggestion.color:
        cards = _("{card} ({color})").format(card=cards, color=color_name(suggestion.color))
    if suggestion.target is None:
        return _("Suggestion: play {cards}.").format(cards=cards)
    sentence = _("Suggestion: play {cards}, and swap with {name}.")
    return sentence.format(cards=cards, name=seat_names(room)[suggestion.target])
