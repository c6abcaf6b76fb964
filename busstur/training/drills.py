"""Choosing what to practise: weak skills, skills that are due, and those not yet tried."""

import random

from busstur.odds.calls import Odds
from busstur.rules import Rules
from busstur.training import recipes
from busstur.training.course import GIVING, is_done
from busstur.training.progress import Progress
from busstur.training.rating import lacking
from busstur.training.schedule import days_to_review
from busstur.training.skills import SKILLS, Skill, skill_of
from busstur.training.tasks import Task

# The calls of an ordinary hand come first. The other skills join in once they have been tried.
CORE: tuple[Skill, ...] = ("pivot", "gap", "ties", "counting", "suits")
# The counting trainer trains memory, which is asked hand by hand only in set work.
DRILLED: tuple[Skill, ...] = tuple(skill for skill in SKILLS if skill != "memory")
# What a mistake weighs, and how much of that is left after each later answer in its skill.
_MISTAKE, _FADE = 10.0, 0.7
_DUE, _UNTRIED, _UPKEEP = 3.0, 3.0, 0.3
_LOOKALIKES, _LATEST_MISTAKES = 0.75, 3
# The share of hands that are like any mistake not yet put right, such as one from a full game.
_OLD_MISTAKES = 0.1
_QUICK = (recipes.beside_pivot, recipes.near_pivot, recipes.gap_at_turn, recipes.gap_near_turn)


def weakness(progress: Progress, skill: Skill) -> float:
    answers = reversed(progress.recent(skill))
    return sum(_FADE**age for age, right in enumerate(answers) if not right)


def need(progress: Progress, skill: Skill) -> float:
    """How much a skill needs practice, relative to the others."""
    tried = len(progress.recent(skill))
    if not tried and skill not in CORE:
        return 0
    due = days_to_review(progress, skill) == 0
    return _UPKEEP + _UNTRIED / (1 + tried) + _DUE * due + _MISTAKE * weakness(progress, skill)


def most_needed(progress: Progress) -> Skill:
    return max(DRILLED, key=lambda skill: need(progress, skill))


def skill_task(skill: Skill, progress: Progress, rules: Rules, rng: random.Random) -> Task:
    """A task in one skill. While it is weak, many are like the hands that were missed."""
    missed = []
    if rng.random() < _LOOKALIKES * min(1, weakness(progress, skill)):
        missed = [odds for odds in progress.open_mistakes if skill_of(odds) == skill]
    like = _like_one_of(missed[:_LATEST_MISTAKES], rules, rng)
    return like or rng.choice(recipes.RECIPES[skill])(rules, rng)


def adaptive_task(progress: Progress, rules: Rules, rng: random.Random) -> Task:
    missed = progress.open_mistakes if rng.random() < _OLD_MISTAKES else []
    # The rating asks for gifts before their step has taught them, and they must not take over.
    skills = [skill for skill in DRILLED if skill != GIVING or is_done(progress, GIVING)]
    [skill] = rng.choices(skills, [need(progress, skill) for skill in skills])
    return _like_one_of(missed, rules, rng) or skill_task(skill, progress, rules, rng)


def _like_one_of(missed: list[Odds], rules: Rules, rng: random.Random) -> Task | None:
    return recipes.lookalike(rng.choice(missed), rules, rng) if missed else None


def rating_task(progress: Progress, rules: Rules, rng: random.Random) -> Task | None:
    """A decision of a kind that the rating still lacks, in no order that gives it away."""
    if not (wanted := lacking(progress)):
        return None
    [kind] = rng.choices(list(wanted), list(wanted.values()))
    return recipes.of_kind(kind, rules, rng)


def quick_task(rules: Rules, rng: random.Random) -> Task:
    """For the speed round: a close call with nothing on the table."""
    return rng.choice(_QUICK)(rules, rng)
