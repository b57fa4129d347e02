"""The open vote between rounds."""

from domain.errors import illegal
from domain.mazad.actions import Confirm, Vote, WalkOut
from domain.mazad.rounds import Play, close_market
from domain.mazad.state import Ballots, State

MAX_BALLOTS = 20


def without_ballot(state: State, vote: Ballots) -> tuple[int, ...]:
    return tuple(seat for seat in state.in_game if vote.choices[seat] is None)


def unconfirmed(state: State, vote: Ballots) -> tuple[int, ...]:
    return tuple(seat for seat in state.in_game if seat not in vote.confirmed)


def count_ballots(state: State, vote: Ballots) -> tuple[list[int], int | None]:
    """The ballots for each card, and the position of the card that has the majority, if one has."""
    counts = [vote.choices.count(choice) for choice in range(len(vote.offered))]
    most = max(counts)
    absolute = state.options.majority == "absolute"
    has_majority = 2 * most > len(state.in_game) if absolute else counts.count(most) == 1
    return counts, counts.index(most) if has_majority else None


def take_part(play: Play, seat: int, action: Vote | Confirm | WalkOut) -> None:
    vote = play.state.vote
    if vote is None or play.state.phase != "vote":
        raise illegal("no_open_vote", "No vote is open now. One opens after each of the first five rounds.")
    match action["type"]:
        case "vote":
            _cast(play, vote, seat, action["choice"])
        case "confirm":
            _confirm(play, vote, seat, action["tally"])
        case "walk_out":
            _walk_out(play, vote, seat)


def _cast(play: Play, vote: Ballots, seat: int, choice: int) -> None:
    if vote.choices[seat] == choice:
        raise illegal("same_ballot", "That is your ballot already. Choose another card, or confirm.")
    if vote.times_cast[seat] >= MAX_BALLOTS:
        raise illegal("ballot_limit", f"A seat casts at most {MAX_BALLOTS} ballots in a vote. Confirm yours.")
    play.tell({"type": "ballot_cast", "seat": seat, "choice": choice, "tally": vote.tally + 1})
    _close_if_unanimous(play)


def _confirm(play: Play, vote: Ballots, seat: int, tally: int) -> None:
    if without_ballot(play.state, vote):
        raise illegal("ballots_missing", "Confirm once every seat has a ballot.")
    if tally != vote.tally:
        raise illegal(
            "stale_tally", f"The tally is now {vote.tally}. Look at the ballots, then confirm that."
        )
    if seat in vote.confirmed:
        raise illegal("already_confirmed", "You have confirmed these ballots. Wait for the others.")
    play.tell({"type": "ballots_confirmed", "seat": seat, "tally": tally})
    if unconfirmed(play.state, vote) == (seat,):
        play.tell({"type": "vote_closed", "reason": "confirmed"})


def _walk_out(play: Play, vote: Ballots, seat: int) -> None:
    play.tell({"type": "walked_out", "seat": seat, "tally": vote.tally + 1})
    if len(play.state.in_game) == 1:
        close_market(play)
    else:
        _close_if_unanimous(play)


def _close_if_unanimous(play: Play) -> None:
    state = play.state
    assert state.vote is not None
    choices = {state.vote.choices[seat] for seat in state.in_game}
    if len(choices) == 1 and None not in choices:
        play.tell({"type": "vote_closed", "reason": "unanimous"})
