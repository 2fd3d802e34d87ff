"""Why a bot chose a move, as an id that a client puts into words."""

from uno_protocol.requests import Action, Challenge, NameColor, Play
from uno_server.bots.judgement import Choice, Judge
from uno_server.bots.view import View

# By trait: what is good about a play that does better on it than the next best play.
_REASONS = {
    "gain_from_moving": "better_hand",
    "wild": "keeps_wild",
    "action_card": "keeps_action",
    "penalty_spent": "keeps_action",
    "strands_actions": "keeps_pair",
    "cannot_follow_self": "keeps_pair",
    "hits_a_threat": "hits_leader",
    "knocks_out": "knocks_out",
    "spends_an_answer": "keeps_answer",
    "leaves_no_finisher": "keeps_finisher",
    "sheds_banned_late": "keeps_finisher",
    "color_goes_on": "long_color",
    "color_goes_on_late": "long_color",
    "colors_cleared": "clears_color",
    "splits_a_set": "keeps_pair",
    "splits_a_pair": "keeps_pair",
    "unseen_matches": "hard_to_follow",
    "next_is_a_danger": "hard_to_follow",
    "next_can_go_out": "hard_to_follow",
    "others_are_a_danger": "hard_to_follow",
}


def reason_for(action: Action, view: View, judge: Judge, choices: list[Choice]) -> str:
    """Returns the id of the reason for `action`. `choices` are the plays that were weighed."""
    if isinstance(action, Play):
        return _reason_to_play(action, view, judge, choices)
    if isinstance(action, NameColor):
        return "likely_color" if view.faces_roulette else "long_color"
    if isinstance(action, Challenge):
        return "may_be_bluff"
    if not view.hand.playable and view.faces_penalty:
        return "no_answer" if "challenge" in view.hand.actions else "takes_penalty"
    if not view.hand.playable:
        return "no_match"
    bluffs = view.hand.bluff and view.deck.bluff_cards.issuperset(view.hand.playable)
    if bluffs and view.rules.challenges:
        return "avoids_bluff"
    if any(view.backfires((card,)) for card in view.hand.playable):
        return "would_backfire"
    moves_hands = any(view.kinds[card].moves_hands for card in view.hand.playable)
    return "keeps_hand" if moves_hands else "keeps_wild"


def _reason_to_play(play: Play, view: View, judge: Judge, choices: list[Choice]) -> str:
    laid = (play.card, *play.more)
    if not view.left_after(laid):
        return "goes_out"
    if view.penalty:
        return "passes_penalty"
    if view.hand.bluff and view.kinds[play.card].can_bluff and view.rules.challenges:
        return "risks_bluff"
    if len(view.shed_by(laid)) > 1:
        return "sheds_more"
    chosen = next(c for c in choices if c[0] == laid and play.color in (None, c[1]))
    others = [c for c in choices if c[0] != laid] or [c for c in choices if c != chosen]
    if not others:
        return "only_match" if len(view.hand.playable) == 1 else "avoids_bluff"
    margins = judge.margins(chosen, max(others, key=lambda choice: judge.worth(*choice)))
    if not view.kinds[play.card].makes_draw:
        margins["hits_a_threat"] = 0  # it only spared a partner
    best = max(_REASONS, key=lambda trait: margins[trait])
    return _REASONS[best] if margins[best] > 0 else "as_good"
