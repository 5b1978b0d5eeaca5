"""A ruling on rival claims from the claimants' tiles alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Final

from replay.desk.hands import hand_of, require_concealed_discard
from replay.desk.schemas import RulingRequestSchema, load
from replay.engine.claims import SOURCE_FLAGS, meld_claim, require_value, win_claim
from replay.engine.payments import losers_who_score, transfers_for
from replay.engine.precedence import decide
from replay.engine.table import Offer
from replay.record import RulesSpec
from replay.rules import Rules, resolve
from replay.rules.model import SET_ORDERS, WIN_OPTIONS
from replay.verdict import (
    Claim,
    Contest,
    Json,
    ScoredHand,
    Win,
    payments_json,
    seat_codes,
    transfers_json,
)
from replay.words import SEAT_NAMES
from scoring.checks import check_circumstances, check_copies, check_tiles, checked_score
from scoring.errors import InputError, in_field
from scoring.hand import Hand
from scoring.messages import ENGLISH, Language, Message
from scoring.notation import SEAT_CODES
from scoring.settlement import net
from scoring.tiles import Seat

_REQUEST: Final = RulingRequestSchema()
_SHARED_FIELDS: Final = ("prevalent", "all_seen", "dealer_wins")


def ruling(
    request: object,
    rules: RulesSpec | None = None,
    settings: Sequence[str] = (),
    language: Language = ENGLISH,
) -> Json:
    """`rules` replaces the request's own, and `settings` go on top."""
    fields = load(_REQUEST, request)
    resolved = resolve(rules or fields.get("rules"), settings)
    offer = Offer(fields["discarder"], fields["tile"], fields.get("source", "discard"))
    if offer.source == "revealed":
        require_concealed_discard(resolved, "source")
    hands = _hands(fields, offer, resolved)
    claims = {}
    for index, written in enumerate(fields["claims"]):
        with in_field(f"claims.{index}"):
            claim = _claim(written, hands.get(written["seat"]), offer, resolved)
        claims[claim.seat, claim.call, claim.tiles] = claim
    contest = decide(offer, list(claims.values()), resolved)
    return {
        "rules": resolved.name,
        **contest.to_json(language),
        **_settlement(contest, hands, fields.get("liable"), resolved, language),
        "alternatives": list(_alternatives(offer, contest.claims, resolved)),
    }


def _hands(fields: Mapping[str, Any], offer: Offer, rules: Rules) -> dict[Seat, Hand]:
    """Each seat's tiles, where given, checked singly and against one another."""
    shared = {name: fields[name] for name in _SHARED_FIELDS if name in fields}
    hands: dict[Seat, Hand] = {}
    for group in ("claims", "others"):
        for index, written in enumerate(fields.get(group, ())):
            if "concealed" not in written:
                continue
            with in_field(f"{group}.{index}"):
                hand = hand_of({**written, **shared, "flags": (), "value": None}, rules)
                check_tiles(hand)
                if sorted(hands.setdefault(hand.seat, hand).held()) != sorted(hand.held()):
                    name = SEAT_NAMES[hand.seat]
                    message = Message("{seat} is given two different hands.", seat=name)
                    raise InputError(message, "concealed")
    tiles = [tile for hand in hands.values() for tile in (*hand.held(), *hand.bonus)]
    # The rest of a robbed kong is part of its owner's hand, if that was given.
    whole_kong = offer.source.endswith("kong") and offer.seat not in hands
    check_copies([*tiles, *[offer.tile] * (4 if whole_kong else 1)], "claims")
    return hands


def _claim(written: Mapping[str, Any], hand: Hand | None, offer: Offer, rules: Rules) -> Claim:
    seat, call, tiles = written["seat"], written["call"], written.get("tiles", ())
    if seat == offer.seat:
        return Claim(seat, call, tiles, void=Message("nobody may claim their own tile"))
    if call != "win":
        # A meld that is called without showing the hand is taken on trust.
        trusted = tiles or (*[offer.tile] * 3, *range(offer.tile - 2, offer.tile + 3))
        return meld_claim(offer, seat, call, hand.concealed if hand else trusted, rules, tiles)
    if hand is None:
        raise InputError(Message("A claim to win needs the claimant's tiles."), "concealed")
    flags = SOURCE_FLAGS[offer.source].union(written.get("flags", ()))
    winning = replace(hand, win=offer.tile, flags=flags, declared_value=written.get("value"))
    check_circumstances(winning)
    return win_claim(winning, offer.source, rules)


def _settlement(
    contest: Contest,
    hands: Mapping[Seat, Hand],
    liable: Seat | None,
    rules: Rules,
    language: Language,
) -> Json:
    winners = sorted((c.scored for c in contest.granted if c.scored), key=lambda s: s.hand.seat)
    if liable is not None and not rules.payments.cannon:
        raise InputError(Message("These rules have no liability for a cannon."), "liable")
    wins = []
    for scored in winners:
        require_value(scored.hand, rules)
        payer = None if liable == scored.hand.seat else liable
        wins.append(Win(scored, contest.tile, contest.supplier, contest.supplier, payer))
    scoring = losers_who_score(wins, rules)
    missing = [seat for seat in scoring if seat not in hands]
    losers = [
        ScoredHand(hands[seat], checked_score(hands[seat], rules.system))
        for seat in scoring
        if seat in hands
    ]
    transfers = transfers_for(wins, rules, () if missing else losers)
    return {
        "wins": [win.to_json() for win in wins],
        "losers": [loser.to_json() for loser in losers],
        "payments": payments_json(None if missing else net(transfers)),
        "transfers": transfers_json(transfers),
        "missing": [
            {"seat": SEAT_CODES[seat], "field": "others", "message": _needs(seat).render(language)}
            for seat in missing
        ],
        "assumed": [m.render(language) for m in _assumptions(contest, liable, rules) if wins],
    }


def _needs(seat: Seat) -> Message:
    return Message(
        "{seat}'s hand is missing: losers score too, and settle with one another.",
        seat=SEAT_NAMES[seat],
    )


def _assumptions(contest: Contest, liable: Seat | None, rules: Rules) -> Iterator[Message]:
    """What only a log could show."""
    if rules.payments.cannon and liable is None:
        yield Message("Nobody let off a cannon. Name the liable seat if somebody did.")
    if rules.payments.immunity and contest.source != "revealed":
        yield Message("The discarder is responsible: same-round immunity is not applied.")


def _alternatives(offer: Offer, claims: Sequence[Claim], rules: Rules) -> Iterator[Json]:
    for option in WIN_OPTIONS:
        for order in SET_ORDERS if option == "set-value" else (rules.claims.set_order,):
            other = rules.with_claims(replace(rules.claims, win=option, set_order=order))
            try:
                granted = seat_codes(claim.seat for claim in decide(offer, claims, other).granted)
            except InputError:  # Best hand cannot be told without every declared value.
                granted = None
            yield {
                "win": option,
                "set_order": order,
                "granted": granted,
                "in_force": other.claims == rules.claims,
            }
