"""What a click at the table does: moves, hints, undo, and what is said of them."""

from collections.abc import Callable

from busstur.coach import advice as coach
from busstur.engine import Ask, Move, Turn, game_to_json
from busstur.engine.moves import AS_CALL
from busstur.rules import PilesBus
from busstur.ui.game import coaching, prompts, story
from busstur.ui.game.cast import only_person
from busstur.ui.game.doubts import Doubts
from busstur.ui.game.face_down import turned_down
from busstur.ui.game.game_page import GamePage
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.portion import Portion
from busstur.ui.game.rated_moves import RatedMoves
from busstur.ui.game.scene import Scene
from busstur.ui.game.seating import COACH_KEY, HANDS_KEY, PACE_KEY, can_turn_hands_down, preference
from busstur.ui.game.stored_games import StoredGames
from busstur.ui.kit import words
from busstur.ui.kit.history import note_game_mistake
from busstur.ui.kit.sounds import play_sound
from busstur.ui.kit.visit import Visit


class TableActions(GamePage):
    """The actions of a game's page. `TablePage` draws it."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        # These belong to one position, and are dropped when the game moves on.
        self.advice: coach.Advice | None = None
        self.doubted: Move | None = None
        self._position: object = None
        self._acts = 0
        self._doubts = Doubts()
        self.portion = Portion()

    @property
    def hides_hands(self) -> bool:
        is_chosen = preference(self.visit.store, HANDS_KEY) == "down"
        return is_chosen and can_turn_hands_down(self.game.rules)

    @property
    def scene(self) -> Scene:
        """What the page may show and say."""
        scene = self.live.scene
        return turned_down(scene, only_person(self.game.players)) if self.hides_hands else scene

    @property
    def may_skip(self) -> bool:
        """A card that is to be turned face down must be seen first."""
        return not (self.hides_hands and self.live.scene.view.phase == "questions")

    @property
    def pace(self) -> str:
        chosen = preference(self.visit.store, PACE_KEY)
        return "follow" if chosen == "skip" and not self.may_skip else chosen

    @property
    def coach_setting(self) -> str:
        return preference(self.visit.store, COACH_KEY)

    @property
    def is_helped(self) -> bool:
        """Whether the coach or an undo has given something away about this turn."""
        return self.game.hinted or bool(self.game.foreseen)

    def keep(self) -> None:
        self.visit.kept(StoredGames).save(self.name)

    def act(self, action: Callable[..., object], *args: object) -> None:
        """Do something to the live game, keep the game, and say what happened."""
        live = self.live
        step, news = live.game.step, live.scene.news
        self._acts += 1
        try:
            action(live, *args)
            if self.pace == "skip" and not (live.queue or live.paused):
                live.skip()
        except Exception:
            # Otherwise the timer would run into the same error again and again.
            live.paused = True
            raise
        finally:
            if live.game.step != step:
                self.keep()
        self._announce(live, is_news=live.scene.news is not news)

    def move(self, move: Move, step: int) -> None:
        game = self.game
        if step != game.step:
            return
        # The coach recalls every card, so a warning would tell of them, and a rating be unfair.
        is_judged = not self.hides_hands
        if is_judged:
            self._note_mistake(move)
            self._rate(move)
        warns = is_judged and self.coach_setting == "warn" and self.advice is None
        # A warning on a pass made without looking would tell the table what the hand holds.
        if warns and not self.live.is_hidden and (advice := self._doubts.about(game, move)):
            self.doubted = move
            self._advise(advice)
        else:
            if move == self.doubted:
                self._doubts.overrule(game, move)
            self.act(type(self.live).play, move)

    def hint(self) -> None:
        """Show the coach's advice, unless a late tap finds a hidden hand or a bot's turn."""
        live = self.live
        if live.can_move and not live.is_hidden and (advice := coach.hint(live.game)):
            self._advise(advice)

    def give(self, to: int, handing_out: object) -> None:
        game, turn = self.game, self.game.turn
        if turn and turn.kind == "give" and handing_out == self._this_handing_out():
            self.move(Move("give", to, self.portion.of(turn)), game.step)

    def undo(self) -> None:
        if self.game.can_undo:
            self.act(LiveGame.undo)

    def skip(self) -> None:
        if self.may_skip:
            self.act(LiveGame.skip)

    def hide(self) -> None:
        self.advice = self.doubted = None
        self.act(LiveGame.hide)

    def save(self) -> None:
        self.visit.download("busstur-game.json", game_to_json(self.game).encode())

    def _advise(self, advice: coach.Advice) -> None:
        self.advice, turn = advice, self.game.turn
        assert turn is not None
        self.keep()
        self.visit.announce(" ".join(self._advice_words(turn, advice)))

    def _note_mistake(self, move: Move) -> None:
        """Keep a wrong call for the retry drill, unless the player may have known the card."""
        game, turn = self.game, self.game.turn
        if isinstance(turn, Ask) and turn.phase != "driver" and not (game.foreseen or turn.known):
            odds = coach.odds_of(turn, game.rules)
            if AS_CALL[move] not in odds.best and coach.advise_call(turn, game.rules).costs[move]:
                note_game_mistake(self.visit, odds, AS_CALL[move])

    def _rate(self, move: Move) -> None:
        """Count the move in the rating. This comes before any warning, or mistakes would not count.

        Where several people share the device, there is no telling whose progress it keeps.
        """
        game, seat = self.game, self.live.seat
        own = only_person(game.players) if seat is None else seat
        if game.turn and game.turn.seat == own and not self.is_helped:
            self.visit.kept(RatedMoves).note(game, move)

    def _announce(self, live: LiveGame, *, is_news: bool) -> None:
        t, cast, scene, turn = self.t, self.cast, self.scene, live.game.turn
        said = [str(line) for line in story.lines(cast, scene.news)] if is_news else []
        if turn and live.can_move:
            now = Scene("turn", live.game.view())
            said += [f"{prompts.whose_turn(cast, turn)}.", prompts.headline(cast, now)]
            if (
                isinstance(turn, Ask)
                and isinstance(cast.rules.bus, PilesBus)
                and turn.phase == "bus"
            ):
                top = words.card_names(t, turn.hand)
                said.append(t("Pile {n}: {card}.", n=turn.place + 1, card=top))
        elif not live.runs_on:
            said.append(prompts.headline(cast, scene))
        if said:
            self.visit.announce(" ".join(said))
        # What an undo brings back into view is no news to the ear.
        if is_news and not live.game.can_redo and (sound := story.sound_of(cast, scene.news)):
            play_sound(self.visit, sound)

    def run_on(self, _acts: int) -> None:
        """Show what comes next. The unused argument makes each scene's timer a new one."""
        self.act(LiveGame.skip if self.pace == "skip" else LiveGame.step)

    def _advice_words(self, turn: Turn, advice: coach.Advice) -> tuple[str, str]:
        best, why = coaching.explained(self.cast, self.game.view(turn.seat), advice, self.doubted)
        return (self.t("Are you sure?"), f"{best} {why}") if self.doubted else (best, why)

    def _follow_game(self, live: LiveGame) -> None:
        """Drop what belonged to an earlier position."""
        if self._position is None:
            # Whoever comes back from another page may not be the one who opened the hand.
            live.hide()
        if self._position != (position := (live, self._this_position())):
            self._position, self.advice, self.doubted = position, None, None
        self.portion.follow(self._this_handing_out())

    def _this_position(self) -> object:
        return self.game.step

    def _this_handing_out(self) -> object:
        """The game, and the move that won the penalties to hand out."""
        history = self.game.history
        won = (at for at in reversed(range(len(history))) if history[at].move.verb != "give")
        return self.name, next(won, -1)
